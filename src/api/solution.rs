//! A solution, as `/v1/solve` and `/v1/explain` reply with it.

use itertools::Itertools;
use serde::Serialize;
use utoipa::ToSchema;

use super::names;
use crate::engine::Reason;
use crate::engine::template::Shown;
use crate::explain;
use crate::formula::Formula;
use crate::language::Language;
use crate::math::{Operator, UNKNOWNS};
use crate::solver::{self, AnswerKind, Concern, Decision, Status, brief};
use crate::text::{Doubt, Question};

/// A declined solution keeps every required field. Its confidence is 0, its lists are empty but for `doubts`, and
/// `engine`, `infix`, `latex` and `answer_sentence` are null.
#[derive(Debug, Serialize, ToSchema)]
pub struct Solution {
    pub status: Status,
    /// Null if the problem is `solved`.
    #[schema(required)]
    pub reason: Option<Reason>,
    /// The estimated chance that the answer is right.
    #[schema(minimum = 0, maximum = 1)]
    pub confidence: f64,
    /// Of the explanation.
    pub language: Language,
    /// The language detected; null for one that is not supported.
    #[schema(required)]
    pub problem_language: Option<Language>,
    /// The id of the bundle that answered.
    pub model: String,
    /// The numbers read from the problem, in its order.
    pub quantities: Vec<Quantity>,
    #[serde(flatten)]
    #[schema(inline)]
    pub working: Working,
    /// A closing sentence that states the answers.
    #[schema(required)]
    pub answer_sentence: Option<String>,
    /// The formulas that prompted the model, best first.
    pub retrieved_formulas: Vec<RetrievedFormula>,
    /// Runners-up with other answers. There may be fewer than were asked for.
    #[schema(max_items = 5)]
    pub alternatives: Vec<Alternative>,
    /// Any doubt lowers the confidence, except on `/v1/explain`.
    pub doubts: Vec<Doubt>,
    /// Only for a problem with several questions. It is `solved` only if every part is.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<Part>,
    /// Only from `/v1/explain`: what a teacher would query in the expression. They leave its status as it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub concerns: Option<Vec<Concern>>,
}

#[derive(Debug, Default, Serialize, ToSchema)]
pub struct Working {
    /// The engine that found the expression. `/v1/explain` gives `logic`, which names the formulas.
    #[schema(required, value_type = Option<names::Engine>)]
    pub engine: Option<&'static str>,
    /// The expression in prefix order: operators, quantity ids, constants as decimals, and for equations `=` and the
    /// unknowns `x y z w`. A `;` joins two equations, or the expressions of two questions. Plain arithmetic is a bare
    /// expression, never `= x …`. A unit conversion is an ordinary operator.
    pub prefix: Vec<String>,
    /// The expression over the numbers, as a schoolbook prints it.
    #[schema(required)]
    pub infix: Option<String>,
    /// The same in LaTeX, without delimiters.
    #[schema(required)]
    pub latex: Option<String>,
    /// One for each thing asked, in the order asked: a quotient and a remainder are two, and so are two admissible
    /// roots. With the doubt `unclear_question`, every value found.
    pub answers: Vec<Answer>,
    /// Every unknown of the equations. Empty for plain arithmetic.
    pub unknowns: Vec<Unknown>,
    /// One for each arithmetic operator, in evaluation order.
    pub steps: Vec<Step>,
    /// The working that `steps` cannot show, such as the solving of equations with its check by substitution.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(min_items = 1)]
    pub solving: Vec<SolvingStep>,
    /// Only from the template engine. The template used, and then the best of the others retrieved.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, min_items = 1, max_items = 3)]
    pub templates: Option<Vec<RetrievedTemplate>>,
}

