//! Finds the first wrong line of a pupil's working. Any method whose arithmetic holds and that reaches the key is right.

use itertools::Itertools;

use super::compare::Key;
use super::line::{Line, Side};
use super::response::Amount;
use super::{Finding, Mistake, diagnose};
use crate::math::Expression;
use crate::text::Problem;

pub const MAX_LINES: usize = 40;

/// The first line whose arithmetic is wrong, or whose equation has another solution than the one just above it.
fn first_slip(lines: &[Line], key: &Key, problem: &Problem) -> Option<usize> {
    (0..lines.len()).find(|&index| {
        let line = &lines[index];
        // "50 ÷ 12 = 5" is how pupils write that the story rounds.
        let rounds_to_key = match (&line.sides[..], &key.0[..]) {
            ([.., before, Side::Number(after)], [expected]) => {
                let exact = before.amount().map(|amount| amount.value).filter(|exact| !exact.is_integer());
                exact.is_some_and(|exact| [exact.floor(), exact.ceil()].contains(&after.value))
                    && expected.is_met_by(after, problem)
            }
            _ => false,
        };
        let above = index
            .checked_sub(1)
            .map(|above| &lines[above])
            .filter(|above| !matches!(above.sides.first(), Some(Side::Algebra(Expression::Unknown(_)))));
        let changes_solution = key.0.len() == 1
            && above.and_then(|above| above.solves_to.as_ref()).zip(line.solves_to.as_ref()).is_some_and(
                |(before, now)| before != now && !line.result().is_some_and(|amount| amount.stands_for(before, 1)),
            );
        line.has_slip && !rounds_to_key || changes_solution
    })
}

fn reaches_key(results: &[Amount], key: &Key, problem: &Problem) -> bool {
    let is_reached =
        |expected: &super::compare::Expected| results.iter().any(|result| expected.is_met_by(result, problem));
    // A last line may check the answer by working back to one of the problem's numbers.
    let ends_well = |last: &Amount| {
        key.0.iter().any(|expected| expected.is_met_by(last, problem)) || problem.values().contains(&last.value)
    };
    key.0.iter().all(is_reached) && results.last().is_some_and(ends_well)
}

/// `answer` is the finding on an answer that came with the working.
pub fn check(problem: &Problem, texts: &[String], key: &Key, answer: Option<Finding>) -> Finding {
    // A line that starts with an equals sign goes on from the end of the one above.
    let lines = texts.iter().enumerate().map(|(index, text)| {
        let above = index.checked_sub(1).filter(|_| text.trim_start().starts_with(['=', '＝', '≈']));
        let start = above.and_then(|above| texts[above].rsplit(['=', '＝', '≈']).next()).unwrap_or_default();
        Line::read(&format!("{start}{text}"), problem)
    });
    let lines = lines.collect_vec();
    if let Some(line) = first_slip(&lines, key, problem) {
        return Finding::Mistaken(Mistake::ArithmeticSlip, Some(line));
    }
    let results = lines.iter().filter_map(Line::result).collect_vec();
    // A last line such as "So 4 hours take it 220 km" is an answer in words.
    let closing =
        texts.iter().zip(&lines).rfind(|(text, _)| !text.trim().is_empty()).filter(|(_, line)| line.result().is_none());
    let answer = answer.or_else(|| {
        Some(super::compare::compare(problem, closing?.0, key)).filter(|finding| *finding != Finding::Unreadable)
    });
    match answer {
        None if results.is_empty() => Finding::Unreadable,
        None if reaches_key(&results, key, problem) => Finding::Correct,
        // The last line could not be read, and may hold the rest.
        None if closing.is_some_and(|(text, _)| text.contains(char::is_numeric)) => Finding::Unreadable,
        None | Some(Finding::Wrong) if !reaches_key(&results, key, problem) => {
            diagnose::diagnose(problem, &lines, key).unwrap_or(Finding::Wrong)
        }
        finding => finding.unwrap_or(Finding::Wrong),
    }
}
