//! The requests to solve one problem or several, and the reply to a batch.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::options::{AlternativeCount, LanguageChoice, MinConfidence, ProblemText, options};
use super::{ErrorDetails, Solution};
use crate::engine::EngineChoice;
use crate::service::Options;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SolveRequest {
    pub problem: ProblemText,
    engine: Option<EngineChoice>,
    language: Option<LanguageChoice>,
    min_confidence: Option<MinConfidence>,
    alternatives: Option<AlternativeCount>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct BatchRequest {
    // Each item is read on its own, so that a bad one does not fail the rest.
    #[schema(value_type = Vec<SolveRequest>, max_items = 256)]
    pub problems: Vec<serde_json::Value>,
}

#[derive(Serialize, ToSchema)]
pub struct BatchResults {
    pub results: Vec<BatchResult>,
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
pub enum BatchResult {
    Solution(Box<Solution>),
    Failure(BatchFailure),
}

/// The error that this item would have got from `/v1/solve`.
#[derive(Serialize, ToSchema)]
pub struct BatchFailure {
    pub error: ErrorDetails,
}

impl SolveRequest {
    pub fn options(&self) -> Options {
        options(self.engine, self.language, self.min_confidence, self.alternatives)
    }
}
