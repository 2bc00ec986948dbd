//! Numbers written in English, and the English words that change a number.

mod cardinal;
mod clock;
mod fraction;

use std::sync::LazyLock;

use regex::Regex;

use super::reading::{Place, Reading, magnitude, times_word};
use super::tracked::Tracked;
use super::{Kind, digits, units};
use crate::language::{Language, Numbers, Words, entry, phrases, words};
use crate::math::{Rational, integer};
use cardinal::{cardinal, is_large, places, small};

static FIRST_WORDS: LazyLock<Words> = words!("spelled.first_words");
static MULTIPLES: LazyLock<Numbers> = LazyLock::new(|| Numbers::of("spelled.multiples"));
static BEFORE_AMOUNT: LazyLock<Words> = words!("spelled.before_amount");
static ALWAYS_MULTIPLY: LazyLock<Words> = words!("spelled.always_multiply");
static MULTIPLIED: LazyLock<Words> = words!("spelled.multiplied");
static BEFORE_NO_HALF: LazyLock<Words> = words!("spelled.before_no_half");
static UNIT_AND_A_HALF: LazyLock<Regex> = phrases!("spelled.unit_and_a_half");
static BEFORE_PLAIN_POINT: LazyLock<Words> = words!("spelled.before_plain_point");
static BEFORE_PRONOUN: LazyLock<Words> = words!("spelled.before_pronoun");
static AFTER_PRONOUN: LazyLock<Words> = words!("spelled.after_pronoun");
static DESCRIBED: LazyLock<Words> = words!("spelled.described");
static PART_JOINER: LazyLock<Regex> = phrases!("spelled.part_joiner");
static BEFORE_TWO_NUMBERS: LazyLock<Words> = words!("spelled.before_two_numbers");
static BELOW_ZERO: LazyLock<Regex> = phrases!("spelled.below_zero");

pub fn respell(text: &mut Tracked) {
    cardinal::respell(text);
    clock::respell(text);
}

pub fn may_start_number(word: &str) -> bool {
    small(word).is_some() || is_large(word) || FIRST_WORDS.has(word) || MULTIPLES.get(word).is_some()
}

/// Whether an amount is to be expected here, so that a bare "hundred" or "point 5" is one.
fn awaits_amount(place: Place) -> bool {
    place.at == 0 || BEFORE_AMOUNT.has(place.previous_word())
}

/// A number that starts with a letter.
pub fn read(place: Place) -> Option<Reading> {
    if !place.rest().starts_with(|c: char| c.is_ascii_alphabetic()) || place.before().ends_with(char::is_alphabetic) {
        return None;
    }
    let (word, end) = place.next_word();
    let (next, after_next) = end.next_word();
    let one_half: Rational = integer(1) / integer(2);
    if let Some(times) = MULTIPLES.get(word) {
        let multiplies = ALWAYS_MULTIPLY.has(word) || MULTIPLIED.has(next);
        return multiplies.then(|| Reading::new(end, integer(times)).with_suffix(times_word()));
    }
    let number = match word {
        "half" if BEFORE_NO_HALF.has(place.previous_word()) => return None,
        "half" if next == "a" && magnitude(after_next.next_word().0).is_some() => Reading::new(after_next, one_half),
        "half" => Reading::fraction(end, one_half),
        "a" | "an" if next == "dozen" || UNIT_AND_A_HALF.is_match(end.rest()) => Reading::new(end, integer(1)),
        "point" if BEFORE_PLAIN_POINT.has(place.previous_word()) => return None,
        "point" => places(place).filter(|_| !next.is_empty() || awaits_amount(place))?,
        _ if is_large(word) => cardinal(place).filter(|number| number.end > end.at || awaits_amount(place))?,
        _ => fraction::in_words(place).or_else(|| cardinal(place))?,
    };
    let number = extend(place, number);
    let is_pronoun = word == "one" && (BEFORE_PRONOUN.has(place.previous_word()) || AFTER_PRONOUN.has(next));
    let describes = DESCRIBED.has(next);
    (number.end > end.at || !is_pronoun && !describes).then_some(number)
}

