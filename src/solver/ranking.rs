//! Works out each engine's expressions, and pools those that give the same answer.

use std::sync::LazyLock;

use num_traits::Signed;
use regex::Regex;

use super::{Engine, Reason};
use crate::logic::Hypothesis;
use crate::math::{Expression, Failure, Rational, Token, Value, integer};
use crate::template::Proposal;
use crate::text::Problem;

/// A story with no negative number in it seldom has a negative answer.
const NEGATIVE_PRIOR: f64 = 0.05;

/// Nor does one convert between hours, minutes and seconds when it names only one of them.
const NEEDLESS_CONVERSION_PRIOR: f64 = 0.02;

static TIME_UNITS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
    [r"\b(?:hour|hrs?\b|h\b|[mk]ph|day|daily|o'clock|[ap]m\b)|[时点天]", r"\bmin|分", r"\b(?:sec|s\b)|秒"]
        .map(crate::compile)
});

fn converts_needlessly(hypothesis: &Hypothesis, problem: &Problem) -> bool {
    [60, 3600].into_iter().any(|factor| hypothesis.tokens.contains(&Token::Constant(integer(factor))))
        && TIME_UNITS.iter().filter(|unit| unit.is_match(&problem.masked)).count() == 1
}

/// One answer, and the support that each engine gives it.
pub struct Candidate {
    pub expression: Expression,
    pub values: Vec<Value>,
    /// The likeliest hypothesis that gives these values, and the summed probability of all that do.
    pub decoded: Option<(Hypothesis, f64)>,
    pub proposal: Option<Proposal>,
}

impl Candidate {
    pub fn engine(&self) -> Engine {
        if self.decoded.is_none() && self.proposal.is_some() { Engine::Template } else { Engine::Logic }
    }

    pub fn mass(&self) -> f64 {
        self.decoded.as_ref().map_or(0.0, |(_, mass)| *mass)
    }
}

/// Candidates with different answers, and why the first expression that had no value failed.
#[derive(Default)]
pub struct Field {
    pub candidates: Vec<Candidate>,
    pub failure: Option<Reason>,
}

fn same_values(a: &[Value], b: &[Value]) -> bool {
    a.len() == b.len() && a.iter().all(|value| b.contains(value)) && b.iter().all(|value| a.contains(value))
}

impl Field {
    /// The candidate with this expression's values, which is new unless an earlier expression gave them.
    fn enter(&mut self, expression: Expression, quantities: &[Rational]) -> Option<&mut Candidate> {
        let reason =
            |failure| if failure == Failure::ManySolutions { Reason::ManySolutions } else { Reason::NoSolution };
        let values =
            expression.solve(quantities).map_err(|failure| *self.failure.get_or_insert(reason(failure))).ok()?;
        let known = self.candidates.iter().position(|candidate| same_values(&candidate.values, &values));
        if known.is_none() {
            self.candidates.push(Candidate { expression, values, decoded: None, proposal: None });
        }
        let place = known.unwrap_or(self.candidates.len() - 1);
        self.candidates.get_mut(place)
    }

    /// Takes the beam, likeliest first.
    pub fn add_decoded(&mut self, hypotheses: Vec<Hypothesis>, problem: &Problem) {
        let quantities = problem.values();
        let probability = |hypothesis: &Hypothesis| f64::from(hypothesis.log_probability).exp();
        let prior = |hypothesis: &Hypothesis| {
            if converts_needlessly(hypothesis, problem) { NEEDLESS_CONVERSION_PRIOR } else { 1.0 }
        };
        // What the units rule out is shared among the rest.
        let remaining =
            1.0 - hypotheses.iter().map(|hypothesis| probability(hypothesis) * (1.0 - prior(hypothesis))).sum::<f64>();
        for hypothesis in hypotheses {
            let expression = Expression::from_prefix(&hypothesis.tokens).ok();
            let Some(candidate) = expression.and_then(|expression| self.enter(expression, &quantities)) else {
                continue;
            };
            let unexpected = candidate.values.iter().any(|value| value.to_f64() < 0.0)
                && !quantities.iter().any(Signed::is_negative);
            let mass = probability(&hypothesis) * prior(&hypothesis) / remaining
                * if unexpected { NEGATIVE_PRIOR } else { 1.0 };
            candidate.decoded.get_or_insert((hypothesis, 0.0)).1 += mass;
        }
        self.candidates.sort_by(|a, b| b.mass().total_cmp(&a.mass()));
    }

    pub fn add_proposed(&mut self, proposals: Vec<Proposal>, problem: &Problem) {
        let quantities = problem.values();
        for proposal in proposals {
            let Some(candidate) = self.enter(proposal.expression.clone(), &quantities) else { continue };
            candidate.proposal.get_or_insert(proposal);
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    fn best(beam: &[(&str, f32)]) -> Result<String, Option<Reason>> {
        best_for("4 and 9", beam)
    }

    fn best_for(text: &str, beam: &[(&str, f32)]) -> Result<String, Option<Reason>> {
        let hypotheses = beam.iter().map(|(prefix, probability)| {
            let mut hypothesis = Hypothesis::default();
            hypothesis.tokens = prefix.split(' ').map(|token| token.parse().unwrap()).collect();
            hypothesis.log_probability = probability.ln();
            hypothesis
        });
        let mut field = Field::default();
        field.add_decoded(hypotheses.collect(), &Problem::read(text).unwrap());
        Ok(field.candidates.first().ok_or(field.failure)?.expression.prefix().iter().join(" "))
    }

    #[test]
    fn equal_answers_pool_their_probability() {
        assert_eq!(best(&[("+ N0 N1", 0.4), ("* N0 N1", 0.3), ("* N1 N0", 0.2)]), Ok("* N0 N1".into()));
    }

    #[test]
    fn a_conversion_of_time_needs_two_units() {
        let beam = [("* N0 * N1 60", 0.6), ("* N0 N1", 0.3)];
        assert_eq!(best_for("9 pages an hour for 4 hours", &beam), Ok("* N0 N1".into()));
        assert_eq!(best_for("每分钟9页，读4小时", &beam), Ok("* N0 * N1 60".into()));
    }

    #[test]
    fn failures_and_negative_answers_give_way() {
        assert_eq!(
            best(&[("/ N0 0", 0.5), ("^ N1 ^ N1 N1", 0.2), ("- N0 N1", 0.2), ("- N1 N0", 0.1)]),
            Ok("- N1 N0".into())
        );
        assert_eq!(best(&[("= + x y N0", 0.6), ("/ N0 0", 0.4)]), Err(Some(Reason::ManySolutions)));
        assert_eq!(best(&[]), Err(None));
    }
}
