//! The Chinese words behind a number that belong to it: magnitudes, decimals, discounts, tenths and halves.

use std::sync::LazyLock;

use regex::Regex;

use super::{HALF, LARGE, ZERO, digit, fraction, in_figures, numeral, starts_unit, whole_number};
use crate::language::{Language, Words, phrases, words};
use crate::math::{Rational, integer, parse_decimal};
use crate::text::reading::{Place, Reading, discount_word, magnitude};
use crate::text::units::chinese_unit;
use crate::text::{Kind, digits};
use crate::units::Unit;

static MAGNITUDE: LazyLock<Words> = words!("characters.magnitude");
static HALF_A_MAGNITUDE: LazyLock<Regex> = phrases!("characters.half_a_magnitude");
static SMALL_MAGNITUDE: LazyLock<Words> = words!("characters.small_magnitude");
static AFTER_SPOKEN_DIGIT: LazyLock<Regex> = phrases!("characters.after_spoken_digit");
static PLACES_BEHIND_UNIT: LazyLock<Regex> = phrases!("characters.places_behind_unit");
static SPOKEN_YUAN: LazyLock<Words> = words!("characters.spoken_yuan");
static SPOKEN_POINT: LazyLock<Regex> = phrases!("characters.spoken_point");
static NO_DISCOUNT: LazyLock<Words> = words!("characters.no_discount");
static NO_TENTHS: LazyLock<Words> = words!("characters.no_tenths");
static TENTHS: LazyLock<Words> = words!("characters.tenths");
static NO_HUNDREDTHS: LazyLock<Regex> = phrases!("characters.no_hundredths");
static HALF_COMPOUNDS: LazyLock<Words> = words!("characters.half_compounds");
static GENERAL_CLASSIFIER: LazyLock<Words> = words!("characters.general_classifier");
static VERB_OR_UNIT: LazyLock<Words> = words!("characters.verb_or_unit");
static MIXED_JOINER: LazyLock<Words> = words!("characters.mixed_joiner");

/// The magnitude that starts at `end`, where the number started at `place`, and the place behind it.
fn magnitude_at<'a>(place: Place, end: Place<'a>) -> Option<(Rational, Place<'a>)> {
    let word = MAGNITUDE.at_start_of(end.rest())?;
    let is_unit = starts_unit(&place.text[place.at..end.at], end.rest());
    magnitude(word).filter(|_| !is_unit).map(|scale| (scale, end.skip(word.len())))
}

/// What follows a magnitude of this `scale` and is smaller. A lone last digit is spoken, and counts tenths of it.
fn lower_part(end: Place, scale: &Rational) -> Option<Reading> {
    if let Some(found) = HALF_A_MAGNITUDE.captures(end.rest()).filter(|_| LARGE.ends(end.before())) {
        return Some(Reading::new(end.skip(found[1].len()), scale / integer(2)));
    }
    let start = end.past(&ZERO).unwrap_or(end);
    let part = digits::read(start).or_else(|| numeral(start))?;
    let (written, after) = (&end.text[end.at..part.end], end.behind(&part).rest());
    if part.kind != Kind::Whole || part.value >= *scale {
        return None;
    }
    if written.chars().count() > 1
        || SMALL_MAGNITUDE.starts(after)
        || MAGNITUDE.starts(after) && *scale > integer(10_000)
    {
        return Some(part);
    }
    let is_spoken = written.is_ascii() || AFTER_SPOKEN_DIGIT.is_match(after);
    is_spoken.then(|| Reading { value: &part.value * scale / integer(10), ..part })
}

/// A number with magnitudes, in any mix of digits and characters.
fn magnified(place: Place, first: &Reading) -> Option<Reading> {
    // Each term is an amount and the magnitude that it was counted in, the largest first.
    let (mut terms, mut count, mut end) = (Vec::<(Rational, Rational)>::new(), None, place.behind(first));
    match MAGNITUDE.iter().find(|word| end.before().ends_with(word)).and_then(magnitude) {
        Some(scale) => terms.push((first.value.clone(), scale)),
        None => count = Some(first.value.clone()),
    }
    loop {
        if count.is_none()
            && let Some(part) = terms.last().and_then(|(_, scale)| lower_part(end, scale))
        {
            (end, count) = (end.behind(&part), Some(part.value));
        }
        let Some((scale, after)) = magnitude_at(place, end) else { break };
        let larger = terms.iter().take_while(|(_, own)| *own > scale).count();
        if terms.iter().any(|(_, own)| *own == scale) || count.is_none() && larger == terms.len() {
            break;
        }
        let amount: Rational = terms.drain(larger..).map(|(amount, _)| amount).chain(count.take()).sum();
        terms.push((amount * &scale, scale));
        end = after;
    }
    (end.at > first.end).then(|| Reading {
        has_magnitude: LARGE.occurs_in(&place.text[place.at..end.at]),
        ambiguous: first.ambiguous,
        ..Reading::new(end, terms.into_iter().map(|(amount, _)| amount).chain(count).sum())
    })
}

