//! Works out each decoded expression, and ranks the answers that they give.

use std::sync::LazyLock;

use itertools::Itertools;
use num_traits::Signed;
use regex::Regex;

use super::Reason;
use crate::logic::Hypothesis;
use crate::math::{Expression, Failure, Token, Value, integer};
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

pub struct Candidate {
    /// The likeliest of those that give these values.
    pub hypothesis: Hypothesis,
    pub expression: Expression,
    pub values: Vec<Value>,
    /// The summed probability of every hypothesis that gives these values.
    pub mass: f64,
}

pub struct Ranked {
    pub best: Candidate,
    pub others: Vec<Candidate>,
}

fn same_values(a: &[Value], b: &[Value]) -> bool {
    a.len() == b.len() && a.iter().all(|value| b.contains(value)) && b.iter().all(|value| a.contains(value))
}

/// An expression with no value drops out. If all do, the likeliest one's failure is the reason.
pub fn rank(hypotheses: Vec<Hypothesis>, problem: &Problem) -> Result<Ranked, Option<Reason>> {
    let quantities = problem.values();
    let (mut candidates, mut reason) = (Vec::<Candidate>::new(), None);
    let probability = |hypothesis: &Hypothesis| f64::from(hypothesis.log_probability).exp();
    let prior = |hypothesis: &Hypothesis| {
        if converts_needlessly(hypothesis, problem) { NEEDLESS_CONVERSION_PRIOR } else { 1.0 }
    };
    // What the units rule out is shared among the rest.
    let remaining =
        1.0 - hypotheses.iter().map(|hypothesis| probability(hypothesis) * (1.0 - prior(hypothesis))).sum::<f64>();
    for hypothesis in hypotheses {
        let worked = Expression::from_prefix(&hypothesis.tokens)
            .and_then(|expression| Ok((expression.solve(&quantities)?, expression)));
        let (values, expression) = match worked {
            Ok(worked) => worked,
            Err(failure) => {
                reason.get_or_insert(if failure == Failure::ManySolutions {
                    Reason::ManySolutions
                } else {
                    Reason::NoSolution
                });
                continue;
            }
        };
        let unexpected = values.iter().any(|value| value.to_f64() < 0.0) && !quantities.iter().any(Signed::is_negative);
        let mass =
            probability(&hypothesis) * prior(&hypothesis) / remaining * if unexpected { NEGATIVE_PRIOR } else { 1.0 };
        match candidates.iter_mut().find(|candidate| same_values(&candidate.values, &values)) {
            Some(earlier) => earlier.mass += mass,
            None => candidates.push(Candidate { hypothesis, expression, values, mass }),
        }
    }
    let mut ranked = candidates.into_iter().sorted_by(|a, b| b.mass.total_cmp(&a.mass));
    Ok(Ranked { best: ranked.next().ok_or(reason)?, others: ranked.collect() })
}

#[cfg(test)]
mod tests {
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
        let ranked = rank(hypotheses.collect(), &Problem::read(text).unwrap())?;
        Ok(ranked.best.expression.prefix().iter().join(" "))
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
