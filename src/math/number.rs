//! Rational numbers, and the names of the ways in which arithmetic fails.

use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive, Zero};

pub type Rational = num_rational::BigRational;

/// No school answer comes near this size, and it keeps every operation quick and every value within `f64`.
pub(super) const MAX_BITS: u64 = 1000;

/// Why an expression has no value.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    #[error("division by zero")]
    DivisionByZero,
    #[error("a result too large to hold")]
    Oversized,
    #[error("a power with no real value")]
    NotReal,
    #[error("not well formed")]
    Malformed,
    #[error("not linear")]
    NotLinear,
    #[error("an equation of degree above two, or with an unknown under a root or in an exponent")]
    Unsupported,
    #[error("no solution")]
    NoSolution,
    #[error("many solutions")]
    ManySolutions,
}

/// Which way a story rounds its result to a whole number. Models know each by its number.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rounding {
    #[default]
    None,
    Up,
    Down,
}

impl Rounding {
    pub const ALL: [Self; 3] = [Self::None, Self::Up, Self::Down];

    pub fn apply(self, value: &Rational) -> Rational {
        match self {
            Self::None => value.clone(),
            Self::Up => value.ceil(),
            Self::Down => value.floor(),
        }
    }
}

fn bits(value: &Rational) -> u64 {
    value.numer().bits().max(value.denom().bits())
}

pub(super) fn bounded(value: Rational) -> Result<Rational, Failure> {
    if bits(&value) > MAX_BITS { Err(Failure::Oversized) } else { Ok(value) }
}

/// `None` where the power is not rational.
pub(super) fn power(base: &Rational, exponent: &Rational) -> Result<Option<Rational>, Failure> {
    if base.is_zero() && !exponent.is_positive() {
        return Err(Failure::DivisionByZero);
    }
    let (Some(times), Some(degree)) = (exponent.numer().to_i32(), exponent.denom().to_u16()) else {
        return Err(Failure::Oversized);
    };
    if base.is_negative() && degree % 2 == 0 {
        return Err(Failure::NotReal);
    }
    let root = Rational::new(base.numer().nth_root(degree.into()), base.denom().nth_root(degree.into()));
    if root.pow(degree.into()) != *base {
        return Ok(None);
    }
    if (bits(&root) - 1) * u64::from(times.unsigned_abs()) > MAX_BITS {
        return Err(Failure::Oversized);
    }
    Ok(Some(root.pow(times)))
}

pub fn integer(value: impl Into<BigInt>) -> Rational {
    Rational::from_integer(value.into())
}

/// `None` for a zero denominator.
pub fn ratio(numerator: &Rational, denominator: &Rational) -> Option<Rational> {
    (!denominator.is_zero()).then(|| numerator / denominator)
}

/// Reads `7`, `2.50` or `.5`.
pub fn parse_decimal(text: &str) -> Option<Rational> {
    let (whole, places) = text.split_once('.').unwrap_or((text, ""));
    let digits = format!("{whole}{places}");
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    Some(Rational::new(digits.parse().ok()?, BigInt::from(10).pow(places.len().try_into().ok()?)))
}

/// The decimal digit at this power of ten.
pub fn digit(value: &Rational, power: i32) -> Rational {
    (value.abs() / integer(10).pow(power)).floor() % integer(10)
}

/// `3 2/5`, or a plain fraction where there is no whole part.
pub fn mixed(value: &Rational) -> String {
    if value.is_integer() || value.abs() < integer(1) {
        return value.to_string();
    }
    format!("{} {}", value.trunc(), value.fract().abs())
}

/// The value as a decimal, if it has one that ends.
pub fn decimal(value: &Rational) -> Option<String> {
    let twos = value.denom().trailing_zeros().unwrap_or(0) as usize;
    let (mut odd, mut fives) = (value.denom() >> twos, 0);
    while (&odd % 5u8).is_zero() {
        (odd, fives) = (odd / 5u8, fives + 1);
    }
    if !odd.is_one() {
        return None;
    }
    let places = twos.max(fives);
    let scaled = value.numer().abs() * BigInt::from(10).pow(places.try_into().ok()?) / value.denom();
    let digits = format!("{:0>1$}", scaled.to_string(), places + 1);
    let (whole, rest) = digits.split_at(digits.len() - places);
    let sign = if value.is_negative() { "-" } else { "" };
    Some(format!("{sign}{whole}{}{rest}", if places > 0 { "." } else { "" }))
}

/// Rounds half away from zero, as schools do. Negative `places` round to tens, hundreds and so on.
pub fn rounded(value: &Rational, places: i32) -> Rational {
    let scale = integer(10).pow(places);
    (value * &scale).round() / scale
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::parse_number;

    #[test]
    fn only_decimals_that_end_are_printed() {
        for (text, expected) in [("1/8", Some("0.125")), ("-5/2", Some("-2.5")), ("40", Some("40")), ("1/3", None)] {
            assert_eq!(decimal(&parse_number(text).unwrap()).as_deref(), expected);
        }
    }
}
