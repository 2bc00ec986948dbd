//! Walks clean text and finds its quantities.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::reading::{Place, Reading, ends_with_any, magnitude};
use super::{Asked, Doubt, Kind, MAX_DIGITS, Question, ReadError, chinese, digits, english};
use crate::language::Language;
use crate::language::phrases;
use crate::math::{integer, parse_decimal};

const MONTHS: &str = "january|february|march|april|may|june|july|august|september|october|november|december";

static DIGIT_RUN: LazyLock<Regex> = crate::pattern!(r"[0-9]+(?:\.[0-9]+|(?:,[0-9]{3})+)?");
static DATE: LazyLock<Regex> = LazyLock::new(|| {
    let (day, year) = ("[0-3]?[0-9](?:st|nd|rd|th)?", "(?:19|20)[0-9]{2}");
    crate::compile(&format!(
        r"\b{year}[-/.][01]?[0-9][-/.][0-3]?[0-9]\b|\b[0-3]?[0-9][/.][0-3]?[0-9][/.]{year}\b|(?:{year}年)?\b[01]?[0-9]月(?:[0-3]?[0-9][日号])|\b(?:on|from|to|until|by|since) (?:(?:{MONTHS}) {day}|(?:the )?{day} (?:of )?(?:{MONTHS}))\b(?:,? {year}\b)?"
    ))
});
/// Digits that name something: a month, a class such as 五(2)班, a model such as mp3.
static LABEL: LazyLock<Regex> = crate::pattern!(
    r"\b(?:1[0-2]|[1-9])月|\([0-9]{1,2}\)班|^\p{Han}{0,4}[，,]?第[0-9]+题\p{Han}{0,4}:|\b(?:mp[34]|[23]d|co2|h2o|[a-wyz][0-9])\b"
);
static CLOCK: LazyLock<Regex> = crate::pattern!(r"\b([01]?[0-9]|2[0-4]):([0-5][0-9])(?: ?([ap])\.?m\b|\b)");
static RATIO_CONTEXT: LazyLock<Regex> =
    crate::pattern!(r"(?:比|按|ratio|scale|odds|score|proportion)[^，。.;?]*$|[0-9]:$");
static PERCENT: LazyLock<Regex> = crate::pattern!(r"^(?:[ -]?(?:%|per ?cent\b|pct\b)|(‰))");
static SIGN: LazyLock<Regex> = crate::pattern!(r"^(?:-\$?|负|零下|negative |minus )");
static SIGN_CONTEXT: LazyLock<Regex> =
    crate::pattern!(r"(?:^|[(=+×÷*/:,，。、是为到至于和与温从得拔]|[a-z]{2} |[(=+×÷*/:,] |\$)$");
static DEGREES: LazyLock<Regex> = crate::pattern!(r"^-[0-9.]+(?:°c|摄氏度)");
/// Few things happen before five, so `1:20` is a ratio unless these come before it.
static TIME_CONTEXT: LazyLock<Regex> = crate::pattern!(r"(?:\b(?:at|from|to|until|by|is) |[午晚晨从到至在])$");
static TIME_ASKED: LazyLock<Regex> = crate::pattern!(r"what time|when (?:will|does|did|do)|几[点时]|什么时");
static ANY_CLOCK: LazyLock<Regex> = phrases!("clocks.any");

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
    passed_over.extend(LABEL.find_iter(text).map(|label| label.range()));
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
    let times = CLOCK.captures_iter(start.text).filter_map(|found| {
        let (bytes, half_day) = (found.get_match().range(), found.get(3).map(|letter| letter.as_str()));
        if half_day.is_none()
            && (RATIO_CONTEXT.is_match(&start.text[..bytes.start]) || start.text[bytes.end..].starts_with("的比"))
        {
            return None;
        }
        let (before, hour) = (&start.text[..bytes.start], parse_decimal(&found[1])?);
        let tells_time =
            start.question.asked == Asked::Time || found[2].starts_with('0') || TIME_CONTEXT.is_match(before);
        if half_day.is_none() && hour < integer(5) && !tells_time {
            return None;
        }
        let afternoon = half_day == Some("p") || ends_with_any(before, "下午 晚上 傍晚");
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
                ..Reading::new(start.skip(bytes.end), hours).with_suffix(start.language.pick("时", "o'clock"))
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
        Some(first) => first.is_ascii_digit() || ".(-负零一二两三四五六七八九十百千万半对".contains(first),
        None => false,
    }
}

fn signed(place: Place) -> Option<Reading> {
    let Some(sign) = SIGN.find(place.rest()).map(|sign| sign.as_str()) else { return unsigned(place) };
    let is_sign = match sign {
        // In a story of games, 负 is a loss.
        "负" => !place.text.contains('胜'),
        "零下" | "negative " => true,
        "minus " => place.at == 0 || ends_with_any(place.before().trim_end(), "is was to of at from"),
        _ => {
            SIGN_CONTEXT.is_match(place.before())
                || place.before().ends_with(char::is_alphabetic) && DEGREES.is_match(place.rest())
        }
    };
    let size = is_sign.then(|| unsigned(place.skip(sign.len()))).flatten()?;
    Some(Reading { value: -size.value, ..size })
}

fn unsigned(place: Place) -> Option<Reading> {
    let number = chinese::read(place).or_else(|| in_digits(place)).or_else(|| english::read(place))?;
    let end = Place { at: number.end, ..place };
    if let Some(sign) = PERCENT.captures(end.rest()) {
        let scale = integer(if sign.get(1).is_some() { 1000 } else { 100 });
        return Some(Reading {
            ambiguous: number.ambiguous,
            ..Reading::percent(end.skip(sign[0].len()), number.value / scale)
        });
    }
    // Asked for 多少万元, the answer is counted in 万, and so is every quantity that has such a word.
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
    if number.kind == Kind::Whole
        && let Some(part) = digits::mixed_part(Place { at: number.end, ..place })
    {
        number = Reading { value: number.value + &part.value, ..part };
    }
    Some(english::extend(place, chinese::extend(place, number)))
}
