//! A solution, with the field names of the API.

use itertools::Itertools;
use serde::de::value::{Error, StrDeserializer};
use serde::{Deserialize, Serialize};

use super::Engine;
use crate::formula::Formula;
use crate::template::Shown;
use crate::text::{Doubt, Language, Problem};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Solved,
    Uncertain,
    Declined,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    LowConfidence,
    NotMath,
    NoQuestion,
    MissingInformation,
    NeedsFigure,
    UnsupportedLanguage,
    UnsupportedTask,
    NoSolution,
    ManySolutions,
}

impl Status {
    pub fn name(self) -> &'static str {
        ["solved", "uncertain", "declined"][self as usize]
    }
}

impl Reason {
    pub(super) fn named(name: &str) -> Option<Self> {
        Self::deserialize(StrDeserializer::<Error>::new(name)).ok()
    }

    pub fn text(self, language: Language) -> &'static str {
        match self {
            Self::LowConfidence => language.pick("把握不大", "the confidence is low"),
            Self::NotMath => language.pick("这不像一道数学题", "this does not look like a maths problem"),
            Self::NoQuestion => language.pick("题目没有提出问题", "no question is asked"),
            Self::MissingInformation => language.pick("题目缺少条件", "some information is missing"),
            Self::NeedsFigure => language.pick("解题需要图或表", "it needs a figure or table"),
            Self::UnsupportedLanguage => language.pick("只支持中文和英文", "only Chinese and English are read"),
            Self::UnsupportedTask => language.pick("这道题的答案不是一个数", "the task has no number as its answer"),
            Self::NoSolution => language.pick("没有找到解", "no solution was found"),
            Self::ManySolutions => language.pick("解不唯一", "there is more than one solution"),
        }
    }
}

#[derive(Debug, Serialize)]
pub struct Solution {
    pub status: Status,
    pub reason: Option<Reason>,
    pub confidence: f64,
    pub language: Language,
    pub problem_language: Option<Language>,
    pub model: String,
    pub quantities: Vec<Quantity>,
    #[serde(flatten)]
    pub working: Working,
    pub answer_sentence: Option<String>,
    pub retrieved_formulas: Vec<Retrieved>,
    pub alternatives: Vec<Alternative>,
    pub doubts: Vec<Doubt>,
}

#[derive(Debug, Default, Serialize)]
pub struct Working {
    pub engine: Option<Engine>,
    pub prefix: Vec<String>,
    pub infix: Option<String>,
    pub latex: Option<String>,
    pub answers: Vec<Answer>,
    pub unknowns: Vec<Unknown>,
    pub steps: Vec<Step>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub solving: Vec<SolvingStep>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub templates: Option<Vec<RetrievedTemplate>>,
}

#[derive(Debug, Serialize)]
pub struct SolvingStep {
    pub text: String,
    pub equations: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct RetrievedTemplate {
    template: String,
    score: f64,
    matches: Vec<PhraseMatch>,
}

#[derive(Debug, Serialize)]
struct PhraseMatch {
    fragment: String,
    start: usize,
    end: usize,
}

impl From<Shown> for RetrievedTemplate {
    fn from(Shown { template, probability, matches }: Shown) -> Self {
        let matches =
            matches.into_iter().map(|(fragment, span)| PhraseMatch { fragment, start: span.start, end: span.end });
        Self { template, score: brief(probability), matches: matches.collect() }
    }
}

#[derive(Debug, Serialize)]
pub struct Alternative {
    pub confidence: f64,
    #[serde(flatten)]
    pub working: Working,
}

#[derive(Debug, Serialize)]
pub struct Quantity {
    pub id: String,
    pub text: String,
    pub start: usize,
    pub end: usize,
    pub value: String,
    pub unit: Option<String>,
    pub used: bool,
}

#[derive(Debug, Serialize)]
pub struct Answer {
    pub label: String,
    pub exact: Option<String>,
    pub value: f64,
    pub unrounded: Option<String>,
    pub unit: Option<String>,
    pub display: String,
}

#[derive(Debug, Serialize)]
pub struct Unknown {
    pub name: &'static str,
    pub label: String,
    pub exact: Option<String>,
    pub value: f64,
}

#[derive(Debug, Serialize)]
pub struct Step {
    pub node: usize,
    pub operator: &'static str,
    pub operands: [String; 2],
    pub result: String,
    pub unit: Option<String>,
    pub formula: FormulaName,
    pub text: String,
    /// The text without its result.
    #[serde(skip)]
    pub set_up: String,
}

#[derive(Debug, Serialize)]
pub struct FormulaName {
    pub id: &'static str,
    pub intermwp_id: Option<u16>,
    pub text: String,
}

#[derive(Debug, Serialize)]
pub struct Retrieved {
    #[serde(flatten)]
    pub formula: FormulaName,
    pub score: f64,
}

/// Four places are all that a probability means.
pub(super) fn brief(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
}

impl FormulaName {
    pub(super) fn new(formula: &'static Formula, language: Language) -> Self {
        Self { id: &formula.id, intermwp_id: formula.intermwp_id, text: formula.text(language) }
    }
}

impl Answer {
    /// For a sentence: one answer as it is, and several by their labels.
    pub fn list(answers: &[Self]) -> String {
        match answers {
            [only] => only.display.clone(),
            several => several.iter().map(|answer| format!("{} = {}", answer.label, answer.display)).join(", "),
        }
    }
}

impl Solution {
    /// Fills in a blank solution. It is solved unless there is a `reason` to be uncertain.
    pub(super) fn answered(
        self,
        problem: &Problem,
        working: Working,
        confidence: f64,
        reason: Option<Reason>,
        retrieved: &[(&'static Formula, f64)],
    ) -> Self {
        let prompt = |&(formula, score): &(&'static Formula, f64)| Retrieved {
            formula: FormulaName::new(formula, self.language),
            score: brief(score),
        };
        Self {
            status: if reason.is_none() { Status::Solved } else { Status::Uncertain },
            reason,
            confidence,
            quantities: Quantity::list(problem, &working.prefix),
            answer_sentence: Some(super::wording::conclusion(
                problem,
                &working.answers,
                reason.is_none(),
                self.language,
            )),
            retrieved_formulas: retrieved.iter().map(prompt).collect(),
            working,
            ..self
        }
    }

    pub(super) fn declined(self, reason: Reason) -> Self {
        Self { reason: Some(reason), ..self }
    }

    /// To be [declined](Self::declined) or [answered](Self::answered).
    pub(super) fn blank(problem: &Problem, language: Language, model: &str) -> Self {
        Self {
            status: Status::Declined,
            reason: None,
            confidence: 0.0,
            language,
            problem_language: problem.language,
            model: model.to_owned(),
            quantities: Vec::new(),
            working: Working::default(),
            answer_sentence: None,
            retrieved_formulas: Vec::new(),
            alternatives: Vec::new(),
            doubts: problem.doubts.clone(),
        }
    }
}

impl Quantity {
    fn list(problem: &Problem, prefix: &[String]) -> Vec<Self> {
        let describe = |(index, quantity): (usize, &crate::text::Quantity)| {
            let id = format!("N{index}");
            Self {
                used: prefix.contains(&id),
                id,
                text: quantity.text.clone(),
                start: quantity.span.start,
                end: quantity.span.end,
                value: quantity.value.to_string(),
                unit: quantity.unit.clone(),
            }
        };
        problem.quantities.iter().enumerate().map(describe).collect()
    }
}
