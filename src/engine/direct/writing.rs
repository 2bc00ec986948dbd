//! Terms as a schoolbook prints them: `2(x + 1)`, `x²`, `3/4 ÷ (-2)`.

use std::fmt;

use super::term::{BLANK, Relation, Style, Term};
use crate::math::Operator::{Add, And, Divide, Multiply, Power, Subtract};
use crate::math::{Rational, Spelled, Value, mixed, rounded};

/// Decimal places shown of a number that has no end.
pub const PLACES: i32 = 4;

/// How tightly a term holds together without brackets.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Binding {
    Sum,
    Product,
    Power,
    Whole,
}

fn number(value: &Rational, style: &Style) -> String {
    match style {
        Style::Decimal | Style::Supplied => Spelled::Decimal(value.clone()).text(),
        Style::Percent => Spelled::Percent(value.clone()).text(),
        Style::Over(under) => format!("{}/{under}", value * under),
        Style::Mixed => mixed(value),
        Style::Fraction => value.to_string(),
    }
}

/// The sign and the value that end a line: `= 3`, `= 2√3` or `≈ 1.2599`.
pub fn result(value: &Value, style: &Style) -> String {
    match value {
        Value::Exact(exact) => format!("= {}", number(exact, style)),
        Value::Closed(form) => format!("= {form}"),
        Value::Irrational(_) => format!("≈ {}", number(&rounded(&value.nearest(), PLACES), &Style::Decimal)),
    }
}

fn bracketed(text: String, is_needed: bool) -> String {
    if is_needed { format!("({text})") } else { text }
}

impl Term {
    pub fn binding(&self) -> Binding {
        match self {
            Self::Binary(Add | Subtract, ..) => Binding::Sum,
            Self::Binary(Multiply | Divide, ..) | Self::Negative(_) => Binding::Product,
            Self::Binary(Power, ..) | Self::Root(..) => Binding::Power,
            _ => Binding::Whole,
        }
    }

    /// Behind a sign, where it must bind at least this tightly.
    fn operand(&self, least: Binding) -> String {
        let text = self.to_string();
        let is_needed = self.binding() < least || text.starts_with('-');
        bracketed(text, is_needed)
    }

    /// Where even a fraction needs brackets.
    fn unit(&self, least: Binding) -> String {
        let text = self.operand(least);
        let is_needed = matches!(self, Self::Number(..)) && text.contains(['/', '%']) && !text.starts_with('(');
        bracketed(text, is_needed)
    }

    fn leading(&self) -> String {
        bracketed(self.to_string(), self.binding() == Binding::Sum)
    }
}

fn product(left: &Term, right: &Term) -> String {
    let (first, second) = (left.leading(), right.operand(Binding::Power));
    let needs_no_sign = second.starts_with(|c: char| c.is_alphabetic() || c == '√')
        || right.binding() != Binding::Product && second.starts_with('(') && !right.is_known();
    let is_plain = match left {
        Term::Number(..) => !first.contains('%'),
        Term::Letter(letter) => letter.is_alphabetic() && left != right,
        _ => left.binding() == Binding::Sum && !left.is_known() || !first.contains(['/', '÷', '×', '√', '^', BLANK]),
    };
    match needs_no_sign && is_plain {
        true => bracketed(first, matches!(left, Term::Number(..)) && left.to_string().contains('/')) + &second,
        false => format!("{first} × {second}"),
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match self {
            Self::Number(value, style) => number(value, style),
            Self::Pi => "π".to_owned(),
            Self::Letter(letter) => letter.to_string(),
            Self::Negative(inner) => format!("-{}", inner.operand(Binding::Product)),
            Self::Absolute(inner) => format!("|{inner}|"),
            Self::Root(degree, inner) => {
                format!("{}{}", if *degree == 2 { '√' } else { '∛' }, inner.unit(Binding::Whole))
            }
            Self::Binary(Power, base, exponent) => match exponent.unit(Binding::Whole).as_str() {
                "2" => base.unit(Binding::Whole) + "²",
                "3" => base.unit(Binding::Whole) + "³",
                other => format!("{}^{other}", base.unit(Binding::Whole)),
            },
            Self::Binary(Multiply, left, right) => product(left, right),
            Self::Binary(Divide, left, right) if self.letters().any(char::is_alphabetic) => {
                let over = left.leading();
                let has_slash = over.contains('/') && left.binding() != Binding::Sum;
                format!("{}/{}", bracketed(over, has_slash), right.unit(Binding::Power))
            }
            Self::Binary(Divide, left, right) => format!("{} ÷ {}", left.leading(), right.operand(Binding::Power)),
            Self::Binary(operator @ (Add | Subtract), left, right) => {
                format!("{left} {} {}", operator.sign(), right.operand(Binding::Product))
            }
            Self::Binary(And, left, right) => format!("{left}, {right}"),
            Self::Binary(operator, left, right) if operator.is_function() => {
                format!("{}({left}, {right})", operator.sign())
            }
            Self::Binary(operator, left, right) => format!("{left} {} {right}", operator.sign()),
        };
        f.write_str(&text)
    }
}

impl fmt::Display for Relation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.left, self.operator.sign(), self.right)
    }
}
