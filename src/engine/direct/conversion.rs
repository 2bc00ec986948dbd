//! An amount in another unit: `3 km = □ m`, `2 h 15 min = □ min`, `135 min = □ h □ min`.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::finding::Finding;
use super::parse;
use super::steps::{line, saying};
use super::term::{BLANK, Term};
use super::wording::Worded;
use crate::engine::{Move, Reason};
use crate::language::{Language, phrases};
use crate::math::Operator::{Add, Divide, Multiply, Quotient, Remainder, Subtract};
use crate::math::{Rational, integer};
use crate::units::{Dimension, Unit, Vocabulary};

static AMOUNT: LazyLock<Regex> = crate::pattern!(
    r"^([-+]?) ?([0-9]+(?: [0-9]+/[0-9]+|/[0-9]+|(?:,[0-9]{3})*(?:\.[0-9]+)?)|\.[0-9]+|\([0-9]+/[0-9]+\)|□) ?((?:[^-+0-9□(^]|\^[23])+)"
);
static SIGN_FIRST: LazyLock<Regex> = crate::pattern!(r"(\p{Sc}) ?([0-9.,]+|□)");
static JOINER: LazyLock<Regex> = phrases!("direct.amount_joiner");
static UNIT_NAME: LazyLock<Regex> = phrases!("direct.unit_name");

struct Amount<'a> {
    is_subtracted: bool,
    /// `None` for a blank.
    number: Option<Term>,
    name: &'a str,
    unit: Option<Unit>,
}

fn amounts<'a>(mut text: &'a str, vocabulary: &Vocabulary) -> Option<Vec<Amount<'a>>> {
    let mut all: Vec<Amount> = Vec::new();
    while !text.is_empty() {
        let found = AMOUNT.captures(text)?;
        let name = found.get(3)?.as_str().trim();
        let name = &name[..JOINER.find(name).map_or(name.len(), |joiner| joiner.start())];
        let unit = vocabulary.unit_at(name).filter(|(_, length)| *length == name.len()).map(|(unit, _)| unit);
        if unit.is_none() && !UNIT_NAME.is_match(name) {
            return None;
        }
        // A minus covers all of a compound amount.
        let is_subtracted =
            &found[1] == "-" || found[1].is_empty() && all.last().is_some_and(|last| last.is_subtracted);
        let number = if found[2].starts_with(BLANK) { None } else { Some(parse::known(&found[2])?) };
        all.push(Amount { is_subtracted, number, name, unit });
        text = &text[found[0].len()..];
    }
    Some(all).filter(|all| !all.is_empty())
}

fn temperature(given: &Amount, to: &Unit) -> Option<Finding> {
    let (from, [celsius, fahrenheit]) = (given.unit.as_ref()?, ["celsius", "fahrenheit"].map(Unit::by_id));
    let degrees = if given.is_subtracted { given.number.clone()?.negated() } else { given.number.clone()? };
    let [nine, five, offset] = [9, 5, 32].map(|number| Term::supplied(integer(number)));
    let (term, name) = match (from, to) {
        pair if pair == (&celsius, &fahrenheit) => {
            (degrees.with(Multiply, nine).with(Divide, five).with(Add, offset), "to-fahrenheit")
        }
        pair if pair == (&fahrenheit, &celsius) => {
            (degrees.with(Subtract, offset).with(Multiply, five).with(Divide, nine), "to-celsius")
        }
        _ => return None,
    };
    Some(Finding::sum(term.clone()).after([line(saying(name), term)]))
}

/// The amounts as one term in the unit of `to`, and the facts that it uses.
fn total(given: &[Amount], to: &Amount) -> Option<(Term, Vec<Move>)> {
    let (mut sum, mut facts) = (None::<Term>, Vec::new());
    for amount in given {
        let (number, factor) = (amount.number.clone()?, amount.unit.as_ref()?.factor_to(to.unit.as_ref()?)?);
        let divides = factor.recip().is_integer() || crate::math::decimal(&factor).is_none();
        let (operator, factor, large, small) =
            if divides { (Divide, factor.recip(), to, amount) } else { (Multiply, factor, amount, to) };
        let term = if factor == integer(1) {
            number
        } else {
            facts.push(fact(large, &factor, small));
            number.with(operator, Term::supplied(factor))
        };
        sum = Some(match sum {
            Some(sum) => sum.with(if amount.is_subtracted { Subtract } else { Add }, term),
            None if amount.is_subtracted => term.negated(),
            None => term,
        });
    }
    let sum = sum?;
    let setting_up = Move {
        message: saying("convert").with("facts", facts.iter().unique().join(", ")),
        equations: vec![sum.to_string()],
    };
    Some((sum, Vec::from_iter((!facts.is_empty()).then_some(setting_up))))
}

