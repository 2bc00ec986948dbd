//! What every solver of a process shares: the bundle, and the templates that go with it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::confidence::THRESHOLD;
use crate::runtime::{Bundle, BundleError, TEMPLATES};
use crate::template::{Attempt, Templates};
use crate::text::Problem;

/// A word overlap, from 0 to 1.
const MUCH_ALIKE: f64 = 0.5;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Engine {
    Logic,
    Template,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum EngineChoice {
    #[default]
    Auto,
    Logic,
    Template,
}

impl Engine {
    pub fn name(self) -> &'static str {
        ["logic", "template"][self as usize]
    }
}

pub struct Engines {
    pub bundle: Arc<Bundle>,
    templates: Vec<Templates>,
    /// How many of them, at the end, are the user's own.
    added: usize,
}

impl Engines {
    /// The bundle in `folder` or else the built-in one, and trained template files to use beside its own.
    pub fn open(folder: Option<&Path>, files: &[PathBuf]) -> Result<Self, BundleError> {
        let mut bundle = Bundle::open(folder)?;
        let own = bundle
            .take(TEMPLATES)
            .map(|bytes| Templates::from_bytes(&bytes).map_err(|cause| bundle.fault(TEMPLATES, cause)));
        let added = files.iter().map(|file| {
            let read = std::fs::read(file).map_err(|error| error.to_string());
            read.and_then(|bytes| Templates::from_bytes(&bytes)).map_err(|cause| BundleError::new(file, cause))
        });
        let templates = own.into_iter().chain(added).collect::<Result<_, _>>()?;
        Ok(Self { templates, added: files.len(), bundle: Arc::new(bundle) })
    }

    pub fn available(&self) -> &'static [Engine] {
        if self.templates.is_empty() { &[Engine::Logic] } else { &[Engine::Logic, Engine::Template] }
    }

    /// The confidence from which answers are marked solved.
    pub fn threshold(&self) -> f64 {
        self.bundle.manifest.calibration.as_ref().map_or(THRESHOLD, |calibration| calibration.threshold)
    }

    /// Whether the user's own files hold a problem much like it. The refusal head has never seen their kinds.
    pub(super) fn was_taught(&self, problem: &Problem) -> bool {
        let added = self.templates.iter().rev().take(self.added);
        added.filter_map(|templates| templates.attempt(problem)).any(|attempt| attempt.overlap() >= MUCH_ALIKE)
    }

    /// Of several trained files, the one that has seen the most similar problem speaks.
    pub(super) fn template_attempt(&self, problem: &Problem) -> Option<Attempt<'_>> {
        let attempts = self.templates.iter().filter_map(|templates| templates.attempt(problem));
        attempts.max_by(|a, b| a.overlap().total_cmp(&b.overlap()))
    }
}
