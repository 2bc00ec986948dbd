//! The steps that a GSM8K solution works in prose, outside its `<<…>>` marks.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use crate::math::Operator::{Add, Divide, Multiply, Subtract};
use crate::math::{Expression, Rational, integer, parse_infix, parse_number};

static TIMES: LazyLock<Regex> = crate::pattern!(r" [xX] ");
static THOUSANDS: LazyLock<Regex> = crate::pattern!(r"([0-9]),([0-9]{3})");
/// The words between a number and the next sign, as in `4 bags * 3 figs/bag = 12`.
static UNIT: LazyLock<Regex> = crate::pattern!(r"([0-9%)]) +[A-Za-z]+(?:[ /][A-Za-z]+){0,3} *([-+*/=)])");
static EQUATION: LazyLock<Regex> = crate::pattern!(r"([0-9(.][-0-9+*/().% ]*)= *([0-9]*\.?[0-9]+(?:/[0-9]+)?%?)");
/// Doubling, and the days, months, hours and minutes that a solution converts without saying so.
const FACTORS: [i32; 5] = [2, 7, 12, 24, 60];

pub fn value(expression: &Expression) -> Option<Rational> {
    expression.evaluate(&[]).ok()?.exact().cloned()
}

/// The left sides of the true equations in a line.
pub fn equations(line: &str) -> Vec<Expression> {
    let line = line.replace('$', "").replace('×', "*").replace('÷', "/").replace(['–', '−'], "-");
    let line = TIMES.replace_all(&THOUSANDS.replace_all(&line, "${1}${2}"), " * ").into_owned();
    let line = UNIT.replace_all(&line, "${1} ${2}");
    let mut found = Vec::new();
    for sides in EQUATION.captures_iter(&line) {
        let Ok(left @ Expression::Binary(..)) = parse_infix(&sides[1]) else { continue };
        if value(&left).is_some_and(|value| Some(value) == parse_number(&sides[2])) {
            found.push(left);
        }
    }
    found
}

/// The one operation that gives `wanted` from two known numbers, or from one and a small constant.
pub fn only_step_to(wanted: &Rational, known: &[Rational]) -> Option<Expression> {
    let known = known.iter().unique().collect_vec();
    let step = |operator, left: &Rational, right: &Rational| {
        Expression::binary(operator, Expression::Constant(left.clone()), Expression::Constant(right.clone()))
    };
    let mut steps = Vec::new();
    for (index, &a) in known.iter().enumerate() {
        for &b in &known[index + 1..] {
            steps.extend([Add, Multiply, Subtract, Divide].map(|operator| step(operator, a, b)));
            steps.extend([Subtract, Divide].map(|operator| step(operator, b, a)));
        }
        if *a < integer(1) {
            steps.extend([Add, Subtract].map(|operator| step(operator, &integer(1), a)));
        }
        for factor in FACTORS.map(integer).iter().filter(|factor| !known.contains(factor)) {
            steps.extend([Multiply, Divide].map(|operator| step(operator, a, factor)));
        }
    }
    steps.into_iter().filter(|step| value(step).as_ref() == Some(wanted)).exactly_one().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_true_equations_are_read() {
        assert_eq!(equations("She pays 4 bags x $1,500 per bag = $6,000."), [parse_infix("4 * 1500").unwrap()]);
        assert_eq!(equations("So 2y + 3 + 4 = 19."), []);
    }

    #[test]
    fn an_ambiguous_step_is_not_guessed() {
        assert_eq!(only_step_to(&integer(17), &[9, 8].map(integer)), parse_infix("9 + 8").ok());
        assert_eq!(only_step_to(&integer(17), &[9, 8, 26].map(integer)), None);
    }
}
