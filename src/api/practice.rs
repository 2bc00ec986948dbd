//! The request and the reply of `/v1/practice`.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::options::{LanguageChoice, MinConfidence, ProblemText, TeachersExpression, options};
use super::solution::{Answer, Solution};
use crate::engine::{EngineChoice, Reason};
use crate::language::Language;
use crate::service::Options;
use crate::solver::{Decision, Status};
use crate::tutor::MAX_PRACTICE;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PracticeRequest {
    pub problem: ProblemText,
    pub count: Option<PracticeCount>,
    /// The same seed gives the same problems. The default is 0.
    pub seed: Option<u64>,
    pub expression: Option<TeachersExpression>,
    engine: Option<EngineChoice>,
    language: Option<LanguageChoice>,
    min_confidence: Option<MinConfidence>,
}

/// How many problems to make; the default is 3.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(try_from = "usize")]
#[schema(minimum = 1, maximum = 20)]
pub struct PracticeCount(pub usize);

#[derive(Serialize, ToSchema)]
pub struct Practice {
    /// Of the problem that was sent.
    status: Status,
    /// Null if it is `solved`.
    #[schema(required)]
    reason: Option<Reason>,
    /// Empty unless it is `solved`. There are fewer than asked for where few numbers keep the story sensible, and none
    /// for a multiple-choice question.
    problems: Vec<PracticeProblem>,
}

#[derive(Serialize, ToSchema)]
struct PracticeProblem {
    problem: String,
    answers: Vec<Answer>,
    infix: String,
}

impl PracticeRequest {
    pub fn options(&self) -> Options {
        options(self.engine, self.language, self.min_confidence, None)
    }
}

impl Default for PracticeCount {
    fn default() -> Self {
        Self(3)
    }
}

impl TryFrom<usize> for PracticeCount {
    type Error = String;

    fn try_from(count: usize) -> Result<Self, String> {
        (1..=MAX_PRACTICE)
            .contains(&count)
            .then_some(Self(count))
            .ok_or_else(|| format!("must be from 1 to {MAX_PRACTICE}"))
    }
}

impl Practice {
    pub fn new(original: &Decision, made: &[Decision], language: Option<Language>) -> Self {
        let problem = |decision: &Decision| {
            let working = Solution::new(decision, language, "").working;
            PracticeProblem {
                problem: decision.problem.sent.clone(),
                answers: working.answers,
                infix: working.infix.unwrap_or_default(),
            }
        };
        Self { status: original.status(), reason: original.reason(), problems: made.iter().map(problem).collect() }
    }
}
