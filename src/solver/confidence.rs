//! How likely an answer is to be right: a logistic model over its evidence, fitted on dev problems.

use ndarray::{Array1, Array2};

use super::EngineChoice;
use super::evidence::{Evidence, NAMES};
use crate::runtime::{Calibration, Weights};

pub const THRESHOLD: f64 = 0.75;
const NEWTON_STEPS: usize = 12;
const SOLVING_SWEEPS: usize = 2000;
const RIDGE: f64 = 0.3;

fn sigmoid(odds: f64) -> f64 {
    1.0 / (1.0 + (-odds).exp())
}

impl Evidence {
    pub fn weighed(&self, weights: &Weights) -> f64 {
        sigmoid(
            NAMES.iter().zip(self.0).map(|(name, value)| weights.get(*name).map_or(0.0, |weight| weight * value)).sum(),
        )
    }

    /// Where a bundle has no weights for the engines in use, each engine's own probability stands in. A template's
    /// counts only as far as it has seen a similar problem.
    pub fn confidence(&self, calibration: Option<&Calibration>, engines: EngineChoice) -> f64 {
        let shared = calibration.and_then(|calibration| match engines {
            EngineChoice::Auto => calibration.auto_weights.as_ref(),
            EngineChoice::Logic => Some(&calibration.weights),
            EngineChoice::Template => calibration.template_weights.as_ref(),
        });
        let decoded =
            || calibration.and_then(|calibration| self.alone(calibration)[0]).unwrap_or(self.named("beam_mass"));
        shared.map_or_else(
            || decoded().max(self.named("template_overlap_share")).min(1.0 - 1e-4),
            |weights| self.weighed(weights),
        )
    }

    /// Each engine's confidence in it when that engine works alone: the logic engine's, and the template engine's.
    fn alone(&self, calibration: &Calibration) -> [Option<f64>; 2] {
        let decoded = (self.named("not_decoded") == 0.0).then(|| self.weighed(&calibration.weights));
        let weights = calibration.template_weights.as_ref().filter(|_| self.named("proposed") > 0.0);
        [decoded, weights.map(|weights| self.with("not_decoded", 1.0).weighed(weights))]
    }
}

/// For plain arithmetic that has won on the shared scale with `shared`. Word overlap hardly sees which question a story
/// asks, so a template's agreement adds nothing to the logic engine's confidence. Dissent can still take from it.
pub fn of_arithmetic(winner: &Evidence, shared: f64, rivals: &[&Evidence], calibration: &Calibration) -> f64 {
    let is_contested = rivals.iter().flat_map(|rival| rival.alone(calibration)).flatten().any(|own| own > 0.5);
    match winner.alone(calibration) {
        [Some(decoded), _] if is_contested => decoded.min(shared),
        [decoded, _] => decoded.unwrap_or(shared),
    }
}

/// Ridge logistic regression by Newton's method, with each step solved by Gauss-Seidel.
pub fn fit(outcomes: &[(&Evidence, bool)]) -> Weights {
    let evidence = Array2::from_shape_fn((outcomes.len(), NAMES.len()), |(row, column)| outcomes[row].0.0[column]);
    let right = Array1::from_iter(outcomes.iter().map(|(_, right)| f64::from(*right)));
    let mut weights = Array1::<f64>::zeros(NAMES.len());
    for _ in 0..NEWTON_STEPS {
        let expected = evidence.dot(&weights).mapv(sigmoid);
        let slope = evidence.t().dot(&(&expected - &right)) + RIDGE * &weights;
        let curvature =
            (&evidence.t() * &expected.mapv(|p| p * (1.0 - p))).dot(&evidence) + RIDGE * Array2::eye(NAMES.len());
        let mut step = Array1::<f64>::zeros(NAMES.len());
        for (_, at) in itertools::iproduct!(0..SOLVING_SWEEPS, 0..NAMES.len()) {
            step[at] += (slope[at] - curvature.row(at).dot(&step)) / curvature[(at, at)];
        }
        weights -= &step;
    }
    let named = NAMES.iter().zip(weights).map(|(name, weight)| (name.to_string(), super::solution::brief(weight)));
    named.filter(|(_, weight)| *weight != 0.0).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agreement_does_not_make_arithmetic_surer_but_dissent_makes_it_less_sure() {
        let weights = |name: &str| Weights::from([(name.to_owned(), 1.0)]);
        let template_weights = Some(weights("template_odds"));
        let calibration =
            Calibration { weights: weights("beam_odds"), template_weights, auto_weights: None, threshold: THRESHOLD };
        let blank = Evidence([0.0; NAMES.len()]);
        let agreed = blank.with("beam_odds", 1.0).with("proposed", 1.0).with("template_odds", 3.0);
        let rival = |odds| blank.with("not_decoded", 1.0).with("proposed", 1.0).with("template_odds", odds);
        assert_eq!(of_arithmetic(&agreed, 0.95, &[], &calibration), sigmoid(1.0));
        assert_eq!(of_arithmetic(&agreed, 0.4, &[&rival(-1.0)], &calibration), sigmoid(1.0));
        assert_eq!(of_arithmetic(&agreed, 0.4, &[&rival(1.0)], &calibration), 0.4);
    }

    #[test]
    fn a_fit_gives_back_the_observed_rates() {
        let evidence = |odds| Evidence(std::array::from_fn(|index| [1.0, odds].get(index).copied().unwrap_or(0.0)));
        let (likely, unlikely) = (evidence(4.0), evidence(-1.0));
        let outcomes: Vec<_> = (0..1000).flat_map(|n| [(&likely, n % 10 < 9), (&unlikely, n % 10 < 2)]).collect();
        let weights = fit(&outcomes);
        assert!((likely.weighed(&weights) - 0.9).abs() < 0.005);
        assert!((unlikely.weighed(&weights) - 0.2).abs() < 0.005);
    }
}
