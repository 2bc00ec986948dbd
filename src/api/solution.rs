//! A solution, as `/v1/solve` and `/v1/explain` reply with it.

use itertools::Itertools;
use serde::Serialize;

use crate::engine::Reason;
use crate::engine::template::Shown;
use crate::explain;
use crate::formula::Formula;
use crate::language::Language;
use crate::math::{Operator, UNKNOWNS};
use crate::solver::{self, AnswerKind, Decision, Status, brief};
use crate::text::{Doubt, Question};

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
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<Part>,
}

#[derive(Debug, Default, Serialize)]
pub struct Working {
    pub engine: Option<&'static str>,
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

/// One of several questions.
#[derive(Debug, Serialize)]
pub struct Part {
    pub start: usize,
    pub end: usize,
    pub status: Status,
    pub reason: Option<Reason>,
    pub confidence: f64,
    /// Indices into the solution's `answers`.
    pub answers: Vec<usize>,
    /// Indices into the solution's `steps`.
    pub steps: Vec<usize>,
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

#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Number,
    Time,
    Ratio,
    Range,
    Choice,
}

#[derive(Debug, Serialize)]
pub struct Answer {
    pub label: String,
    pub kind: Kind,
    pub text: Option<String>,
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

impl From<&Shown> for RetrievedTemplate {
    fn from(shown: &Shown) -> Self {
        let matches = shown.matches.iter().cloned().map(|(fragment, span)| PhraseMatch {
            fragment,
            start: span.start,
            end: span.end,
        });
        Self { template: shown.template.clone(), score: brief(shown.probability), matches: matches.collect() }
    }
}

impl FormulaName {
    fn new(formula: &'static Formula, text: String) -> Self {
        Self { id: &formula.id, intermwp_id: formula.intermwp_id, text }
    }
}

impl Answer {
    fn new(answer: &solver::Answer, working: &solver::Working, language: Language) -> Self {
        Self {
            label: explain::label(answer, working, language),
            kind: match answer.kind {
                AnswerKind::Number => Kind::Number,
                AnswerKind::Time => Kind::Time,
                AnswerKind::Ratio => Kind::Ratio,
                AnswerKind::Range(_) => Kind::Range,
                AnswerKind::Letter(_) | AnswerKind::YesOrNo(_) | AnswerKind::Name(_) => Kind::Choice,
            },
            text: explain::canonical(answer, working),
            exact: answer.value.exact().map(ToString::to_string),
            value: answer.value.to_f64(),
            unrounded: answer.unrounded.as_ref().and_then(|value| value.exact()).map(ToString::to_string),
            unit: answer.unit.clone(),
            display: explain::display(answer, working, language),
        }
    }
}

impl Working {
    /// Appends the working of one question. `is_last` is unset where another follows, which a `;` then joins to it.
    fn push(
        &mut self,
        decision: &Decision,
        question: &Question,
        working: &solver::Working,
        language: Language,
        is_last: bool,
    ) {
        let explanation = explain::explain(decision, question, working, language);
        let joined = |before: Option<String>, joiner, own| Some(before.into_iter().chain([own]).join(joiner));
        self.engine.get_or_insert(working.engine);
        self.prefix.extend((!is_last).then(|| Operator::And.symbol().to_owned()));
        let root = self.prefix.len();
        self.prefix.extend(working.expression.prefix().iter().map(ToString::to_string));
        self.infix = joined(self.infix.take(), "; ", explanation.infix);
        self.latex = joined(self.latex.take(), r",\quad ", explanation.latex);
        self.answers.extend(working.answers.iter().map(|answer| Answer::new(answer, working, language)));
        self.unknowns.extend(UNKNOWNS.into_iter().zip(&working.unknowns).map(|(name, unknown)| Unknown {
            name,
            label: unknown.label.clone().unwrap_or(name.into()),
            exact: unknown.value.exact().map(ToString::to_string),
            value: unknown.value.to_f64(),
        }));
        self.steps.extend(explanation.steps.into_iter().map(|step| Step {
            node: root + step.node,
            operator: step.operator.symbol(),
            operands: step.operands,
            result: step.result,
            unit: step.unit,
            formula: FormulaName::new(step.formula, step.formula_text),
            text: step.text,
        }));
        self.solving.extend(
            explanation.solving.into_iter().map(|step| SolvingStep { text: step.text, equations: step.equations }),
        );
        self.templates =
            self.templates.take().or(working.templates.as_ref().map(|all| all.iter().map(Into::into).collect()));
    }

    /// For a line of text: one answer as it is, and several by their labels.
    pub fn listed_answers(&self) -> String {
        let labelled = |answer: &Answer| format!("{} = {}", answer.label, answer.display);
        match &self.answers[..] {
            several @ [_, _, ..] if !self.unknowns.is_empty() => several.iter().map(labelled).join(", "),
            answers => answers.iter().map(|answer| &answer.display).join("; "),
        }
    }
}

fn quantities(decision: &Decision) -> Vec<Quantity> {
    let used = decision.workings().flat_map(|working| working.expression.quantities()).collect_vec();
    let shown = decision.problem.quantities.iter().enumerate().filter(|_| decision.status() != Status::Declined);
    let describe = |(index, quantity): (usize, &crate::text::Quantity)| Quantity {
        id: format!("N{index}"),
        text: quantity.text.clone(),
        start: quantity.span.start,
        end: quantity.span.end,
        value: quantity.value.to_string(),
        unit: quantity.unit.clone(),
        used: used.contains(&index),
    };
    shown.map(describe).collect()
}

impl Solution {
    /// `language` is that of the wording; `None` is the problem's own.
    pub fn new(decision: &Decision, language: Option<Language>, model: &str) -> Self {
        let language = language.or(decision.problem.language).unwrap_or(Language::En);
        let (mut working, mut parts, mut alternatives) = (Working::default(), Vec::new(), Vec::new());
        let last = decision.parts.iter().rposition(|part| part.best().is_some());
        for (index, part) in decision.parts.iter().enumerate() {
            let (answers, steps, status) = (working.answers.len(), working.steps.len(), part.status());
            if let Some(best) = part.best() {
                working.push(decision, &part.question, best, language, Some(index) == last);
            }
            for other in part.workings.iter().skip(1) {
                let mut working = Working::default();
                working.push(decision, &part.question, other, language, true);
                alternatives.push(Alternative { confidence: other.confidence, working });
            }
            parts.push(Part {
                start: part.span.start,
                end: part.span.end,
                status,
                reason: (status != Status::Solved).then_some(part.objection),
                confidence: part.confidence(),
                answers: (answers..working.answers.len()).collect(),
                steps: (steps..working.steps.len()).collect(),
            });
        }
        let retrieved = decision.retrieved.iter().filter(|_| last.is_some());
        let retrieved = retrieved.map(|(formula, score)| Retrieved {
            formula: FormulaName::new(formula, formula.text(language)),
            score: brief(*score),
        });
        Self {
            status: decision.status(),
            reason: decision.reason(),
            confidence: decision.confidence(),
            language,
            problem_language: decision.problem.language,
            model: model.to_owned(),
            quantities: quantities(decision),
            working,
            answer_sentence: last.map(|_| explain::conclusion(decision, language)),
            retrieved_formulas: retrieved.collect(),
            alternatives,
            doubts: decision.parts.iter().flat_map(|part| &part.doubts).copied().unique().collect(),
            parts: if parts.len() > 1 { parts } else { Vec::new() },
        }
    }
}
