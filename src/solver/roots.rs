//! Which of a quadratic's two solutions the story admits.

use std::sync::LazyLock;

use itertools::Itertools;
use num_traits::Signed;
use regex::Regex;

use super::answer::counts_things;
use super::{DroppedRoot, Inadmissible};
use crate::language::{pattern_of, phrases};
use crate::math::{Expression, Operation, Operator, Outcome, Value};
use crate::text::Problem;

static NUMBER_PUZZLE: LazyLock<Regex> = phrases!("answers.number_puzzle");
static POSITIVE: LazyLock<Regex> = phrases!("answers.positive");
static BOTH: LazyLock<Regex> = phrases!("answers.both");
/// The words for the smaller and for the larger. "The length of the shorter side" is settled by the first pair.
static PICKS: LazyLock<[[Regex; 2]; 2]> = LazyLock::new(|| {
    [["answers.smaller", "answers.larger"], ["answers.width", "answers.length"]].map(|pair| pair.map(pattern_of))
});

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

/// The root that the question asks for, where the two are the factors of one product: the sides of a rectangle.
fn picked<'a>(roots: [&'a Vec<Value>; 2], system: &Expression, problem: &Problem) -> Option<&'a Vec<Value>> {
    let (values, clause) = (problem.values(), &problem.question.clause);
    let factors = |step: &Operation| [step.left, step.right].map(|side| side.evaluate_at(&values, roots[0]).ok());
    let are_roots = |step: &Operation| roots.iter().all(|root| factors(step).contains(&root.first().cloned()));
    system.operations().iter().find(|step| step.operator == Operator::Multiply && are_roots(step))?;
    let pair = PICKS.iter().find(|pair| pair.iter().any(|words| words.is_match(clause)))?;
    let rank = pair.iter().positions(|words| words.is_match(clause)).exactly_one().ok()?;
    let mut rising = roots.into_iter().sorted_by(|a, b| a[0].to_f64().total_cmp(&b[0].to_f64()));
    rising.nth(rank).filter(|_| !BOTH.is_match(clause))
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
        [first, second] => {
            let picked = picked([first, second], system, problem).map(|root| vec![root.clone()]);
            (Outcome::Solutions(picked.unwrap_or(kept)), dropped)
        }
        _ => (Outcome::Solutions(kept), dropped),
    }
}
