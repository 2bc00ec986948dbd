//! The engines, which propose expressions for a problem. They never decide among them.

pub mod bank;
pub mod direct;
mod list;
pub mod logic;
mod proposal;
pub mod target;
pub mod template;

use std::path::PathBuf;

pub use list::{EngineChoice, Engines, LIST};
pub use logic::{Attempt, Opinion};
pub use proposal::{Certain, Chosen, Move, Proposal, Reason, Support};

use crate::runtime::NetworkError;
use crate::text::ReadError;

#[derive(Debug, thiserror::Error)]
pub enum EngineError {
    #[error(transparent)]
    Text(#[from] ReadError),
    #[error(transparent)]
    Network(#[from] NetworkError),
}

/// The files that a user adds to a bundle.
#[derive(Clone, Default)]
pub struct Additions {
    pub bank: Option<bank::Source>,
    pub templates: Vec<PathBuf>,
}

/// One is shared by all solver threads.
pub trait Engine: Send + Sync {
    /// A certain engine reads the problem as it was sent, and its proposals, one for each thing asked, end the search.
    /// The others are given one question at a time, with each compound amount as one quantity.
    fn is_certain(&self) -> bool {
        false
    }

    /// It is not asked where the engines before it leave no doubt.
    fn is_second_opinion(&self) -> bool {
        false
    }

    /// Expressions over the quantities of `attempt.problem`, the likeliest first.
    fn propose(&self, attempt: &mut Attempt) -> Result<Vec<Proposal>, EngineError>;
}
