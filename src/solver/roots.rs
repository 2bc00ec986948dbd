//! Which of a quadratic's two solutions the story admits.

use std::sync::LazyLock;

use itertools::Itertools;
use num_traits::Signed;
use regex::Regex;

use super::answer::counts_things;
use super::{DroppedRoot, Inadmissible};
use crate::language::phrases;
use crate::math::{Expression, Operator, Outcome, Value};
use crate::text::Problem;

static NUMBER_PUZZLE: LazyLock<Regex> = phrases!("answers.number_puzzle");
static POSITIVE: LazyLock<Regex> = phrases!("answers.positive");

fn fault(solution: &[Value], system: &Expression, problem: &Problem) -> Option<Inadmissible> {
    let values = problem.values();
    let is_negative =
        |factor: &Expression| factor.evaluate_at(&values, solution).is_ok_and(|value| value.to_f64() < 0.0);
    let products = system
        .operations()
        .into_iter()
        .filter(|step| matches!(step.operator, Operator::Multiply | Operator::Divide | Operator::Power));
    let mut factors = products.flat_map(|step| [step.left, step.right]);
    let admits_negatives = NUMBER_PUZZLE.is_match(&problem.masked) || values.iter().any(Signed::is_negative);
    if admits_negatives && !POSITIVE.is_match(&problem.masked) {
        None
    } else if solution.iter().any(|value| value.to_f64() <= 0.0) {
        Some(Inadmissible::NotPositive)
    } else if !admits_negatives && factors.any(is_negative) {
        Some(Inadmissible::TooLarge)
    } else {
        let is_whole = solution[0].exact().is_some_and(|value| value.is_integer());
        (counts_things(&problem.question) && !is_whole).then_some(Inadmissible::NotWhole)
    }
}

/// Where the story admits neither solution, both stay.
pub fn admissible(outcome: Outcome, system: &Expression, problem: &Problem) -> (Outcome, Vec<DroppedRoot>) {
    let Outcome::Solutions(solutions) = &outcome else { return (outcome, Vec::new()) };
    let (kept, dropped): (Vec<_>, Vec<_>) =
        solutions.iter().cloned().partition_map(|values| match fault(&values, system, problem) {
            None => itertools::Either::Left(values),
            Some(cause) => itertools::Either::Right(DroppedRoot { values, cause }),
        });
    match &kept[..] {
        [] => (outcome, Vec::new()),
        // Two numbers with a given sum and product are the same two either way round.
        [first, second] if first.iter().rev().eq(second) => (Outcome::Solutions(vec![second.clone()]), dropped),
        _ => (Outcome::Solutions(kept), dropped),
    }
}
