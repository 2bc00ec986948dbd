//! A question that asks for every share of a ratio. The engines find one share, and the others differ only in their term.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use crate::language::phrases;
use crate::math::{Expression, Operator, Outcome, Rational};
use crate::text::{Asked, Problem};

static EVERY_SHARE: LazyLock<Regex> = phrases!("terms.every_share");
static FRAME: LazyLock<Regex> = phrases!("terms.frame");

/// The quantities that are the ratio's terms. `None` unless one question asks for the share of each.
pub fn asked_for(problem: &Problem) -> Option<Vec<usize>> {
    let question = &problem.question;
    let asks_for_amounts = question.asked == Asked::Number && question.options.is_empty() && question.form.is_none();
    if !asks_for_amounts || problem.questions.len() > 1 || !EVERY_SHARE.is_match(&problem.masked) {
        return None;
    }
    let terms = problem.only_ratio()?;
    // "How much blue does each can get?" names one share.
    terms.iter().map(|(_, term)| term.is_asked).all_equal().then(|| terms.iter().map(|(index, _)| *index).collect())
}

/// The operands of a chain of products and quotients, each with whether it multiplies.
fn factors(expression: &mut Expression, multiplies: bool) -> Vec<(&mut Expression, bool)> {
    match expression {
        Expression::Binary(Operator::Multiply, left, right) => {
            factors(left, multiplies).into_iter().chain(factors(right, multiplies)).collect()
        }
        Expression::Binary(Operator::Divide, left, right) => {
            factors(left, multiplies).into_iter().chain(factors(right, !multiplies)).collect()
        }
        _ => vec![(expression, multiplies)],
    }
}

/// One expression for each of `terms`, if `share` multiplies by one term and divides by what the terms make up.
fn with_each_term(share: &Expression, terms: &[usize]) -> Option<Vec<Expression>> {
    let with = |term: usize| {
        let mut share = share.clone();
        let (mut multipliers, mut divisors) = (Vec::new(), Vec::new());
        for (factor, multiplies) in factors(&mut share, true) {
            if multiplies { multipliers.push(factor) } else { divisors.extend(factor.quantities()) }
        }
        let has_term = |factor: &&mut Expression| factor.quantities().iter().any(|index| terms.contains(index));
        let own = multipliers.into_iter().filter(has_term).exactly_one().ok()?;
        let is_share =
            own.operator().is_none() && !divisors.is_empty() && divisors.iter().all(|index| terms.contains(index));
        *own = Expression::Quantity(term);
        is_share.then_some(share)
    };
    terms.iter().copied().map(with).collect()
}

/// Every share and its value, in the ratio's order.
pub fn all(share: &Expression, terms: &[usize], problem: &Problem) -> Option<Vec<(Expression, Outcome)>> {
    let values = problem.values();
    let worked_out = |share: Expression| share.outcome(&values).ok().map(|outcome| (share, outcome));
    let shares: Vec<_> = with_each_term(share, terms)?.into_iter().map(worked_out).collect::<Option<_>>()?;
    let total: Rational = shares.iter().flat_map(|(_, outcome)| outcome.values()).map(|value| value.nearest()).sum();
    // A length and a width are only half of the way round.
    (!FRAME.is_match(&problem.masked) || !values.contains(&total)).then_some(shares)
}
