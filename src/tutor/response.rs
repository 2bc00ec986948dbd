//! Reads an answer as a pupil types it.

use std::sync::LazyLock;

use itertools::Itertools;
use num_traits::{Signed, Zero};
use regex::Regex;

use super::measure::factor;
use crate::math::{Rational, integer, parse_decimal, rounded};
use crate::text::{Doubt, Kind, Problem, QUANTITY_MARK, Quantity, clean_text};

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
        let text = clean_text(&quantity.text);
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
    let found = REMAINDER.captures(text)?;
    parse_decimal(&found[1]).zip(parse_decimal(&found[2]))
}

/// Joins "1 h 30 min" or 3元5角 into one amount.
fn join_measures(amounts: Vec<Amount>) -> Vec<Amount> {
    let mut joined: Vec<Amount> = Vec::new();
    for mut small in amounts {
        let scale = joined.last().and_then(|large| factor(large.unit.as_deref()?, small.unit.as_deref()?));
        if let Some(scale) =
            scale.filter(|scale| *scale > integer(1) && small.value < *scale && !small.value.is_negative())
            && let Some(large) = joined.pop()
        {
            small.value += large.value * scale;
        }
        joined.push(small);
    }
    joined
}

/// What follows the last equals sign of each part. Parts that name unknowns are put in the order x, y, z.
fn results(text: &str) -> String {
    let parts = text
        .split([';', '\n'])
        .flat_map(|part| if part.matches('=').count() > 1 { split_assignments(part) } else { vec![part] });
    let named = parts.map(|part| part.rsplit_once(['=', '≈']).unwrap_or(("", part)));
    let is_unknown = |name: &str| ["x", "y", "z"].contains(&name.trim());
    let named =
        named.map(|(name, result)| if is_unknown(result) { (result, name) } else { (name, result) }).collect_vec();
    let all_unknowns = named.iter().all(|(name, _)| is_unknown(name));
    named.iter().sorted_by_key(|(name, _)| all_unknowns.then(|| name.trim())).map(|(_, result)| result).join(" ; ")
}

fn split_assignments(text: &str) -> Vec<&str> {
    static NEXT: LazyLock<Regex> = crate::pattern!(r"(?:,|，|、| and |\s)\s*(\p{L}+\s*=)");
    let cuts = NEXT.captures_iter(text).filter_map(|found| Some((found.get_match().start(), found.get(1)?.start())));
    let (mut parts, mut from) = (Vec::new(), 0);
    for (end, next) in cuts.filter(|(end, _)| text[..*end].contains('=')) {
        parts.push(&text[from..end]);
        from = next;
    }
    parts.push(&text[from..]);
    parts
}

/// Puts "兔5只，鸡3只" in the order in which the question names 鸡 and 兔. `None` unless it names a word of each part.
pub fn in_order_asked(text: &str, problem: &Problem) -> Option<String> {
    static SEPARATOR: LazyLock<Regex> = crate::pattern!(r"[,，;、和] ?|\band\b");
    static WORD: LazyLock<Regex> = crate::pattern!(r"[a-z]{3,}|\p{Han}");
    let parts = SEPARATOR.split(text).filter(|part| !part.trim().is_empty()).collect_vec();
    let place = |part: &str| {
        let own = WORD
            .find_iter(part)
            .map(|word| word.as_str())
            .filter(|word| parts.iter().filter(|other| other.contains(word)).count() == 1);
        own.filter(|word| !["there", "are", "the", "有", "是"].contains(word))
            .filter_map(|word| problem.question.clause.find(word))
            .min()
    };
    let placed = parts
        .iter()
        .map(|part| Some((place(part)?, part)))
        .collect::<Option<Vec<_>>>()
        .filter(|placed| placed.len() > 1)?;
    Some(placed.into_iter().sorted().map(|(_, part)| part).join(" ; "))
}

/// `wanted` is how many numbers the question asks for. Where there are more, those that repeat the problem's are left out.
pub fn read(text: &str, problem: &Problem, wanted: usize) -> Option<Response> {
    let text = results(text);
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
        let is_same_unit = |a: &str, b: &str| a == b || factor(a, b) == Some(integer(1));
        let repeats = |amount: &Amount| {
            let is_stated = |quantity: &Quantity| match (&amount.unit, &quantity.unit) {
                (Some(a), Some(b)) => is_same_unit(a, b),
                (None, _) => amounts.iter().any(|other| other.unit.is_some()),
                (Some(_), None) => false,
            };
            problem.quantities.iter().any(|quantity| quantity.value == amount.value && is_stated(quantity))
                || wanted == 1 && amounts.iter().filter(|other| other.value == amount.value).count() > 1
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
