//! How likely an answer is to be right: a logistic model over its evidence, fitted on dev problems.

use super::candidates::Candidate;
use super::evidence::{Evidence, FEATURES};
use crate::engine::template::Retrieved;
use crate::runtime::{Calibration, Model, Weights};

/// The confidence from which answers are marked solved, for a network that has not been calibrated.
const UNCALIBRATED_THRESHOLD: f64 = 0.75;

/// The kinds of support that a problem's candidates can have.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Sources {
    Decoded,
    Retrieved,
    Both,
}

impl Sources {
    pub fn weights(self, calibration: &Calibration) -> Option<&Weights> {
        match self {
            Self::Decoded => Some(&calibration.weights),
            Self::Retrieved => calibration.template_weights.as_ref(),
            Self::Both => calibration.auto_weights.as_ref(),
        }
    }
}

impl Evidence {
    /// Serving and calibration both score with this.
    pub fn weighed(&self, weights: &Weights) -> f64 {
        let terms = FEATURES.iter().zip(&self.0).filter_map(|((name, _), value)| Some(weights.get(*name)? * value));
        1.0 / (1.0 + (-terms.sum::<f64>()).exp())
    }

    /// The name of each value.
    pub fn names() -> impl Iterator<Item = &'static str> {
        FEATURES.iter().map(|(name, _)| *name)
    }
}

/// Where a bundle has no weights for the engines in use, each engine's own probability stands in.
pub fn confidence(
    candidate: &Candidate,
    evidence: &Evidence,
    calibration: Option<&Calibration>,
    sources: Sources,
) -> f64 {
    if let Some(weights) = calibration.and_then(|calibration| sources.weights(calibration)) {
        return evidence.weighed(weights);
    }
    let decoded =
        candidate.decoded.map(|mass| calibration.map_or(mass, |calibration| evidence.weighed(&calibration.weights)));
    decoded.unwrap_or(0.0).max(candidate.retrieved.as_ref().map_or(0.0, Retrieved::strength)).min(1.0 - 1e-4)
}

pub fn threshold(model: &Model) -> f64 {
    model.manifest.calibration.as_ref().map_or(UNCALIBRATED_THRESHOLD, |calibration| calibration.threshold)
}

/// A weight for evidence that this release does not gather would silently count for nothing.
pub fn check_calibration(model: &Model) -> Result<(), String> {
    let all = model.manifest.calibration.iter().flat_map(|calibration| {
        [Sources::Decoded, Sources::Retrieved, Sources::Both]
            .into_iter()
            .filter_map(|sources| sources.weights(calibration))
    });
    match all.flat_map(Weights::keys).find(|name| !Evidence::names().any(|known| known == *name)) {
        Some(name) => {
            Err(format!("its calibration weighs {name:?}, which this release does not know; upgrade showwork"))
        }
        None => Ok(()),
    }
}

/// Four places are all that a probability means.
pub fn brief(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
}
