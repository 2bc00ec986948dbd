//! Who or which wins a comparison: the name that goes with the operand that `min` or `max` picks.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use crate::math::{Expression, Operator};
use crate::text::Problem;

static CAPITALISED: LazyLock<Regex> = crate::pattern!(r"[A-Z][a-z]{2,}(?: [A-Z][a-z]*\b)*");

fn rivals(expression: &Expression, operator: Operator) -> Vec<&Expression> {
    match expression {
        Expression::Binary(own, left, right) if *own == operator => {
            [rivals(left, operator), rivals(right, operator)].concat()
        }
        other => vec![other],
    }
}

/// `None` for a tie, or where the text does not make the name clear.
pub fn name(expression: &Expression, problem: &Problem) -> Option<String> {
    let operator = expression.operator().filter(|operator| matches!(operator, Operator::Min | Operator::Max))?;
    let (values, rivals) = (problem.values(), rivals(expression, operator));
    let best = expression.evaluate(&values);
    let winner = rivals.iter().filter(|rival| rival.evaluate(&values) == best).exactly_one().ok()?;
    let is_own = |index: &usize| rivals.iter().filter(|rival| rival.quantities().contains(index)).count() == 1;
    let first = winner.quantities().into_iter().filter(is_own).min()?;
    let before = problem.excerpt(
        first.checked_sub(1).map_or(0, |earlier| problem.quantities[earlier].span.end)
            ..problem.quantities[first].span.start,
    );
    CAPITALISED.find_iter(&before).exactly_one().ok().map(|name| name.as_str().to_owned())
}
