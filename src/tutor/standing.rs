//! Where a pupil's unfinished working stands.

use super::{Finding, Key, Mistake, working};
use crate::math::{Expression, Rational};
use crate::text::Problem;

#[derive(Debug, Clone, Default)]
pub struct Standing {
    /// The first wrong line, counted from 0, and what is wrong with it.
    pub wrong: Option<(usize, Mistake)>,
    /// The results that the lines above that one reach, in order. An unknown's value counts once it is written out.
    pub values: Vec<Rational>,
    /// The equations with unknowns in those lines. Each numbers its own unknowns from 0.
    pub equations: Vec<Expression>,
    /// The working ends in the right answer.
    pub is_finished: bool,
}

pub fn standing(problem: &Problem, lines: &[String], key: &Key) -> Standing {
    let finding = working::check(problem, lines, key, None);
    let wrong = if let Finding::Mistaken(mistake, Some(line)) = finding { Some((line, mistake)) } else { None };
    let (values, equations) = working::reached(problem, &lines[..wrong.map_or(lines.len(), |(line, _)| line)]);
    Standing { wrong, values, equations, is_finished: finding == Finding::Correct }
}