/// One of several questions. `start` and `end` give its place in the text, as a quantity's do.
#[derive(Debug, Serialize, ToSchema)]
pub struct Part {
    pub start: usize,
    pub end: usize,
    pub status: Status,
    #[schema(required)]
    pub reason: Option<Reason>,
    #[schema(minimum = 0, maximum = 1)]
    pub confidence: f64,
    /// Indices into the solution's `answers`.
    pub answers: Vec<usize>,
    /// Indices into the solution's `steps`.
    pub steps: Vec<usize>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct SolvingStep {
    pub text: String,
    /// The equations that this step gives. Empty where it only says something, such as what x stands for.
    pub equations: Vec<String>,
    /// Only where the step states an equation: the passage that it comes from, counted as a quantity's place is.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub start: Option<usize>,
    /// Exclusive.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub end: Option<usize>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct RetrievedTemplate {
    /// Its equations, with slots in place of numbers.
    template: String,
    /// Its probability among the templates retrieved.
    #[schema(minimum = 0, maximum = 1)]
    score: f64,
    matches: Vec<PhraseMatch>,
}

/// A phrase of the problem that matched a fragment of the template. `start` and `end` count as a quantity's do.
#[derive(Debug, Serialize, ToSchema)]
struct PhraseMatch {
    fragment: String,
    start: usize,
    end: usize,
}

/// Its fields mean what a solution's do.
#[derive(Debug, Serialize, ToSchema)]
pub struct Alternative {
    #[schema(minimum = 0, maximum = 1)]
    pub confidence: f64,
    #[serde(flatten)]
    #[schema(inline)]
    pub working: Working,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Quantity {
    #[schema(pattern = "^N[0-9]+$")]
    pub id: String,
    /// The number as it was written.
    pub text: String,
    /// Counts Unicode scalar values in the problem as it was sent.
    pub start: usize,
    /// Exclusive.
    pub end: usize,
    /// A whole number, or a fraction in lowest terms. A percentage is its ratio.
    #[schema(pattern = "^-?[0-9]+(/[0-9]+)?$", examples("220", "-7/3"))]
    pub value: String,
    #[schema(required)]
    pub unit: Option<String>,
    /// Whether `prefix` holds it.
    pub used: bool,
}

/// A `choice` is an option's letter, yes or no, or a name.
#[derive(Debug, Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = AnswerKind)]
pub enum Kind {
    Number,
    Time,
    Ratio,
    Range,
    Choice,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Answer {
    /// What the number stands for.
    pub label: String,
    pub kind: Kind,
    /// Null for a number. Otherwise canonical: `16:15` (24-hour), `3:2` (lowest terms), `x > 3`, an option's letter
    /// `B`, `yes`, `no`, or a name as it stands in the problem.
    #[schema(required)]
    pub text: Option<String>,
    /// A whole number or a fraction in lowest terms, in the unit asked for. A percentage is its ratio. Null for an
    /// irrational answer, whose exact form is in `display`.
    #[schema(required, pattern = "^-?[0-9]+(/[0-9]+)?$", examples("220", "-7/3"))]
    pub exact: Option<String>,
    /// The same as a floating-point number. For a time it is minutes after midnight; for a ratio, its first term over
    /// its second; for a range, its bound; for an option, its value; for yes and no, 1 and 0; for a name, the amount
    /// that it won with.
    pub value: f64,
    /// The expression's value where the story or the question rounds it; null otherwise.
    #[schema(required)]
    pub unrounded: Option<String>,
    #[schema(required)]
    pub unit: Option<String>,
    /// As a pupil would write it: `220 km`, `40%`.
    pub display: String,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Unknown {
    #[schema(value_type = names::UnknownName, inline)]
    pub name: &'static str,
    /// What it stands for, in the problem's words; or else its name.
    pub label: String,
    #[schema(required, pattern = "^-?[0-9]+(/[0-9]+)?$")]
    pub exact: Option<String>,
    pub value: f64,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Step {
    /// The operator's index in `prefix`.
    pub node: usize,
    #[schema(value_type = names::Operator)]
    pub operator: &'static str,
    /// Left and right, each written as a `result` is.
    #[schema(value_type = Vec<String>, min_items = 2, max_items = 2)]
    pub operands: [String; 2],
    /// An exact number, a decimal if it is irrational, or an expression over an unknown (`2x`).
    pub result: String,
    /// Of the result, where it follows from the text.
    #[schema(required)]
    pub unit: Option<String>,
    pub formula: FormulaName,
    /// The step in words and numbers.
    pub text: String,
    /// What the step finds, in the problem's words where they are clear.
    pub label: String,
    /// A reader loses nothing without it: an earlier step found the same, or a later one or `solving` covers it.
    pub aside: bool,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct FormulaName {
    /// It never changes. `common_sense` is a step that needs no formula.
    pub id: &'static str,
    /// The formula's number in InterMWP. It is 0 for `common_sense`, and null outside that inventory.
    #[schema(required)]
    pub intermwp_id: Option<u16>,
    pub text: String,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct RetrievedFormula {
    #[serde(flatten)]
    #[schema(inline)]
    pub formula: FormulaName,
    #[schema(minimum = 0, maximum = 1)]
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
            label: step.label,
            aside: step.is_aside,
        }));
        self.solving.extend(explanation.solving.into_iter().map(|step| SolvingStep {
            start: step.span.as_ref().map(|span| span.start),
            end: step.span.map(|span| span.end),
            text: step.text,
            equations: step.equations,
        }));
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
        let retrieved = retrieved.map(|(formula, score)| RetrievedFormula {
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
            concerns: None,
        }
    }

    /// For an expression that the caller wrote.
    pub fn of_given(decision: &Decision, language: Option<Language>, model: &str) -> Self {
        Self { concerns: Some(solver::concerns(decision)), ..Self::new(decision, language, model) }
    }
}
