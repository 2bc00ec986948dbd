//! Splits symbols into numbers, letters and signs.

use std::sync::LazyLock;

use num_traits::{One, Zero};
use regex::Regex;

use super::term::{BLANK, Style, Term};
use crate::math::{Rational, integer, parse_decimal};

/// Stands for "a number" in a sentence.
pub const SOME_NUMBER: char = '▲';
/// Young pupils have these for letters.
const SHAPES: &str = "△○◇☆";
const SIGNS: &str = "+-×÷/:^()|√∛%=<>≤≥‖⊖⊝";
/// Several times what the most quantities need. It bounds the depth of a term.
const MAX_TOKENS: usize = 400;

static NUMBER: LazyLock<Regex> = crate::pattern!(
    r"^(?:[1-9][0-9]{0,2}(?:(?:,[0-9]{3})+|(?: [0-9]{3})+)\b(?:\.[0-9]+)?|(?:0|[1-9][0-9]*)(?:\.[0-9]+)?|\.[0-9]+)"
);
static FRACTION: LazyLock<Regex> = crate::pattern!(r"^(?:([1-9][0-9]*) )?(0|[1-9][0-9]*)/([1-9][0-9]*)");
static MORE_OF_A_NUMBER: LazyLock<Regex> = crate::pattern!(r"^(?:[.,][0-9]| ?[\^%])");
/// A date, a fraction of fractions, or a mixed number as some files spell it.
static AMBIGUOUS: LazyLock<Regex> = crate::pattern!(
    r"^[0-9]+/[0-9]+/[0-9]+$|[0-9]/[0-9]+/[0-9]+/[0-9]|(?:^|[^0-9.^/])[0-9]+ ?\([0-9]+/[0-9]+\)(?:[^a-z^]|$)"
);

#[derive(Debug, Clone, PartialEq)]
pub enum Token {
    /// A number, a letter or π.
    Leaf(Term),
    Sign(char),
}

fn is_square(value: &Rational) -> bool {
    value.numer().sqrt().pow(2) == *value.numer()
}

/// `3/4` and `2 1/2` are one number each, except beside a sign that binds more tightly.
fn number(before: &str, rest: &str) -> Option<(Term, usize)> {
    let is_held = before.ends_with('/') && !before.ends_with(" /") || before.trim_end().ends_with('^');
    let fraction =
        FRACTION.captures(rest).filter(|found| !is_held && !MORE_OF_A_NUMBER.is_match(&rest[found[0].len()..]));
    if let Some(found) = fraction {
        let (over, under) = (parse_decimal(&found[2])?, parse_decimal(&found[3])?);
        match found.get(1) {
            // The root in √4/9 may be meant for both numbers.
            _ if before.trim_end().ends_with('∛') => return None,
            whole if before.trim_end().ends_with('√') => {
                if whole.is_some() || is_square(&under) && is_square(&over) {
                    return None;
                }
            }
            Some(whole) => {
                let mixed = Term::Number(parse_decimal(whole.as_str())? + &over / &under, Style::Mixed);
                return (over < under && !over.is_zero()).then(|| (mixed, found[0].len()));
            }
            None if under.is_one() => return Some((Term::Number(over, Style::Fraction), found[0].len())),
            None => return Some((Term::over(over / &under, under.to_integer()), found[0].len())),
        }
    }
    let written = NUMBER.find(rest)?.as_str();
    let value = parse_decimal(&written.replace([',', ' '], ""))?;
    Some(match rest[written.len()..].trim_start().strip_prefix('%') {
        Some(after) => (Term::Number(value / integer(100), Style::Percent), rest.len() - after.len()),
        None => (Term::decimal(value), written.len()),
    })
}

/// `None` where the text holds anything else, a word included.
pub fn split(text: &str) -> Option<Vec<Token>> {
    if AMBIGUOUS.is_match(text) {
        return None;
    }
    let (mut tokens, mut at) = (Vec::new(), 0);
    while let Some(next) = text[at..].chars().next() {
        let (before, rest) = text.split_at(at);
        at += next.len_utf8();
        tokens.push(match next {
            _ if tokens.len() == MAX_TOKENS => return None,
            ' ' => continue,
            '0'..='9' | '.' => {
                let (term, length) = number(before, rest)?;
                at = before.len() + length;
                Token::Leaf(term)
            }
            'π' => Token::Leaf(Term::Pi),
            SOME_NUMBER => Token::Leaf(Term::Letter('x')),
            'a'..='z' if before.ends_with(|c: char| c.is_ascii_alphabetic()) => return None,
            'a'..='z' | 'α'..='ω' | BLANK => Token::Leaf(Term::Letter(next)),
            _ if SHAPES.contains(next) => Token::Leaf(Term::Letter(next)),
            _ if SIGNS.contains(next) => Token::Sign(next),
            _ => return None,
        });
    }
    Some(tokens)
}
