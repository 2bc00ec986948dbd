//! A number as a pupil wrote it.

use num_traits::{Signed, ToPrimitive, Zero};

use crate::math::{Expression, Operator, PI, Rational, Value, integer, rounded};
use crate::text::Kind;
use crate::units::Unit;

#[derive(Debug, Clone)]
pub struct Amount {
    /// For a surd or a multiple of π, the nearest that a float comes.
    pub value: Rational,
    pub kind: Kind,
    /// Of the value, so 33.3% has three.
    pub places: i32,
    /// Of a fraction in digits, or of the fraction in a mixed number.
    pub terms: Option<(Rational, Rational)>,
    /// The 4.5 of 4.5 × 10⁴.
    pub mantissa: Option<Rational>,
    /// It is written with a word such as "million".
    pub has_magnitude: bool,
    pub is_irrational: bool,
    pub is_multiple_of_pi: bool,
    pub unit: Option<Unit>,
    /// The unit is one letter, which could also be an unknown: the "c" of `2c`.
    pub unit_is_letter: bool,
    /// A divisor that is named before the number: "each hour, 55 km".
    pub per: Option<Unit>,
}

impl Amount {
    pub fn bare(value: Rational) -> Self {
        Self {
            kind: if value.is_integer() { Kind::Whole } else { Kind::Fraction },
            value,
            places: 0,
            terms: None,
            mantissa: None,
            has_magnitude: false,
            is_irrational: false,
            is_multiple_of_pi: false,
            unit: None,
            unit_is_letter: false,
            per: None,
        }
    }

    pub fn of(value: &Value) -> Self {
        let is_irrational = value.exact().is_none();
        let over_pi = || value.apply(Operator::Divide, &Expression::Constant(PI.clone()).evaluate(&[]).ok()?).ok();
        let is_multiple_of_pi = is_irrational && over_pi().is_some_and(|times| times.exact().is_some());
        Self { is_irrational, is_multiple_of_pi, ..Self::bare(value.nearest()) }
    }

    pub fn to_f64(&self) -> f64 {
        self.value.to_f64().unwrap_or(f64::NAN)
    }

    pub fn is_share(&self) -> bool {
        matches!(self.kind, Kind::Fraction | Kind::Percent)
    }

    pub fn is_in_lowest_terms(&self) -> bool {
        self.terms.as_ref().is_none_or(|(over, under)| integer((over / under).denom().clone()) == *under)
    }

    /// The two numbers of `48/2`, which may as well be a division. A mixed number has none.
    pub fn as_division(&self) -> Option<&(Rational, Rational)> {
        self.terms.as_ref().filter(|(over, under)| over / under == self.value.abs())
    }

    /// What its last digit counts for.
    pub fn step(&self) -> Rational {
        integer(10).pow(-self.places)
    }

    /// Whether this is `exact`, or `exact` rounded to at least `fewest_places`.
    pub fn stands_for(&self, exact: &Rational, fewest_places: i32) -> bool {
        self.value == *exact
            || self.places >= fewest_places && !self.value.is_zero() && rounded(exact, self.places) == self.value
    }
}
