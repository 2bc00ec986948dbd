//! Answers that are words: an option's letter, yes or no, and a name.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use crate::language::phrases;
use crate::text::{Asked, Question, clean_text, stem};
use crate::tutor::Finding;
use crate::tutor::key::Target;
use crate::tutor::notation::{Reader, is_filler, words_of};

static BEFORE_OPTION: LazyLock<Regex> = phrases!("tutor.before_option");
static OPTION: LazyLock<Regex> =
    crate::pattern!(r"^\(?([a-e])(?:\)|[.:,\u{3001}\u{3002}\u{ff0c}]|$| ?(?<rest>[(0-9$£€=]))");
static UNSURE: LazyLock<Regex> = phrases!("tutor.unsure");
static YES: LazyLock<Regex> = phrases!("tutor.yes");
static NO: LazyLock<Regex> = phrases!("tutor.no");
static IMPLIES_YES: LazyLock<Regex> = phrases!("tutor.implies_yes");
static IMPLIES_NO: LazyLock<Regex> = phrases!("tutor.implies_no");
static ASKS_NAME: LazyLock<Regex> = phrases!("tutor.asks_name");
static AFTER_NAME: LazyLock<Regex> = phrases!("tutor.after_name");
static NOT_ONE_NAME: LazyLock<Regex> = phrases!("tutor.not_one_name");

/// The option that an answer starts with, in upper case, and the text behind its letter.
pub fn option(text: &str) -> Option<(char, &str)> {
    let text = &text[BEFORE_OPTION.find(text).map_or(0, |words| words.end())..];
    let found = OPTION.captures(text)?;
    let rest = &text[found.name("rest").map_or(found[0].len(), |rest| rest.start())..];
    Some((found[1].chars().next()?.to_ascii_uppercase(), rest.trim_matches([' ', '.', '\u{3002}'])))
}

/// The option that a teacher's key names. Where the problem lists none, "A" may be a shop.
pub fn key_option(text: &str, question: &Question) -> Option<char> {
    let (letter, rest) = option(text)?;
    (!question.options.is_empty() || rest.is_empty() && question.asked != Asked::Name).then_some(letter)
}

/// A reason may follow: "No, he is $2 short".
pub fn yes_or_no(text: &str) -> Option<bool> {
    if UNSURE.is_match(text) {
        return None;
    }
    match (YES.is_match(text), NO.is_match(text)) {
        (true, true) => None,
        (false, false) if IMPLIES_NO.is_match(text) => Some(false),
        (false, false) => IMPLIES_YES.is_match(text).then_some(true),
        (yes, _) => Some(yes),
    }
}

/// A teacher's key that is yes, no or a name.
pub fn key_in_words(text: &str, question: &Question, reader: &Reader) -> Option<Target> {
    let has_digits = text.contains(|c: char| c.is_ascii_digit());
    let is_outright = YES.is_match(text) || NO.is_match(text);
    if let Some(holds) = yes_or_no(text).filter(|_| is_outright || question.asked == Asked::YesOrNo && !has_digits) {
        return Some(Target::YesOrNo(holds));
    }
    let has_number = super::items(reader, text, 1).is_none_or(|items| !items.is_empty());
    let asks_name = question.asked == Asked::Name || ASKS_NAME.is_match(&reader.story);
    let is_name = if has_number {
        // "Class 2" is a name where the story has it.
        question.asked == Asked::Name && text.starts_with(char::is_alphabetic) && reader.story.contains(text)
    } else {
        asks_name && text.contains(char::is_alphabetic)
    };
    is_name.then(|| Target::Name(text.to_owned()))
}

/// Words and numbers.
fn pieces(text: &str) -> Vec<String> {
    let numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).map(String::from);
    words_of(text).iter().map(|word| stem(word).to_owned()).chain(numbers).collect()
}

pub fn judge_name(text: &str, name: &str, question: &Question, reader: &Reader) -> Finding {
    let subject = AFTER_NAME.split(text).find(|part| words_of(part).iter().any(|word| !is_filler(word) || word == "a"));
    let subject = subject.unwrap_or(text);
    let sentence = clean_text(&reader.problem.excerpt(reader.problem.asking_span()));
    let last_clause = sentence.rsplit([',', '\u{ff0c}']).next().unwrap_or_default();
    let asking = if question.clause.is_empty() { last_clause } else { &question.clause };
    let (said, own, asked) = (pieces(subject), pieces(name), pieces(asking));
    if said == own {
        return Finding::Correct;
    }
    if NOT_ONE_NAME.is_match(subject) || UNSURE.is_match(text) {
        return Finding::Unreadable;
    }
    // Of "the red car", asked "which car", only "red" tells.
    let is_common = |word: &String| word != "a" && (is_filler(word) || asked.contains(word));
    let mut telling = own.iter().filter(|word| !is_common(word)).collect_vec();
    if telling.is_empty() {
        telling = own.iter().filter(|word| !is_filler(word) || *word == "a").collect();
    }
    let others = said.iter().filter(|word| !own.contains(word) && !is_filler(word)).collect_vec();
    let is_named = telling.iter().all(|word| said.contains(word));
    if is_named && others.iter().all(|word| asked.contains(word)) {
        Finding::Correct
    } else if !is_named
        && (!others.is_empty() || said.contains(&"a".to_owned()))
        && others.iter().all(|word| reader.story_has(word))
    {
        Finding::Wrong
    } else {
        Finding::Unreadable
    }
}
