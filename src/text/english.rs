//! Numbers written in English, and the English words that change a number.

use std::sync::LazyLock;

use regex::Regex;

use super::Kind;
use super::reading::{Place, Reading, TIMES, listed, looked_up, magnitude};
use crate::math::{Rational, integer, parse_decimal};

const SMALL_WORDS: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
    sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety";
const LARGE_WORDS: &str = "hundred thousand million billion";
const MAX_WORDS: usize = 24;
const DENOMINATORS: &[(&str, i64)] = &[
    ("half halves", 2),
    ("third thirds", 3),
    ("quarter quarters fourth fourths", 4),
    ("fifth fifths", 5),
    ("sixth sixths", 6),
    ("seventh sevenths", 7),
    ("eighth eighths", 8),
    ("ninth ninths", 9),
    ("tenth tenths", 10),
    ("eleventh elevenths", 11),
    ("twelfth twelfths", 12),
    ("fifteenth fifteenths", 15),
    ("sixteenth sixteenths", 16),
    ("twentieth twentieths", 20),
    ("hundredth hundredths", 100),
    ("thousandth thousandths", 1000),
];
const MULTIPLES: &[(&str, i64)] = &[("twice double", 2), ("thrice triple treble", 3), ("quadruple", 4)];
/// After these, "double" and "triple" multiply; elsewhere they describe a room or a scoop.
const MULTIPLIED: &str = "the that this what his her their its my your as a an of";
/// After these, "a third" is a share and not a position.
const AFTER_SHARE: &str =
    "of to on as more less the his her their its that off cup mile pound hour inch are were is was full";
/// Around these, "one" is a pronoun or an article.
const BEFORE_PRONOUN: &str = "which each every the no this that any another other first second third last next new old big \
    small larger smaller bigger large little a";
const AFTER_PRONOUN: &str = "another number integer day morning afternoon evening night side angle way who that train car plane \
    part piece kind type";
const NOT_HALF: &str = "first second other last back front latter remaining each";

static UNIT_AND_A_HALF: LazyLock<Regex> = crate::pattern!(
    r"^ ((?:minute|hour|day|week|month|year|mile|metre|meter|pound|kilo|cup|litre|liter)s?) and a half\b"
);
static BELOW_ZERO: LazyLock<Regex> = crate::pattern!(r"^ ?(?:degrees?|°[cf]?) below zero\b");
static COINS: LazyLock<Regex> =
    crate::pattern!(r"\b(?:dimes?|nickels?|penn(?:y|ies)|coins?|cents|piggy|(?:many|in|of|[0-9]+) quarters)\b");

/// "Two hundred and three hundred" is two numbers, and so the first must not take the "three".
fn has_two_hundreds(words: &[&str]) -> bool {
    words
        .split(|word| listed("thousand million billion", word))
        .any(|group| group.iter().filter(|word| **word == "hundred").count() > 1)
}

/// "twenty-one", "a hundred and five" or "three point five".
fn cardinal(place: Place) -> Option<Reading> {
    let (mut words, mut ends, mut cursor) = (Vec::<&str>::new(), Vec::new(), place);
    while words.len() < MAX_WORDS {
        let (word, after) = cursor.next_word();
        let follows_large = words.last().is_some_and(|last| listed(LARGE_WORDS, last));
        match word {
            "a" if words.is_empty() && listed(LARGE_WORDS, after.next_word().0) => words.push("one"),
            "and" if follows_large => words.push(word),
            _ if listed(SMALL_WORDS, word) || !words.is_empty() && listed(LARGE_WORDS, word) => words.push(word),
            _ => break,
        }
        ends.push(after);
        cursor = after;
    }
    if has_two_hundreds(&words) {
        words.truncate(words.iter().position(|word| *word == "hundred").map_or(0, |first| first + 1));
    }
    let english = text2num::Language::english();
    let (count, mut digits) = (1..=words.len())
        .rev()
        .filter(|&count| words[count - 1] != "and" && (count == 1 || words[0] != "zero"))
        .find_map(|count| Some((count, text2num::text2digits(&words[..count].join(" "), &english).ok()?)))?;
    let mut end = ends[count - 1];
    if let ("point", mut cursor) = end.next_word() {
        digits.push('.');
        while let Some(digit) = SMALL_WORDS.split(' ').take(10).position(|word| word == cursor.next_word().0) {
            digits.push_str(&digit.to_string());
            cursor = cursor.next_word().1;
            end = cursor;
        }
    }
    let has_magnitude = words[..count].iter().any(|word| listed("thousand million billion", word));
    Some(Reading { has_magnitude, ..Reading::new(end, parse_decimal(&digits)?) })
}