/// The "and a half" or "and 3 fifths" behind a whole number.
fn mixed_part(end: Place) -> Option<Reading> {
    let ("and", start) = end.next_word() else { return None };
    let at_digits = start.skip(usize::from(start.rest().starts_with(' ')));
    let part = fraction::in_words(start).or_else(|| fraction::with_digits(at_digits, &digits::read(at_digits)?))?;
    let is_own_share = start.next_word().0 != "a" && end.behind(&part).next_word().0 == "of";
    (part.value < integer(1) && !is_own_share).then_some(part)
}

fn magnified(place: Place, mut number: Reading) -> Reading {
    while let (word, end) = place.behind(&number).next_word()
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

/// The smaller part that goes on behind a magnitude: "two thousand, three hundred" or "5 thousand 200".
fn lower_part(place: Place, end: Place) -> Option<Reading> {
    let scale = magnitude(end.previous_word()).filter(|_| is_large(end.previous_word()))?;
    let joiner = PART_JOINER.find(end.rest())?.as_str();
    let start = end.skip(joiner.len());
    if fraction::in_words(start).is_some() {
        return None;
    }
    let count = cardinal(start).or_else(|| digits::read(start).filter(|count| count.value < integer(1000)))?;
    let part = magnified(start, count);
    let after = start.behind(&part);
    let is_plain =
        part.kind == Kind::Whole && !after.rest().starts_with(['-', '%', ':']) && after.next_word().0 != "percent";
    let has_own_magnitude = start.text[start.at..part.end].split(' ').any(is_large);
    // "Of two thousand, fifty are red" and "the sum of 5 thousand and 200" hold two numbers each.
    let is_apart = joiner != " "
        && (BEFORE_TWO_NUMBERS.has(place.previous_word())
            || digits::PAIR.is_match(place.before())
            || !has_own_magnitude && !after.next_word().0.is_empty() && units::unit_at(after.rest()).is_none());
    let is_next_in_size = has_own_magnitude || scale <= integer(1000) || joiner == " " && part.value >= integer(100);
    (is_plain && is_next_in_size && !is_apart && part.value < scale).then_some(part)
}

/// Takes in the English words after a number that belong to it.
pub fn extend(place: Place, mut number: Reading) -> Reading {
    let end = place.behind(&number);
    if let Some(found) = BELOW_ZERO.find(end.rest()) {
        return Reading::new(end.skip(found.len()), -number.value)
            .with_suffix(entry(Language::En, "spelled.degrees_word"));
    }
    if number.kind == Kind::Whole {
        if let Some(found) = UNIT_AND_A_HALF.captures(end.rest()) {
            let value = number.value + integer(1) / integer(2);
            return Reading::new(end.skip(found[0].len()), value).with_suffix(&found[1]);
        }
        if let Some(share) = fraction::with_digits(place, &number) {
            return share;
        }
        let part = places(end).or_else(|| mixed_part(end).filter(|_| !number.has_magnitude));
        if let Some(part) = part {
            let total = Reading::new(end.behind(&part), number.value + part.value);
            number = if part.kind == Kind::Fraction { Reading { kind: Kind::Fraction, ..total } } else { total };
        }
    }
    number = magnified(place, number);
    while let Some(part) = lower_part(place, place.behind(&number)) {
        let total = Reading::new(place.behind(&part), &number.value + part.value);
        number = Reading { has_magnitude: number.has_magnitude, ambiguous: number.ambiguous, ..total };
    }
    // The half of "a million and a half" is half a million.
    let end = place.behind(&number);
    if number.has_magnitude
        && let Some(part) = mixed_part(end)
    {
        let scale = magnitude(end.previous_word().trim_end_matches('s')).unwrap_or_else(|| integer(1));
        return Reading { has_magnitude: true, ..Reading::new(end.behind(&part), number.value + part.value * scale) };
    }
    number
}
