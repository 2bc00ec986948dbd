//! What metrics, evaluation and calibration need beside a solution.

use std::time::{Duration, Instant};

use super::{Answer, Evidence};
use crate::math::Token;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Stage {
    Read,
    Encode,
    Search,
    Template,
    Explain,
}

impl Stage {
    pub const ALL: [Self; 5] = [Self::Read, Self::Encode, Self::Search, Self::Template, Self::Explain];

    pub fn name(self) -> &'static str {
        ["read", "encode", "search", "template", "explain"][self as usize]
    }
}

/// A candidate, whether or not it won.
#[derive(Debug)]
pub struct Considered {
    pub evidence: Evidence,
    pub answers: Vec<Answer>,
    pub values: Vec<f64>,
}

#[derive(Debug, Default)]
pub struct Trace {
    /// The decoder's first choice, before any ranking.
    pub likeliest: Vec<Token>,
    /// By the refusal head.
    pub answerable: f64,
    pub considered: Vec<Considered>,
    pub stages: Vec<(Stage, Duration)>,
}

impl Trace {
    pub(super) fn time<T>(&mut self, stage: Stage, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        self.stages.push((stage, start.elapsed()));
        result
    }
}
