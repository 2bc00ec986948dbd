//! The sides of an equation as sums of products, and polynomials as they are written.

use std::cmp::Reverse;

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use crate::engine::direct::term::{Style, Term};
use crate::math::Operator::{Add, Divide, Multiply, Power, Subtract};
use crate::math::{Monomial, Polynomial, Quotient, Rational, coefficients, divide, integer};

pub fn least_common_multiple(numbers: impl IntoIterator<Item = BigInt>) -> BigInt {
    // In lowest terms, the denominator is what the multiple so far still lacks.
    numbers.into_iter().fold(BigInt::one(), |multiple, next| Rational::new(multiple.clone(), next).denom() * multiple)
}

/// The monomial of the first unknown.
pub fn power_of_unknown(power: u8) -> Monomial {
    std::array::from_fn(|index| if index == 0 { power } else { 0 })
}

pub fn scaled(polynomial: &Polynomial, by: &Rational) -> Polynomial {
    Polynomial::default().plus(polynomial.0.iter().map(|(monomial, own)| (*monomial, own * by)))
}

/// Highest degree first.
pub fn terms(polynomial: &Polynomial) -> Vec<(Monomial, Rational)> {
    let all = polynomial.0.clone().into_iter();
    all.sorted_by_key(|(monomial, _)| Reverse((monomial.iter().sum::<u8>(), *monomial))).collect()
}

/// What to divide by for the smallest whole coefficients, the first of them positive.
pub fn content(polynomial: &Polynomial) -> Rational {
    let Some((_, first)) = terms(polynomial).into_iter().next() else { return Rational::one() };
    let whole = least_common_multiple(polynomial.0.values().map(|own| (own / &first).denom().clone()));
    first / whole
}

pub fn primitive(polynomial: &Polynomial) -> Polynomial {
    scaled(polynomial, &content(polynomial).recip())
}

/// The quotient and the remainder, in the first unknown.
fn divided(polynomial: &Polynomial, by: &Polynomial) -> [Polynomial; 2] {
    let (quotient, remainder) = divide(coefficients(polynomial), &coefficients(by));
    [quotient, remainder].map(|own| Polynomial::default().plus((0..).map(power_of_unknown).zip(own)))
}

/// `coefficient × factors ÷ under`: one summand of a side.
#[derive(Debug, Clone)]
pub struct Piece {
    pub coefficient: Rational,
    pub factors: Vec<Polynomial>,
    pub under: Polynomial,
}

impl Piece {
    fn include(&mut self, term: &Term, letter: char, divides: bool) -> Option<()> {
        match term {
            Term::Negative(inner) => {
                self.coefficient *= integer(-1);
                self.include(inner, letter, divides)
            }
            Term::Binary(operator @ (Multiply | Divide), left, right) => {
                self.include(left, letter, divides)?;
                self.include(right, letter, divides != (*operator == Divide))
            }
            _ => {
                let Quotient { over, under } = Quotient::of(&term.expression(&[letter], &[]), &[]).ok()?;
                let (over, under) = if divides { (under, over) } else { (over, under) };
                self.coefficient /= content(&under);
                self.under = self.under.times(&primitive(&under)).ok()?;
                self.multiply(over);
                Some(())
            }
        }
    }

    fn multiply(&mut self, by: Polynomial) {
        match by.as_constant() {
            Some(number) => self.coefficient *= number,
            None => self.factors.push(by),
        }
    }

    /// Times a multiple of its denominator.
    pub fn clear(&mut self, common: &Polynomial) {
        let [rest, _] = divided(common, &self.under);
        self.under = Polynomial::constant(Rational::one());
        self.multiply(rest);
    }

    pub fn has_brackets(&self) -> bool {
        self.factors.iter().any(|factor| factor.0.len() > 1)
    }

    pub fn expanded(&self) -> Option<Polynomial> {
        self.factors.iter().try_fold(Polynomial::constant(self.coefficient.clone()), |all, next| all.times(next).ok())
    }
}

pub fn pieces(side: &Term, letter: char) -> Option<Vec<Piece>> {
    let (mut found, sign, last) = match side {
        Term::Binary(Add, left, right) => (pieces(left, letter)?, 1, &**right),
        Term::Binary(Subtract, left, right) => (pieces(left, letter)?, -1, &**right),
        _ => (Vec::new(), 1, side),
    };
    let mut piece = Piece { coefficient: integer(sign), factors: Vec::new(), under: Polynomial::constant(integer(1)) };
    piece.include(last, letter, false)?;
    found.extend((!piece.coefficient.is_zero()).then_some(piece));
    Some(found)
}

pub fn common_denominator<'a>(mut pieces: impl Iterator<Item = &'a Piece>) -> Option<Polynomial> {
    pieces.try_fold(Polynomial::constant(Rational::one()), |common, piece| {
        let (mut shared, mut rest) = (common.clone(), piece.under.clone());
        while !rest.0.is_empty() {
            let [_, remainder] = divided(&shared, &rest);
            (shared, rest) = (rest, remainder);
        }
        let [lacking, _] = divided(&piece.under, &shared);
        common.times(&primitive(&lacking)).ok()
    })
}

/// Writes polynomials in these letters.
pub struct Pen<'a> {
    pub letters: &'a [char],
    pub style: Style,
}

impl Pen<'_> {
    pub fn number(&self, value: Rational) -> Term {
        Term::Number(value, self.style.clone())
    }

    /// `3x/4`, or `-2(x + 1)`.
    fn product(&self, coefficient: Rational, factors: Vec<Term>) -> Term {
        if factors.is_empty() {
            return self.number(coefficient);
        }
        if self.style == Style::Fraction && !coefficient.is_integer() {
            let under = self.number(integer(coefficient.denom().clone()));
            return self.product(integer(coefficient.numer().clone()), factors).with(Divide, under);
        }
        let number = (!coefficient.abs().is_one()).then(|| self.number(coefficient.clone()));
        let product = Term::joined(Multiply, number.into_iter().chain(factors)).unwrap_or(self.number(integer(1)));
        if coefficient == integer(-1) { product.negated() } else { product }
    }

    fn signed_sum(&self, products: impl IntoIterator<Item = (Rational, Vec<Term>)>) -> Term {
        let mut products = products.into_iter();
        let (coefficient, factors) = products.next().unwrap_or_default();
        products.fold(self.product(coefficient, factors), |sum, (coefficient, factors)| {
            sum.with(if coefficient.is_negative() { Subtract } else { Add }, self.product(coefficient.abs(), factors))
        })
    }

    pub fn sum(&self, terms: impl IntoIterator<Item = (Monomial, Rational)>) -> Term {
        let power = |(letter, times): (&char, u8)| match times {
            0 => None,
            1 => Some(Term::Letter(*letter)),
            _ => Some(Term::Letter(*letter).with(Power, Term::decimal(integer(times)))),
        };
        let factors = |monomial: Monomial| self.letters.iter().zip(monomial).filter_map(power).collect();
        self.signed_sum(terms.into_iter().map(|(monomial, coefficient)| (coefficient, factors(monomial))))
    }

    pub fn polynomial(&self, polynomial: &Polynomial) -> Term {
        self.sum(terms(polynomial))
    }

    /// Takes pieces without denominators.
    pub fn pieces(&self, pieces: &[Piece]) -> Term {
        self.signed_sum(pieces.iter().map(|piece| {
            let factors = piece.factors.iter().sorted_by_key(|factor| factor.0.len());
            (piece.coefficient.clone(), factors.map(|factor| self.polynomial(factor)).collect())
        }))
    }
}
