//! LogicSolver: formula retrieval, beam search over expression trees, and a formula per operator.

mod attempt;
mod beam;
mod hypothesis;

pub use attempt::{Attempt, Opinion};
use hypothesis::Hypothesis;

use super::{Additions, Engine, EngineError, Proposal, Support};
use crate::math::Expression;
use crate::runtime::{Bundle, BundleError};

pub const NAME: &str = "logic";

struct Logic;

pub fn open(_: &mut Bundle, _: &Additions) -> Result<Option<Box<dyn Engine>>, BundleError> {
    Ok(Some(Box::new(Logic)))
}

impl Engine for Logic {
    fn propose(&self, attempt: &mut Attempt) -> Result<Vec<Proposal>, EngineError> {
        let proposal = |hypothesis: &Hypothesis| {
            let support = Support::Decoded(f64::from(hypothesis.log_probability).exp());
            Some(Proposal { expression: Expression::from_prefix(&hypothesis.tokens).ok()?, support })
        };
        Ok(attempt.search()?.iter().filter_map(proposal).collect())
    }
}
