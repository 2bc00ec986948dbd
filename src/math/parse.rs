//! Infix text to expression trees.

use std::sync::LazyLock;

use regex::Regex;

use super::{Expression, Failure, Operator, PI, Rational, UNKNOWNS, integer, parse_decimal, ratio};

/// Bounds the depth of every recursion over a parsed tree.
const MAX_LEXEMES: usize = 400;

static LEXEME: LazyLock<Regex> = crate::pattern!(
    r"(?<whole>[0-9]+)\((?<over>[0-9]+)/(?<under>[0-9]+)\)|(?<decimal>[0-9]*\.[0-9]+|[0-9]+)(?<percent>%)?|(?<function>div|mod|gcd|lcm|min|max) ?\(|(?<root>√|sqrt\b)|(?<name>[A-Za-z_][A-Za-z0-9_]*)|\*\*|[<>]=|\S"
);

static BRACKETED_PARTS: LazyLock<Regex> = crate::pattern!(r"\(\(([0-9]+)\)/\(([0-9]+)\)\)");

#[derive(Clone, PartialEq)]
enum Lexeme {
    Leaf(Expression),
    Operator(Operator),
    /// With its opening bracket.
    Function(Operator),
    Root,
    Pi,
    Comma,
    Open,
    Close,
}

/// Parses arithmetic or equations. Names become unknowns in the order in which they first appear.
pub fn parse_infix(text: &str) -> Result<Expression, Failure> {
    parse_with_names(text, |_| None)
}

/// As [`parse_infix`], where `known` may give a name's value.
pub fn parse_with_names(text: &str, known: impl Fn(&str) -> Option<Rational>) -> Result<Expression, Failure> {
    parse_with_leaves(text, |name| known(name).map(Expression::Constant))
}

/// As [`parse_infix`], where `known` may give the leaf that a name stands for.
pub fn parse_with_leaves(text: &str, known: impl Fn(&str) -> Option<Expression>) -> Result<Expression, Failure> {
    let mut unknowns = Vec::new();
    let mut lexemes = Vec::new();
    for found in LEXEME.captures_iter(text).take(MAX_LEXEMES + 1) {
        let number = |group| found.name(group).and_then(|digits| parse_decimal(digits.as_str()));
        lexemes.push(
            if let (Some(whole), Some(over), Some(under)) = (number("whole"), number("over"), number("under")) {
                Lexeme::Leaf(Expression::Constant(whole + ratio(&over, &under).ok_or(Failure::DivisionByZero)?))
            } else if let Some(value) = number("decimal") {
                Lexeme::Leaf(Expression::Constant(
                    value / integer(if found.name("percent").is_some() { 100 } else { 1 }),
                ))
            } else if let Some(operator) = found.name("function").and_then(|name| Operator::named(name.as_str())) {
                Lexeme::Function(operator)
            } else if found.name("root").is_some() {
                Lexeme::Root
            } else if let Some(name) = found.name("name") {
                Lexeme::Leaf(match known(name.as_str()) {
                    Some(leaf) => leaf,
                    None => unknown(name.as_str(), &mut unknowns)?,
                })
            } else {
                punctuation(&found[0])?
            },
        );
    }
    if lexemes.len() > MAX_LEXEMES {
        return Err(Failure::Oversized);
    }
    lexemes.reverse();
    let expression = climb(&mut lexemes, 0)?;
    if lexemes.is_empty() { Ok(expression) } else { Err(Failure::Malformed) }
}

/// A number as the data sets spell it: `7`, `-2.5`, `15%`, `(3/4)`, `2(1/2)`.
pub fn parse_number(text: &str) -> Option<Rational> {
    // Math23K brackets both parts of a fraction, and 2((1)/(2)) must not read as a product.
    parse_infix(&BRACKETED_PARTS.replace(text, "(${1}/${2})")).ok()?.evaluate(&[]).ok()?.exact().cloned()
}

fn unknown<'a>(name: &'a str, seen: &mut Vec<&'a str>) -> Result<Expression, Failure> {
    if !seen.contains(&name) {
        seen.push(name);
    }
    let index = seen.iter().take(UNKNOWNS.len()).position(|other| *other == name);
    index.map(Expression::Unknown).ok_or(Failure::Oversized)
}

