//! Practice: the same story with other numbers that keep it sensible.

mod numbers;
mod sense;
#[cfg(test)]
mod tests;

use fastrand::Rng;
use itertools::Itertools;

use crate::math::Rational;
use crate::solver::{Decision, Part, Status};
use crate::text::Problem;
use sense::Sense;

pub const MAX_PRACTICE: usize = 20;
/// Changes that are tried for each problem asked for.
const TRIES: usize = 150;
/// A problem is taken once this many changes have been kept, so that it differs from the one before in more than one number.
const CHANGES: usize = 4;

/// The decision for the same story with these values, if the new text reads back as just that.
fn with_values(decision: &Decision, values: &[Rational]) -> Option<Decision> {
    let old = &decision.problem;
    let (mut text, mut copied) = (String::new(), 0);
    for (quantity, value) in old.quantities.iter().zip(values).filter(|(quantity, value)| quantity.value != **value) {
        text += &old.excerpt(copied..quantity.span.start);
        text += &numbers::written(quantity, value);
        copied = quantity.span.end;
    }
    let problem = Problem::read(&(text + &old.excerpt(copied..old.sent.chars().count()))).ok()?;
    if problem.masked != old.masked || problem.values() != values || problem.doubts != old.doubts {
        return None;
    }
    let parts =
        decision.parts.iter().map(|part| Some(Part { workings: vec![part.reworked(&problem)?], ..part.clone() }));
    Some(Decision { parts: parts.collect::<Option<_>>()?, problem, retrieved: Vec::new() })
}

/// Up to `count` problems, all different. There are none unless the decision is solved, and none for a multiple-choice
/// question, whose options would no longer fit.
pub fn practice(decision: &Decision, count: usize, seed: u64) -> Vec<Decision> {
    let original = decision.problem.values();
    let answers = |decision: &Decision| decision.answers().map(|answer| answer.value.clone()).collect_vec();
    // An engine's answer may rest on more than its expression, and then it cannot be worked out again.
    let is_repeatable = || with_values(decision, &original).is_some_and(|again| answers(&again) == answers(decision));
    if decision.status() != Status::Solved || !decision.problem.question.options.is_empty() || !is_repeatable() {
        return Vec::new();
    }
    let (sense, free, mut rng) = (Sense::of(decision), numbers::free(decision), Rng::with_seed(seed));
    let (mut found, mut seen) = (Vec::new(), vec![original.clone()]);
    let (mut values, mut changes) = (original, 0);
    for tried in 1..=if free.is_empty() { 0 } else { count * TRIES } {
        let next = numbers::changed(&decision.problem, &values, &free, &mut rng);
        if next != values && sense.holds_for(&next) {
            (values, changes) = (next, changes + 1);
        }
        if (changes >= CHANGES || tried % TRIES == 0) && !seen.contains(&values) {
            found.extend(with_values(decision, &values));
            seen.push(values.clone());
            changes = 0;
        }
        if found.len() == count || seen.len() > 3 * count {
            break;
        }
    }
    found
}
