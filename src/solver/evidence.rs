//! What speaks for or against a candidate: the engines' support, and what a teacher would check.

use super::ranking::Candidate;
use crate::math::{Expression, Operator, Rational, Token, Value, decimal};
use crate::text::{Language, Problem, stem};

/// Bundles store their weights under these names, so a name never changes its meaning.
pub const NAMES: [&str; 37] = [
    "bias",
    "beam_odds",
    "log_answerable",
    "log_rounding",
    "unused_share",
    "log_nodes",
    "log_tokens",
    "english",
    "whole",
    "recurring",
    "repeats",
    "not_decoded",
    "beam_mass",
    "beam_odds_english",
    "beam_odds_system",
    "beam_rival",
    "system",
    "system_english",
    "negative",
    "zero",
    "part_of_a_thing",
    "unlike_units",
    "all_used",
    "unused_in_question",
    "equals_a_quantity",
    "unclear_question",
    "proposed",
    "proposed_english",
    "template_odds",
    "template_share",
    "template_lead",
    "template_overlap",
    "template_overlap_share",
    "log_template_size",
    "template_rival",
    "agreed",
    "agreed_share",
];

#[derive(Debug, Clone)]
pub struct Evidence(pub(super) [f64; NAMES.len()]);

/// What holds for all of a problem's candidates.
pub struct Setting<'a> {
    pub problem: &'a Problem,
    pub candidates: &'a [Candidate],
    pub answerable: f64,
    /// The probability of the likeliest rounding, and whether that makes the answer whole.
    pub rounding: (f64, bool),
    pub tokens: usize,
    /// The quantities that stand in the question.
    pub in_question: Vec<usize>,
}

fn odds(probability: f64) -> f64 {
    let probability = probability.clamp(1e-6, 1.0 - 1e-4);
    (probability / (1.0 - probability)).ln()
}

/// Adding or subtracting two quantities whose units differ.
fn mixes_units(expression: &Expression, problem: &Problem) -> bool {
    let unit = |operand: &Expression| match operand {
        Expression::Quantity(index) => problem.quantities[*index].unit.as_deref().map(stem),
        _ => None,
    };
    expression.operations().iter().any(|operation| {
        matches!(operation.operator, Operator::Add | Operator::Subtract)
            && unit(operation.left).zip(unit(operation.right)).is_some_and(|(a, b)| a != b)
    })
}

impl Evidence {
    pub(super) fn gather(candidate: &Candidate, is_clear: bool, setting: &Setting) -> Self {
        let (problem, nodes) = (setting.problem, candidate.expression.prefix());
        let uses = |index: &usize| nodes.iter().filter(|token| **token == Token::Quantity(*index)).count();
        let count = problem.quantities.len();
        let unused = (0..count).filter(|index| uses(index) == 0).count();
        let all =
            |test: fn(&Rational) -> bool| candidate.values.iter().all(|value| Value::exact(value).is_some_and(test));
        let any = |test: &dyn Fn(f64) -> bool| f64::from(candidate.values.iter().any(|value| test(value.to_f64())));
        let whole = all(|value| value.is_integer());
        let (english, system) =
            (f64::from(problem.language == Some(Language::En)), f64::from(candidate.expression.is_system()));
        let beam_odds = candidate.decoded.as_ref().map_or(0.0, |(_, mass)| odds(*mass));
        let rivals = || setting.candidates.iter().filter(|other| !std::ptr::eq(*other, candidate));
        let template = |part: fn(&crate::template::Proposal) -> f64| candidate.proposal.as_ref().map_or(0.0, part);
        let agreed = f64::from(candidate.decoded.is_some() && candidate.proposal.is_some());
        Self([
            1.0,
            beam_odds,
            setting.answerable.max(1e-6).ln(),
            if whole { 0.0 } else { setting.rounding.0.ln() },
            unused as f64 / count as f64,
            (nodes.len() as f64 / 5.0).ln(),
            (setting.tokens as f64 / 40.0).ln(),
            english,
            f64::from(whole),
            f64::from(!all(|value| decimal(value).is_some())),
            f64::from((0..count).any(|index| uses(&index) > 1)),
            f64::from(candidate.decoded.is_none()),
            candidate.mass(),
            beam_odds * english,
            beam_odds * system,
            rivals().map(Candidate::mass).fold(0.0, f64::max),
            system,
            system * english,
            any(&|value| value < 0.0),
            any(&|value| value == 0.0),
            f64::from(!whole && !setting.rounding.1 && super::answer::counts_things(problem)),
            f64::from(mixes_units(&candidate.expression, problem)),
            f64::from(unused == 0),
            f64::from(setting.in_question.iter().any(|index| uses(index) == 0)),
            f64::from(
                candidate.values.iter().any(|value| problem.quantities.iter().any(|q| Some(&q.value) == value.exact())),
            ),
            f64::from(!is_clear),
            template(|_| 1.0),
            template(|_| 1.0) * english,
            template(|proposal| odds(proposal.probability)),
            template(|proposal| proposal.probability),
            template(|proposal| proposal.lead.clamp(-3.0, 3.0)),
            template(|proposal| proposal.overlap),
            template(|proposal| proposal.overlap * proposal.probability),
            template(|proposal| (proposal.template_size.max(1) as f64).ln()),
            rivals().filter_map(|other| other.proposal.as_ref()).map(|p| p.overlap * p.probability).fold(0.0, f64::max),
            agreed,
            candidate.mass().sqrt() * template(|proposal| proposal.probability.sqrt()),
        ])
    }

    pub(super) fn with(&self, name: &str, value: f64) -> Self {
        Self(std::array::from_fn(|at| if NAMES[at] == name { value } else { self.0[at] }))
    }

    pub(super) fn named(&self, name: &str) -> f64 {
        NAMES.iter().position(|other| *other == name).map_or(0.0, |at| self.0[at])
    }
}
