//! The fields that several requests share. Each checks its own range as it is read.

use serde::Deserialize;
use utoipa::ToSchema;

use crate::engine::EngineChoice;
use crate::language::Language;
use crate::service::Options;
use crate::solver::{self, MAX_ALTERNATIVES};

/// A word problem in Chinese or English. A blank one gets `empty_problem`. `/v1/info` gives its limits in characters,
/// tokens, quantities, questions and digits.
#[derive(Deserialize, ToSchema)]
#[schema(as = Problem, min_length = 1, max_length = 4000)]
pub struct ProblemText(pub String);

/// The solution, as `/v1/explain` takes it, from a teacher or from your own language model. It is taken as right, and
/// used in place of showwork's own.
#[derive(Deserialize, ToSchema)]
#[schema(as = Expression, min_length = 1, max_length = 4000)]
pub struct TeachersExpression(String);

impl std::ops::Deref for TeachersExpression {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

/// The language of the reply. `auto`, the default, is the problem's own, or English if that is not supported.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum LanguageChoice {
    Auto,
    Zh,
    En,
}

/// The confidence from which a problem is `solved`, in place of the `threshold` of `/v1/info`.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(try_from = "f64")]
#[schema(minimum = 0, maximum = 1)]
pub struct MinConfidence(f64);

/// The most runners-up to give; the default is 0. Only a solution shows them.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(try_from = "usize")]
#[schema(maximum = 5)]
pub struct AlternativeCount(usize);

impl LanguageChoice {
    /// `None` is the problem's own.
    pub fn language(self) -> Option<Language> {
        match self {
            Self::Auto => None,
            Self::Zh => Some(Language::Zh),
            Self::En => Some(Language::En),
        }
    }
}

impl TryFrom<f64> for MinConfidence {
    type Error = &'static str;

    fn try_from(confidence: f64) -> Result<Self, Self::Error> {
        (0.0..=1.0).contains(&confidence).then_some(Self(confidence)).ok_or("must be from 0 to 1")
    }
}

impl TryFrom<usize> for AlternativeCount {
    type Error = String;

    fn try_from(count: usize) -> Result<Self, String> {
        (count <= MAX_ALTERNATIVES)
            .then_some(Self(count))
            .ok_or_else(|| format!("must be from 0 to {MAX_ALTERNATIVES}"))
    }
}

pub fn options(
    engine: Option<EngineChoice>,
    language: Option<LanguageChoice>,
    min_confidence: Option<MinConfidence>,
    alternatives: Option<AlternativeCount>,
) -> Options {
    let alternatives = alternatives.map_or(0, |count| count.0);
    Options {
        solving: solver::Options { engine: engine.unwrap_or_default(), alternatives },
        language: language.and_then(LanguageChoice::language),
        min_confidence: min_confidence.map(|confidence| confidence.0),
    }
}
