//! What speaks for or against a candidate: the engines' support, and what a teacher would check.

use super::answer::counts_things;
use super::candidates::Candidate;
use crate::engine::Opinion;
use crate::engine::template::Retrieved;
use crate::language::Language;
use crate::math::{Expression, Operator, Outcome, Rational, Rounding, Value, decimal};
use crate::text::{Problem, stem};
use crate::units::Fit;

/// A candidate, and all that it is judged by.
pub struct Case<'a> {
    pub candidate: &'a Candidate,
    pub all: &'a [Candidate],
    pub problem: &'a Problem,
    pub opinion: &'a Opinion,
    /// The likeliest rounding, and its probability.
    pub rounding: (Rounding, f64),
    /// The quantities that stand in the question.
    pub in_question: &'a [usize],
    /// The question says which of its values it asks for.
    pub is_clear: bool,
}

type Feature = (&'static str, fn(&Case) -> f64);

/// Bundles store their weights under these names, so a name never changes its meaning.
pub const FEATURES: &[Feature] = &[
    ("bias", |_| 1.0),
    ("beam_odds", |case| case.beam_odds()),
    ("log_answerable", |case| case.opinion.answerable.max(1e-6).ln()),
    ("log_rounding", |case| if case.is_whole() { 0.0 } else { case.rounding.1.max(1e-6).ln() }),
    ("unused_share", |case| case.unused() as f64 / case.problem.quantities.len().max(1) as f64),
    ("log_nodes", |case| (case.candidate.expression.nodes().count() as f64 / 5.0).ln()),
    ("log_tokens", |case| (case.opinion.tokens as f64 / 40.0).ln()),
    ("english", |case| case.english()),
    ("whole", |case| case.is_whole().into()),
    ("recurring", |case| (!case.all_exact(|value| decimal(value).is_some())).into()),
    ("repeats", |case| (0..case.problem.quantities.len()).any(|index| case.uses(index) > 1).into()),
    ("not_decoded", |case| case.candidate.decoded.is_none().into()),
    ("beam_mass", |case| case.candidate.mass()),
    ("beam_odds_english", |case| case.beam_odds() * case.english()),
    ("beam_odds_system", |case| case.beam_odds() * case.system()),
    ("beam_rival", |case| case.rivals().map(Candidate::mass).fold(0.0, f64::max)),
    ("system", |case| case.system()),
    ("system_english", |case| case.system() * case.english()),
    ("negative", |case| case.any(|value| value.to_f64() < 0.0)),
    ("zero", |case| case.any(|value| value.to_f64() == 0.0)),
    ("part_of_a_thing", |case| {
        (!case.is_whole() && case.rounding.0 == Rounding::None && counts_things(&case.problem.question)).into()
    }),
    ("unlike_units", |case| case.adds_unlike_things().into()),
    ("all_used", |case| (case.unused() == 0).into()),
    ("unused_in_question", |case| case.in_question.iter().any(|index| case.uses(*index) == 0).into()),
    ("equals_a_quantity", |case| {
        case.any(|value| case.problem.quantities.iter().any(|one| Some(&one.value) == value.exact()))
    }),
    ("unclear_question", |case| (!case.is_clear).into()),
    ("proposed", |case| case.template(|_| 1.0)),
    ("proposed_english", |case| case.template(|_| 1.0) * case.english()),
    ("template_odds", |case| case.template(|own| odds(own.probability))),
    ("template_share", |case| case.template(|own| own.probability)),
    ("template_lead", |case| case.template(|own| own.lead.clamp(-3.0, 3.0))),
    ("template_overlap", |case| case.template(|own| own.overlap)),
    ("template_overlap_share", |case| case.template(Retrieved::strength)),
    ("log_template_size", |case| case.template(|own| (own.template_size.max(1) as f64).ln())),
    ("template_rival", |case| {
        case.rivals().filter_map(|other| other.retrieved.as_ref()).map(Retrieved::strength).fold(0.0, f64::max)
    }),
    ("agreed", |case| (case.candidate.decoded.is_some() && case.candidate.retrieved.is_some()).into()),
    ("agreed_share", |case| case.candidate.mass().sqrt() * case.template(|own| own.probability.sqrt())),
    ("template_odds_system", |case| case.template(|own| odds(own.probability)) * case.system()),
    ("template_overlap_share_system", |case| case.template(Retrieved::strength) * case.system()),
    ("agreed_system", |case| {
        case.candidate.mass().sqrt() * case.template(|own| own.probability.sqrt()) * case.system()
    }),
    ("units_confirmed", |case| (case.candidate.fit == Fit::Confirmed).into()),
    ("units_mended", |case| matches!(case.candidate.fit, Fit::Mended(_)).into()),
    ("units_doubtful", |case| matches!(case.candidate.fit, Fit::Doubtful | Fit::Mismatched).into()),
    ("truth", |case| matches!(case.candidate.outcome, Outcome::Truth(_)).into()),
    ("has_options", |case| (!case.problem.question.options.is_empty()).into()),
    ("has_constant", |case| {
        case.candidate.expression.nodes().any(|node| matches!(node, Expression::Constant(_))).into()
    }),
    ("log_quantities", |case| (case.problem.quantities.len().max(1) as f64 / 3.0).ln()),
    ("whole_quotient", |case| (case.is_whole() && case.has(Operator::Divide)).into()),
    ("rounded", |case| (!case.is_whole() && case.rounding.0 != Rounding::None).into()),
    ("later_question", |case| (case.problem.earlier_answers().count() > 0).into()),
    ("uses_earlier_answer", |case| case.problem.earlier_answers().any(|index| case.uses(index) > 0).into()),
];

/// A value for each of [`FEATURES`].
#[derive(Debug, Clone)]
pub struct Evidence(pub Vec<f64>);

fn odds(probability: f64) -> f64 {
    let probability = probability.clamp(1e-6, 1.0 - 1e-4);
    (probability / (1.0 - probability)).ln()
}

impl Case<'_> {
    pub fn evidence(&self) -> Evidence {
        Evidence(FEATURES.iter().map(|(_, feature)| feature(self)).collect())
    }

    fn beam_odds(&self) -> f64 {
        self.candidate.decoded.map_or(0.0, odds)
    }

    fn english(&self) -> f64 {
        (self.problem.language == Some(Language::En)).into()
    }

    fn system(&self) -> f64 {
        self.candidate.expression.is_system().into()
    }

    fn template(&self, part: fn(&Retrieved) -> f64) -> f64 {
        self.candidate.retrieved.as_ref().map_or(0.0, part)
    }

    fn rivals(&self) -> impl Iterator<Item = &Candidate> {
        self.all.iter().filter(|other| !std::ptr::eq(*other, self.candidate))
    }

    fn has(&self, operator: Operator) -> bool {
        self.candidate.expression.nodes().any(|node| node.operator() == Some(operator))
    }

    fn uses(&self, index: usize) -> usize {
        self.candidate.expression.nodes().filter(|node| **node == Expression::Quantity(index)).count()
    }

    fn unused(&self) -> usize {
        self.problem.quantities.len() - self.candidate.expression.quantities().len()
    }

    fn all_exact(&self, test: fn(&Rational) -> bool) -> bool {
        self.candidate.outcome.values().iter().all(|value| value.exact().is_some_and(test))
    }

    fn is_whole(&self) -> bool {
        self.all_exact(Rational::is_integer)
    }

    /// A truth has no size to be surprised by.
    fn any(&self, test: impl Fn(&Value) -> bool) -> f64 {
        (!matches!(self.candidate.outcome, Outcome::Truth(_)) && self.candidate.outcome.values().iter().any(test))
            .into()
    }

    /// Apples and pears may be added as fruit, so this is evidence and no rule.
    fn adds_unlike_things(&self) -> bool {
        let word = |operand: &Expression| match operand {
            Expression::Quantity(index) => self.problem.quantities[*index].unit.as_deref().map(stem),
            _ => None,
        };
        self.candidate.expression.operations().iter().any(|step| {
            matches!(step.operator, Operator::Add | Operator::Subtract)
                && word(step.left).zip(word(step.right)).is_some_and(|(a, b)| a != b)
        })
    }
}
