//! Results, and exact arithmetic on them.

use std::cmp::Ordering;
use std::sync::LazyLock;

use num_traits::{Signed, ToPrimitive, Zero};

use super::closed_form::{self, ClosedForm};
use super::number::{MAX_BITS, bounded, power};
use super::{Failure, Operator, Rational, integer, ratio};

/// The constant that stands for π itself, so that a prefix still holds only decimals.
pub static PI: LazyLock<Rational> = LazyLock::new(|| integer(3_141_592_653_589_793_i64) / integer(10_i64.pow(15)));
/// The value that schools calculate with.
pub static SCHOOL_PI: LazyLock<Rational> = LazyLock::new(|| integer(314) / integer(100));

/// A result. Only a root or π can make it irrational.
#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    Exact(Rational),
    /// A surd, or a multiple of π.
    Closed(Box<ClosedForm>),
    Irrational(f64),
}

impl Value {
    pub(super) fn of_constant(constant: &Rational) -> Self {
        if constant.numer() == PI.numer() && constant.denom() == PI.denom() {
            closed_form::pi()
        } else {
            Self::Exact(constant.clone())
        }
    }

    pub fn exact(&self) -> Option<&Rational> {
        if let Self::Exact(exact) = self { Some(exact) } else { None }
    }

    /// Itself, or a rational number as near as a float comes.
    pub fn nearest(&self) -> Rational {
        self.exact().cloned().or_else(|| Rational::from_float(self.to_f64())).unwrap_or_default()
    }

    pub fn to_f64(&self) -> f64 {
        match self {
            Self::Exact(exact) => exact.to_f64().unwrap_or(f64::NAN),
            Self::Closed(form) => form.to_f64(),
            Self::Irrational(approximate) => *approximate,
        }
    }

    pub fn compare(&self, other: &Self) -> Ordering {
        self.exact().zip(other.exact()).map_or_else(|| self.to_f64().total_cmp(&other.to_f64()), |(a, b)| a.cmp(b))
    }

    /// A comparison gives 1 where it holds, and otherwise 0.
    pub fn apply(&self, operator: Operator, right: &Self) -> Result<Self, Failure> {
        let truth = |test: fn(Ordering) -> bool| Ok(Self::Exact(integer(u8::from(test(self.compare(right))))));
        match (operator, self.exact().zip(right.exact())) {
            (Operator::Equals | Operator::And, _) => Err(Failure::Malformed),
            (Operator::Less, _) => truth(Ordering::is_lt),
            (Operator::AtMost, _) => truth(Ordering::is_le),
            (Operator::Greater, _) => truth(Ordering::is_gt),
            (Operator::AtLeast, _) => truth(Ordering::is_ge),
            (Operator::Min, _) => Ok(std::cmp::min_by(self, right, |a, b| a.compare(b)).clone()),
            (Operator::Max, _) => Ok(std::cmp::max_by(self, right, |a, b| a.compare(b)).clone()),
            (Operator::Power, Some((base, exponent))) => match power(base, exponent)? {
                Some(exact) => bounded(exact).map(Self::Exact),
                None => (*exponent == integer(2).recip())
                    .then(|| closed_form::square_root(base))
                    .flatten()
                    .map_or_else(|| approximate(self.to_f64(), operator, right.to_f64()), Ok),
            },
            (_, Some((a, b))) => bounded(exactly(a, operator, b).ok_or(Failure::DivisionByZero)?).map(Self::Exact),
            _ => match closed_form::apply(self, operator, right) {
                Some(Self::Exact(exact)) => bounded(exact).map(Self::Exact),
                Some(Self::Closed(form)) if form.parts().iter().all(|part| bounded((*part).clone()).is_ok()) => {
                    Ok(Self::Closed(form))
                }
                _ => approximate(self.to_f64(), operator, right.to_f64()),
            },
        }
    }
}

/// The largest number that goes into both a whole number of times.
fn common_measure(a: &Rational, b: &Rational) -> Rational {
    // The ratio comes in lowest terms, so its denominator counts how often that number goes into `b`.
    ratio(a, b).map_or_else(|| a.abs(), |ratio| b.abs() / ratio.denom())
}

/// `None` for a division by zero.
fn exactly(a: &Rational, operator: Operator, b: &Rational) -> Option<Rational> {
    Some(match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a * b,
        Operator::Quotient => ratio(a, b)?.floor(),
        Operator::Remainder => a - b * ratio(a, b)?.floor(),
        Operator::Gcd => common_measure(a, b),
        Operator::Lcm if a.is_zero() || b.is_zero() => Rational::zero(),
        Operator::Lcm => (a * b).abs() / common_measure(a, b),
        _ => ratio(a, b)?,
    })
}

fn approximate(a: f64, operator: Operator, b: f64) -> Result<Value, Failure> {
    let result = match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a * b,
        Operator::Divide if b == 0.0 => return Err(Failure::DivisionByZero),
        Operator::Divide => a / b,
        Operator::Power => a.powf(b),
        _ => return Err(Failure::Malformed),
    };
    match result {
        _ if result.is_nan() => Err(Failure::NotReal),
        _ if result.abs() > (MAX_BITS as f64).exp2() => Err(Failure::Oversized),
        _ => Ok(Value::Irrational(result)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::parse_infix;

    #[test]
    fn arithmetic_is_exact_and_failures_are_named() {
        let cases = [
            ("0.1 + 0.2", Ok("3/10")),
            ("1 / 3 * 3", Ok("1")),
            ("(4/9) ^ 0.5", Ok("2/3")),
            ("2 ^ (0 - 2)", Ok("1/4")),
            ("1 ^ 999999", Ok("1")),
            ("div(38, 5) + mod(38, 5)", Ok("10")),
            ("mod(20, 1.3)", Ok("1/2")),
            ("gcd(12, 18, 27) * lcm(4, 6)", Ok("36")),
            ("lcm(1.5, 2)", Ok("6")),
            ("max(2, min(7, 5))", Ok("5")),
            ("4 * 8 <= 30", Ok("0")),
            ("√8 * √2", Ok("4")),
            ("mod(1, 0)", Err(Failure::DivisionByZero)),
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
    fn surds_and_multiples_of_pi_keep_their_form() {
        let cases = [("√72", "6√2"), ("1 / (1 + √2)", "-1 + √2"), ("√(1/3)", "√3/3"), ("π * 5 * 5 / 2", "25π/2")];
        for (text, form) in cases {
            let Ok(Value::Closed(found)) = parse_infix(text).unwrap().evaluate(&[]) else { panic!("{text}") };
            assert_eq!(found.to_string(), form);
        }
        assert_eq!(parse_infix("2 ^ (1/3)").unwrap().evaluate(&[]), Ok(Value::Irrational(2f64.powf(1.0 / 3.0))));
    }
}
