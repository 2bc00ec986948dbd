//! Data set importers and splits, and the corpus that Python trains on.

mod clauses;
mod damage;
mod labels;
mod lessons;
mod overlap;
mod prepare;
mod record;
mod report;
mod row;
mod sources;
mod stories;
mod variations;
mod worlds;
mod written;

use std::path::{Path, PathBuf};

pub use overlap::{key, remove_overlap};
pub use prepare::{Options, prepare};
pub use record::{GoldTree, Record, Split};
pub use sources::{import, source_names};
pub use stories::{QUESTIONS, one_of_each};
pub use written::WRITTEN;

/// The public sets in `data`, and the model-written problems in `problems`.
pub fn import_all(data: &Path, problems: Option<&Path>) -> Result<Vec<Record>, CorpusError> {
    let Some(problems) = problems else { return import(data) };
    let written = written::import(problems)?;
    if written.is_empty() {
        return Err(CorpusError::new(problems, "no problems found; expected .txt files in folders named zh and en"));
    }
    let has_sets = source_names().any(|name| data.join(name).is_dir()) || !data.is_dir();
    Ok([if has_sets { import(data)? } else { Vec::new() }, written].concat())
}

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
