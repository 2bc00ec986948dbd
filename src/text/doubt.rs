//! Forms that the reader cannot be sure of. Any of them keeps a problem from being marked solved.

use std::sync::LazyLock;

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

/// Digits of other scripts, roots and LaTeX commands, financial numerals, vague amounts, and damaged characters.
static UNREAD: LazyLock<Regex> = crate::pattern!(
    r"[[\p{Nd}\p{No}]--[0-9]]|[√∛∞壹贰叁柒捌玖佰仟廿卅\u{fffd}]|\\[a-z]{2,}|[一二两三四五六七八九][十百千万][^米克瓦]|[了有共走剩来去给用买][三四五六七八九][\p{Han}--[年角边位月班队季一川周]]|[^们][俩仨]|[一两半\u{fffc}]打\p{Han}|刻钟|翻了?.番|[十百千万]几|几[十百]|[^第][二两三四五六七八][三四五六七八九][个只本天人]|\u{fffc}[多余来][个只本人名元米棵]|\b(?:dozens|hundreds|thousands|millions) of\b|\b(?:a couple|a score|[a-z]+teenths?|[a-z]+tieths?) of\b"
);
static UNREAD_TIME: LazyLock<Regex> = crate::language::phrases!("clocks.unread");
static TWO_QUESTIONS: LazyLock<Regex> = crate::pattern!(
    r"(?:多少|几)[^?]*\?.*(?:多少|几)|各[^，,。.0-9]{0,6}(?:多少|几)|分别[^，,。.]{0,6}(?:多少|几)|\?.*\b(?:how|what)\b|\band (?:how (?:many|much)|what (?:is|was))\b|\bhow many of each\b"
);

pub fn in_text(text: &str, masked: &str) -> impl Iterator<Item = Doubt> {
    let signs = [
        (UNREAD_TIME.is_match(masked), Doubt::TimeOrDate),
        (UNREAD.is_match(masked), Doubt::UnreadNumber),
        (TWO_QUESTIONS.is_match(text), Doubt::SeveralQuestions),
    ];
    signs.into_iter().filter_map(|(found, doubt)| found.then_some(doubt))
}
