//! Forms that the reader cannot be sure of. Any of them keeps a problem from being marked solved.

use std::sync::LazyLock;

use crate::language::phrases;

use regex::Regex;
use serde::Serialize;

/// A way in which the text may have been misread.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Doubt {
    /// The text could mean another number than the one read.
    AmbiguousNumber,
    /// Something that stands for a number was not read as one.
    UnreadNumber,
    /// The answer depends on dates, or on a time of day that is told in words.
    TimeOrDate,
    SeveralQuestions,
    /// It is not clear which of the values found the question asks for. The solver raises this one.
    UnclearQuestion,
}

static UNREAD: LazyLock<Regex> = phrases!("doubts.unread");
static UNREAD_TIME: LazyLock<Regex> = phrases!("clocks.unread");
static TWO_QUESTIONS: LazyLock<Regex> = phrases!("doubts.two_questions");

pub fn in_text(text: &str, masked: &str) -> impl Iterator<Item = Doubt> {
    let signs = [
        (UNREAD_TIME.is_match(masked), Doubt::TimeOrDate),
        (UNREAD.is_match(masked), Doubt::UnreadNumber),
        (TWO_QUESTIONS.is_match(text), Doubt::SeveralQuestions),
    ];
    signs.into_iter().filter_map(|(found, doubt)| found.then_some(doubt))
}
