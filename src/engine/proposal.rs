//! What an engine hands to the solver.

use serde::de::value::{Error, StrDeserializer};
use serde::{Deserialize, Serialize};

use super::template::Retrieved;
use crate::language::{Language, Message, say};
use crate::math::{Expression, Failure, Rounding, Value};
use crate::text::Question;

#[derive(Debug, Clone)]
pub struct Proposal {
    /// Arithmetic joined by `;` answers several questions.
    pub expression: Expression,
    pub support: Support,
}

/// Why an engine believes in its proposal.
#[derive(Debug, Clone)]
pub enum Support {
    Certain(Box<Certain>),
    /// With the decoder's probability.
    Decoded(f64),
    Retrieved(Retrieved),
}

/// What an engine that does not guess knows besides the expression.
#[derive(Debug, Clone, Default)]
pub struct Certain {
    /// A story has formulas for the network to name, and may rule out a root or round its result.
    pub is_story: bool,
    /// `None` leaves it to the story.
    pub rounding: Option<Rounding>,
    /// The working, where the engine has its own.
    pub moves: Vec<Move>,
    /// The text's own letter for each unknown.
    pub letters: Vec<String>,
    /// Set where the engine is certain that there is no answer to give.
    pub refusal: Option<Reason>,
    /// The unknowns that are asked for, where not all are.
    pub asked: Option<Vec<usize>>,
    /// The answer's form, unit and rounding, where the engine has read them itself.
    pub question: Option<Question>,
    pub chosen: Option<Chosen>,
}

/// An answer that is picked from the text.
#[derive(Debug, Clone)]
pub enum Chosen {
    /// Its letter and its value.
    Option(char, Value),
    Name(String),
}

/// One line of a teacher's working: what is done, and the sums or equations after it.
#[derive(Debug, Clone)]
pub struct Move {
    pub message: Message,
    pub equations: Vec<String>,
}

/// Why a problem is not solved.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    LowConfidence,
    NotMath,
    NoQuestion,
    MissingInformation,
    NeedsFigure,
    UnsupportedLanguage,
    UnsupportedTask,
    NoSolution,
    ManySolutions,
    UnsupportedEquation,
    UnknownUnit,
    UnitMismatch,
    NoMatchingOption,
}

impl Reason {
    pub fn named(name: &str) -> Option<Self> {
        Self::deserialize(StrDeserializer::<Error>::new(name)).ok()
    }

    pub fn text(self, language: Language) -> String {
        say!(language, format!("reason-{}", serde_json::json!(self).as_str().unwrap_or_default()))
    }
}

impl From<Failure> for Reason {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::ManySolutions => Self::ManySolutions,
            Failure::Unsupported | Failure::NotLinear => Self::UnsupportedEquation,
            _ => Self::NoSolution,
        }
    }
}
