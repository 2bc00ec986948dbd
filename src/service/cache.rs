//! The decisions of one model, in memory. A lesson sends one problem to solve, hint and check many times.

use std::sync::Arc;

use quick_cache::Weighter;

use crate::solver::{Decision, Options};

/// A decision holds its problem, so a text counts once more for each stretch of this many bytes.
const BYTES_PER_PLACE: usize = 512;

type Key = (String, Options);

#[derive(Clone)]
struct ByLength;

impl Weighter<Key, Arc<Decision>> for ByLength {
    fn weight(&self, (text, _): &Key, _: &Arc<Decision>) -> u64 {
        1 + (text.len() / BYTES_PER_PLACE) as u64
    }
}

pub struct Cache(quick_cache::sync::Cache<Key, Arc<Decision>, ByLength>);

impl Cache {
    pub fn new(size: usize) -> Self {
        Self(quick_cache::sync::Cache::with_weighter(size, size as u64, ByLength))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// While one thread solves a problem, others that ask for it wait. If it fails, the next of them tries.
    pub fn get_or_solve<E>(
        &self,
        text: &str,
        options: Options,
        solve: impl FnOnce() -> Result<Decision, E>,
    ) -> Result<Decision, E> {
        self.0.get_or_insert_with(&(text.to_owned(), options), || solve().map(Arc::new)).map(Arc::unwrap_or_clone)
    }
}
