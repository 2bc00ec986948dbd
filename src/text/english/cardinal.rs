//! Whole numbers and decimal places in English words.

use std::sync::LazyLock;

use regex::Regex;

use crate::language::{Numbers, Words, pattern_of, words};
use crate::math::parse_decimal;
use crate::text::digits;
use crate::text::reading::{Place, Reading};
use crate::text::tracked::{Rules, Tracked};

static SMALL: LazyLock<Numbers> = LazyLock::new(|| Numbers::of("spelled.small"));
static LARGE: LazyLock<Words> = words!("spelled.large");
static MISSPELLINGS: LazyLock<Rules> = LazyLock::new(|| Rules::of("spelled.misspellings"));
static SPOKEN_ZERO: LazyLock<Words> = words!("spelled.spoken_zero");

const MAX_WORDS: usize = 24;

static NUMBER_WORD: LazyLock<Regex> = LazyLock::new(|| pattern_of("spelled.number_word"));
static RUN_TOGETHER: LazyLock<Regex> =
    LazyLock::new(|| crate::compile(&format!(r"\b(?:{}){{2,}}\b", NUMBER_WORD.as_str())));

/// The value of one word for a number below a hundred.
pub fn small(word: &str) -> Option<i64> {
    SMALL.get(word)
}

pub fn is_large(word: &str) -> bool {
    LARGE.has(word)
}

/// Mends number words that are misspelt or run together, which would otherwise be read in part.
pub fn respell(text: &mut Tracked) {
    MISSPELLINGS.apply(text);
    text.rewrite(&RUN_TOGETHER, |found| {
        Some(NUMBER_WORD.find_iter(&found.groups[0]).map(|word| word.as_str()).collect::<Vec<_>>().join(" "))
    });
}

/// "Two hundred and three hundred" is two numbers, and so the first must not take the "three".
fn has_two_hundreds(words: &[&str]) -> bool {
    let mut groups = words.split(|word| is_large(word) && *word != "hundred");
    groups.any(|group| group.iter().filter(|word| **word == "hundred").count() > 1)
}

/// "twenty-one", "a hundred and five" or "hundred and five".
pub fn cardinal(place: Place) -> Option<Reading> {
    let (mut words, mut ends, mut cursor) = (Vec::<&str>::new(), Vec::new(), place);
    if is_large(place.next_word().0) {
        words.push("one");
        ends.push(place);
    }
    while words.len() < MAX_WORDS {
        let (word, after) = cursor.next_word();
        match word {
            "a" if words.is_empty() && is_large(after.next_word().0) => words.push("one"),
            "and" if words.last().is_some_and(|last| is_large(last)) => words.push(word),
            _ if small(word).is_some() || is_large(word) => words.push(word),
            _ => break,
        }
        ends.push(after);
        cursor = after;
    }
    if has_two_hundreds(&words) {
        words.truncate(words.iter().position(|word| *word == "hundred").map_or(0, |first| first + 1));
    }
    let english = text2num::Language::english();
    let (count, digits) = (1..=words.len())
        .rev()
        .filter(|&count| words[count - 1] != "and" && (count == 1 || words[0] != "zero"))
        .find_map(|count| Some((count, text2num::text2digits(&words[..count].join(" "), &english).ok()?)))?;
    let has_magnitude = words[..count].iter().any(|word| is_large(word) && *word != "hundred");
    Some(Reading { has_magnitude, ..Reading::new(ends[count - 1], parse_decimal(&digits)?) })
}

/// "point five", "point oh five", "point twenty-five" or "point 5", as an amount below one.
pub fn places(place: Place) -> Option<Reading> {
    let ("point", mut end) = place.next_word() else { return None };
    let mut places = String::new();
    if let Some(figures) = digits::read(end.skip(usize::from(end.rest().starts_with(' ')))) {
        places.push_str(end.text[end.at..figures.end].trim());
        end = end.behind(&figures);
    } else {
        let mut awaits_digit = false;
        while let (word, after) = end.next_word()
            && let Some(value) = small(word).or(SPOKEN_ZERO.has(word).then_some(0))
        {
            if awaits_digit && (1..10).contains(&value) {
                places.pop();
            }
            places.push_str(&value.to_string());
            (end, awaits_digit) = (after, value >= 20);
        }
    }
    let is_sound = !places.is_empty() && places.bytes().all(|byte| byte.is_ascii_digit());
    let value = parse_decimal(&format!("0.{places}")).filter(|_| is_sound)?;
    Some(Reading::new(end, value))
}
