//! Place value: what a digit is worth, and which digit stands in a place.

use itertools::Itertools;
use num_traits::Signed;

use super::finding::Finding;
use super::parse;
use super::request::MAX_PLACES;
use super::steps::{line, saying};
use super::term::{Style, Term};
use crate::engine::Reason;
use crate::math::Operator::Multiply;
use crate::math::{Rational, digit, integer};

fn number(text: &str) -> Option<Rational> {
    match parse::known(text)? {
        Term::Number(value, Style::Decimal) if !value.is_negative() => Some(value),
        _ => None,
    }
}

fn place(power: i32) -> Term {
    Term::supplied(integer(10).pow(power))
}

fn worth(number: &Rational, power: i32) -> Term {
    Term::supplied(digit(number, power)).with(Multiply, place(power))
}

pub fn value_of(wanted: i32, text: &str) -> Option<Finding> {
    let number = number(text)?;
    let powers = (-MAX_PLACES..=MAX_PLACES).filter(|power| digit(&number, *power) == integer(wanted)).collect_vec();
    Some(match powers[..] {
        [] => Finding::refused(Reason::NoSolution),
        [power] => {
            let term = worth(&number, power);
            let value = Term::decimal(term.exact()?);
            let message = saying("place").with("digit", wanted).with("place", place(power));
            let mut finding = Finding::new(term.clone()).after([line(message, format!("{term} = {value}"))]);
            // Six hundredths is as right as 0.06.
            finding.question.form = None;
            finding
        }
        _ => Finding::refused(Reason::ManySolutions),
    })
}

pub fn in_place(power: i32, text: &str) -> Option<Finding> {
    let number = number(text)?;
    let is_shown = |own: &i32| *own == power || digit(&number, *own).is_positive();
    let parts = (-MAX_PLACES..=MAX_PLACES).rev().filter(is_shown).map(|own| worth(&number, own)).join(" + ");
    let split = line(saying("expanded"), format!("{} = {parts}", Term::decimal(number.clone())));
    Some(Finding::new(Term::supplied(digit(&number, power))).after([split]))
}
