//! What a line or a cell reads like: a problem, a question or a heading.

use std::sync::LazyLock;

use regex::Regex;

use crate::language::phrases;
use crate::text::{MAX_CHARACTERS, Problem, clean_text, is_question};

static HEADING: LazyLock<Regex> = phrases!("worksheet.heading");
/// A dash or a slash with no spaces round it is more often part of a date.
static ARITHMETIC: LazyLock<Regex> = crate::pattern!(r"[\d)]\s*[+×*÷=＋＝−]\s*[\d(]|\d +[-/x] +\d|\d\s*[=＝]$");

fn is_overlong(text: &str) -> bool {
    text.chars().nth(MAX_CHARACTERS).is_some()
}

pub fn quantities(text: &str) -> usize {
    Problem::read(text).map_or(0, |problem| problem.quantities.len())
}

pub fn asks(text: &str) -> bool {
    !is_overlong(text) && is_question(&clean_text(text))
}

pub fn ends_sentence(text: &str) -> bool {
    text.trim_end().ends_with(['.', '?', '!', '。', '．', '？', '！'])
}

pub fn has_arithmetic(text: &str) -> bool {
    ARITHMETIC.is_match(text)
}

pub fn is_heading(text: &str) -> bool {
    HEADING.is_match(text.trim())
}

pub fn is_word_problem(text: &str) -> bool {
    asks(text) && !is_heading(text) && quantities(text) > 0
}

/// Whether leaving this text out could lose a problem.
pub fn is_problem(text: &str) -> bool {
    if text.trim().is_empty() || is_heading(text) {
        return false;
    }
    is_overlong(text) || has_arithmetic(text) || is_word_problem(text) || ends_sentence(text) && quantities(text) > 1
}

/// The start of a text, for a message.
pub fn excerpt(text: &str) -> String {
    format!("{:?}", String::from_iter(text.trim().chars().take(40)))
}

pub fn heading_note(line: usize, text: &str) -> String {
    format!("line {line} is taken for a heading: {}", excerpt(text))
}
