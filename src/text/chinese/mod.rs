//! Numbers written in Chinese characters. `characters.toml` has an example of each form.

mod endings;

use std::sync::LazyLock;

use chinese_number::{ChineseCountMethod, ChineseToNumber};
use regex::Regex;

pub use endings::extend;

use super::digits;
use super::reading::{Place, Reading, discount_word, magnitude};
use super::tracked::{Rules, Tracked};
use super::units::chinese_unit;
use crate::language::{Numbers, Words, phrases, words};
use crate::math::{Rational, integer, parse_decimal, ratio};

static DIGITS: LazyLock<Numbers> = LazyLock::new(|| Numbers::of("characters.digits"));
static STANDARD_SPELLING: LazyLock<Rules> = LazyLock::new(|| Rules::of("characters.standard_spelling"));
static NUMERAL: LazyLock<Regex> = phrases!("characters.numeral");
static ZERO: LazyLock<Words> = words!("characters.zero");
static MINUTES_FOLLOW: LazyLock<Words> = words!("characters.minutes_follow");
static PLACES: LazyLock<Regex> = phrases!("characters.places");
static LARGE: LazyLock<Words> = words!("characters.large");
static KILO_UNITS: LazyLock<Words> = words!("characters.kilo_units");
static THOUSAND_IS_DUE: LazyLock<Regex> = phrases!("characters.thousand_is_due");
static PER_MAGNITUDE: LazyLock<Regex> = phrases!("characters.per_magnitude");
static FRACTION_BAR: LazyLock<Words> = words!("characters.fraction_bar");
static HUNDRED: LazyLock<Words> = words!("characters.hundred");
static FOLDED: LazyLock<Words> = words!("characters.folded");
static DISCOUNT_VERB: LazyLock<Words> = words!("characters.discount_verb");
static HALF_PRICE: LazyLock<Words> = words!("characters.half_price");
static ONE_HALF: LazyLock<Words> = words!("characters.one_half");
static OTHER: LazyLock<Words> = words!("characters.other");
static NO_HALF: LazyLock<Words> = words!("characters.no_half");
static HALF: LazyLock<Words> = words!("characters.half");
static BEFORE_NO_HALF: LazyLock<Words> = words!("characters.before_no_half");
static BEFORE_ARTICLE: LazyLock<Words> = words!("characters.before_article");
static BEFORE_DIFFERENCE: LazyLock<Regex> = phrases!("characters.before_difference");
static FOLD: LazyLock<Words> = words!("characters.fold");
static ARTICLE_UNITS: LazyLock<Words> = words!("characters.article_units");
static BEFORE_WEEKDAY: LazyLock<Regex> = phrases!("characters.before_weekday");
static BEFORE_NAME: LazyLock<Words> = words!("characters.before_name");
static AFTER_NAME: LazyLock<Regex> = phrases!("characters.after_name");
static ARITHMETIC_AFTER: LazyLock<Regex> = phrases!("characters.arithmetic_after");
static ARITHMETIC_BEFORE: LazyLock<Regex> = phrases!("characters.arithmetic_before");
static VERY: LazyLock<Regex> = phrases!("characters.very");
static FIRST_CHARACTERS: LazyLock<Words> = words!("characters.first_characters");
static SPOKEN_DISCOUNT: LazyLock<Regex> = phrases!("characters.spoken_discount");
static PLACE_VALUES: LazyLock<Words> = words!("characters.place_values");

fn digit(character: char) -> Option<Rational> {
    DIGITS.get(character.encode_utf8(&mut [0; 4])).map(integer)
}

/// The same digits in figures, one by one.
fn in_figures(digits: &str) -> String {
    digits.chars().map(|own| digit(own).map_or(own.to_string(), |value| value.to_string())).collect()
}

fn whole_number(written: &str) -> Option<u64> {
    let mut spelled = Tracked::new(written);
    STANDARD_SPELLING.apply(&mut spelled);
    spelled.as_str().to_number(ChineseCountMethod::TenThousand).ok()
}

/// A whole number or a decimal, whatever surrounds it.
fn numeral(place: Place) -> Option<Reading> {
    let mut written = NUMERAL.find(place.rest())?.as_str();
    let (last, _) = written.char_indices().next_back()?;
    let starts_word = starts_unit(&written[..last], &place.rest()[last..]) || ZERO.ends(written);
    if last > 0 && starts_word {
        written = &written[..last];
    }
    let (whole, end) = (whole_number(written)?, place.skip(written.len()));
    let is_decimal = |found: &regex::Captures| !MINUTES_FOLLOW.starts(&end.rest()[found[0].len()..]);
    if let Some(places) = PLACES.captures(end.rest()).filter(is_decimal) {
        let value = parse_decimal(&format!("{whole}.{}", in_figures(&places[1])))?;
        return Some(Reading::new(end.skip(places[0].len()), value));
    }
    Some(Reading { has_magnitude: LARGE.occurs_in(written), ..Reading::new(end, integer(whole)) })
}

