//! The words that tell which unknown is which. English ones are whole words; Chinese ones are matched as substrings.

use std::sync::LazyLock;

use crate::language::{Words, words};
use crate::text::Word;

pub static VERBS: LazyLock<Words> = words!("unknowns.verbs");
pub static JOINERS: LazyLock<Words> = words!("unknowns.joiners");
pub static MORE: LazyLock<Words> = words!("unknowns.more");
pub static LESS: LazyLock<Words> = words!("unknowns.less");
pub static LARGEST: LazyLock<Words> = words!("unknowns.largest");
pub static SMALLEST: LazyLock<Words> = words!("unknowns.smallest");
pub static EVERY: LazyLock<Words> = words!("unknowns.every");
pub static ALL: LazyLock<Words> = words!("unknowns.all");
pub static NAMELESS: LazyLock<Words> = words!("unknowns.nameless");
pub static DERIVED: LazyLock<Words> = words!("unknowns.derived");
pub static CONDITIONS: LazyLock<Words> = words!("unknowns.conditions");
pub static ASKING: LazyLock<Words> = words!("unknowns.asking");

/// What a thing is worth or has, where a problem takes it for granted: (words, values).
pub static KNOWN_RATES: LazyLock<[(Words, &[f64]); 9]> = LazyLock::new(|| {
    let rates: [(&str, &[f64]); 9] = [
        ("unknowns.pennies", &[0.01, 1.0]),
        ("unknowns.nickels", &[0.05, 5.0]),
        ("unknowns.dimes", &[0.1, 10.0]),
        ("unknowns.quarters", &[0.25, 25.0]),
        ("unknowns.with_two", &[2.0]),
        ("unknowns.with_three", &[3.0]),
        ("unknowns.with_four", &[4.0]),
        ("unknowns.with_six", &[6.0]),
        ("unknowns.with_eight", &[8.0]),
    ];
    rates.map(|(key, values)| (Words::of(key), values))
});

pub fn is(list: &Words, word: &Word) -> bool {
    list.has(word.text)
}

/// Where the first listed word or phrase stands among `words`.
pub fn locate(list: &Words, words: &[Word]) -> Option<std::ops::Range<usize>> {
    let place = |listed: &str| {
        let length = if listed.is_ascii() { 1 } else { listed.chars().count() };
        let start =
            words.windows(length).position(|run| run.iter().flat_map(|word| word.text.chars()).eq(listed.chars()))?;
        Some(start..start + length)
    };
    list.iter().filter_map(place).min_by_key(|found| found.start)
}

pub fn has(list: &Words, words: &[Word]) -> bool {
    locate(list, words).is_some()
}
