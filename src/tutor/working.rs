//! Finds the first wrong line of a pupil's working. Any method whose arithmetic holds and that reaches the key is right.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::compare::{Key, compare};
use super::response::Amount;
use super::spelling::respell;
use super::statement::{Side, Statement};
use super::{Finding, Mistake, diagnose};
use crate::text::Problem;

pub const MAX_LINES: usize = 40;

static STEP_NUMBER: LazyLock<Regex> = crate::pattern!(r"^(?:\([0-9]{1,2}\) ?([0-9\p{L}])|[0-9]{1,2}(?:\)|、|\. ))");
static STATEMENT_END: LazyLock<Regex> = crate::pattern!(r"->|=>|[→⇒;，。]|, |答案?:?|[\p{L} ]+[0-9]*:");

/// Without list marks, and with a line that goes on from the one above joined to that one's end.
fn plain_lines(texts: &[String], problem: &Problem) -> Vec<String> {
    let texts = texts.iter().map(|text| respell(text, problem)).collect_vec();
    let numbered = |(index, text): (usize, &String)| text.strip_prefix(&format!("{}.", index + 1)).map(String::from);
    let bulleted = |text: &String| text.strip_prefix("- ").or(text.strip_prefix("* ")).map(String::from);
    let unlisted: Option<Vec<_>> =
        texts.iter().enumerate().map(numbered).collect::<Option<_>>().or_else(|| texts.iter().map(bulleted).collect());
    // "1.5 + 1 = 2.5" above "2.5 × 2 = 5" only looks numbered.
    let starts_with_stated = |text: &String| {
        problem.quantities.iter().any(|quantity| quantity.text.contains('.') && text.starts_with(&quantity.text))
    };
    let holds_as_written = || texts.iter().all(|text| !Statement::read(0, text, problem).has_slip);
    let texts = unlisted.filter(|_| !texts.iter().any(starts_with_stated) && !holds_as_written()).unwrap_or(texts);
    let lines = texts.iter().enumerate().map(|(index, text)| {
        let goes_on = ["=", "≈", "+", "- ", "×", "÷"].iter().any(|sign| text.starts_with(sign));
        let above = index.checked_sub(1).filter(|_| goes_on).and_then(|above| texts[above].rsplit(['=', '≈']).next());
        format!("{}{}", above.unwrap_or_default(), STEP_NUMBER.replace(text, "${1}"))
    });
    lines.collect()
}

/// The first statement whose arithmetic is wrong, or whose equation has another solution than the one just above it.
fn first_slip<'a>(statements: &'a [Statement], key: &Key, problem: &Problem) -> Option<&'a Statement> {
    let above = std::iter::once(None).chain(statements.iter().map(Some));
    let is_slip = |(statement, above): &(&Statement, Option<&Statement>)| {
        // "50 ÷ 12 = 5" is how pupils write that the story rounds.
        let rounds_to_key = match &statement.sides[..] {
            [.., before, Side::Number(after)] => {
                let exact = before.amount().map(|amount| amount.value).filter(|exact| !exact.is_integer());
                exact.is_some_and(|exact| [exact.floor(), exact.ceil()].contains(&after.value))
                    && key.holds(after, problem)
            }
            _ => false,
        };
        let solutions = above.and_then(|above| above.solves_to.as_ref()).zip(statement.solves_to.as_ref());
        let changes_solution = solutions.is_some_and(|((letter, before), (same, now))| {
            letter == same
                && before != now
                && !statement.results().iter().any(|amount| amount.stands_for(before, 1) || key.holds(amount, problem))
        });
        statement.has_slip && !rounds_to_key || changes_solution
    };
    statements.iter().zip(above).find(is_slip).map(|(statement, _)| statement)
}

/// Whether the last of `statements` works back from the key to a number already known, as a check does or "5 + 7 = 12".
fn ends_in_check(statements: &[Statement], key: &Key, problem: &Problem) -> bool {
    let Some((last, earlier)) = statements.split_last() else { return false };
    let known = problem
        .values()
        .into_iter()
        .chain(earlier.iter().flat_map(Statement::results).map(|amount| amount.value))
        .collect_vec();
    let (Some(Side::Calculation { amounts, .. }), [result]) = (last.sides.first(), &last.results()[..]) else {
        return false;
    };
    let uses_key = amounts.iter().any(|amount| key.holds(amount, problem));
    known.contains(&result.value)
        && amounts.iter().all(|amount| known.contains(&amount.value) || key.holds(amount, problem))
        && (uses_key
            && (amounts.iter().any(|amount| !known.contains(&amount.value)) || key.is_reached(earlier, problem))
            || ends_in_check(earlier, key, problem))
}

impl Key {
    fn holds(&self, amount: &Amount, problem: &Problem) -> bool {
        self.parts().iter().any(|expected| expected.is_met_by(amount, problem))
    }

    /// Every answer is some statement's result or operand, and the last statement gives one of them.
    fn is_reached(&self, statements: &[Statement], problem: &Problem) -> bool {
        let results = statements
            .iter()
            .flat_map(|statement| statement.results().into_iter().chain(statement.operands()))
            .collect_vec();
        self.parts().iter().all(|expected| results.iter().any(|result| expected.is_met_by(result, problem)))
            && statements.last().is_some_and(|last| last.results().iter().any(|result| self.holds(result, problem)))
    }
}

/// `answer` is the finding on an answer that came with the working.
pub fn check(problem: &Problem, texts: &[String], key: &Key, answer: Option<Finding>) -> Finding {
    let lines = plain_lines(texts, problem);
    let statements = lines
        .iter()
        .enumerate()
        .flat_map(|(line, text)| STATEMENT_END.split(text).map(move |part| Statement::read(line, part, problem)));
    let statements = statements.filter(|statement| !statement.sides.is_empty()).collect_vec();
    if let Some(slip) = first_slip(&statements, key, problem) {
        return Finding::Mistaken(Mistake::ArithmeticSlip, Some(slip.line));
    }
    // The last line may be an answer in words, such as "So 4 hours take it 220 km".
    let last = lines.iter().rfind(|line| !line.is_empty()).map_or("", String::as_str);
    let closing = compare(problem, last, key);
    let concludes_wrongly = closing == Finding::Wrong
        && !last.contains('=')
        && ["答", "answer", "so "].iter().any(|word| last.starts_with(word));
    if answer.is_none()
        && !concludes_wrongly
        && (key.is_reached(&statements, problem) || ends_in_check(&statements, key, problem))
    {
        return Finding::Correct;
    }
    match answer.unwrap_or(closing) {
        Finding::Wrong => diagnose::diagnose(problem, &statements, key).unwrap_or(Finding::Wrong),
        finding => finding,
    }
}

/// The results and the equations of some lines.
pub fn reached(problem: &Problem, texts: &[String]) -> (Vec<crate::math::Rational>, Vec<crate::math::Expression>) {
    let (mut values, mut equations) = (Vec::new(), Vec::new());
    for text in plain_lines(texts, problem) {
        let statement = Statement::read(0, &text, problem);
        match &statement.sides[..] {
            [left @ Side::Algebra(..), right] if left.expression().operator().is_some() => equations.push(
                crate::math::Expression::binary(crate::math::Operator::Equals, left.expression(), right.expression()),
            ),
            _ => values.extend(statement.results().into_iter().map(|amount| amount.value)),
        }
    }
    (values, equations)
}
