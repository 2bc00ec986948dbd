//! Exact arithmetic, in which every failure has a name.

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive, Zero};

use super::Operator;

pub type Rational = num_rational::BigRational;

/// No school answer comes near this size, and it keeps every operation quick and every value within `f64`.
const MAX_BITS: u64 = 1000;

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
    #[error("no solution")]
    NoSolution,
    #[error("many solutions")]
    ManySolutions,
}

/// A result. Only a root can make it irrational.
#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    Exact(Rational),
    Irrational(f64),
}

impl Value {
    pub fn exact(&self) -> Option<&Rational> {
        match self {
            Self::Exact(exact) => Some(exact),
            Self::Irrational(_) => None,
        }
    }

    pub fn to_f64(&self) -> f64 {
        match self {
            Self::Exact(exact) => exact.to_f64().unwrap_or(f64::NAN),
            Self::Irrational(approximate) => *approximate,
        }
    }

    pub fn apply(&self, operator: Operator, right: &Self) -> Result<Self, Failure> {
        let (Some(a), Some(b)) = (self.exact(), right.exact()) else {
            return approximate(self.to_f64(), operator, right.to_f64());
        };
        let result = match operator {
            Operator::Add => a + b,
            Operator::Subtract => a - b,
            Operator::Multiply => a * b,
            Operator::Divide if b.is_zero() => return Err(Failure::DivisionByZero),
            Operator::Divide => a / b,
            Operator::Power => match power(a, b)? {
                Some(exact) => exact,
                None => return approximate(self.to_f64(), operator, right.to_f64()),
            },
            Operator::Equals | Operator::And => return Err(Failure::Malformed),
        };
        bounded(result).map(Self::Exact)
    }
}

fn bits(value: &Rational) -> u64 {
    value.numer().bits().max(value.denom().bits())
}

pub(super) fn bounded(value: Rational) -> Result<Rational, Failure> {
    if bits(&value) > MAX_BITS { Err(Failure::Oversized) } else { Ok(value) }
}

/// `None` where the power is not rational.
fn power(base: &Rational, exponent: &Rational) -> Result<Option<Rational>, Failure> {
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

fn approximate(a: f64, operator: Operator, b: f64) -> Result<Value, Failure> {
    let result = match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a * b,
        Operator::Divide if b == 0.0 => return Err(Failure::DivisionByZero),
        Operator::Divide => a / b,
        Operator::Power => a.powf(b),
        Operator::Equals | Operator::And => return Err(Failure::Malformed),
    };
    match result {
        _ if result.is_nan() => Err(Failure::NotReal),
        _ if result.abs() > (MAX_BITS as f64).exp2() => Err(Failure::Oversized),
        _ => Ok(Value::Irrational(result)),
    }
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

/// The value as a decimal, if it has one that ends.
pub fn decimal(value: &Rational) -> Option<String> {
    let mut scaled = value.abs();
    for places in 0..=value.denom().bits() as usize {
        if scaled.is_integer() {
            let digits = format!("{:0>1$}", scaled.to_string(), places + 1);
            let (whole, rest) = digits.split_at(digits.len() - places);
            let sign = if value.is_negative() { "-" } else { "" };
            return Some(format!("{sign}{whole}{}{rest}", if places > 0 { "." } else { "" }));
        }
        scaled *= integer(10);
    }
    None
}

/// Rounds half away from zero, as schools do. Negative `places` round to tens, hundreds and so on.
pub fn rounded(value: &Rational, places: i32) -> Rational {
    let scale = integer(10).pow(places);
    (value * &scale).round() / scale
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{parse_infix, parse_number};

    #[test]
    fn arithmetic_is_exact_and_failures_are_named() {
        let cases = [
            ("0.1 + 0.2", Ok("3/10")),
            ("1 / 3 * 3", Ok("1")),
            ("(4/9) ^ 0.5", Ok("2/3")),
            ("2 ^ (0 - 2)", Ok("1/4")),
            ("1 ^ 999999", Ok("1")),
            ("1 / (2 - 2)", Err(Failure::DivisionByZero)),
            ("0 ^ 0", Err(Failure::DivisionByZero)),
            ("9 ^ 9 ^ 9", Err(Failure::Oversized)),
            ("2 ^ 99999999999", Err(Failure::Oversized)),
            ("(0 - 4) ^ 0.5", Err(Failure::NotReal)),
        ];
        for (text, expected) in cases {
            let value = parse_infix(text).unwrap().evaluate(&[]);
            assert_eq!(value.map(|v| v.exact().unwrap().to_string()), expected.map(String::from), "{text}");
        }
    }

    #[test]
    fn a_root_can_be_irrational() {
        let root = parse_infix("2 ^ 0.5").unwrap().evaluate(&[]);
        assert_eq!(root, Ok(Value::Irrational(std::f64::consts::SQRT_2)));
    }

    #[test]
    fn only_decimals_that_end_are_printed() {
        for (text, expected) in [("1/8", Some("0.125")), ("-5/2", Some("-2.5")), ("40", Some("40")), ("1/3", None)] {
            assert_eq!(decimal(&parse_number(text).unwrap()).as_deref(), expected);
        }
    }
}