fn punctuation(text: &str) -> Result<Lexeme, Failure> {
    match text {
        "(" | "[" | "{" => Ok(Lexeme::Open),
        ")" | "]" | "}" => Ok(Lexeme::Close),
        "**" => Ok(Lexeme::Operator(Operator::Power)),
        "π" => Ok(Lexeme::Pi),
        "," => Ok(Lexeme::Comma),
        _ => Operator::named(text).map(Lexeme::Operator).ok_or(Failure::Malformed),
    }
}

/// Precedence climbing over `rest`, whose last element is the next lexeme.
fn climb(rest: &mut Vec<Lexeme>, lowest: u8) -> Result<Expression, Failure> {
    let mut left = operand(rest)?;
    loop {
        let (operator, written) = match rest.last() {
            Some(Lexeme::Operator(operator)) => (*operator, true),
            Some(Lexeme::Open | Lexeme::Root | Lexeme::Pi | Lexeme::Leaf(Expression::Unknown(_))) => {
                (Operator::Multiply, false)
            }
            _ => return Ok(left),
        };
        if operator.precedence() < lowest {
            return Ok(left);
        }
        if written {
            rest.pop();
        }
        let right = climb(rest, operator.precedence() + u8::from(operator != Operator::Power))?;
        left = Expression::binary(operator, left, right);
    }
}

fn operand(rest: &mut Vec<Lexeme>) -> Result<Expression, Failure> {
    match rest.pop() {
        Some(Lexeme::Leaf(leaf)) => Ok(leaf),
        Some(Lexeme::Operator(Operator::Add)) => operand(rest),
        Some(Lexeme::Operator(Operator::Subtract)) => Ok(match climb(rest, Operator::Power.precedence())? {
            Expression::Constant(value) => Expression::Constant(-value),
            other => Expression::binary(Operator::Subtract, Expression::Constant(integer(0)), other),
        }),
        Some(Lexeme::Pi) => Ok(Expression::Constant(PI.clone())),
        Some(Lexeme::Root) => {
            Ok(Expression::binary(Operator::Power, operand(rest)?, Expression::Constant(integer(2).recip())))
        }
        Some(Lexeme::Function(operator)) => {
            let mut arguments = vec![climb(rest, Operator::Add.precedence())?];
            while rest.pop_if(|next| matches!(next, Lexeme::Comma | Lexeme::Operator(Operator::And))).is_some() {
                arguments.push(climb(rest, Operator::Add.precedence())?);
            }
            let is_complete = rest.pop() == Some(Lexeme::Close) && arguments.len() > 1;
            let nested = arguments.into_iter().reduce(|left, right| Expression::binary(operator, left, right));
            nested.filter(|_| is_complete).ok_or(Failure::Malformed)
        }
        Some(Lexeme::Open) => {
            let inner = climb(rest, 0)?;
            if rest.pop() == Some(Lexeme::Close) { Ok(inner) } else { Err(Failure::Malformed) }
        }
        _ => Err(Failure::Malformed),
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn infix_becomes_prefix() {
        let cases = [
            ("1 + 2 × 3", "+ 1 * 2 3"),
            ("[8 - 3 - 2] ÷ 5", "/ - - 8 3 2 5"),
            ("2 ^ 3 ** 2", "^ 2 ^ 3 2"),
            ("gcd(4, 6, 8) <= 2√9", "<= gcd gcd 4 6 8 * 2 ^ 9 0.5"),
            ("-2 ^ 2", "- 0 ^ 2 2"),
            ("2(1/2) * 15%", "* 2.5 0.15"),
            ("3n + 2(m - 1) = 7; m = n", "; = + * 3 x * 2 - y 1 7 = y x"),
        ];
        for (infix, prefix) in cases {
            assert_eq!(parse_infix(infix).unwrap().prefix().iter().join(" "), prefix);
        }
    }

    #[test]
    fn both_spellings_of_a_mixed_number_are_read() {
        assert_eq!(["3(1/2)", "3((1)/(2))"].map(|text| parse_number(text).unwrap().to_string()), ["7/2", "7/2"]);
    }

    #[test]
    fn broken_text_is_refused() {
        for text in ["", "1 +", "(1", "1)", "1 2", "1 & 2", "a + b + c + d + e", &"(".repeat(100_000)] {
            assert!(parse_infix(text).is_err(), "{text}");
        }
    }
}
