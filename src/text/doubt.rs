//! Forms that the reader cannot be sure of. Any of them keeps a problem from being marked solved.

use std::sync::LazyLock;

use crate::language::phrases;

use itertools::Itertools;
use regex::Regex;
use serde::Serialize;

use super::{Kind, Problem, Quantity};
use crate::math::integer;
use crate::units::Dimension;

/// A way in which the text may have been misread.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Doubt {
    /// The text could mean another number than the one read.
    AmbiguousNumber,
    /// Something that stands for a number was not read as one.
    UnreadNumber,
    /// The answer depends on dates, or on a time of day that is told in words.
    TimeOrDate,
    SeveralQuestions,
    /// It is not clear which of the values found the question asks for, or it asks for an estimate.
    UnclearQuestion,
}

static UNREAD: LazyLock<Regex> = phrases!("doubts.unread");
static UNREAD_TIME: LazyLock<Regex> = phrases!("clocks.unread");
static TWO_QUESTIONS: LazyLock<Regex> = phrases!("doubts.two_questions");
static ESTIMATE: LazyLock<Regex> = phrases!("doubts.estimate");
static ROUGH_FACT: LazyLock<Regex> = phrases!("doubts.rough_fact");
static PART_COUNTS_WHOLE: LazyLock<Regex> = phrases!("doubts.part_counts_whole");

pub fn in_text(text: &str, masked: &str) -> impl Iterator<Item = Doubt> {
    let signs = [
        (UNREAD_TIME.is_match(masked), Doubt::TimeOrDate),
        (UNREAD.is_match(masked), Doubt::UnreadNumber),
        (TWO_QUESTIONS.is_match(text), Doubt::SeveralQuestions),
    ];
    signs.into_iter().filter_map(|(found, doubt)| found.then_some(doubt))
}

/// An exercise in rounding the numbers first, to which the exact result is not the answer.
fn asks_for_estimate(problem: &Problem) -> bool {
    let can_be_rounded = |one: &Quantity| one.value > integer(10) && !(&one.value / integer(5)).is_integer();
    ESTIMATE.is_match(&problem.masked)
        && !ROUGH_FACT.is_match(&problem.masked)
        && !problem.question.requests_rounding()
        && problem.quantities.iter().all(|one| one.kind == Kind::Whole)
        && problem.quantities.iter().any(can_be_rounded)
}

/// A tariff charges 7.4 km as 8, and no operator rounds inside an expression.
fn has_part_to_round_up(problem: &Problem) -> bool {
    let is_part = |one: &Quantity| {
        !one.value.is_integer() && one.measure.simple().is_some_and(|measure| measure.dimension != Dimension::Money)
    };
    PART_COUNTS_WHOLE.is_match(&problem.masked) && problem.quantities.iter().any(is_part)
}

pub fn in_problem(problem: &Problem) -> Vec<Doubt> {
    let signs =
        [(asks_for_estimate(problem), Doubt::UnclearQuestion), (has_part_to_round_up(problem), Doubt::AmbiguousNumber)];
    let found = signs.into_iter().filter_map(|(found, doubt)| found.then_some(doubt));
    problem.doubts.iter().copied().chain(found).unique().collect()
}
