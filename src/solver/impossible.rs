//! Stories that cannot have happened, on which the arithmetic would work all the same.

use std::sync::LazyLock;

use itertools::Itertools;
use num_traits::Signed;
use regex::Regex;

use super::{Answer, Working};
use crate::language::{Words, phrases, words};
use crate::math::integer;
use crate::text::{Kind, Problem, QUANTITY_MARK, Quantity};

static SIGNED_STORY: LazyLock<Regex> = phrases!("impossible.signed_story");
static AVERAGED: LazyLock<Regex> = phrases!("impossible.averaged");
static PEOPLE: LazyLock<Words> = words!("impossible.people");
static SHARE_BEFORE: LazyLock<Regex> = phrases!("impossible.share_before");
static SHARE_AFTER: LazyLock<Regex> = phrases!("impossible.share_after");

fn counts_people(unit: Option<&str>, problem: &Problem) -> bool {
    unit.is_some_and(|unit| PEOPLE.has(unit)) && !AVERAGED.is_match(&problem.masked)
}

fn is_impossible(quantity: &Quantity, (before, after): (&str, &str), problem: &Problem) -> bool {
    let Quantity { value, kind, unit, .. } = quantity;
    let is_below_nothing = value.is_negative() && unit.is_some() && !SIGNED_STORY.is_match(&problem.masked);
    let is_part_of_a_person = *kind == Kind::Decimal && !value.is_integer() && counts_people(unit.as_deref(), problem);
    let is_more_than_all = matches!(kind, Kind::Fraction | Kind::Percent)
        && *value > integer(1)
        && (*kind == Kind::Percent || *value < integer(2) && quantity.measure.is_none())
        && (SHARE_BEFORE.is_match(before) || SHARE_AFTER.is_match(after));
    is_below_nothing || is_part_of_a_person || is_more_than_all
}

/// Whether it uses the like of −8 candles, 2.5 people or 135% of those pies, or comes to a part of a person.
pub fn is_in(working: &Working, problem: &Problem) -> bool {
    let surroundings = problem.masked.split(QUANTITY_MARK).tuple_windows();
    let stated = problem.quantities.iter().zip(surroundings).collect_vec();
    let mut used = working.expression.quantities().into_iter().filter_map(|index| stated.get(index));
    let splits_a_person =
        |answer: &Answer| !answer.value.nearest().is_integer() && counts_people(answer.unit.as_deref(), problem);
    used.any(|(quantity, around)| is_impossible(quantity, *around, problem))
        || working.answers.iter().any(splits_a_person)
}
