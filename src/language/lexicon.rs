//! Word lists, patterns and rewriting rules, each under the key `file.name`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use serde::Deserialize;

use super::Language;

#[derive(Deserialize)]
#[serde(untagged)]
enum Entry {
    /// A pattern, or words with spaces between them.
    Text(String),
    /// Patterns, each with its replacement.
    Rules(Vec<(String, String)>),
}

static LEXICONS: LazyLock<[BTreeMap<String, Entry>; 2]> = LazyLock::new(|| Language::ALL.map(load));

fn load(language: Language) -> BTreeMap<String, Entry> {
    let entries = language.files("toml").flat_map(|(file, text)| {
        let entries: BTreeMap<String, Entry> = toml::from_str(text).expect("the tests load every word list");
        entries.into_iter().map(move |(name, entry)| (format!("{file}.{name}"), entry))
    });
    entries.collect()
}

pub fn entry(language: Language, key: &str) -> &'static str {
    match LEXICONS[language as usize].get(key) {
        Some(Entry::Text(text)) => text,
        _ => panic!("the word lists have no text under {key}"),
    }
}

/// One language's rules, in order.
pub fn rules(language: Language, key: &str) -> Vec<(Regex, &'static str)> {
    match LEXICONS[language as usize].get(key) {
        Some(Entry::Rules(rules)) => rules.iter().map(|(from, to)| (crate::compile(from), to.as_str())).collect(),
        _ => panic!("the word lists have no rules under {key}"),
    }
}

/// Matches what either language's pattern does, since a text may mix them.
pub fn pattern_of(key: &str) -> Regex {
    let patterns = Language::ALL.map(|language| entry(language, key));
    crate::compile(&patterns.iter().filter(|pattern| !pattern.is_empty()).map(|own| format!("(?:{own})")).join("|"))
}

/// Both languages' words under one key.
pub struct Words(Vec<&'static str>);

impl Words {
    pub fn of(key: &str) -> Self {
        Self(Language::ALL.iter().flat_map(|language| entry(*language, key).split_whitespace()).collect())
    }

    pub fn has(&self, word: &str) -> bool {
        self.0.contains(&word)
    }

    /// The longest of them that `text` starts with.
    pub fn at_start_of(&self, text: &str) -> Option<&'static str> {
        self.0.iter().copied().filter(|word| text.starts_with(word)).max_by_key(|word| word.len())
    }
}

/// [`pattern_of`] for a `static`.
macro_rules! phrases {
    ($key:literal) => {
        std::sync::LazyLock::new(|| $crate::language::pattern_of($key))
    };
}
pub(crate) use phrases;

/// [`Words::of`] for a `static`.
macro_rules! words {
    ($key:literal) => {
        std::sync::LazyLock::new(|| $crate::language::Words::of($key))
    };
}
pub(crate) use words;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_languages_have_every_key() {
        let [chinese, english] = LEXICONS.each_ref().map(|lexicon| lexicon.keys().collect_vec());
        assert_eq!(chinese, english);
    }
}
