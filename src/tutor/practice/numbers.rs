//! Which numbers of a story may change, and what they may become.

use std::sync::LazyLock;

use fastrand::Rng;
use itertools::Itertools;
use num_traits::{Signed, ToPrimitive};
use regex::Regex;

use crate::engine::bank::pinned;
use crate::math::{Expression, Operator, Rational, SCHOOL_PI, Spelled, integer};
use crate::solver::Decision;
use crate::text::{Kind, Problem, Quantity};

const DENOMINATORS: [i64; 7] = [2, 3, 4, 5, 6, 8, 10];
/// Scaling all amounts alike keeps what one change would break, such as a right triangle's whole sides.
const SCALES: [(i64, i64); 6] = [(2, 1), (1, 2), (3, 2), (2, 3), (4, 3), (3, 4)];

static IN_DIGITS: LazyLock<Regex> = crate::pattern!(r"^\(?-?[0-9][0-9,./ ]*%?\)?$|^[0-9]{1,2}:[0-9]{2}");
static MINUTES: LazyLock<Regex> = crate::pattern!(r":[0-9]{2}");

/// Whether the number states a fact that holds in every story, such as π or the 12 inches of a foot.
fn is_fact(quantity: &Quantity, problem: &Problem) -> bool {
    let others = problem.vocabulary.measures().iter().map(|measure| crate::units::Unit::from(*measure));
    let mut factors = others.filter_map(|other| other.factor_to(&quantity.measure.over()));
    [integer(0), integer(1), SCHOOL_PI.clone(), integer(22) / integer(7)].contains(&quantity.value)
        || factors.contains(&quantity.value)
}

/// The quantities that are exponents, or that count the terms of a mean.
fn structural(expression: &Expression, problem: &Problem) -> Vec<usize> {
    let is_fixed = |operator, left: &Expression, value: &Rational| {
        let terms = left.nodes().filter(|node| node.operator() == Some(Operator::Add)).count() + 1;
        operator == Operator::Power || operator == Operator::Divide && terms > 1 && *value == integer(terms)
    };
    let steps = expression.operations().into_iter();
    let fixed = steps.filter_map(|step| match step.right {
        Expression::Quantity(index) => {
            is_fixed(step.operator, step.left, &problem.quantities[*index].value).then_some(*index)
        }
        _ => None,
    });
    fixed.collect()
}

pub fn free(decision: &Decision) -> Vec<usize> {
    let (problem, expressions) =
        (&decision.problem, decision.workings().map(|working| &working.expression).collect_vec());
    let fixed =
        expressions.iter().flat_map(|one| [pinned(problem, one), structural(one, problem)].concat()).collect_vec();
    let may_change = |index: &usize| {
        let quantity = &problem.quantities[*index];
        let is_hour = quantity.clock.is_some() && !quantity.text.contains(':');
        !fixed.contains(index) && !is_fact(quantity, problem) && !is_hour && IN_DIGITS.is_match(&quantity.text)
    };
    expressions.iter().flat_map(|one| one.quantities()).unique().filter(may_change).collect()
}

/// The step in which a number like this one moves: 450 in tens, 35 in fives, 2.5 in tenths.
fn grain(quantity: &Quantity) -> Rational {
    let scale = integer(if quantity.kind == Kind::Percent { 100 } else { 1 });
    let size = quantity.value.abs() * &scale;
    let grains = [1_000_000, 100_000, 10_000, 1000, 500, 100].map(|hundredths| integer(hundredths) / integer(100));
    let mut grains = grains.into_iter().chain([10, 20, 100, 1000].map(|parts| integer(parts).recip()));
    let fits = |grain: &Rational| (&size / grain).is_integer() && (*grain <= integer(1) || &size / grain >= integer(3));
    grains.find(fits).unwrap_or(size.clone()) / scale
}

/// Of the same kind as the original, and from half to twice its size.
fn drawn(quantity: &Quantity, rng: &mut Rng) -> Rational {
    let value = &quantity.value;
    if quantity.clock.is_some() {
        return value.floor() + integer(rng.u8(..12)) / integer(12);
    }
    if quantity.kind == Kind::Fraction {
        let under = DENOMINATORS[rng.usize(..DENOMINATORS.len())];
        return value.floor() + integer(rng.i64(1..under)) / integer(under);
    }
    let grain = grain(quantity);
    let steps = (value.abs() / &grain).to_i64().unwrap_or(1).clamp(1, i64::MAX / 4);
    value.signum() * grain * integer(rng.i64((steps + 1) / 2..=2 * steps + 1))
}

/// The values with some drawn anew, or with all amounts scaled alike.
pub fn changed(problem: &Problem, values: &[Rational], free: &[usize], rng: &mut Rng) -> Vec<Rational> {
    let (mut next, (over, under)) = (values.to_vec(), SCALES[rng.usize(..SCALES.len())]);
    let (scales, chosen) = (rng.u8(..5) == 0, rng.usize(..free.len()));
    for (place, index) in free.iter().enumerate() {
        let quantity = &problem.quantities[*index];
        if scales && quantity.clock.is_none() && matches!(quantity.kind, Kind::Whole | Kind::Decimal) {
            next[*index] = &quantity.value * integer(over) / integer(under);
        } else if !scales && (place == chosen || rng.u8(..3) == 0) {
            next[*index] = drawn(quantity, rng);
        }
    }
    next
}

/// As the text wrote the number that it replaces.
pub fn written(quantity: &Quantity, value: &Rational) -> String {
    if quantity.clock.is_some() {
        let minutes = (value.fract() * integer(60)).to_string();
        return MINUTES.replace(&quantity.text, format!(":{minutes:0>2}")).into_owned();
    }
    let text = match quantity.kind {
        Kind::Percent => Spelled::Percent(value.clone()).text(),
        Kind::Fraction if *value > integer(1) => format!("{} {}", value.floor(), value.fract()),
        Kind::Fraction => value.to_string(),
        Kind::Whole | Kind::Decimal => Spelled::Decimal(value.clone()).text(),
    };
    let places = |text: &str| text.split_once('.').map_or(0, |(_, rest)| rest.len());
    let zeros = if text.contains('.') && quantity.kind == Kind::Decimal {
        places(&quantity.text).saturating_sub(places(&text))
    } else {
        0
    };
    text + &"0".repeat(zeros)
}
