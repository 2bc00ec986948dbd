//! Numbers written in digits: whole, decimal, fractions and mixed numbers.

use std::sync::LazyLock;

use regex::Regex;

use super::clean::is_chinese;
use super::reading::{Place, Reading, last_clause};
use super::{Kind, units};
use crate::language::{Language, Words, pattern_of, phrases, words};
use crate::math::{integer, parse_decimal, ratio};

static MIXED_JOINER: LazyLock<Regex> = phrases!("numbers.mixed_joiner");
static TIMES_SIGN: LazyLock<Regex> = phrases!("numbers.times_sign");
static POWER_OF_TEN: LazyLock<Regex> = phrases!("numbers.power_of_ten");
static BEFORE_DECIMAL: LazyLock<Words> = words!("numbers.before_decimal");
static LIST_GOES_ON: LazyLock<Regex> = phrases!("numbers.list_goes_on");
static ODD_TAIL: LazyLock<Regex> = phrases!("numbers.odd_tail");
static PLAIN: LazyLock<Regex> = crate::pattern!(r"^(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)");
static GROUPED: LazyLock<Regex> =
    crate::pattern!(r"^([1-9][0-9]{0,2}(?:(?:,[0-9]{3})+|(?: [0-9]{3})+|(?:，[0-9]{3})+)(?:\.[0-9]+)?)(?:[^0-9/]|$)");
static IN_LAKHS: LazyLock<Regex> = crate::pattern!(r"^[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}(?:\.[0-9]+)?\b");
static RUPEES: LazyLock<Regex> = phrases!("numbers.rupees");
static FRACTION: LazyLock<Regex> =
    crate::pattern!(r"^(?:\( ?([0-9]+) ?/ ?([0-9]+) ?\)|([0-9]+) ?/ ?([0-9]+)(?:(?:rd|th)s?\b)?)");
static MORE_OF_A_NUMBER: LazyLock<Regex> = crate::pattern!(r"^(?:[./][0-9]|,[0-9]{3}|\^)");
static SHORT_MAGNITUDE: LazyLock<Regex> = crate::pattern!(r"^[mb]\b");
pub static PAIR: LazyLock<Regex> = LazyLock::new(|| pattern_of("numbers.pair"));

/// `3/4` or `(3/4)`.
fn fraction(place: Place) -> Option<Reading> {
    let found = FRACTION.captures(place.rest())?;
    let mut numbers = found.iter().skip(1).flatten().filter_map(|digits| parse_decimal(digits.as_str()));
    let end = place.skip(found[0].len());
    let bare = found.get(3).is_some();
    if bare && (place.before().ends_with(['/', '^']) || MORE_OF_A_NUMBER.is_match(end.rest())) {
        return None;
    }
    Some(Reading::fraction(end, ratio(&numbers.next()?, &numbers.next()?)?))
}

/// The fraction of a mixed number, in digits.
pub fn mixed_part(after_whole: Place) -> Option<Reading> {
    let joiner = MIXED_JOINER.find(after_whole.rest()).map_or("", |joiner| joiner.as_str());
    let start = after_whole.skip(joiner.len());
    let mut part = fraction(start).filter(|part| part.value < integer(1))?;
    match joiner {
        // In Chinese, and in sums, these are a subtraction or a list.
        "-" | " and " if after_whole.language == Language::Zh || after_whole.text.contains(['=', '+']) => {
            return None;
        }
        " and " if PAIR.is_match(after_whole.before()) => return None,
        "-" => part.ambiguous = true,
        _ => {}
    }
    Some(part)
}

/// `4.5 × 10^4`, `4.5e4`, or `10^4` before a unit.
pub fn scientific(place: Place, mantissa: &Reading) -> Option<Reading> {
    let end = place.behind(mantissa);
    // In `6 ÷ 2 × 10^3` the 2 belongs to the division.
    if mantissa.kind == Kind::Fraction || place.before().trim_end().ends_with(['/', '÷', '^']) {
        return None;
    }
    let is_bare_power = mantissa.value == integer(10) && end.rest().starts_with('^');
    let start = if is_bare_power { place } else { end.skip(TIMES_SIGN.find(end.rest()).map_or(0, |sign| sign.end())) };
    let found = POWER_OF_TEN.captures(start.rest())?;
    let exponent = found.iter().skip(1).flatten().next()?.as_str().parse::<i8>().ok()?;
    let end = start.skip(found[0].len());
    if MORE_OF_A_NUMBER.is_match(end.rest()) || is_bare_power && units::unit_at(end.rest()).is_none() {
        return None;
    }
    let factor = if is_bare_power { integer(1) } else { mantissa.value.clone() };
    Some(Reading::new(end, factor * integer(10).pow(exponent.into())))
}

/// Whether a dot here starts a decimal rather than ends a sentence.
fn starts_decimal(before: &str) -> bool {
    match before.chars().next_back() {
        // A Chinese clause that has had its number is more likely over.
        Some(last) if is_chinese(last) => {
            !last_clause(before).contains(|c: char| c.is_ascii_digit()) || BEFORE_DECIMAL.ends(before)
        }
        Some(last) => !last.is_alphanumeric() && !".)%".contains(last),
        None => true,
    }
}

pub fn read(place: Place) -> Option<Reading> {
    if let Some(fraction) = fraction(place) {
        return Some(fraction);
    }
    let (before, rest) = (place.before(), place.rest());
    let in_list = before.trim_end_matches([',', '，', ':']).ends_with(|c: char| c.is_ascii_digit());
    let grouped = GROUPED.captures(rest).and_then(|found| found.get(1)).filter(|grouped| {
        // A full-width comma mostly parts a list, unless the number before it is short or the one after starts with 0.
        let full_width = grouped.as_str().split_once('，');
        !in_list
            && full_width.is_none_or(|(head, tail)| {
                tail.starts_with('0') || head.len() < 3 && tail.len() == 3 && !before.ends_with(['/', '、'])
            })
    });
    let in_lakhs = || IN_LAKHS.find(rest).filter(|_| RUPEES.is_match(before));
    let written = grouped.or_else(in_lakhs).or_else(|| PLAIN.find(rest))?.as_str();
    if written.starts_with('.') && !starts_decimal(before) {
        return None;
    }
    let end = place.skip(written.len());
    let mut reading = Reading::new(end, parse_decimal(&written.replace([',', ' ', '，'], ""))?);
    let groups: Vec<&str> = written.split([',', ' ', '，']).collect();
    let could_be_list = written.contains([' ', '，'])
        || groups.len() > 1 && groups[0].len() == 3 && (groups.len() > 2 || LIST_GOES_ON.is_match(end.rest()));
    reading.ambiguous = could_be_list && !groups.iter().any(|group| group.starts_with('0'))
        || written.starts_with('.') && before.ends_with(|c| is_chinese(c) && c.is_alphabetic())
        || before.ends_with(['$', '£', '€']) && SHORT_MAGNITUDE.is_match(end.rest())
        || !in_list && ODD_TAIL.is_match(end.rest());
    Some(reading)
}
