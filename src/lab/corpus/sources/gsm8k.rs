//! GSM8K, whose worked steps are joined into one expression.

use std::path::Path;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use serde::Deserialize;

use super::{Imported, gsm8k_prose as prose, read_rows};
use crate::engine::target::CONSTANTS;
use crate::lab::corpus::{Record, Split, overlap};
use crate::math::{Expression, Rational, Token, integer, parse_decimal, parse_infix, parse_number};
use crate::text::Problem;

static STEP: LazyLock<Regex> = crate::pattern!(r"<<([^<>=]+)=[^<>]*>>");
/// Reusing a step copies it, so a tree can grow far faster than its working.
const MAX_NODES: usize = 200;

#[derive(Deserialize)]
struct Row {
    question: String,
    answer: String,
}

/// Joins steps over numbers into one tree.
struct Working<'a> {
    stated: &'a [Rational],
    /// Each step's value and tree, and whether a later step has used it.
    results: Vec<(Rational, Expression, bool)>,
}

impl Working<'_> {
    /// A number in a step is the result of an earlier step that is still unused, else one from the text, else any earlier result.
    fn add(&mut self, step: Expression) -> Option<()> {
        let expression = step.rewrite(&mut |node| {
            let Expression::Constant(value) = &node else { return node };
            let is_stated = self.stated.contains(value);
            let usable = self.results.iter_mut().filter(|(result, _, used)| result == value && !(*used && is_stated));
            let Some((_, earlier, used)) = usable.max_by_key(|(.., used)| !*used) else { return node };
            *used = true;
            earlier.clone()
        });
        if expression.prefix().len() > MAX_NODES {
            return None;
        }
        self.results.push((prose::value(&expression)?, expression, false));
        Some(())
    }

    fn known(&self) -> Vec<Rational> {
        self.stated.iter().chain(self.results.iter().map(|(result, ..)| result)).cloned().collect()
    }

    fn add_unwritten_step_to(&mut self, wanted: &Rational) -> Option<()> {
        self.add(prose::only_step_to(wanted, &self.known())?)
    }

    /// `None` where a step is left unused: it was carried on in prose, so the tree would miss it.
    fn finish(mut self) -> Option<Expression> {
        let (_, last, _) = self.results.pop()?;
        self.results.iter().all(|(.., used)| *used).then_some(last)
    }
}

/// The numbers that are neither known, as they are or as a percentage, nor constants of the decoder.
fn unexplained(expression: &Expression, known: &[Rational]) -> Vec<Rational> {
    let numbers = expression.prefix().into_iter().filter_map(|token| match token {
        Token::Constant(value) => Some(value),
        _ => None,
    });
    let is_constant = |value: &Rational| CONSTANTS.split_whitespace().filter_map(parse_decimal).contains(value);
    let is_known = |value: &Rational| known.contains(value) || known.contains(&(value / integer(100)));
    numbers.filter(|value| !is_known(value) && !is_constant(value)).unique().collect()
}

fn marked_steps(working: &str) -> Option<Vec<Expression>> {
    STEP.captures_iter(working).map(|step| parse_infix(&step[1]).ok()).collect()
}

fn join_steps(solution: &str, stated: &[Rational]) -> Option<Expression> {
    let mut working = Working { stated, results: Vec::new() };
    for step in marked_steps(solution)? {
        working.add(step)?;
    }
    working.finish()
}

/// As [`join_steps`], with the equations of unmarked lines, and the steps that are only implied.
fn join_with_prose(solution: &str, stated: &[Rational], answer: &Rational) -> Option<Expression> {
    let mut working = Working { stated, results: Vec::new() };
    for line in solution.lines() {
        let marked = marked_steps(line)?;
        let steps = if marked.is_empty() { prose::equations(line) } else { marked };
        // A mark such as <<5=5>> only repeats a number, and an equation such as 1/4 = 0.25 only respells one.
        let respells =
            |step: &Expression| prose::value(step).is_some_and(|value| !value.is_integer() && stated.contains(&value));
        for step in steps.into_iter().filter(|step| matches!(step, Expression::Binary(..)) && !respells(step)) {
            for number in unexplained(&step, &working.known()) {
                working.add_unwritten_step_to(&number)?;
            }
            working.add(step)?;
        }
    }
    if working.results.last()?.0 != *answer {
        working.add_unwritten_step_to(answer)?;
    }
    working.finish()
}

fn equation(solution: &str, stated: &[Rational], answer: &Rational) -> Option<Expression> {
    let marked = join_steps(solution, stated);
    let is_complete = marked.as_ref().is_some_and(|tree| {
        let gives_answer = |value: Rational| [value.floor(), value.ceil(), value * integer(100)].contains(answer);
        unexplained(tree, stated).is_empty() && prose::value(tree).is_some_and(gives_answer)
    });
    if is_complete { marked } else { join_with_prose(solution, stated, answer).or(marked) }
}

pub fn import(folder: &Path) -> Imported {
    let mut records = Vec::new();
    for name in ["train", "test"] {
        for (index, row) in read_rows::<Row>(&folder.join(format!("{name}.jsonl")))?.into_iter().enumerate() {
            let split = if name == "test" { Split::Test } else { overlap::tenth_as_dev(&row.question) };
            let stated = Problem::read(&row.question).map(|problem| problem.values()).unwrap_or_default();
            let answer = row.answer.rsplit_once("####").and_then(|(_, answer)| parse_number(&answer.replace(',', "")));
            let equation = answer.as_ref().and_then(|answer| equation(&row.answer, &stated, answer));
            records.push(Record::new(
                format!("{name}-{index}"),
                split,
                &row.question,
                equation,
                Vec::from_iter(answer),
            ));
        }
    }
    Ok(records)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_become_one_tree() {
        let joined = join_steps("<<2*3=6>>6 and <<6+6=12>>12", &[integer(2), integer(3), integer(6)]);
        assert_eq!(joined, parse_infix("2 * 3 + 6").ok());
        assert_eq!(join_steps("<<2*3=6>>6 so 7, and <<7+1=8>>8", &[]), None);
    }

    #[test]
    fn steps_in_prose_are_recovered() {
        let solution = "He has 13 + 4 = 17 figs.\nTwice that is 34.\nSo <<34*9=306>>306.";
        let found = equation(solution, &[13, 4, 9].map(integer), &integer(306));
        assert_eq!(found, parse_infix("(13 + 4) * 2 * 9").ok());
    }
}
