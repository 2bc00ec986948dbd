//! Maths as it is written. Unlike an [`Expression`], a term keeps its letters, its signs and the spelling of its numbers.

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use crate::math::{Expression, Failure, Operator, PI, Rational, Spelled, Value, decimal, integer};

/// Stands for a blank to fill.
pub const BLANK: char = '□';

#[derive(Debug, Clone, PartialEq)]
pub enum Style {
    Decimal,
    Fraction,
    Mixed,
    Percent,
    /// A fraction over this denominator, which is not the lowest.
    Over(BigInt),
    /// A number that the text does not state, such as the 60 of a conversion.
    Supplied,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Term {
    Number(Rational, Style),
    Pi,
    Letter(char),
    Negative(Box<Self>),
    Absolute(Box<Self>),
    /// Of this degree.
    Root(u8, Box<Self>),
    Binary(Operator, Box<Self>, Box<Self>),
}

/// An equation or an inequality.
#[derive(Debug, Clone, PartialEq)]
pub struct Relation {
    pub left: Term,
    pub operator: Operator,
    pub right: Term,
}

impl Relation {
    pub fn equation(left: Term, right: Term) -> Self {
        Self { left, operator: Operator::Equals, right }
    }

    pub fn term(&self) -> Term {
        self.left.clone().with(self.operator, self.right.clone())
    }

    pub fn substituted(&self, letter: char, by: &Term) -> Self {
        let (left, right) = (self.left.substituted(letter, by), self.right.substituted(letter, by));
        Self { left, operator: self.operator, right }
    }
}

/// Turns numbers into the quantities that have their values, those not yet used first.
struct Binder<'a> {
    letters: &'a [char],
    quantities: &'a [Rational],
    used: Vec<usize>,
}

fn negated(expression: Expression) -> Expression {
    Expression::binary(Operator::Subtract, Expression::Constant(Rational::zero()), expression)
}

impl Binder<'_> {
    /// A constant of a prefix is a decimal without a sign.
    fn number(&mut self, value: &Rational, style: &Style) -> Expression {
        let stated = self.quantities.iter().positions(|stated| stated == value && *style != Style::Supplied);
        if let Some(index) = stated.min_by_key(|index| self.used.contains(index)) {
            self.used.push(index);
            return Expression::Quantity(index);
        }
        if value.is_negative() {
            return negated(self.number(&-value, style));
        }
        if decimal(value).is_some() {
            return Expression::Constant(value.clone());
        }
        let [over, under] = [value.numer(), value.denom()].map(|part| self.number(&integer(part.clone()), style));
        Expression::binary(Operator::Divide, over, under)
    }

    fn bind(&mut self, term: &Term) -> Expression {
        let power = |base, exponent| Expression::binary(Operator::Power, base, exponent);
        match term {
            Term::Number(value, style) => self.number(value, style),
            Term::Pi => Expression::Constant(PI.clone()),
            Term::Letter(letter) => {
                Expression::Unknown(self.letters.iter().position(|own| own == letter).unwrap_or(self.letters.len()))
            }
            Term::Negative(inner) => negated(self.bind(inner)),
            Term::Root(degree, inner) => {
                power(self.bind(inner), self.number(&integer(*degree).recip(), &Style::Supplied))
            }
            Term::Absolute(inner) => {
                let inner = self.bind(inner);
                match inner.evaluate(self.quantities) {
                    Ok(value) if value.to_f64() < 0.0 => negated(inner),
                    Ok(_) => inner,
                    Err(_) => {
                        power(power(inner, Expression::Constant(integer(2))), Expression::Constant(integer(2).recip()))
                    }
                }
            }
            Term::Binary(operator, left, right) => Expression::binary(*operator, self.bind(left), self.bind(right)),
        }
    }
}

impl Term {
    pub fn decimal(value: Rational) -> Self {
        Self::Number(value, Style::Decimal)
    }

    pub fn supplied(value: Rational) -> Self {
        Self::Number(value, Style::Supplied)
    }

