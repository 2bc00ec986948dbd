//! Walks clean text and finds its quantities.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::reading::{Place, Reading, magnitude};
use super::tracked::{Rules, Tracked};
use super::{Asked, Doubt, Kind, MAX_DIGITS, Question, ReadError, chinese, digits, english};
use crate::language::{Language, Words, entry, phrases, words};
use crate::math::{integer, parse_decimal};

static DATE: LazyLock<Regex> = phrases!("numbers.date");
static NO_QUANTITY: LazyLock<Regex> = phrases!("numbers.no_quantity");
static RATIO_FOLLOWS: LazyLock<Words> = words!("numbers.ratio_follows");
static TIME_CONTEXT: LazyLock<Regex> = phrases!("numbers.time_context");
static AFTERNOON: LazyLock<Words> = words!("numbers.afternoon");
static SIGN: LazyLock<Regex> = phrases!("numbers.sign");
static BEFORE_LOOSE_SIGN: LazyLock<Regex> = phrases!("numbers.before_loose_sign");
static LOSS: LazyLock<Words> = words!("numbers.loss");
static WIN: LazyLock<Words> = words!("numbers.win");
static SIGN_OR_OPERATOR: LazyLock<Words> = words!("numbers.sign_or_operator");
static BEFORE_MINUS_SIGN: LazyLock<Regex> = phrases!("numbers.before_minus_sign");
static BEFORE_SIGN: LazyLock<Regex> = phrases!("numbers.before_sign");
static DEGREES: LazyLock<Regex> = phrases!("numbers.degrees");
static PERCENT: LazyLock<Regex> = phrases!("numbers.percent");
static DIGIT_RUN: LazyLock<Regex> = crate::pattern!(r"[0-9]+(?:\.[0-9]+|(?:,[0-9]{3})+)?");
/// A fraction, alone, whose sign stands with one of its terms.
static SIGNED_FRACTIONS: LazyLock<Rules> = LazyLock::new(|| {
    Rules::new(&[(r"^\(-([0-9]+)\) ?/ ?([0-9]+)$", "-${1}/${2}"), (r"^([0-9]+) ?/ ?\(?-([0-9]+)\)?$", "-${1}/${2}")])
});
static CLOCK: LazyLock<Regex> = crate::pattern!(r"\b([01]?[0-9]|2[0-4]):([0-5][0-9])(?: ?([ap])\.?m\b|\b)");
static RATIO_CONTEXT: LazyLock<Regex> = phrases!("numbers.ratio_context");
static TIME_ASKED: LazyLock<Regex> = phrases!("numbers.time_asked");
static HALF_DAY: LazyLock<Regex> = phrases!("clocks.half_day");
static ANY_CLOCK: LazyLock<Regex> = phrases!("clocks.any");

/// Brings numbers that are written in an unusual way to a spelling that [`scan`] reads whole.
pub fn respell(text: &mut Tracked) {
    english::respell(text);
    SIGNED_FRACTIONS.apply(text);
}

pub type Located = (Range<usize>, Reading);

/// The quantities in order, each with its bytes in `text`.
pub fn scan(text: &str, language: Language, question: &Question) -> Result<(Vec<Located>, Vec<Doubt>), ReadError> {
    let longest = DIGIT_RUN.find_iter(text).map(|run| run.as_str().bytes().filter(u8::is_ascii_digit).count()).max();
    ReadError::check_limit("digits in one number", longest.unwrap_or(0), MAX_DIGITS)?;

    let mut place = Place { text, at: 0, language, question };
    let dates: Vec<Range<usize>> = DATE.find_iter(text).map(|date| date.range()).collect();
    let clocks = clock_times(place);
    let mut doubts = Vec::new();
    // One time of day only sets the scene, unless there is another, or a time is asked for.
    let others = ANY_CLOCK.find_iter(text).any(|other| !clocks.iter().any(|(bytes, _)| bytes.contains(&other.start())));
    let clocks_count = clocks.len() > 1 || others || question.asked == Asked::Time || TIME_ASKED.is_match(text);
    if dates.len() > 1 {
        doubts.push(Doubt::TimeOrDate);
    }
    let mut passed_over = dates;
    passed_over.extend(NO_QUANTITY.find_iter(text).map(|label| label.range()));
    passed_over.extend(clocks.iter().map(|(bytes, _)| bytes.clone()));

    let mut found = Vec::new();
    while let Some(next) = place.rest().chars().next() {
        let clock = clocks.iter().find(|(bytes, _)| clocks_count && bytes.start == place.at);
        let passed = passed_over.iter().find(|bytes| bytes.contains(&place.at));
        let reading = clock
            .map(|(_, time)| time.clone())
            .or_else(|| (passed.is_none() && may_start_number(place)).then(|| signed(place)).flatten());
        let start = place.at;
        place.at = match (reading, passed) {
            (Some(reading), _) => {
                let size = reading.value.numer().magnitude().max(reading.value.denom().magnitude());
                ReadError::check_limit("digits in one number", size.to_string().len(), MAX_DIGITS)?;
                let end = reading.end;
                found.push((start..end, reading));
                end
            }
            (None, Some(bytes)) => bytes.end,
            (None, None) => start + if next.is_ascii() { 1 } else { chinese::skipped(place).max(next.len_utf8()) },
        };
    }
    // Asked in millions, "3 million" is read as 3, which a plain 500,000 beside it does not match.
    let is_plain_and_large = |reading: &Reading| reading.suffix.is_empty() && reading.value >= integer(10_000);
    let mixes_scales = question.magnitude.is_some() && found.iter().any(|(_, reading)| is_plain_and_large(reading));
    if mixes_scales || found.iter().any(|(_, reading)| reading.ambiguous) {
        doubts.push(Doubt::AmbiguousNumber);
    }
    Ok((found, doubts))
}

