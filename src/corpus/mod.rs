//! Data set importers and splits, and the corpus that Python trains on.

mod align;
mod clauses;
mod damage;
mod labels;
mod overlap;
mod prepare;
mod record;
mod report;
mod row;
mod sources;
mod stories;
mod variations;

use std::path::PathBuf;

pub use align::{Constants, Target, align};
pub use overlap::{key, remove_overlap};
pub use prepare::{Options, prepare};
pub use record::{GoldTree, Record, Rounding, Split};
pub use report::Dropped;
pub use row::ROUNDINGS;
pub use sources::{import, source_names};
pub use stories::{QUESTIONS, one_of_each};

#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct CorpusError {
    path: PathBuf,
    cause: String,
}

impl CorpusError {
    fn new(path: impl Into<PathBuf>, cause: impl ToString) -> Self {
        Self { path: path.into(), cause: cause.to_string() }
    }
}
