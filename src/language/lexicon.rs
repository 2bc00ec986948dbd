//! Word lists, patterns and rewriting rules, each under the key `file.name`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;

use super::Language;

#[derive(Deserialize)]
#[serde(untagged)]
enum Entry {
    /// A pattern, or words with spaces between them.
    Text(String),
    /// Patterns, each with its replacement.
    Rules(Vec<(String, String)>),
    /// Lists of words, each with the number that they stand for.
    Numbers(BTreeMap<String, i64>),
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

/// One language's rules as they are written.
pub fn pairs(language: Language, key: &str) -> &'static [(String, String)] {
    match LEXICONS[language as usize].get(key) {
        Some(Entry::Rules(rules)) => rules,
        _ => panic!("the word lists have no rules under {key}"),
    }
}

/// One language's rules, in order.
pub fn rules(language: Language, key: &str) -> Vec<(Regex, &'static str)> {
    pairs(language, key).iter().map(|(from, to)| (crate::compile(from), to.as_str())).collect()
}

/// Matches what either language's pattern does, since a text may mix them.
pub fn pattern_of(key: &str) -> Regex {
    let patterns = Language::ALL.map(|language| entry(language, key));
    crate::compile(&patterns.iter().filter(|pattern| !pattern.is_empty()).map(|own| format!("(?:{own})")).join("|"))
}

/// Both languages' words under one key.
pub struct Words {
    in_order: Vec<&'static str>,
    set: FxHashSet<&'static str>,
}

impl Words {
    pub fn of(key: &str) -> Self {
        let in_order = Language::ALL.iter().flat_map(|language| entry(*language, key).split_whitespace()).collect_vec();
        Self { set: in_order.iter().copied().collect(), in_order }
    }

    pub fn iter(&self) -> impl Iterator<Item = &'static str> {
        self.in_order.iter().copied()
    }

    pub fn has(&self, word: &str) -> bool {
        self.set.contains(word)
    }

    /// The longest of them that `text` starts with.
    pub fn at_start_of(&self, text: &str) -> Option<&'static str> {
        self.iter().filter(|word| text.starts_with(word)).max_by_key(|word| word.len())
    }

    /// Whether `text` starts with one of them.
    pub fn starts(&self, text: &str) -> bool {
        self.iter().any(|word| text.starts_with(word))
    }

    /// Whether `text` ends with one of them.
    pub fn ends(&self, text: &str) -> bool {
        self.iter().any(|word| text.ends_with(word))
    }

    /// Whether `text` holds one of them, also inside another word.
    pub fn occurs_in(&self, text: &str) -> bool {
        self.iter().any(|word| text.contains(word))
    }
}

/// Both languages' words under one key, each with its number.
pub struct Numbers(FxHashMap<&'static str, i64>);

impl Numbers {
    pub fn of(key: &str) -> Self {
        let mut numbers = FxHashMap::default();
        for lexicon in LEXICONS.iter() {
            let Some(Entry::Numbers(lists)) = lexicon.get(key) else {
                panic!("the word lists have no numbers under {key}")
            };
            for (list, number) in lists {
                numbers.extend(list.split(' ').map(|word| (word, *number)));
            }
        }
        Self(numbers)
    }

    pub fn get(&self, word: &str) -> Option<i64> {
        self.0.get(word).copied()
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
