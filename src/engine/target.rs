//! Turns a data set's equation over numbers into the decoder's target over quantities and constants.

use std::sync::LazyLock;

use itertools::Itertools;
use num_traits::{One, Zero};

use crate::math::Expression::{Binary, Constant, Quantity, Unknown};
use crate::math::Operator::{Add, Divide, Equals, Multiply, Power, Subtract};
use crate::math::{
    Expression, Failure, Operator, Outcome, Rational, Rounding, Token, Value, integer, parse_decimal, ratio,
};
use crate::text::{Form, Kind, Problem};

/// What the decoder may use without finding it in the text: counts, units of time and measure, coins, angles and π.
pub const CONSTANTS: &str = "0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 20 24 25 26 28 30 31 32 36 50 52 60 90 100 128 180 360 365 \
    1000 1760 2000 3600 5280 10000 100000 1000000 0.01 0.05 0.1 0.25 0.5 3.14";
/// Longer targets are rare, and slow down every batch that they are in.
const MAX_NODES: usize = 35;

static GEOMETRY: LazyLock<regex::Regex> = crate::language::phrases!("answers.geometry");
static CONSTANT_VALUES: LazyLock<Vec<Rational>> =
    LazyLock::new(|| CONSTANTS.split_whitespace().filter_map(parse_decimal).collect());

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum Unusable {
    #[error("neither Chinese nor English")]
    OtherLanguage,
    #[error("not linear")]
    NotLinear,
    #[error("degree above two")]
    Unsupported,
    #[error("no single solution")]
    NoSingleSolution,
    #[error("equation does not give the answer")]
    WrongAnswer,
    #[error("number neither in the text nor a constant")]
    NumberNotInText,
    #[error("no working on the text's quantities")]
    NoWorking,
    #[error("expression too long")]
    TooLong,
}

/// Which numbers an equation may hold that the text does not.
#[derive(Clone, Copy, PartialEq)]
pub enum Constants {
    OfTheDecoder,
    Any,
}

pub struct Target {
    pub expression: Expression,
    /// Per node, every token that may be what the equation means.
    pub accepted: Vec<Vec<Token>>,
    /// Known only where the result is not whole.
    pub rounding: Option<Rounding>,
}

pub fn align(
    problem: &Problem,
    equation: &Expression,
    answers: &[Rational],
    constants: Constants,
) -> Result<Target, Unusable> {
    let equation = as_arithmetic(equation.clone().rewrite(&mut expand_power));
    // The set's own numbers must give its answer before any of them is reinterpreted.
    check_answers(&equation.outcome(&[])?, answers, true)?;
    let mut first_failure = None;
    for reading in [rescaled(problem, equation.clone()), equation] {
        match bind(problem, reading.rewrite(&mut |node| use_fractions(problem, node)), answers, constants) {
            Ok(target) => return Ok(target),
            Err(failure) => first_failure = first_failure.or(Some(failure)),
        }
    }
    Err(first_failure.unwrap_or(Unusable::WrongAnswer))
}

/// InterMWP's formulas square by multiplying.
fn expand_power(node: Expression) -> Expression {
    match &node {
        Binary(Power, base, exponent) => match (2..=3).find(|times| **exponent == Constant(integer(*times))) {
            Some(times) => {
                (1..times).fold(*base.clone(), |product, _| Expression::binary(Multiply, product, *base.clone()))
            }
            None => node,
        },
        _ => node,
    }
}

/// An equation whose one unknown occurs once is plain arithmetic.
fn as_arithmetic(equation: Expression) -> Expression {
    let occurrences = equation.prefix().iter().filter(|token| matches!(token, Token::Unknown(_))).count();
    let (1, Binary(Equals, left, right)) = (occurrences, equation.clone()) else { return equation };
    let (mut side, mut rest) = if left.unknowns() > 0 { (*left, *right) } else { (*right, *left) };
    loop {
        let Binary(operator, a, b) = side else { return rest };
        (side, rest) = match (operator, a.unknowns() > 0) {
            (Add, true) => (*a, Expression::binary(Subtract, rest, *b)),
            (Add, false) => (*b, Expression::binary(Subtract, rest, *a)),
            (Multiply, true) => (*a, Expression::binary(Divide, rest, *b)),
            (Multiply, false) => (*b, Expression::binary(Divide, rest, *a)),
            (Subtract, true) => (*a, Expression::binary(Add, rest, *b)),
            (Divide, true) => (*a, Expression::binary(Multiply, rest, *b)),
            (Subtract | Divide, false) => (*b, Expression::binary(operator, *a, rest)),
            _ => return equation,
        };
    }
}

fn has(problem: &Problem, value: &Rational) -> bool {
    problem.quantities.iter().any(|quantity| quantity.value == *value)
}

