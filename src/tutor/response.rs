//! Reads an answer as a pupil types it.

use std::sync::LazyLock;

use itertools::Itertools;
use num_traits::{Signed, Zero};
use regex::Regex;

use super::measure::factor;
use crate::math::{Rational, integer, parse_decimal, rounded};
use crate::text::{Doubt, Kind, Problem, QUANTITY_MARK, Quantity, half_width};

static REMAINDER: LazyLock<Regex> = crate::pattern!(
    r"(?i)([0-9]+)(?:r|[^0-9]{0,12}?(?:\br\.?|\brem\.?|remainder(?: of| is)?|余数?是?|餘|…+|\.{3,}|·{3,}))\s*([0-9]+)"
);
static PLACES: LazyLock<Regex> = crate::pattern!(r"[.点]([0-9零一二三四五六七八九]+)");
static FRACTION: LazyLock<Regex> = crate::pattern!(r"([0-9]+)\s*[/⁄]\s*([0-9]+)");
static OR: LazyLock<Regex> = crate::pattern!(r"\bor\b|\bnot\b|或|还是|不是");

/// One number of an answer.
#[derive(Debug, Clone)]
pub struct Amount {
    pub value: Rational,
    pub unit: Option<String>,
    pub kind: Kind,
    /// Of the value, so 33.3% has three.
    pub places: i32,
    pub in_lowest_terms: bool,
    /// It is written with a word such as 万.
    pub has_magnitude: bool,
}

impl Amount {
    pub fn of(quantity: &Quantity) -> Self {
        let text = half_width(&quantity.text);
        let written = PLACES.captures(&text).map_or(0, |found| found[1].chars().count() as i32);
        let terms = FRACTION.captures(&text).and_then(|found| parse_decimal(&found[1]).zip(parse_decimal(&found[2])));
        Self {
            value: quantity.value.clone(),
            unit: quantity.unit.clone(),
            kind: quantity.kind,
            places: written + if quantity.kind == Kind::Percent { 2 } else { 0 },
            in_lowest_terms: terms
                .is_none_or(|(over, under)| under.is_zero() || integer((over / &under).denom().clone()) == under),
            has_magnitude: quantity.has_magnitude,
        }
    }

    pub fn bare(value: Rational) -> Self {
        let kind = if value.is_integer() { Kind::Whole } else { Kind::Fraction };
        Self { value, unit: None, kind, places: 0, in_lowest_terms: true, has_magnitude: false }
    }

    /// Whether this is `exact`, or `exact` rounded to at least `fewest_places`. A whole `exact` must be met exactly.
    pub fn stands_for(&self, exact: &Rational, fewest_places: i32) -> bool {
        self.value == *exact
            || self.places >= fewest_places && !self.value.is_zero() && rounded(exact, self.places) == self.value
    }
}

pub enum Response {
    Amounts {
        amounts: Vec<Amount>,
        has_words: bool,
    },
    /// A quotient and its remainder.
    Remainder(Rational, Rational),
}

pub fn remainder(text: &str) -> Option<(Rational, Rational)> {
    let text = half_width(text);
    let found = REMAINDER.captures(&text)?;
    parse_decimal(&found[1]).zip(parse_decimal(&found[2]))
}

/// Joins "1 h 30 min" or 3元5角 into one amount.
fn join_measures(amounts: Vec<Amount>) -> Vec<Amount> {
    let joined = amounts.into_iter().coalesce(|large, small| {
        let scale = small.unit.as_deref().zip(large.unit.as_deref()).and_then(|(from, to)| factor(to, from));
        match scale.filter(|scale| *scale > integer(1) && small.value < *scale && !small.value.is_negative()) {
            Some(scale) => Ok(Amount { value: &large.value * scale + &small.value, ..small }),
            None => Err((large, small)),
        }
    });
    joined.collect()
}

/// What follows the last equals sign of each part. Parts that name unknowns are put in the order x, y, z.
fn results(text: &str) -> String {
    let parts = text
        .split([';', '\n'])
        .flat_map(|part| if part.matches('=').count() > 1 { split_assignments(part) } else { vec![part] });
    let named = parts.map(|part| part.rsplit_once(['=', '≈']).unwrap_or(("", part))).collect_vec();
    let all_unknowns = named.iter().all(|(name, _)| ["x", "y", "z"].contains(&name.trim()));
    named.iter().sorted_by_key(|(name, _)| all_unknowns.then(|| name.trim())).map(|(_, result)| result).join(" ; ")
}

fn split_assignments(text: &str) -> Vec<&str> {
    static NEXT: LazyLock<Regex> = crate::pattern!(r"(?:,|、| and |\s)\s*(\p{L}+\s*=)");
    let cuts = NEXT.captures_iter(text).filter_map(|found| Some((found.get_match().start(), found.get(1)?.start())));
    let (mut parts, mut from) = (Vec::new(), 0);
    for (end, next) in cuts.filter(|(end, _)| text[..*end].contains('=')) {
        parts.push(&text[from..end]);
        from = next;
    }
    parts.push(&text[from..]);
    parts
}

/// `wanted` is how many numbers the question asks for. Where there are more, those that repeat the problem's are left out.
pub fn read(text: &str, problem: &Problem, wanted: usize) -> Option<Response> {
    let text = results(&text.replace('＝', "=").replace('；', ";"));
    if let Some((quotient, left_over)) = remainder(&text).filter(|_| wanted == 1) {
        return Some(Response::Remainder(quotient, left_over));
    }
    let read = Problem::read_fragment(&text, problem.language).ok()?;
    let is_unsure = |doubt: &Doubt| *doubt == Doubt::UnreadNumber || *doubt == Doubt::AmbiguousNumber && wanted == 1;
    if read.doubts.iter().any(is_unsure) || OR.is_match(&read.masked) {
        return None;
    }
    let mut amounts = read.quantities.iter().map(Amount::of).collect_vec();
    while amounts.len() > wanted {
        let repeats = |amount: &Amount| {
            amount.unit.is_some() && problem.quantities.iter().any(|q| q.value == amount.value && q.unit == amount.unit)
        };
        let joined = join_measures(amounts.clone());
        match amounts.iter().position(repeats) {
            _ if joined.len() == wanted => amounts = joined,
            Some(index) => drop(amounts.remove(index)),
            None => return None,
        }
    }
    let has_words =
        read.masked.replace("and", "").contains(|c: char| c.is_alphabetic() && c != '和' && c != QUANTITY_MARK);
    (!amounts.is_empty()).then_some(Response::Amounts { amounts, has_words })
}
