//! Reads what a pupil writes: text → tokens → phrases. Answers, keys and working all start here.

mod amount;
mod clock;
mod numbers;
mod phrase;
mod spelling;
mod tokens;

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

pub use amount::Amount;
pub use clock::Clock;
pub use numbers::join_measures;
pub use phrase::{Phrase, phrases};
pub use spelling::{as_one_number, respell, respell_answer};
pub use tokens::{Link, Token};

use crate::language::{Words, words};
use crate::text::{Problem, clean_text, stem};
use crate::units::Vocabulary;

/// A letter that stands by itself in an equation, and so is no unit.
static UNKNOWN: LazyLock<Regex> =
    crate::pattern!(r"(?m)(?:^|[-+*×÷=(,;:]|[a-z]{2}|\p{Han}) ?\b([a-z])\b ?(?:[-+*=)]|be\b|$)");
static WORD: LazyLock<Regex> = crate::pattern!(r"[a-z]+(?:'[a-z]+)?|\p{L}");
static FILLERS: LazyLock<Words> = words!("tutor.fillers");

/// What settles the meaning of a pupil's words and letters.
pub struct Reader<'a> {
    pub problem: &'a Problem,
    /// The problem, as clean text.
    pub story: String,
    /// The units of the problem, the key and the pupil's text.
    pub vocabulary: Vocabulary,
    unknowns: Vec<char>,
    /// `8:40` is a time of day, and no ratio.
    tells_time: bool,
}

impl<'a> Reader<'a> {
    /// `written` is all that will be read, respelled. `key` is the key's own wording.
    pub fn new(problem: &'a Problem, written: &str, key: &str, tells_time: bool) -> Self {
        let story = clean_text(&problem.sent);
        let vocabulary = Vocabulary::of(&format!("{story} ; {key} ; {written}"));
        let unknowns = UNKNOWN.captures_iter(written).filter_map(|found| found[1].chars().next()).unique().collect();
        Self { problem, story, vocabulary, unknowns, tells_time }
    }

    pub fn story_has(&self, word: &str) -> bool {
        let is_whole_word = |(at, _): (usize, &str)| !self.story[..at].ends_with(|c: char| c.is_ascii_alphabetic());
        if word.is_ascii() {
            self.story.match_indices(stem(word)).any(is_whole_word)
        } else {
            self.story.contains(word)
        }
    }
}

/// Each Chinese character counts as a word.
pub fn words_of(text: &str) -> Vec<String> {
    WORD.find_iter(text).map(|word| word.as_str().to_owned()).collect()
}

/// Whether the word may stand in any answer, and says nothing of what the answer is about.
pub fn is_filler(word: &str) -> bool {
    FILLERS.has(word)
}
