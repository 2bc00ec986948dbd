//! The template method as an [`Engine`], over the bundle's templates and the user's own.

use itertools::Itertools;

use super::Templates;
use crate::engine::{Additions, Attempt, Engine, EngineError, Proposal};
use crate::runtime::{Bundle, BundleError};

pub const NAME: &str = "template";
/// How many of its solutions compete.
const PROPOSALS: usize = 3;
/// A word overlap, from 0 to 1.
const MUCH_ALIKE: f64 = 0.5;

struct Files {
    built_in: Option<Templates>,
    added: Vec<Templates>,
}

pub fn open(bundle: &mut Bundle, additions: &Additions) -> Result<Option<Box<dyn Engine>>, BundleError> {
    let built_in = bundle
        .templates
        .take()
        .map(|(file, bytes)| Templates::from_bytes(&bytes).map_err(|cause| BundleError::new(&file, cause)));
    let added = additions.templates.iter().map(|file| {
        let read = std::fs::read(file).map_err(|error| error.to_string());
        read.and_then(|bytes| Templates::from_bytes(&bytes)).map_err(|cause| BundleError::new(file, cause))
    });
    let files = Files { built_in: built_in.transpose()?, added: added.try_collect()? };
    Ok((files.built_in.is_some() || !files.added.is_empty()).then(|| Box::new(files) as _))
}

impl Engine for Files {
    /// A user's own templates may know what the network has never seen.
    fn is_second_opinion(&self) -> bool {
        self.added.is_empty()
    }

    /// The proposals come from the file that was trained on the most similar problem.
    fn propose(&self, attempt: &mut Attempt) -> Result<Vec<Proposal>, EngineError> {
        let problem = attempt.problem;
        let added = self.added.iter().filter_map(|templates| templates.search(problem)).collect_vec();
        let is_taught = added.iter().any(|search| search.overlap() >= MUCH_ALIKE);
        let all = self.built_in.iter().filter_map(|templates| templates.search(problem)).chain(added);
        let closest = all.max_by(|a, b| a.overlap().total_cmp(&b.overlap()));
        Ok(closest.map(|search| search.proposals(PROPOSALS, problem, is_taught)).unwrap_or_default())
    }
}