    /// `value` as a fraction over `denominator`, which must be a multiple of its own.
    pub fn over(value: Rational, denominator: BigInt) -> Self {
        let style = if *value.denom() == denominator { Style::Fraction } else { Style::Over(denominator) };
        Self::Number(value, style)
    }

    pub fn with(self, operator: Operator, right: Self) -> Self {
        Self::Binary(operator, Box::new(self), Box::new(right))
    }

    pub fn joined(operator: Operator, terms: impl IntoIterator<Item = Self>) -> Option<Self> {
        terms.into_iter().reduce(|left, right| left.with(operator, right))
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Number(value, style) if value.is_positive() => Self::Number(-value, style),
            other => Self::Negative(Box::new(other)),
        }
    }

    pub fn of(expression: &Expression, quantities: &[Spelled], letters: &[char]) -> Option<Self> {
        Some(match expression {
            Expression::Quantity(index) => match quantities.get(*index)?.clone() {
                Spelled::Decimal(value) => Self::decimal(value),
                Spelled::Fraction(value) => Self::Number(value, Style::Fraction),
                Spelled::Percent(value) => Self::Number(value, Style::Percent),
            },
            Expression::Constant(value) if *value == *PI => Self::Pi,
            Expression::Constant(value) => Self::decimal(value.clone()),
            Expression::Unknown(index) => Self::Letter(*letters.get(*index)?),
            Expression::Binary(operator, left, right) => {
                Self::of(left, quantities, letters)?.with(*operator, Self::of(right, quantities, letters)?)
            }
        })
    }

    /// Each letter becomes the unknown that has its place in `letters`.
    pub fn expression(&self, letters: &[char], quantities: &[Rational]) -> Expression {
        Binder { letters, quantities, used: Vec::new() }.bind(self)
    }

    pub fn value(&self) -> Result<Value, Failure> {
        self.expression(&[], &[]).evaluate(&[])
    }

    pub fn exact(&self) -> Option<Rational> {
        self.value().ok()?.exact().cloned()
    }

    pub fn children(&self) -> Vec<&Self> {
        match self {
            Self::Negative(inner) | Self::Absolute(inner) | Self::Root(_, inner) => vec![inner],
            Self::Binary(_, left, right) => vec![left, right],
            _ => Vec::new(),
        }
    }

    pub fn children_mut(&mut self) -> Vec<&mut Self> {
        match self {
            Self::Negative(inner) | Self::Absolute(inner) | Self::Root(_, inner) => vec![inner],
            Self::Binary(_, left, right) => vec![left, right],
            _ => Vec::new(),
        }
    }

    /// Itself and everything in it, from left to right.
    pub fn nodes(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let node = waiting.pop()?;
            waiting.extend(node.children().into_iter().rev());
            Some(node)
        })
    }

    /// Once for each time that it is written.
    pub fn letters(&self) -> impl Iterator<Item = char> {
        self.nodes().filter_map(|node| if let Self::Letter(letter) = node { Some(*letter) } else { None })
    }

    pub fn is_known(&self) -> bool {
        self.letters().next().is_none()
    }

    /// Whether it is written as a fraction or a mixed number.
    pub fn is_fraction(&self) -> bool {
        match self {
            Self::Number(value, Style::Fraction | Style::Mixed) => !value.is_integer(),
            other => matches!(other, Self::Number(_, Style::Over(_))),
        }
    }

    /// Whether it is written as a decimal or a percentage.
    pub fn is_decimal(&self) -> bool {
        matches!(self, Self::Number(value, Style::Decimal | Style::Percent) if !value.is_integer())
    }

    pub fn is_in_fractions(&self) -> bool {
        self.nodes().any(Self::is_fraction) && !self.nodes().any(Self::is_decimal)
    }

    pub fn change_leaves(&mut self, change: &impl Fn(&mut Self)) {
        match self.children_mut() {
            children if children.is_empty() => change(self),
            children => children.into_iter().for_each(|child| child.change_leaves(change)),
        }
    }

    pub fn substituted(&self, letter: char, by: &Self) -> Self {
        let mut term = self.clone();
        term.change_leaves(&|leaf| {
            if *leaf == Self::Letter(letter) {
                *leaf = by.clone();
            }
        });
        term
    }
}