/// Some sets calculate with 15 for 15%, or 3 for 3 ten thousands. This puts in the true values and drops the factors that made up for it.
fn rescaled(problem: &Problem, equation: Expression) -> Expression {
    let percentages =
        problem.question.form == Some(Form::Percent) || problem.quantities.iter().any(|q| q.kind == Kind::Percent);
    let is_factor = |node: &Expression| {
        let factors = [integer(100), integer(100).recip(), integer(1)];
        percentages && matches!(node, Constant(value) if factors.contains(value) && !has(problem, value))
    };
    let is_hundred = |node: &Expression| is_factor(node) && *node != Constant(integer(1));
    equation.rewrite(&mut |node| match node {
        Constant(written) if !has(problem, &written) && !written.is_one() => {
            let meant = problem.quantities.iter().find(|quantity| match quantity.kind {
                Kind::Percent => &quantity.value * integer(100) == written,
                _ => quantity.has_magnitude && quantity.value == &written * integer(10_000),
            });
            Constant(meant.map_or(written, |quantity| quantity.value.clone()))
        }
        Binary(Multiply, left, right) if is_hundred(&left) => *right,
        Binary(Multiply | Divide, left, right)
            if is_hundred(&right) || *right == Constant(integer(1)) && is_factor(&right) =>
        {
            *left
        }
        other => other,
    })
}

/// Makes the equation use the text's fractions: `3 / 4` for ¾, and `a / 2` for half of `a`.
fn use_fractions(problem: &Problem, node: Expression) -> Expression {
    let share = |value: Option<Rational>| {
        value.filter(|value| {
            problem.quantities.iter().any(|quantity| quantity.value == *value && quantity.kind != Kind::Whole)
        })
    };
    let Binary(operator @ (Multiply | Divide), left, right) = &node else { return node };
    let Constant(under) = &**right else { return node };
    let both_stated = |over: &Rational| has(problem, over) && has(problem, under);
    let with = |operator, rest: &Expression, value| Expression::binary(operator, rest.clone(), Constant(value));
    let rewritten = match (operator, &**left) {
        (Divide, Constant(over)) if !both_stated(over) => share(ratio(over, under)).map(Constant),
        (Divide, Binary(Multiply, rest, over)) => match &**over {
            Constant(over) if !both_stated(over) => share(ratio(over, under)).map(|value| with(Multiply, rest, value)),
            _ => None,
        },
        _ => None,
    };
    let inverse = share(ratio(&integer(1), under)).filter(|_| !has(problem, under) && !has_geometry(problem));
    rewritten
        .or_else(|| inverse.map(|value| with(if *operator == Divide { Multiply } else { Divide }, left, value)))
        .unwrap_or(node)
}

/// Shapes halve and double by their own formulas, whatever fractions the text holds.
fn has_geometry(problem: &Problem) -> bool {
    GEOMETRY.is_match(&problem.masked)
}

/// Replaces each number by a quantity with its value, taking those not yet used first, or else by a constant.
fn bind(
    problem: &Problem,
    equation: Expression,
    answers: &[Rational],
    constants: Constants,
) -> Result<Target, Unusable> {
    let equation = equation.rewrite(&mut |node| match node {
        Constant(value) if value < Rational::zero() && !has(problem, &value) => {
            Expression::binary(Subtract, Constant(integer(0)), Constant(-value))
        }
        other => other,
    });
    let written = equation.prefix();
    if written.len() > MAX_NODES {
        return Err(Unusable::TooLong);
    }
    let (mut tokens, mut accepted) = (Vec::new(), Vec::new());
    for token in &written {
        let mut options = vec![token.clone()];
        if let Token::Constant(value) = token {
            options =
                problem.quantities.iter().positions(|quantity| quantity.value == *value).map(Token::Quantity).collect();
            let more_uses_than_mentions = written.iter().filter(|other| *other == token).count() > options.len();
            let is_in_formulas = *value == integer(2) || *value <= integer(4) && has_geometry(problem);
            if value.is_one() {
                options.insert(0, token.clone());
            } else if (constants == Constants::Any || CONSTANT_VALUES.contains(value))
                && (options.is_empty() || more_uses_than_mentions && is_in_formulas)
            {
                options.push(token.clone());
            }
        }
        let fresh = options.iter().find(|option| !matches!(option, Token::Quantity(_)) || !tokens.contains(*option));
        tokens.push(fresh.or(options.first()).ok_or(Unusable::NumberNotInText)?.clone());
        accepted.push(options);
    }
    let expression = Expression::from_prefix(&tokens)?;
    let is_about_the_text = accepted.iter().flatten().any(|token| matches!(token, Token::Quantity(_)))
        || constants == Constants::OfTheDecoder && problem.implies_numbers();
    if matches!(expression, Constant(_) | Quantity(_) | Unknown(_)) || !is_about_the_text {
        return Err(Unusable::NoWorking);
    }
    let scaled = problem.question.form == Some(Form::Percent)
        || expression.is_system() && problem.quantities.iter().any(|q| q.kind == Kind::Percent);
    let rounding = check_answers(&expression.outcome(&problem.values())?, answers, scaled)?;
    Ok(Target { expression, accepted, rounding })
}

