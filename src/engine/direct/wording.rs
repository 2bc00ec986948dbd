//! Turns the words that have a sign of their own into that sign, and takes out the requests.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::request::Request;
use super::term::BLANK;
use crate::language::{self, Language};
use crate::math::decimal;
use crate::text::Problem;
use crate::units::Vocabulary;

struct Grammar {
    before_numbers: Vec<(Regex, &'static str)>,
    number: Regex,
    after_numbers: Vec<(Regex, &'static str)>,
}

static GRAMMARS: [LazyLock<Grammar>; 2] = [LazyLock::new(|| load(Language::Zh)), LazyLock::new(|| load(Language::En))];
static CHINESE: LazyLock<Regex> = crate::pattern!(r"\p{Han}");
static MARK: LazyLock<Regex> = crate::pattern!(r"\( ?«([^«»]*)»[ ;]*\)|«([^«»]*)»");
static NUMBERING: LazyLock<Regex> = crate::pattern!(
    r"^(?:(?:[0-9]{1,3}[a-h]?|[a-h])\) ?|[0-9]{1,3}\.?; ?|\((?:[0-9]{1,2}|[a-h])\)(?:[;、] ?| ?([0-9\p{Han}]|[a-z]{3})| ([a-z□√|]))|[0-9]{1,3}[.、](\p{Han}{2}[^、]*$|[a-z]{3})|[0-9]{1,2}、([^、]*=[^、]*$))"
);
/// The first bracket may hold the exercise's number or a factor.
static UNCLEAR_START: LazyLock<Regex> = crate::pattern!(r"^\([0-9]{1,2}\)(?: ?-| \(|\([^()]*[0-9a-z] ?[-+×÷]|[a-z√|])");
static TIMES_SIGN: LazyLock<Regex> = crate::pattern!(
    r"^(?:[0-9)%□] ?x ?[0-9□√.]|[0-9)%□a-z] x (?:-[0-9]|[(▲]|[a-z]\b)|[a-z] x [0-9□]|[0-9)□]x ?\(.*(?:=[ □]*$|□))"
);
static LONE_LETTER: LazyLock<Regex> = crate::pattern!(r"(?:^|[^a-z])[a-wyz](?:[^a-z]|$)");
static STATES_RESULT: LazyLock<Regex> = crate::pattern!(r"[=<>≤≥] ?[^ ;]");
static AROUND_SIGN: LazyLock<Regex> = crate::pattern!(r" *([+×÷=<>≤≥;]) *");

fn load(language: Language) -> Grammar {
    Grammar {
        before_numbers: language::rules(language, "direct.before_numbers"),
        number: crate::compile(language::entry(language, "direct.number")),
        after_numbers: language::rules(language, "direct.after_numbers"),
    }
}

#[derive(Debug)]
pub struct Worded {
    /// Symbols, and the words that no rule knew.
    pub text: String,
    pub request: Request,
    pub language: Language,
}

pub fn trimmed(text: &str) -> &str {
    text.trim_matches([' ', ';', ',', '，'])
}

impl Worded {
    fn rewrite(&mut self, rules: &[(Regex, &str)]) -> Option<()> {
        for (pattern, template) in rules {
            let Cow::Owned(text) = pattern.replace_all(&self.text, *template) else { continue };
            for mark in MARK.captures_iter(&text) {
                self.request.note(mark.get(1).or(mark.get(2))?.as_str())?;
            }
            self.text = trimmed(&MARK.replace_all(&text, "")).replace("  ", " ");
        }
        Some(())
    }

    /// `None` unless the reader takes all of the words for one number.
    fn in_digits(&self, words: &str) -> Option<String> {
        let counted = format!("{words}{}", language::entry(self.language, "direct.counted_thing"));
        let read = Problem::read_fragment(&counted, Some(self.language)).ok()?;
        let [only] = &read.quantities[..] else { return None };
        decimal(&only.value).filter(|_| only.text == words && read.doubts.is_empty())
    }

    fn write_numbers_in_digits(&mut self, number: &Regex) {
        let replaced = number.replace_all(&self.text, |found: &Captures| {
            // The last character may start the name of a unit, as the one for "kilo" does.
            let (last, _) = found[0].char_indices().next_back().unwrap_or_default();
            let rest = &self.text[found.get_match().start() + last..];
            let starts_unit = !found[0].is_ascii() && Vocabulary::default().unit_at(rest).is_some();
            let (words, kept) = found[0].split_at(if starts_unit { last } else { found[0].len() });
            self.in_digits(words).unwrap_or_else(|| words.to_owned()) + kept
        });
        self.text = replaced.into_owned();
    }
}

/// An x is a times sign if every x stands between two numbers, and an equation is still left with something to find.
fn with_times_signs(text: &str) -> String {
    let is_letter = |c: char| c.is_ascii_alphabetic();
    let lone = text.match_indices('x').map(|(at, _)| at);
    let lone = lone.filter(|at| !text[..*at].ends_with(is_letter) && !text[at + 1..].starts_with(is_letter));
    let places: Vec<usize> = lone.collect();
    let multiplies = |at: &usize| {
        let operand = text[..*at].trim_end().char_indices().next_back();
        operand.is_some_and(|(start, _)| TIMES_SIGN.is_match(&text[start..]))
    };
    let needs_unknown =
        STATES_RESULT.is_match(text) && !text.contains([BLANK, '▲', '△', '○', '☆']) && !LONE_LETTER.is_match(text);
    if needs_unknown || !places.iter().all(multiplies) {
        return text.to_owned();
    }
    text.char_indices().map(|(at, c)| if places.binary_search(&at).is_ok() { '×' } else { c }).collect()
}

/// Takes normalised text.
pub fn read(text: &str) -> Option<Worded> {
    let language = if CHINESE.is_match(text) { Language::Zh } else { Language::En };
    let grammar = &GRAMMARS[language as usize];
    let text = trimmed(&NUMBERING.replace(trimmed(text), "${1}${2}${3}${4}")).to_owned();
    let mut worded = Worded { text, request: Request::default(), language };
    worded.rewrite(&grammar.before_numbers)?;
    worded.write_numbers_in_digits(&grammar.number);
    worded.rewrite(&grammar.after_numbers)?;
    worded.text = AROUND_SIGN.replace_all(&with_times_signs(&worded.text), "${1}").into_owned();
    let lacks_precision = worded.request.rounds && worded.request.precision.is_none();
    (!lacks_precision && !UNCLEAR_START.is_match(&worded.text)).then_some(worded)
}