/// What follows a price's or a length's unit, and has none of its own, is tenths and hundredths.
fn places_behind_unit(end: Place, whole: &Reading) -> Option<Reading> {
    let found = PLACES_BEHIND_UNIT.captures(end.rest())?;
    let value = parse_decimal(&format!("{}.{}", whole.value, in_figures(&found[2])))?;
    let unit =
        if SPOKEN_YUAN.has(&found[1]) { Unit::by_id("yuan").name(Language::Zh, false)? } else { found[1].to_owned() };
    Some(Reading::new(end.skip(found.get(2)?.end()), value).with_suffix(&unit))
}

/// A decimal point in words, with places that only the unit behind them tells from minutes.
fn spoken_point(end: Place, whole: &Reading) -> Option<Reading> {
    let found = SPOKEN_POINT.captures(end.rest())?;
    let (written, places) = match found.get(1) {
        Some(digits) => (digits, in_figures(digits.as_str())),
        None => (found.get(2)?, whole_number(&found[2])?.to_string()),
    };
    // With no unit, two figures are minutes.
    let is_time = written.end() == end.rest().len() && places.len() == 2;
    let value = parse_decimal(&format!("{}.{places}", whole.value)).filter(|_| !is_time)?;
    Some(Reading::new(end.skip(written.end()), value))
}

fn discount(end: Place, value: &Rational) -> Option<Reading> {
    let is_discount = end.rest().starts_with(discount_word()) && !NO_DISCOUNT.starts(end.rest());
    let scale = [1, 10, 100].into_iter().map(integer).find(|scale| is_discount && value < scale)?;
    Some(Reading::new(end.skip(discount_word().len()), value / scale).with_suffix(discount_word()))
}

/// A count of tenths, perhaps with one digit of hundredths.
fn tenths(end: Place, value: &Rational) -> Option<Reading> {
    if NO_TENTHS.starts(end.rest()) || *value > integer(10) {
        return None;
    }
    let end = end.past(&TENTHS)?;
    let hundredths = end.rest().chars().next().and_then(|next| {
        let after = end.skip(next.len_utf8());
        let count =
            if HALF.starts(end.rest()) { Some(integer(5)) } else { digit(next).or(next.to_digit(10).map(integer)) };
        let is_own_number = chinese_unit(after.rest()).is_some() || NO_HUNDREDTHS.is_match(after.rest());
        count.filter(|_| !is_own_number).map(|count| (after, count))
    });
    let (end, hundredths) = hundredths.unwrap_or((end, integer(0)));
    Some(Reading::percent(end, value / integer(10) + hundredths / integer(100)))
}

/// "And a half", which stands behind the unit.
fn with_half(end: Place, whole: &Reading) -> Option<Reading> {
    let unit = chinese_unit(end.rest())?;
    let after = end.skip(unit.len()).past(&HALF).filter(|after| !HALF_COMPOUNDS.starts(after.rest()))?;
    let (is_general, next) = (GENERAL_CLASSIFIER.has(unit), chinese_unit(after.rest()));
    if !is_general && next.is_some_and(|next| !VERB_OR_UNIT.has(next)) {
        return None;
    }
    let has_own_unit = is_general && (next.is_some() || LARGE.starts(after.rest()));
    let reading = Reading::new(after, &whole.value + integer(1) / integer(2));
    Some(reading.with_suffix(if has_own_unit { "" } else { unit }))
}

/// Takes in the Chinese words after a number that belong to it.
pub fn extend(place: Place, number: Reading) -> Reading {
    let end = place.behind(&number);
    if let Some(start) = end.past(&MIXED_JOINER)
        && let Some(part) = fraction(start).or_else(|| digits::mixed_part(end))
    {
        return Reading { value: &number.value + &part.value, ..part };
    }
    if let Some(share) = discount(end, &number.value).or_else(|| tenths(end, &number.value)) {
        return share;
    }
    let with_part =
        || with_half(end, &number).or_else(|| places_behind_unit(end, &number)).or_else(|| spoken_point(end, &number));
    let number = (number.kind == Kind::Whole).then(with_part).flatten().unwrap_or(number);
    if number.suffix.is_empty() { magnified(place, &number).unwrap_or(number) } else { number }
}
