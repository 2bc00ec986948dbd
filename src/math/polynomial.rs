//! Quotients of polynomials in the unknowns: enough algebra to clear an equation's denominators.

use std::collections::BTreeMap;

use num_traits::{One, ToPrimitive, Zero};

use super::number::bounded;
use super::{Expression, Failure, Operator, Rational, UNKNOWNS, integer};

/// The exponent of each unknown.
pub type Monomial = [u8; UNKNOWNS.len()];

/// Higher powers never cancel in a school problem, and the bound keeps products small.
const MAX_DEGREE: u8 = 4;

#[derive(Debug, Clone, PartialEq, Default)]
pub struct Polynomial(pub BTreeMap<Monomial, Rational>);

impl Polynomial {
    pub fn term(monomial: Monomial, coefficient: Rational) -> Self {
        Self::default().plus([(monomial, coefficient)])
    }

    pub fn constant(value: Rational) -> Self {
        Self::term(Monomial::default(), value)
    }

    pub fn plus(mut self, terms: impl IntoIterator<Item = (Monomial, Rational)>) -> Self {
        for (monomial, coefficient) in terms {
            *self.0.entry(monomial).or_default() += coefficient;
        }
        self.0.retain(|_, coefficient| !coefficient.is_zero());
        self
    }

    pub fn times(&self, other: &Self) -> Result<Self, Failure> {
        let terms = itertools::iproduct!(&self.0, &other.0).map(|((a, first), (b, second))| {
            let monomial: Monomial = std::array::from_fn(|index| a[index] + b[index]);
            if monomial.iter().sum::<u8>() > MAX_DEGREE {
                return Err(Failure::NotLinear);
            }
            Ok((monomial, bounded(first * second)?))
        });
        Ok(Self::default().plus(terms.collect::<Result<Vec<_>, _>>()?))
    }

    pub fn power(&self, times: u8) -> Result<Self, Failure> {
        (0..times).try_fold(Self::constant(Rational::one()), |product, _| product.times(self))
    }

    pub fn degree(&self) -> u8 {
        self.0.keys().map(|monomial| monomial.iter().sum()).max().unwrap_or(0)
    }

    pub fn as_constant(&self) -> Option<Rational> {
        (self.degree() == 0).then(|| self.0.values().next().cloned().unwrap_or_default())
    }
}

pub struct Quotient {
    pub over: Polynomial,
    pub under: Polynomial,
}

impl Quotient {
    fn whole(over: Polynomial) -> Self {
        Self { over, under: Polynomial::constant(Rational::one()) }
    }

    /// Cancels the unknowns that divide every term, and scales the denominator so that equal ones compare equal.
    fn reduced(over: Polynomial, under: Polynomial) -> Result<Self, Failure> {
        let scale = under.0.values().next().cloned().ok_or(Failure::DivisionByZero)?;
        let shared: Monomial =
            std::array::from_fn(|index| over.0.keys().chain(under.0.keys()).map(|m| m[index]).min().unwrap_or(0));
        let cancel = |polynomial: Polynomial| {
            let terms = polynomial.0.into_iter();
            Polynomial(
                terms.map(|(m, c)| (std::array::from_fn(|index| m[index] - shared[index]), c / &scale)).collect(),
            )
        };
        Ok(Self { over: cancel(over), under: cancel(under) })
    }

    pub fn of(expression: &Expression, quantities: &[Rational]) -> Result<Self, Failure> {
        match expression {
            Expression::Unknown(unknown) => Ok(Self::whole(Polynomial::term(
                std::array::from_fn(|index| u8::from(index == *unknown)),
                Rational::one(),
            ))),
            Expression::Binary(operator, left, right) if expression.unknowns() > 0 => {
                Self::of(left, quantities)?.apply(*operator, Self::of(right, quantities)?)
            }
            known => {
                let value = known.evaluate(quantities)?.exact().cloned().ok_or(Failure::NotLinear)?;
                Ok(Self::whole(Polynomial::constant(value)))
            }
        }
    }

    fn apply(self, operator: Operator, other: Self) -> Result<Self, Failure> {
        match operator {
            Operator::Add if self.under == other.under => Self::reduced(self.over.plus(other.over.0), self.under),
            Operator::Add => {
                let over = self.over.times(&other.under)?.plus(other.over.times(&self.under)?.0);
                Self::reduced(over, self.under.times(&other.under)?)
            }
            Operator::Subtract => {
                let over = other.over.times(&Polynomial::constant(integer(-1)))?;
                self.apply(Operator::Add, Self { over, under: other.under })
            }
            Operator::Multiply => Self::reduced(self.over.times(&other.over)?, self.under.times(&other.under)?),
            Operator::Divide => Self::reduced(self.over.times(&other.under)?, self.under.times(&other.over)?),
            Operator::Power => {
                let exponent =
                    other.over.as_constant().zip(other.under.as_constant()).map(|(over, under)| over / under);
                let times = exponent.filter(Rational::is_integer).and_then(|exponent| exponent.to_u8());
                let times = times.filter(|times| (1..=MAX_DEGREE).contains(times)).ok_or(Failure::NotLinear)?;
                Self::reduced(self.over.power(times)?, self.under.power(times)?)
            }
            _ if operator.is_function() => Err(Failure::NotLinear),
            _ => Err(Failure::Malformed),
        }
    }

    /// One side less the other.
    pub fn difference(left: &Expression, right: &Expression, quantities: &[Rational]) -> Result<Self, Failure> {
        Self::of(left, quantities)?.apply(Operator::Subtract, Self::of(right, quantities)?)
    }
}

/// `left = right` with its denominators cleared: a coefficient per unknown, then the right-hand side.
pub fn linear_row(
    left: &Expression,
    right: &Expression,
    quantities: &[Rational],
    unknowns: usize,
) -> Result<Vec<Rational>, Failure> {
    let difference = Quotient::difference(left, right, quantities)?;
    let mut row = vec![Rational::zero(); unknowns + 1];
    for (monomial, coefficient) in difference.over.0 {
        match monomial.iter().position(|power| *power > 0) {
            None => row[unknowns] = -coefficient,
            Some(index) if monomial.iter().sum::<u8>() == 1 => row[index] = coefficient,
            Some(_) => return Err(Failure::NotLinear),
        }
    }
    Ok(row)
}
