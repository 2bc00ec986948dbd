//! The numbers in a pupil's text, each with its unit. Those in words come from the problems' reader.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::{Amount, Reader, Token};
use crate::language::{Words, phrases, words};
use crate::math::{integer, parse_decimal, ratio};
use crate::text::{Kind, MAX_DIGITS, Problem};
use crate::units::Unit;

static DECIMAL: LazyLock<Regex> = crate::pattern!(
    r"^(?:([1-9][0-9]{0,2}(?:(?:,[0-9]{3})+|(?: [0-9]{3})* 0[0-9]{2}(?: [0-9]{3})*)(?:\.[0-9]+)?)(?:[^0-9]|$)|([0-9]*\.[0-9]+|[0-9]+))"
);
static FRACTION: LazyLock<Regex> =
    crate::pattern!(r"^(?:([0-9]+) )?([0-9]+)/([0-9]+)|^([0-9]+) ?\(([0-9]+)/([0-9]+)\)");
static MORE_OF_A_NUMBER: LazyLock<Regex> = crate::pattern!(r"^(?:\.[0-9]|,[0-9]{3}|\^)");
static PERCENT: LazyLock<Regex> = crate::pattern!(r"^ ?%");
static PLACES: LazyLock<Regex> = phrases!("tutor.decimal_places");
static ARTICLE: LazyLock<Regex> = phrases!("tutor.article");
static JOINERS: LazyLock<Words> = words!("tutor.measure_joiners");

/// Numbers with a word in them, each with its bytes.
pub type Worded = Vec<(Range<usize>, Amount)>;

fn fraction(before: &str, text: &str) -> Option<(Amount, usize)> {
    let found = FRACTION.captures(text).filter(|_| !before.ends_with(['/', '^', '√']))?;
    let mut numbers =
        found.iter().skip(1).flatten().filter_map(|digits| parse_decimal(digits.as_str())).collect::<Vec<_>>();
    let (under, over, whole) = (numbers.pop()?, numbers.pop()?, numbers.pop());
    if MORE_OF_A_NUMBER.is_match(&text[found[0].len()..]) || whole.is_some() && over >= under {
        return None;
    }
    let value = whole.unwrap_or_default() + ratio(&over, &under)?;
    Some((Amount { kind: Kind::Fraction, terms: Some((over, under)), ..Amount::bare(value) }, found[0].len()))
}

fn decimal(text: &str) -> Option<(Amount, usize)> {
    let written = DECIMAL.captures(text)?.iter().skip(1).flatten().next()?.as_str();
    let places = written.split_once('.').map_or(0, |(_, places)| places.len() as i32);
    let kind = if places > 0 { Kind::Decimal } else { Kind::Whole };
    Some((Amount { kind, places, ..Amount::bare(parse_decimal(&written.replace([',', ' '], ""))?) }, written.len()))
}

/// The number in digits that `text` starts with, and its length.
pub fn in_digits(before: &str, text: &str) -> Option<(Amount, usize)> {
    let (amount, length) = fraction(before, text).or_else(|| decimal(text))?;
    if text[..length].bytes().filter(u8::is_ascii_digit).count() > MAX_DIGITS {
        return None;
    }
    let Some(sign) = PERCENT.find(&text[length..]) else { return Some((amount, length)) };
    let value = &amount.value / integer(100);
    Some((Amount { value, kind: Kind::Percent, places: amount.places + 2, terms: None, ..amount }, length + sign.end()))
}

/// Joins "1 h 30 min" or "2 dollars and 50 cents" into one amount, in the smaller unit.
pub fn join_measures(tokens: &[Token]) -> Vec<Token> {
    let mut joined: Vec<Token> = Vec::new();
    for token in tokens {
        let gap = usize::from(matches!(joined.last(), Some(Token::Word(word)) if JOINERS.has(word)));
        if let (Token::Number(small), Some(Token::Number(large))) = (token, joined.iter().rev().nth(gap))
            && let Some(factor) = large.unit.as_ref().zip(small.unit.as_ref()).and_then(|(from, to)| from.factor_to(to))
            && factor.is_integer()
            && factor > integer(1)
            && small.value < factor
        {
            let value = &large.value * factor + &small.value;
            joined.truncate(joined.len() - 1 - gap);
            joined.push(Token::Number(Amount { value, terms: None, ..small.clone() }));
        } else {
            joined.push(token.clone());
        }
    }
    joined
}

impl Reader<'_> {
    pub(super) fn worded_numbers(&self, text: &str) -> Worded {
        let read = text.contains(char::is_alphabetic).then(|| Problem::read_fragment(text, self.problem.language).ok());
        let Some(read) = read.flatten() else { return Vec::new() };
        let bytes: Vec<usize> = text.char_indices().map(|(at, _)| at).chain([text.len()]).collect();
        let mut found = Vec::new();
        // The x of 6.4 x 10^4 is a sign.
        let has_word = |text: &str| text.contains(char::is_alphabetic) && !text.contains('^');
        for quantity in read.quantities.into_iter().filter(|quantity| has_word(&quantity.text)) {
            // A minus sign is an operator here, so that -3² is read as schools do.
            let sign = usize::from(quantity.text.starts_with('-'));
            let written = PLACES.captures(&quantity.text).and_then(|found| found.iter().skip(1).flatten().next());
            let digits = |places: &str| {
                places.split(' ').count().max(places.chars().filter(|c| !c.is_ascii_lowercase() && *c != ' ').count())
            };
            let shift = if quantity.kind == Kind::Percent { 2 } else { 0 };
            // "An hour and a half" holds its own unit.
            let holds_unit = !quantity.measure.is_none() && quantity.measure_span.end <= quantity.span.end;
            let amount = Amount {
                kind: quantity.kind,
                places: written.map_or(0, |places| digits(places.as_str()) as i32) + shift,
                has_magnitude: quantity.has_magnitude,
                unit: holds_unit.then(|| quantity.measure.over()),
                ..Amount::bare(if sign > 0 { -&quantity.value } else { quantity.value.clone() })
            };
            found.push((bytes[quantity.span.start] + sign..bytes[quantity.span.end], amount));
        }
        found
    }

    /// The unit behind a number, and its length. `sign` is a currency sign that came before the number.
    pub(super) fn unit_behind(&self, after: &str, sign: Option<&str>, is_share: bool) -> Option<(Unit, usize)> {
        if let Some(sign) = sign {
            let own = self.vocabulary.unit_at(sign)?.0;
            let repeated = self.vocabulary.unit_at(after).filter(|(unit, _)| unit.over() == own);
            let rate =
                || self.vocabulary.unit_at(&format!("{sign}{after}")).map(|(unit, end)| (unit, end - sign.len()));
            return repeated.or_else(rate).or(Some((own, 0)));
        }
        let (unit, length) = self.vocabulary.unit_at(after)?;
        let (name, rest) = (after[..length].trim_start(), &after[length..]);
        let is_unknown = name.len() == 1 && name.starts_with(|letter| self.unknowns.contains(&letter));
        let is_part_of_word =
            name.len() == 1 && rest.starts_with(['-', '\'']) && rest[1..].starts_with(char::is_alphabetic);
        let is_next_price = name.ends_with(['$', '£', '€', '¥']) && rest.starts_with(|c: char| c.is_ascii_digit());
        // "Half an hour" is a time, and "5 an hour" is not.
        let is_divisor = ARTICLE.is_match(after) && !is_share;
        (!is_unknown && !is_part_of_word && !is_next_price && !is_divisor).then_some((unit, length))
    }
}
