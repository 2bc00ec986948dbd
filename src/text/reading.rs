//! What the three number readers (digits, Chinese, English) share.

use super::{Kind, Question};
use crate::language::Language;
use crate::math::{Rational, integer};

const MAGNITUDES: &[(&str, i64)] = &[
    ("dozen", 12),
    ("百 hundred", 100),
    ("千 thousand", 1000),
    ("万", 10_000),
    ("百万 million", 1_000_000),
    ("千万", 10_000_000),
    ("亿", 100_000_000),
    ("billion", 1_000_000_000),
    ("万亿 trillion", 1_000_000_000_000),
];
pub const DISCOUNT: &str = "折";
pub const TIMES: &str = "times";

/// Whether `word` is one of the space-separated words of `list`.
pub fn listed(list: &str, word: &str) -> bool {
    !word.is_empty() && list.contains(word) && list.split(' ').any(|entry| entry == word)
}

pub fn looked_up<T: Copy>(table: &[(&str, T)], word: &str) -> Option<T> {
    table.iter().find(|(list, _)| listed(list, word)).map(|(_, value)| *value)
}

pub fn starts_with_any(text: &str, list: &str) -> bool {
    list.split(' ').any(|entry| text.starts_with(entry))
}

pub fn ends_with_any(text: &str, list: &str) -> bool {
    list.split(' ').any(|entry| text.ends_with(entry))
}

pub fn magnitude(word: &str) -> Option<Rational> {
    looked_up(MAGNITUDES, word).map(integer)
}

/// A place in clean text where a number may start.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub text: &'a str,
    pub at: usize,
    pub language: Language,
    pub question: &'a Question,
}

impl<'a> Place<'a> {
    pub fn before(self) -> &'a str {
        &self.text[..self.at]
    }

    pub fn rest(self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn skip(self, bytes: usize) -> Self {
        Self { at: self.at + bytes, ..self }
    }

    /// The Latin word that ends here or one space earlier; empty after anything else.
    pub fn previous_word(self) -> &'a str {
        let before = self.before().trim_end_matches([' ', '-']);
        &before[before.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len()..]
    }

    /// The Latin word that starts here or after one space or hyphen, and the place after it.
    pub fn next_word(self) -> (&'a str, Self) {
        let start = self.skip(usize::from(self.rest().starts_with([' ', '-'])));
        let length = start.rest().bytes().take_while(u8::is_ascii_alphabetic).count();
        (&start.rest()[..length], start.skip(length))
    }
}

/// A number that has been read.
#[derive(Debug, Clone)]
pub struct Reading {
    /// Where it ends in the clean text, in bytes.
    pub end: usize,
    pub value: Rational,
    pub kind: Kind,
    /// A word inside the number's span that the model must still see, such as 折 or a kept 万.
    pub suffix: String,
    /// Whether a word such as 万 or "million" is part of it.
    pub has_magnitude: bool,
    /// Whether the text could mean another number.
    pub ambiguous: bool,
    /// It is a time of day, written with a colon.
    pub is_clock: bool,
}

impl Reading {
    pub fn new(end: Place, value: Rational) -> Self {
        let kind = if value.is_integer() { Kind::Whole } else { Kind::Decimal };
        Self {
            end: end.at,
            value,
            kind,
            suffix: String::new(),
            has_magnitude: false,
            ambiguous: false,
            is_clock: false,
        }
    }

    pub fn fraction(end: Place, value: Rational) -> Self {
        Self { kind: Kind::Fraction, ..Self::new(end, value) }
    }

    pub fn percent(end: Place, value: Rational) -> Self {
        Self { kind: Kind::Percent, ..Self::new(end, value) }
    }

    pub fn with_suffix(self, suffix: &str) -> Self {
        Self { suffix: suffix.to_owned(), ..self }
    }

    pub fn is_unitless(&self) -> bool {
        [DISCOUNT, TIMES].contains(&self.suffix.as_str())
    }
}
