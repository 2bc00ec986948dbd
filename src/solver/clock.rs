//! Arithmetic on times of day.

use std::sync::LazyLock;

use regex::Regex;

use crate::language::phrases;
use crate::math::{Expression, Operator, integer};
use crate::text::{Problem, clean_text};
use crate::units::Unit;

static NEXT_DAY: LazyLock<Regex> = phrases!("answers.next_day");

/// The times of day that it adds, less those that it subtracts. `None` if one is multiplied or divided.
fn clocks(expression: &Expression, problem: &Problem) -> Option<i32> {
    let Expression::Binary(operator, left, right) = expression else {
        return Some(
            matches!(expression, Expression::Quantity(index) if problem.quantities[*index].clock.is_some()).into(),
        );
    };
    let (left, right) = (clocks(left, problem)?, clocks(right, problem)?);
    match operator {
        Operator::Add => Some(left + right),
        Operator::Subtract => Some(left - right),
        _ => (left == 0 && right == 0).then_some(0),
    }
}

/// Whether it is one time of day, moved by durations.
pub fn is_time_of_day(expression: &Expression, problem: &Problem) -> bool {
    clocks(expression, problem) == Some(1)
}

/// Whether it is the hours from one time of day to another.
pub fn is_duration(expression: &Expression, problem: &Problem) -> bool {
    let has_clock = expression.quantities().iter().any(|index| problem.quantities[*index].clock.is_some());
    let is_in_hours = || problem.units().nodes(expression).swap_remove(0).unit == Some(Unit::by_id("hour"));
    let only_adds = matches!(expression.operator(), Some(Operator::Add | Operator::Subtract));
    has_clock && only_adds && clocks(expression, problem) == Some(0) && is_in_hours()
}

/// Whether the story tells of an evening, and then of the next morning.
fn is_overnight(first: usize, second: usize, problem: &Problem) -> bool {
    let hours = |index: usize| problem.quantities[index].clock.map(|_| &problem.quantities[index].value);
    first < second
        && hours(first).zip(hours(second)).is_some_and(|(from, to)| *from >= integer(17) && *to < integer(12))
        && NEXT_DAY.is_match(&clean_text(&problem.sent))
}

/// An end that is told after its start, and yet is earlier on the clock, lies past noon or past midnight.
pub fn across_midnight(expression: Expression, problem: &Problem) -> Expression {
    let is_day = |node: &Expression| [12, 24].map(|hours| Expression::Constant(integer(hours))).contains(node);
    if expression.nodes().any(is_day) {
        return expression;
    }
    expression.rewrite(&mut |node| {
        let Expression::Binary(Operator::Subtract, left, right) = &node else { return node };
        let (&Expression::Quantity(end), &Expression::Quantity(start)) = (&**left, &**right) else { return node };
        let (end, start) = if is_overnight(end, start, problem) { (start, end) } else { (end, start) };
        let (first, last) = (&problem.quantities[start], &problem.quantities[end]);
        if first.clock.is_none() || last.clock.is_none() || end < start || last.value >= first.value {
            return node;
        }
        let hours = Expression::Constant(integer(if first.value < integer(13) { 12 } else { 24 }));
        let later = Expression::binary(Operator::Add, Expression::Quantity(end), hours);
        Expression::binary(Operator::Subtract, later, Expression::Quantity(start))
    })
}
