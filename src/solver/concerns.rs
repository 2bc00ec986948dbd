//! What a teacher would query in an expression that somebody else wrote.

use itertools::Itertools;
use num_traits::Signed;
use serde::Serialize;

use super::answer::counts_things;
use super::{AnswerKind, Decision, Working, parts};
use crate::math::{Expression, Operator, PI, Rational, SCHOOL_PI, integer};
use crate::text::Quantity;
use crate::units::{Fit, Units};

/// Numbers that a pupil knows without being told: a square's sides, a week's days, a triangle's angles.
const KNOWN: [i32; 16] = [2, 3, 4, 6, 7, 10, 12, 24, 52, 60, 90, 100, 180, 360, 365, 1000];

/// `unlike_units`: it adds, subtracts or compares amounts in different units. `wrong_unit`: its result is not in the
/// unit asked for. `number_not_in_text`: it has a number that the problem does not give. `unused_quantity`: it leaves
/// out a number that the problem gives. `negative_result`: an amount comes out below zero. `fractional_count`: a number
/// of things is not whole.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Concern {
    UnlikeUnits,
    WrongUnit,
    NumberNotInText,
    UnusedQuantity,
    NegativeResult,
    FractionalCount,
}

fn about_units(expression: &Expression, units: &Units) -> Option<Concern> {
    let nodes = units.nodes(expression);
    let joins_unlike = expression.operations().iter().any(|step| {
        let places = [step.node + 1, step.node + 1 + step.left.nodes().count()];
        let [left, right] = places.map(|at| nodes[at].unit.as_ref().filter(|unit| !unit.is_none()));
        let is_additive = matches!(step.operator, Operator::Add | Operator::Subtract) || step.operator.is_comparison();
        is_additive && left.zip(right).is_some_and(|(left, right)| left.over() != right.over())
    });
    // Where the text's rates were not read as such, the result has no unit or a product of several.
    let has_rate = units.of_quantities.iter().any(|unit| !unit.under().is_none());
    let is_followed = nodes[0].unit.as_ref().is_some_and(|unit| unit.factors().len() == 1 || has_rate);
    match units.fit(expression) {
        Fit::Mismatched => Some(Concern::UnlikeUnits),
        Fit::Mended(_) | Fit::Doubtful if joins_unlike => Some(Concern::UnlikeUnits),
        Fit::Mended(_) => Some(Concern::WrongUnit),
        Fit::Doubtful if is_followed => Some(Concern::WrongUnit),
        _ => None,
    }
}

/// The constants that are no exponent, and that no conversion or formula accounts for.
fn loose_constants<'a>(working: &'a Working, units: &Units) -> Vec<&'a Rational> {
    let (nodes, operations) = (units.nodes(&working.expression), working.expression.operations());
    let mut explained = Vec::new();
    for (step, formula) in operations.iter().zip(&working.formulas) {
        if nodes[step.node].converted_from.is_some() || formula.has_fixed_number() {
            explained.push(step.node + 1);
        } else if step.operator != Operator::Power {
            continue;
        }
        explained.push(step.node + 1 + step.left.nodes().count());
    }
    let loose = working.expression.nodes().enumerate().filter(|(at, _)| !explained.contains(at));
    loose.filter_map(|(_, node)| if let Expression::Constant(value) = node { Some(value) } else { None }).collect()
}

/// The 1 of "the price of 1 pen" and the two of "two trains meet" need not be written in a working.
fn is_passing(quantity: &Quantity) -> bool {
    let is_word = !quantity.text.contains(|digit: char| digit.is_ascii_digit()) && quantity.measure.is_none();
    let is_few = [2, 3].map(integer).contains(&quantity.value) && !quantity.multiplies;
    quantity.value == integer(1) || is_word && is_few
}

pub fn concerns(decision: &Decision) -> Vec<Concern> {
    let (problem, mut found) = (&decision.problem, Vec::new());
    let used = decision.workings().flat_map(|working| working.expression.quantities()).collect_vec();

    let values = problem.values();
    let has_unused =
        problem.quantities.iter().enumerate().any(|(index, one)| !used.contains(&index) && !is_passing(one));
    found.extend((has_unused && decision.workings().next().is_some()).then_some(Concern::UnusedQuantity));
    let mut given = vec![integer(0), integer(1), PI.clone(), SCHOOL_PI.clone()];
    // Where a quantity is left out, even a familiar number may be a slip for it.
    given.extend(KNOWN.map(integer).into_iter().chain([integer(2).recip()]).filter(|_| !has_unused));
    for (part, working) in decision.parts.iter().filter_map(|part| Some((part, part.best()?))) {
        let units = parts::units(problem, &part.question);
        found.extend(about_units(&working.expression, &units));
        let has_stranger = loose_constants(working, &units).iter().any(|value| !given.contains(value));
        found.extend(has_stranger.then_some(Concern::NumberNotInText));
        for answer in working.answers.iter().filter(|answer| answer.kind == AnswerKind::Number) {
            let value = answer.value.nearest();
            let is_amount = answer.unit.is_some() && !values.iter().any(Signed::is_negative);
            found.extend((is_amount && value.is_negative()).then_some(Concern::NegativeResult));
            found.extend((counts_things(&part.question) && !value.is_integer()).then_some(Concern::FractionalCount));
            given.push(value);
        }
    }
    found.into_iter().sorted().dedup().collect()
}