fn fact(large: &Amount, factor: &Rational, small: &Amount) -> String {
    let amount = |number: String, own: &Amount| crate::units::with_unit(number, Some(own.name));
    format!("{} = {}", amount("1".to_owned(), large), amount(Term::decimal(factor.clone()).to_string(), small))
}

/// Lengths, masses and times never convert into each other. Months to days, or one currency to another, need a fact.
fn are_unlike(from: &Unit, to: &Unit) -> bool {
    let is_physical = |unit: &Unit| {
        unit.dimensions().keys().all(|own| matches!(own, Dimension::Length | Dimension::Mass | Dimension::Time))
    };
    is_physical(from) && is_physical(to) && from.dimensions() != to.dimensions()
}

fn in_unit(mut finding: Finding, wanted: &Amount, language: Language) -> Finding {
    let is_word = wanted.name.len() > 3 && wanted.name.is_ascii() || wanted.name.contains(['^', '°']);
    let name = wanted.unit.as_ref().filter(|_| is_word).and_then(|unit| unit.name(language, true));
    finding.question.unit = name.or(Some(wanted.name.to_owned()));
    finding.question.measure.clone_from(&wanted.unit);
    finding
}

fn convert(given: &[Amount], wanted: &[Amount]) -> Option<Vec<Finding>> {
    let smallest = wanted.last()?;
    if let ([only], [_]) = (given, wanted)
        && let Some(finding) = temperature(only, smallest.unit.as_ref()?)
    {
        return Some(vec![finding]);
    }
    let (term, moves) = total(given, smallest)?;
    let [large, _] = wanted else { return (wanted.len() == 1).then(|| vec![Finding::sum(term).after(moves)]) };
    let factor = large.unit.as_ref()?.factor_to(smallest.unit.as_ref()?).filter(|factor| *factor > integer(1))?;
    let amount = Term::decimal(term.exact().filter(|amount| *amount >= integer(0))?);
    let [whole, rest] =
        [Quotient, Remainder].map(|operator| term.clone().with(operator, Term::supplied(factor.clone())));
    let [size, times, left] = [factor.clone(), whole.exact()?, rest.exact()?].map(Term::decimal);
    let splitting = line(
        saying("split-amount").with("facts", fact(large, &factor, smallest)),
        format!("{amount} = {times} × {size} + {left}"),
    );
    let moves = moves.into_iter().chain(super::steps::sum_moves(&term)).chain([splitting]);
    Some(vec![Finding::new(whole).after(moves), Finding::new(rest)])
}

pub fn read(worded: &Worded) -> Option<Vec<Finding>> {
    let text = SIGN_FIRST.replace_all(&worded.text, "${2} ${1}");
    let (left, right) = text.split_once('=').filter(|_| worded.request.tasks.is_empty())?;
    let (given, wanted) = if left.contains(BLANK) { (right, left) } else { (left, right) };
    let vocabulary = Vocabulary::of(&text.replace(BLANK, "1"));
    let (given, wanted) = (amounts(given, &vocabulary)?, amounts(wanted, &vocabulary)?);
    if given.iter().any(|one| one.number.is_none())
        || wanted.iter().any(|one| one.number.is_some() || one.is_subtracted)
    {
        return None;
    }
    let units = given.iter().chain(&wanted).flat_map(|one| &one.unit).collect_vec();
    let refusal = match units.first()? {
        _ if units.len() < given.len() + wanted.len() => Reason::UnknownUnit,
        first if units.iter().any(|other| are_unlike(first, other)) => Reason::UnitMismatch,
        _ => {
            let found = convert(&given, &wanted)?.into_iter().zip(&wanted);
            return Some(found.map(|(finding, wanted)| in_unit(finding, wanted, worded.language)).collect());
        }
    };
    Some(vec![Finding::refused(refusal)])
}
