//! How likely an answer is to be right: a logistic model over a few pieces of evidence, fitted on dev problems.

use super::ranking::Candidate;
use crate::math::{Token, Value, decimal};
use crate::runtime::Calibration;
use crate::text::{Language, Problem};

pub const THRESHOLD: f64 = 0.85;
const NAMES: [&str; 11] = [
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
];
const FITTING_SWEEPS: usize = 400;
const RIDGE: f64 = 0.1;

#[derive(Debug, Clone)]
pub struct Evidence([f64; NAMES.len()]);

fn sigmoid(odds: f64) -> f64 {
    1.0 / (1.0 + (-odds).exp())
}

impl Evidence {
    pub(super) fn gather(
        candidate: &Candidate,
        problem: &Problem,
        answerable: f64,
        rounding: f64,
        tokens: usize,
    ) -> Self {
        let mass = candidate.mass.clamp(1e-6, 1.0 - 1e-4);
        let nodes = &candidate.hypothesis.tokens;
        let uses = |index| nodes.iter().filter(|token| **token == Token::Quantity(index)).count();
        let count = problem.quantities.len();
        let all = |test: fn(&crate::math::Rational) -> bool| {
            candidate.values.iter().all(|value| Value::exact(value).is_some_and(test))
        };
        let whole = all(|value| value.is_integer());
        Self([
            1.0,
            (mass / (1.0 - mass)).ln(),
            answerable.ln(),
            if whole { 0.0 } else { rounding.ln() },
            (0..count).filter(|index| uses(*index) == 0).count() as f64 / count as f64,
            (nodes.len() as f64 / 5.0).ln(),
            (tokens as f64 / 40.0).ln(),
            f64::from(problem.language == Some(Language::En)),
            f64::from(whole),
            f64::from(!all(|value| decimal(value).is_some())),
            f64::from((0..count).any(|index| uses(index) > 1)),
        ])
    }

    /// Without a calibration, the beam's own probability.
    pub fn confidence(&self, calibration: Option<&Calibration>) -> f64 {
        let Some(Calibration { weights, .. }) = calibration else { return sigmoid(self.0[1]) };
        sigmoid(
            NAMES.iter().zip(self.0).map(|(name, value)| weights.get(*name).map_or(0.0, |weight| weight * value)).sum(),
        )
    }
}

/// Ridge logistic regression by coordinate descent. A quarter bounds the loss's curvature, so every step goes downhill.
pub fn fit(outcomes: &[(Evidence, bool)]) -> Calibration {
    let (mut weights, mut odds) = ([0.0; NAMES.len()], vec![0.0; outcomes.len()]);
    for (_, feature) in itertools::iproduct!(0..FITTING_SWEEPS, 0..NAMES.len()) {
        let (mut slope, mut curvature) = (RIDGE * weights[feature], RIDGE);
        for ((evidence, right), odds) in outcomes.iter().zip(&odds) {
            slope += (sigmoid(*odds) - f64::from(*right)) * evidence.0[feature];
            curvature += evidence.0[feature].powi(2) / 4.0;
        }
        weights[feature] -= slope / curvature;
        odds.iter_mut()
            .zip(outcomes)
            .for_each(|(odds, (evidence, _))| *odds -= slope / curvature * evidence.0[feature]);
    }
    let weights = NAMES.iter().zip(weights).map(|(name, weight)| (name.to_string(), super::solution::brief(weight)));
    Calibration { weights: weights.collect(), threshold: THRESHOLD }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fit_gives_back_the_observed_rates() {
        let evidence = |odds| Evidence(std::array::from_fn(|index| [1.0, odds].get(index).copied().unwrap_or(0.0)));
        let outcomes: Vec<_> =
            (0..1000).flat_map(|n| [(evidence(4.0), n % 10 < 9), (evidence(-1.0), n % 10 < 2)]).collect();
        let calibration = fit(&outcomes);
        assert!((evidence(4.0).confidence(Some(&calibration)) - 0.9).abs() < 0.005);
        assert!((evidence(-1.0).confidence(Some(&calibration)) - 0.2).abs() < 0.005);
    }
}
