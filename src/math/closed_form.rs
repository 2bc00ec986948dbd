//! Irrational numbers that schools write exactly: 3 + 2√5, or 25π.

use std::fmt;

use num_traits::{One, Signed, ToPrimitive, Zero};

use super::{Operator, Rational, Spelled, Value, integer};

/// A larger number under a root is shown as a decimal, since its square factors take too long to find.
const LARGEST_RADICAND: u64 = 100_000_000;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Radical {
    /// Of a whole number with no square factor.
    Root(u64),
    Pi,
}

/// `rational + times × radical`, where `times` is not zero.
#[derive(Debug, Clone, PartialEq)]
pub struct ClosedForm {
    rational: Rational,
    times: Rational,
    radical: Radical,
}

fn value(rational: Rational, times: Rational, radical: Radical) -> Value {
    if times.is_zero() {
        Value::Exact(rational)
    } else {
        Value::Closed(Box::new(ClosedForm { rational, times, radical }))
    }
}

pub(super) fn pi() -> Value {
    value(Rational::zero(), Rational::one(), Radical::Pi)
}

/// Takes a positive number.
pub(super) fn square_root(square: &Rational) -> Option<Value> {
    let mut inside = (square.numer() * square.denom()).to_u64().filter(|inside| *inside <= LARGEST_RADICAND)?;
    let (mut outside, mut factor) = (1, 2);
    while factor * factor <= inside {
        if inside % (factor * factor) == 0 {
            (inside, outside) = (inside / (factor * factor), outside * factor);
        } else {
            factor += 1;
        }
    }
    let times = integer(outside) / square.denom();
    Some(if inside == 1 { Value::Exact(times) } else { value(Rational::zero(), times, Radical::Root(inside)) })
}

/// `None` where the result has no closed form of this kind.
pub(super) fn apply(left: &Value, operator: Operator, right: &Value) -> Option<Value> {
    let parts = |value: &Value| match value {
        Value::Exact(exact) => Some((exact.clone(), Rational::zero(), None)),
        Value::Closed(form) => Some((form.rational.clone(), form.times.clone(), Some(form.radical))),
        Value::Irrational(_) => None,
    };
    let ((a, b, first), (c, d, second)) = (parts(left)?, parts(right)?);
    let radical = first.or(second)?;
    if let (Radical::Root(m), Some(Radical::Root(n))) = (radical, second.filter(|other| *other != radical)) {
        let (times, square) = match operator {
            _ if !a.is_zero() || !c.is_zero() => return None,
            Operator::Multiply => (b * d, integer(m) * integer(n)),
            Operator::Divide => (b / d, integer(m) / integer(n)),
            _ => return None,
        };
        return square_root(&square)?.apply(Operator::Multiply, &Value::Exact(times)).ok();
    }
    let square = match radical {
        _ if second.is_some_and(|other| other != radical) => return None,
        Radical::Root(square) => Some(integer(square)),
        Radical::Pi => None,
    };
    match (operator, square) {
        (Operator::Add, _) => Some(value(a + c, b + d, radical)),
        (Operator::Subtract, _) => Some(value(a - c, b - d, radical)),
        (Operator::Multiply, Some(n)) => Some(value(&a * &c + &b * &d * n, a * d + b * c, radical)),
        (Operator::Multiply, None) if b.is_zero() || d.is_zero() => Some(value(&a * &c, a * d + b * c, radical)),
        (Operator::Divide, _) if d.is_zero() => (!c.is_zero()).then(|| value(a / &c, b / c, radical)),
        (Operator::Divide, Some(n)) => {
            let norm = &c * &c - &d * &d * &n;
            Some(value((&a * &c - &b * &d * n) / &norm, (b * c - a * d) / norm, radical))
        }
        (Operator::Divide, None) if &a * &d == &b * &c => Some(Value::Exact(b / d)),
        (Operator::Power, Some(_)) if d.is_zero() && c == integer(2) => apply(left, Operator::Multiply, left),
        _ => None,
    }
}

impl ClosedForm {
    pub(super) fn parts(&self) -> [&Rational; 2] {
        [&self.rational, &self.times]
    }

    pub(super) fn to_f64(&self) -> f64 {
        let radical = match self.radical {
            Radical::Root(square) => (square as f64).sqrt(),
            Radical::Pi => std::f64::consts::PI,
        };
        let [rational, times] = self.parts().map(|part| part.to_f64().unwrap_or(f64::NAN));
        rational + times * radical
    }
}

impl fmt::Display for ClosedForm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (size, is_negative) = (self.times.abs(), self.times.is_negative());
        if self.rational.is_zero() {
            f.write_str(if is_negative { "-" } else { "" })?;
        } else {
            write!(f, "{} {} ", Spelled::Decimal(self.rational.clone()).text(), if is_negative { '-' } else { '+' })?;
        }
        if !size.numer().is_one() {
            write!(f, "{}", size.numer())?;
        }
        match self.radical {
            Radical::Root(square) => write!(f, "√{square}")?,
            Radical::Pi => f.write_str("π")?,
        }
        if size.is_integer() { Ok(()) } else { write!(f, "/{}", size.denom()) }
    }
}
