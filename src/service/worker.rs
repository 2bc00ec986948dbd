//! What a task may do with the solver that it is lent.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::Observer;
use super::cache::Cache;
use super::launch::try_out;
use crate::engine::{EngineError, Engines};
use crate::language::Language;
use crate::runtime::NetworkError;
use crate::solver::{self, Decision, ExplainError, Solver, Trace};

/// What a caller may choose. Only `solving` changes the work; the rest applies to the finished decision.
#[derive(Clone, Copy, Default)]
pub struct Options {
    pub solving: solver::Options,
    /// Of the wording. `None` is the problem's own.
    pub language: Option<Language>,
    pub min_confidence: Option<f64>,
}

/// What the workers of one loaded model share.
pub(super) struct Shared {
    pub engines: Arc<Engines>,
    pub cache: Option<Cache>,
    pub observer: Arc<dyn Observer>,
    pub is_broken: AtomicBool,
}

/// A solver, for the length of one task.
pub struct Worker<'a> {
    pub(super) solver: &'a mut Solver,
    pub(super) shared: &'a Shared,
}

impl Worker<'_> {
    /// The id of the bundle that answers.
    pub fn model(&self) -> &str {
        &self.shared.engines.bundle.id
    }

    pub fn solve(&mut self, text: &str, options: Options) -> Result<Decision, EngineError> {
        let (mut trace, mut is_hit) = (Trace::default(), true);
        let mut solve = || {
            is_hit = false;
            self.solver.solve(text, options.solving, &mut trace)
        };
        let outcome = match &self.shared.cache {
            Some(cache) => cache.get_or_solve(text, options.solving, solve),
            None => solve(),
        };
        if self.shared.cache.is_some() {
            self.shared.observer.looked_up(is_hit);
        }
        self.examine(outcome.as_ref().err());
        let decision = outcome?.with_threshold(options.min_confidence);
        self.shared.observer.decided(&decision, &trace);
        Ok(decision)
    }

    /// The decision that somebody else's expression stands for.
    pub fn explain(&mut self, text: &str, expression: &str) -> Result<Decision, ExplainError> {
        let outcome = self.solver.explain(text, expression);
        if let Err(ExplainError::Engine(error)) = &outcome {
            self.examine(Some(error));
        }
        outcome
    }

    /// By the expression where there is one, and otherwise by the engines.
    pub fn decide(&mut self, text: &str, expression: Option<&str>, options: Options) -> Result<Decision, ExplainError> {
        match expression {
            Some(expression) => self.explain(text, expression),
            None => Ok(self.solve(text, options)?),
        }
    }

    /// A failed run may be the fault of its problem. If the warm-up fails too, it is the device's, until one passes.
    fn examine(&mut self, error: Option<&EngineError>) {
        let has_failed =
            !matches!(error, None | Some(EngineError::Text(_) | EngineError::Network(NetworkError::Cancelled)));
        if !has_failed && !self.shared.is_broken.load(Ordering::Relaxed) {
            return;
        }
        let cancellation = self.solver.stop_on(None);
        let outcome = try_out(self.solver);
        self.solver.stop_on(cancellation);
        let was_broken = self.shared.is_broken.swap(outcome.is_err(), Ordering::Relaxed);
        if let Err(cause) = outcome
            && !was_broken
        {
            tracing::error!("the model no longer runs, so the probes now fail: {cause}");
        }
    }
}
