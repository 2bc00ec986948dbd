//! The requests and replies of the tutoring routes.
//!
//! A new request field is an `Option` with a doc comment. A reply field that may be null, but is always there, takes
//! `#[schema(required)]`.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::options::{AlternativeCount, LanguageChoice, MinConfidence, ProblemText, TeachersExpression, options};
use crate::engine::{EngineChoice, Reason};
use crate::language::Language;
use crate::service::Options;
use crate::solver::Status;
use crate::tutor::{self, LEVELS, Mistake, Verdict};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ExplainRequest {
    pub problem: ProblemText,
    /// Infix arithmetic, or equations separated by `;`, over numbers or quantity ids (`N0`). One that cannot be worked
    /// out gets `invalid_field`.
    #[schema(min_length = 1, max_length = 4000)]
    pub expression: String,
    language: Option<LanguageChoice>,
}

/// It needs `answer`, `working` or both. With `key`, they may hold 4,000 characters in all.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CheckRequest {
    pub problem: ProblemText,
    /// The answer as the pupil typed it, or an array of answers in the order asked.
    pub answer: Option<Texts>,
    /// The pupil's working, line by line.
    #[schema(max_items = 40)]
    pub working: Option<Vec<String>>,
    /// The working is not finished yet. Sound lines then get the verdict `on_track`, which appears only with this.
    pub partial: Option<bool>,
    /// The right answer, or an array of them in the order asked: a number, a time, a ratio, a range, an option's letter,
    /// a name, yes or no. Without it the problem is solved first, and the verdict is `cannot_judge` unless it is `solved`.
    pub key: Option<Texts>,
    pub expression: Option<TeachersExpression>,
    engine: Option<EngineChoice>,
    language: Option<LanguageChoice>,
    min_confidence: Option<MinConfidence>,
    alternatives: Option<AlternativeCount>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct HintRequest {
    pub problem: ProblemText,
    pub level: Level,
    pub expression: Option<TeachersExpression>,
    /// The pupil's working so far, line by line, in at most 4,000 characters. The hint is about its first wrong line,
    /// or else about the next step.
    #[schema(max_items = 40)]
    pub working: Option<Vec<String>>,
    engine: Option<EngineChoice>,
    language: Option<LanguageChoice>,
    min_confidence: Option<MinConfidence>,
    alternatives: Option<AlternativeCount>,
}

/// 1 is the quantities that matter, 2 the formulas, 3 the first step set up, and 4 the whole solution. Below 4, the
/// answer is never presented as a result.
#[derive(Clone, Copy, Serialize, Deserialize, ToSchema)]
#[serde(try_from = "u8")]
#[schema(minimum = 1, maximum = 4)]
pub struct Level(pub u8);

/// A text or a number, or an array of them.
#[derive(Deserialize, ToSchema)]
#[serde(untagged, expecting = "must be text, or an array of texts")]
pub enum Texts {
    One(Text),
    Several(Vec<Text>),
}

#[derive(Deserialize, ToSchema)]
#[serde(untagged)]
pub enum Text {
    Words(String),
    #[schema(value_type = f64)]
    Number(serde_json::Number),
}

#[derive(Serialize, ToSchema)]
pub struct Judgement {
    verdict: Verdict,
    /// For the pupil.
    feedback: String,
    /// An index into `working`, from 0. Null if no line is known to be wrong.
    #[schema(required)]
    first_wrong_line: Option<usize>,
    /// An `arithmetic_slip` is certain and the others are likely. Null if none was found.
    #[schema(required)]
    mistake: Option<Mistake>,
    language: Language,
}

#[derive(Serialize, ToSchema)]
pub struct Hint {
    status: Status,
    /// Null if the problem is `solved`.
    #[schema(required)]
    reason: Option<Reason>,
    level: Level,
    /// Unless the problem is `solved`, it only says why there is no hint.
    text: String,
    /// An index into `working`, from 0. Only where the hint is about a wrong line.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    first_wrong_line: Option<usize>,
    language: Language,
}

impl ExplainRequest {
    /// `None` is the problem's own.
    pub fn language(&self) -> Option<Language> {
        self.language.and_then(LanguageChoice::language)
    }
}

impl CheckRequest {
    pub fn options(&self) -> Options {
        options(self.engine, self.language, self.min_confidence, self.alternatives)
    }
}

impl HintRequest {
    pub fn options(&self) -> Options {
        options(self.engine, self.language, self.min_confidence, self.alternatives)
    }
}

impl TryFrom<u8> for Level {
    type Error = String;

    fn try_from(level: u8) -> Result<Self, String> {
        let out_of_range = || format!("must be from {} to {}", LEVELS.start(), LEVELS.end());
        LEVELS.contains(&level).then_some(Self(level)).ok_or_else(out_of_range)
    }
}

impl Texts {
    pub fn into_strings(self) -> Vec<String> {
        let texts = match self {
            Self::One(text) => vec![text],
            Self::Several(texts) => texts,
        };
        let string = |text| match text {
            Text::Words(words) => words,
            Text::Number(number) => number.to_string(),
        };
        texts.into_iter().map(string).collect()
    }
}

impl From<tutor::Judgement> for Judgement {
    fn from(judgement: tutor::Judgement) -> Self {
        let tutor::Judgement { verdict, feedback, first_wrong_line, mistake, language } = judgement;
        Self { verdict, feedback, first_wrong_line, mistake, language }
    }
}

impl From<tutor::Hint> for Hint {
    fn from(hint: tutor::Hint) -> Self {
        let tutor::Hint { status, reason, level, text, first_wrong_line, language } = hint;
        Self { status, reason, level: Level(level), text, first_wrong_line, language }
    }
}
