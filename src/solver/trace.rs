//! What metrics, evaluation and calibration need beside a decision.

use std::time::{Duration, Instant};

use super::Sources;
use super::ranking::Ranked;
use crate::engine::{LIST, Opinion, Proposal};
use crate::math::Expression;

pub(super) const READ: &str = "read";
pub(super) const ENCODE: &str = "encode";
pub(super) const EXPLAIN: &str = "explain";

/// The names under which a solve is timed.
pub fn stages() -> impl Iterator<Item = &'static str> {
    [READ, ENCODE].into_iter().chain(LIST.iter().map(|listed| listed.stage)).chain([EXPLAIN])
}

#[derive(Debug, Default)]
pub struct Trace {
    /// The first proposal for the last question, before any mending or ranking.
    pub likeliest: Option<Expression>,
    /// By the refusal head, for the last question.
    pub answerable: f64,
    /// What supported the last question's candidates.
    pub sources: Option<Sources>,
    /// For each question that was weighed, every candidate, the best first.
    pub considered: Vec<Vec<Ranked>>,
    pub stages: Vec<(&'static str, Duration)>,
}

impl Trace {
    pub(super) fn time<T>(&mut self, stage: &'static str, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        self.stages.push((stage, start.elapsed()));
        result
    }

    pub(super) fn note(&mut self, opinion: &Opinion, proposals: &[(&'static str, Proposal)], sources: Sources) {
        self.sources = Some(sources);
        self.answerable = opinion.answerable;
        self.likeliest = proposals.first().map(|(_, proposal)| proposal.expression.clone());
    }
}