/// Every stated answer must be one of the values; with `percent`, 25 also stands for 25%.
pub fn check_answers(outcome: &Outcome, answers: &[Rational], percent: bool) -> Result<Option<Rounding>, Unusable> {
    let mut values = outcome.values();
    if let Outcome::Range(operator, bound) = outcome {
        // The first whole number in a range that leaves its bound out.
        let step = [(Operator::Greater, 1), (Operator::Less, -1)].into_iter().find(|(strict, _)| strict == operator);
        values.extend(step.filter(|_| bound.is_integer()).map(|(_, step)| Value::Exact(bound + integer(step))));
    }
    let close = |value: &Value, answer: &Rational| {
        let (value, answer) = (value.to_f64(), Value::Exact(answer.clone()).to_f64());
        // Sets round an answer that is not whole, often to two places.
        let tolerance = if answer.fract() == 0.0 { 1e-6 } else { (5.1e-3_f64).min(answer.abs() * 1e-2) };
        (value - answer).abs() <= tolerance || percent && (100.0 * value - answer).abs() <= tolerance
    };
    let uneven = match &values[..] {
        [value] if !value.nearest().is_integer() => Some(value.nearest()),
        _ => None,
    };
    if !answers.is_empty() && answers.iter().all(|answer| values.iter().any(|value| close(value, answer))) {
        return Ok(uneven.and(Some(Rounding::None)));
    }
    match (uneven, answers) {
        (Some(value), [answer]) if value.ceil() == *answer => Ok(Some(Rounding::Up)),
        (Some(value), [answer]) if value.floor() == *answer => Ok(Some(Rounding::Down)),
        _ => Err(Unusable::WrongAnswer),
    }
}

impl From<Failure> for Unusable {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::NotLinear => Self::NotLinear,
            Failure::Unsupported => Self::Unsupported,
            _ => Self::NoSingleSolution,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{parse_infix, parse_number};

    fn aligned(text: &str, equation: &str, answer: &str) -> Result<Target, Unusable> {
        let (equation, answer) = (parse_infix(equation).unwrap(), parse_number(answer).unwrap());
        align(&Problem::read(text).unwrap(), &equation, &[answer], Constants::OfTheDecoder)
    }

    #[test]
    fn equations_become_targets() {
        let cases = [
            ("9 figs, then 14", "9 + x = 14", "5", Ok("- N1 N0")),
            ("3/4 of 40 figs", "40 * 3 / 4", "30", Ok("* N1 N0")),
            ("40 figs and half go", "40 / 2", "20", Ok("* N0 N1")),
            ("15% of 40 figs", "15 * 0.01 * 40", "6", Ok("* N0 N1")),
            ("What percent of 40 is 13?", "13 / 40 * 100", "32.5", Ok("/ N1 N0")),
            ("半径是13米", "3.14 * 13 ^ 2", "530.66", Ok("* 3.14 * N0 N0")),
            ("13 figs and 13 plums", "13 + 13", "26", Ok("+ N0 N1")),
            ("sum 19, gap 13", "a + b = 19; a - b = 13", "16", Ok("; = + x y N0 = - x y N1")),
            ("9 figs, then 14", "14 - 9", "7", Err(Unusable::WrongAnswer)),
            ("9 figs", "9 + 37", "46", Err(Unusable::NumberNotInText)),
            ("9 figs", "3 + 4", "7", Err(Unusable::NoWorking)),
            ("Roll a die. Is it even?", "3 / 6", "0.5", Ok("/ 3 6")),
            ("area 49", "x * x = 49", "7", Ok("= * x x N0")),
            ("volume 27", "x * x * x = 27", "3", Err(Unusable::Unsupported)),
        ];
        for (text, equation, answer, expected) in cases {
            let prefix = aligned(text, equation, answer).map(|target| target.expression.prefix().iter().join(" "));
            assert_eq!(prefix, expected.map(String::from), "{text}");
        }
    }

    #[test]
    fn the_stated_answer_shows_the_rounding() {
        for (answer, rounding) in [("4", Rounding::Up), ("3", Rounding::Down), ("3.25", Rounding::None)] {
            assert_eq!(aligned("13 figs, 4 a bag", "13 / 4", answer).unwrap().rounding, Some(rounding));
        }
    }
}
