//! Which language a problem is in.

use std::sync::LazyLock;

use crate::language::{Language, Words, words};

static TELLING: LazyLock<Words> = words!("words.telling");

/// Takes clean text. `None` is any other language.
pub fn detect(text: &str) -> Option<Language> {
    let is_han = |c: char| super::clean::is_chinese(c) && c.is_alphabetic();
    let is_latin = |c: char| c.is_alphabetic() && c < '\u{250}';
    let han = text.chars().filter(|c| is_han(*c)).count();
    let other = text.chars().filter(|&c| c.is_alphabetic() && !is_han(c) && !is_latin(c) && c != 'π').count();
    let words: Vec<&str> = text.split(|c| !is_latin(c)).filter(|word| word.len() > 1).collect();
    if 4 * other > han + 2 * words.len() {
        return None;
    }
    if han > words.len() {
        return Some(Language::Zh);
    }
    // Statistical detection is unreliable on one or two sentences, so it only confirms.
    let english = words.iter().filter(|word| TELLING.has(word)).count();
    let foreign =
        words.len() >= 5 && 8 * english < words.len() && whatlang::detect_lang(text) != Some(whatlang::Lang::Eng);
    (!foreign).then_some(Language::En)
}
