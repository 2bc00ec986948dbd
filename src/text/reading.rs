//! What the three number readers (digits, Chinese, English) share.

use std::sync::LazyLock;

use super::{Kind, Question};
use crate::language::{Language, Numbers, Words, entry};
use crate::math::{Rational, integer};

static MAGNITUDES: LazyLock<Numbers> = LazyLock::new(|| Numbers::of("numbers.magnitudes"));

/// The words that stay behind a discount and a multiple, in the text that the model reads.
pub fn discount_word() -> &'static str {
    entry(Language::Zh, "numbers.discount_word")
}

pub fn times_word() -> &'static str {
    entry(Language::En, "numbers.times_word")
}

pub fn magnitude(word: &str) -> Option<Rational> {
    MAGNITUDES.get(word).map(integer)
}

/// The clause that `text` ends in.
pub fn last_clause(text: &str) -> &str {
    text.rsplit(['，', ',', '。', ';', '?']).next().unwrap_or_default()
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

    /// The place just behind a number that starts here or later.
    pub fn behind(self, number: &Reading) -> Self {
        Self { at: number.end, ..self }
    }

    /// The place behind one of the words, if one starts here.
    pub fn past(self, words: &Words) -> Option<Self> {
        words.at_start_of(self.rest()).map(|word| self.skip(word.len()))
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
    /// A word inside the number's span that the model must still see, such as a kept "million".
    pub suffix: String,
    /// Whether a word such as "million" is part of it.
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
        [discount_word(), times_word()].contains(&self.suffix.as_str())
    }
}