/// "three quarters", "one-half" or "a third".
fn fraction(place: Place) -> Option<Reading> {
    let (first, after_first) = place.next_word();
    let is_article = listed("a an", first);
    let over = if is_article { Reading::new(after_first, integer(1)) } else { cardinal(place)? };
    let (name, end) = Place { at: over.end, ..place }.next_word();
    let under = looked_up(DENOMINATORS, name)?;
    let next = end.next_word().0;
    let hyphenated = place.text[over.end..].starts_with('-');
    let is_share = match name {
        _ if listed("grade grader graders place", next) => false,
        "quarter" | "quarters" if next != "of" && !hyphenated && COINS.is_match(place.text) => false,
        "half" => true,
        _ if is_article => {
            next.is_empty() && !end.rest().starts_with(',')
                || listed(AFTER_SHARE, next)
                || place.previous_word() == "and"
        }
        _ => hyphenated || next == "of" || name.ends_with('s') == (over.value != integer(1)),
    };
    is_share.then(|| Reading::fraction(end, over.value / integer(under)))
}

pub fn may_start_number(word: &str) -> bool {
    listed(SMALL_WORDS, word) || listed("a an half negative minus", word) || looked_up(MULTIPLES, word).is_some()
}

/// A number that starts with a letter.
pub fn read(place: Place) -> Option<Reading> {
    if !place.rest().starts_with(|c: char| c.is_ascii_alphabetic()) || place.before().ends_with(char::is_alphabetic) {
        return None;
    }
    let (word, end) = place.next_word();
    let (next, after_next) = end.next_word();
    let one_half: Rational = integer(1) / integer(2);
    if let Some(times) = looked_up(MULTIPLES, word) {
        let multiplies = listed("twice thrice", word) || listed(MULTIPLIED, next);
        return multiplies.then(|| Reading::new(end, integer(times)).with_suffix(TIMES));
    }
    let number = match word {
        "half" if listed(NOT_HALF, place.previous_word()) => return None,
        "half" if next == "a" && magnitude(after_next.next_word().0).is_some() => Reading::new(after_next, one_half),
        "half" => Reading::fraction(end, one_half),
        "a" | "an" if UNIT_AND_A_HALF.is_match(end.rest()) => Reading::new(end, integer(1)),
        "a" if next == "dozen" => Reading::new(end, integer(1)),
        _ => fraction(place).or_else(|| cardinal(place))?,
    };
    let number = extend(place, number);
    let is_pronoun = word == "one" && (listed(BEFORE_PRONOUN, place.previous_word()) || listed(AFTER_PRONOUN, next));
    let describes = listed("digit dimensional", next);
    (number.end > end.at || !is_pronoun && !describes).then_some(number)
}

/// Takes in the English words after a number that belong to it.
pub fn extend(place: Place, mut number: Reading) -> Reading {
    let after = |number: &Reading| Place { at: number.end, ..place }.next_word();
    let end = Place { at: number.end, ..place };
    if let Some(found) = UNIT_AND_A_HALF.captures(end.rest()).filter(|_| number.kind == Kind::Whole) {
        return Reading::new(end.skip(found[0].len()), number.value + integer(1) / integer(2)).with_suffix(&found[1]);
    }
    if let (name, end) = after(&number)
        && let Some(under) =
            looked_up(DENOMINATORS, name).filter(|_| number.kind == Kind::Whole && end.next_word().0 == "of")
    {
        return Reading::fraction(end, number.value / integer(under));
    }
    if let Some(found) = BELOW_ZERO.find(end.rest()) {
        return Reading::new(end.skip(found.len()), -number.value).with_suffix("degrees");
    }
    if let ("and", start) = after(&number)
        && number.kind == Kind::Whole
        && let Some(part) = fraction(start).filter(|part| part.value < integer(1))
        && (start.next_word().0 == "a" || Place { at: part.end, ..place }.next_word().0 != "of")
    {
        number = Reading { value: number.value + &part.value, ..part };
    }
    while let (word, end) = after(&number)
        && let Some(scale) = magnitude(word.trim_end_matches('s'))
    {
        number = Reading {
            has_magnitude: word != "hundred",
            ambiguous: number.ambiguous,
            ..Reading::new(end, number.value * scale)
        };
    }
    number
}