/// Times of day, in hours. `3:2` and "a ratio of 1:50" are two quantities each instead.
fn clock_times(start: Place) -> Vec<Located> {
    let tells_times = start.question.asked == Asked::Time || HALF_DAY.is_match(start.text);
    let times = CLOCK.captures_iter(start.text).filter_map(|found| {
        let (bytes, half_day) = (found.get_match().range(), found.get(3).map(|letter| letter.as_str()));
        if half_day.is_none()
            && (RATIO_CONTEXT.is_match(&start.text[..bytes.start]) || RATIO_FOLLOWS.starts(&start.text[bytes.end..]))
        {
            return None;
        }
        let (before, hour) = (&start.text[..bytes.start], parse_decimal(&found[1])?);
        let tells_time = tells_times || found[2].starts_with('0') || TIME_CONTEXT.is_match(before);
        if half_day.is_none() && hour < integer(5) && !tells_time {
            return None;
        }
        let afternoon = half_day == Some("p") || AFTERNOON.ends(before);
        let shift = if afternoon && hour < integer(12) {
            12
        } else if half_day == Some("a") && hour == integer(12) {
            -12
        } else {
            0
        };
        let hours = hour + integer(shift) + parse_decimal(&found[2])? / integer(60);
        Some((
            bytes.clone(),
            Reading {
                is_clock: true,
                ..Reading::new(start.skip(bytes.end), hours).with_suffix(entry(start.language, "numbers.hour_word"))
            },
        ))
    });
    times.collect()
}

/// A quick test that spares the readers most of the text.
fn may_start_number(place: Place) -> bool {
    match place.rest().chars().next() {
        Some('a'..='z') => {
            !place.before().ends_with(char::is_alphabetic) && english::may_start_number(place.next_word().0)
        }
        Some(first) if first.is_ascii() => first.is_ascii_digit() || ".(-".contains(first),
        Some(_) => chinese::may_start_number(place.rest()),
        None => false,
    }
}

fn signed(place: Place) -> Option<Reading> {
    let Some(sign) = SIGN.find(place.rest()).map(|sign| sign.as_str()) else { return unsigned(place) };
    let before = place.before();
    let is_sign = match sign.trim_end_matches([' ', '-']) {
        // Set apart from its number, a dash is a subtraction or a bullet, unless it opens an answer.
        _ if sign.starts_with("- ") => {
            BEFORE_LOOSE_SIGN.is_match(before) || before.is_empty() && !place.text.contains('=')
        }
        word if LOSS.has(word) => !WIN.occurs_in(place.text),
        word if SIGN_OR_OPERATOR.has(word) => place.at == 0 || BEFORE_MINUS_SIGN.is_match(before),
        word if word.starts_with(char::is_alphabetic) => true,
        _ => BEFORE_SIGN.is_match(before) || before.ends_with(char::is_alphabetic) && DEGREES.is_match(place.rest()),
    };
    let size = is_sign.then(|| unsigned(place.skip(sign.len()))).flatten()?;
    Some(Reading { value: -size.value, ..size })
}

fn unsigned(place: Place) -> Option<Reading> {
    let number = chinese::read(place).or_else(|| in_digits(place)).or_else(|| english::read(place))?;
    let end = place.behind(&number);
    if let Some(sign) = PERCENT.captures(end.rest()) {
        let scale = integer(if sign.get(1).is_some() { 1000 } else { 100 });
        return Some(Reading {
            ambiguous: number.ambiguous,
            ..Reading::percent(end.skip(sign[0].len()), number.value / scale)
        });
    }
    // Asked "how many million", the answer is counted in millions, and so is every quantity that has such a word.
    if let Some(word) = place.question.magnitude.as_deref().filter(|_| number.has_magnitude) {
        return Some(Reading {
            ambiguous: number.ambiguous,
            ..Reading::new(end, number.value / magnitude(word)?).with_suffix(word)
        });
    }
    Some(number)
}

fn in_digits(place: Place) -> Option<Reading> {
    let mut number = digits::read(place)?;
    if let Some(scientific) = digits::scientific(place, &number) {
        return Some(scientific);
    }
    if number.kind == Kind::Whole
        && let Some(part) = digits::mixed_part(place.behind(&number))
    {
        number = Reading { value: number.value + &part.value, ..part };
    }
    Some(english::extend(place, chinese::extend(place, number)))
}