/// Whether the "thousand" that `rest` starts with is the "kilo" of a unit, and no part of the number before it.
fn starts_unit(number: &str, rest: &str) -> bool {
    KILO_UNITS.starts(rest) && !THOUSAND_IS_DUE.is_match(number)
}

fn cardinal(place: Place) -> Option<Reading> {
    numeral(place).or_else(|| digits::read(place))
}

/// The denominator comes first.
fn fraction(place: Place) -> Option<Reading> {
    let (under, start) = match PER_MAGNITUDE.captures(place.rest()) {
        Some(found) => (magnitude(&found[1])?, place.skip(found[0].len())),
        None => {
            let under = cardinal(place)?;
            let start = place.behind(&under).past(&FRACTION_BAR)?;
            (under.value, start)
        }
    };
    let over = cardinal(start).or_else(|| Some(Reading::new(start.past(&HUNDRED)?, integer(100))))?;
    let (end, value) = (place.behind(&over), ratio(&over.value, &under)?);
    Some(if HUNDRED.starts(place.rest()) { Reading::percent(end, value) } else { Reading::fraction(end, value) })
}

fn half(place: Place) -> Option<Reading> {
    let (before, rest, one_half) = (place.before(), place.rest(), integer(1) / integer(2));
    let folded = place.past(&FOLDED).filter(|_| DISCOUNT_VERB.ends(before));
    if let Some(end) = folded.or_else(|| place.past(&HALF_PRICE)) {
        return Some(Reading::new(end, one_half).with_suffix(discount_word()));
    }
    if let Some(end) = place.past(&ONE_HALF) {
        let is_rest = OTHER.ends(before) || NO_HALF.starts(rest);
        return (!is_rest).then(|| Reading::fraction(end, one_half));
    }
    let end = place.past(&HALF)?;
    let is_measured = chinese_unit(end.rest()).is_some() && !BEFORE_NO_HALF.ends(before);
    (is_measured && !NO_HALF.starts(rest)).then(|| Reading::new(end, one_half))
}

/// "One" is mostly the article. It counts where it ends a clause, is a difference, or multiplies.
fn one_counts(before: &str, unit: &str, after_unit: &str) -> bool {
    let ends_clause = after_unit.chars().next().is_none_or(|next| "，,。.;?".contains(next));
    let is_last_word = ends_clause && !BEFORE_ARTICLE.ends(before);
    let is_difference = BEFORE_DIFFERENCE.is_match(before);
    FOLD.has(unit) || !ARTICLE_UNITS.has(unit) && (is_last_word || is_difference)
}

/// Whether a bare numeral counts something here, and is no part of a word or a name.
fn counts(place: Place, reading: &Reading) -> bool {
    let (before, written, after) = (place.before(), &place.text[place.at..reading.end], &place.text[reading.end..]);
    let is_single = written.chars().count() == 1;
    let is_weekday = is_single && BEFORE_WEEKDAY.is_match(before);
    let is_name = BEFORE_NAME.ends(before) || AFTER_NAME.is_match(after);
    if is_weekday || is_name {
        return false;
    }
    if !is_single {
        return true;
    }
    let Some(unit) = chinese_unit(after) else {
        return ARITHMETIC_AFTER.is_match(after) && ARITHMETIC_BEFORE.is_match(before);
    };
    if reading.value == integer(1) {
        return one_counts(before, unit, &after[unit.len()..]);
    }
    reading.value != integer(0) && !VERY.is_match(place.rest())
}

pub fn may_start_number(rest: &str) -> bool {
    FIRST_CHARACTERS.starts(rest)
}

/// A number that starts with a Chinese character, or a Chinese fraction that starts with a digit.
pub fn read(place: Place) -> Option<Reading> {
    if let Some(found) = SPOKEN_DISCOUNT.captures(place.rest()) {
        let value = parse_decimal(&in_figures(&found[1]))? / integer(100);
        return Some(Reading::new(place.skip(found[0].len()), value).with_suffix(discount_word()));
    }
    if let Some(reading) = fraction(place).or_else(|| half(place)) {
        return Some(reading);
    }
    let bare = numeral(place)?;
    let extended = extend(place, bare.clone());
    (extended.end > bare.end && !BEFORE_NAME.ends(place.before()) || counts(place, &bare)).then_some(extended)
}

/// The length in bytes of a run of numerals that is no quantity, so that no part of it is read as one.
pub fn skipped(place: Place) -> usize {
    let run = NUMERAL.find(place.rest()).map_or("", |run| run.as_str());
    // Behind "first" or "Wednesday", the rest of a run of digits may be a number of its own.
    if PLACE_VALUES.occurs_in(run) || !BEFORE_NAME.ends(place.before()) { run.len() } else { 0 }
}
