//! The unit pass: puts in the conversions that an expression lacks, and never converts twice.
//!
//! An engine writes some conversions and forgets others. So the pass takes out the constants that may be conversions,
//! puts in those that the units call for, and keeps the engine's own expression if that has the same value.

use itertools::Itertools;
use num_traits::{One, Zero};

use super::inference::power_of;
use super::{Dimension, Unit, Units};
use crate::math::Expression::{Binary, Constant, Quantity};
use crate::math::{Expression, Operator, Rational, decimal, integer};

/// Each subset of them is tried.
const MAX_SUSPECTS: usize = 5;
/// Smaller constants are far more often a formula's own than a conversion.
const SMALLEST_SURE_FACTOR: i32 = 5;

#[derive(Debug, Clone, PartialEq)]
pub enum Fit {
    /// The units neither confirm it nor speak against it.
    Unchecked,
    /// It comes out in the unit that is asked for.
    Confirmed,
    Mended(Expression),
    /// It comes out in another kind of unit than the one asked for, unless a unit was misread.
    Doubtful,
    /// It adds or compares unlike measures.
    Mismatched,
}

fn scaled(expression: Expression, factor: Rational) -> Expression {
    let by = |operator, expression, factor| Expression::binary(operator, expression, Constant(factor));
    match factor.recip() {
        _ if factor.is_one() => expression,
        inverse if inverse.is_integer() => by(Operator::Divide, expression, inverse),
        _ if decimal(&factor).is_some() => by(Operator::Multiply, expression, factor),
        inverse if decimal(&inverse).is_some() => by(Operator::Divide, expression, inverse),
        _ => {
            let [over, under] = [factor.numer(), factor.denom()].map(|part| integer(part.clone()));
            by(Operator::Divide, by(Operator::Multiply, expression, over), under)
        }
    }
}

/// An expression with its unit.
struct Amount(Expression, Unit);

impl Amount {
    /// Unchanged where it does not convert.
    fn restated(self, unit: &Unit) -> Self {
        match self.1.school_factor_to(unit) {
            Some(factor) => Self(scaled(self.0, factor), unit.clone()),
            None => self,
        }
    }

    /// Restates a plain amount in the like unit of `other`, so that the two cancel or multiply.
    fn matched_to(self, other: &Unit) -> Self {
        let parts = [other.under(), other.over()];
        let lengths = other.factors().iter().map(|(measure, _)| Unit::from(*measure));
        let converts_to = |part: &Unit| !part.is_none() && self.1.school_factor_to(part).is_some();
        let like = parts.into_iter().chain(lengths).filter(converts_to).collect_vec();
        match like.first() {
            Some(unit) if !self.1.is_none() && !like.contains(&self.1) => self.restated(unit),
            _ => self,
        }
    }
}

fn is_counted_in_its_own_kind(unit: &Unit) -> bool {
    let times = || unit.factors().iter().filter(|(measure, _)| measure.dimension == Dimension::Time);
    times().any(|(_, power)| *power > 0) && times().any(|(_, power)| *power < 0)
}

/// The expression without the factors at these places among its nodes.
fn without(expression: &Expression, places: &[usize]) -> Expression {
    let mut tokens = expression.prefix();
    places.iter().for_each(|place| tokens[*place] = crate::math::Token::Constant(integer(1)));
    let is_one = |node: &Expression| matches!(node, Constant(value) if value.is_one());
    Expression::from_prefix(&tokens).unwrap_or_else(|_| expression.clone()).rewrite(&mut |node| match node {
        Binary(Operator::Multiply | Operator::Divide, left, right) if is_one(&right) => *left,
        Binary(Operator::Multiply, left, right) if is_one(&left) => *right,
        other => other,
    })
}

impl Units {
    /// The unit in which to add two like amounts: the one asked for, unless that would make fractions of both.
    fn common(&self, a: &Unit, b: &Unit) -> Unit {
        let smaller = if a.size() <= b.size() { a } else { b };
        let asked = self.asked.as_ref().filter(|asked| {
            a.school_factor_to(asked).is_some() && (asked.size() <= smaller.size() || [a, b].contains(asked))
        });
        asked.unwrap_or(smaller).clone()
    }

    /// With a conversion wherever two like units meet. `None` where the units cannot be followed.
    fn converted(&self, expression: &Expression) -> Option<Amount> {
        let (operator, left, right) = match expression {
            Quantity(index) => return Some(Amount(expression.clone(), self.of_quantities.get(*index)?.clone())),
            Binary(operator, left, right) => (*operator, self.converted(left)?, self.converted(right)?),
            _ => return Some(Amount(expression.clone(), Unit::default())),
        };
        let joined = |left: Amount, right: Amount, unit| Amount(Expression::binary(operator, left.0, right.0), unit);
        match operator {
            Operator::Power => power_of(&left.1, &right.0).map(|unit| joined(left, right, unit)),
            Operator::Multiply | Operator::Divide | Operator::Quotient => {
                let (left, right) = if left.1.size() > right.1.size() && left.1.under().is_none() {
                    let left = left.matched_to(&right.1);
                    let right = right.matched_to(&left.1);
                    (left, right)
                } else {
                    let right = right.matched_to(&left.1);
                    (left.matched_to(&right.1), right)
                };
                let unit = left.1.times(&right.1, if operator == Operator::Multiply { 1 } else { -1 });
                Some(joined(left, right, unit).restated(&Unit::default()))
            }
            _ if left.1.is_none() || right.1.is_none() => {
                let unit = left.1.times(&right.1, 1);
                Some(joined(left, right, unit))
            }
            _ => {
                left.1.school_factor_to(&right.1)?;
                let unit = self.common(&left.1, &right.1);
                Some(joined(left.restated(&unit), right.restated(&unit), unit))
            }
        }
    }

    /// Converted throughout, in each unit that the answer may be meant in, the likeliest first.
    fn completed(&self, expression: &Expression) -> Vec<Expression> {
        let Some(Amount(whole, unit)) = self.converted(expression) else { return Vec::new() };
        let targets = match &self.asked {
            _ if expression.operator().is_some_and(Operator::is_comparison) => return vec![whole],
            // In "5 days a week" the days are a count, and no share of the week.
            _ if is_counted_in_its_own_kind(&unit) => return vec![whole],
            Some(asked) => vec![asked.clone()],
            None => [vec![unit.clone()], self.restatements(&unit)].concat(),
        };
        targets.iter().filter_map(|target| Some(scaled(whole.clone(), unit.school_factor_to(target)?))).collect()
    }

    /// Every factor between two of the problem's units, and the steps in which such a factor is taken.
    fn factors(&self) -> Vec<Rational> {
        let stated = self.of_quantities.iter().chain(&self.asked).flat_map(|unit| [unit.over(), unit.under()]);
        let units = stated.chain(self.named.iter().map(|measure| Unit::from(*measure))).collect_vec();
        let units =
            units.iter().unique_by(|unit| unit.factors().iter().map(|(one, power)| (&one.id, *power)).collect_vec());
        let mut factors = Vec::new();
        for (a, b) in itertools::iproduct!(units.clone(), units) {
            let between =
                (1..=3).find_map(|power| a.school_factor_to(&b.power(power)).filter(|factor| !factor.is_one()));
            let Some(factor) = between else { continue };
            let steps: &[i32] = match a.factors().first().map(|(measure, _)| measure.dimension) {
                Some(Dimension::Time) if factor == integer(3600) => &[60],
                Some(Dimension::Time | Dimension::Calendar) => &[],
                _ if (&factor / integer(10)).is_integer() => &[10, 100, 1000, 10_000, 100_000, 1_000_000],
                Some(Dimension::Length) => &[1760, 5280],
                _ => &[],
            };
            let own = steps.iter().map(|step| integer(*step)).chain([factor]);
            factors.extend(own.flat_map(|factor| [factor.recip(), factor]));
        }
        factors
    }

    /// The places and values of the leaves that multiply or divide by such a factor. A story may state one itself.
    fn suspects(&self, expression: &Expression, factors: &[Rational]) -> Vec<(usize, Rational, bool)> {
        let scalings = expression
            .operations()
            .into_iter()
            .filter(|step| matches!(step.operator, Operator::Multiply | Operator::Divide));
        let operands = scalings
            .flat_map(|step| [(step.node + 1, step.left), (step.node + 1 + step.left.nodes().count(), step.right)]);
        let leaves = operands.filter_map(|(place, operand)| match operand {
            Constant(value) => Some((place, value.clone(), true)),
            Quantity(index) => Some((place, self.values.get(*index)?.clone(), false)),
            _ => None,
        });
        leaves.filter(|(_, value, _)| factors.contains(value)).collect()
    }

    /// Whether two quantities are added or compared that no conversion can make alike.
    fn is_mismatched(&self, expression: &Expression) -> bool {
        let simple = |operand: &Expression| match operand {
            Quantity(index) => self.of_quantities.get(*index).filter(|unit| unit.simple().is_some()),
            _ => None,
        };
        expression.operations().iter().any(|step| {
            let is_additive =
                matches!(step.operator, Operator::Add | Operator::Subtract) || step.operator.is_comparison();
            let differ = |(a, b): (&Unit, &Unit)| {
                let kinds = |unit: &Unit| unit.dimensions().into_keys().collect_vec();
                a.school_factor_to(b).is_none() && (kinds(a) != kinds(b) || a.dimensions() == b.dimensions())
            };
            is_additive && simple(step.left).zip(simple(step.right)).is_some_and(differ)
        })
    }

    /// Equations are left unchecked, since an unknown has no unit to follow.
    pub fn fit(&self, expression: &Expression) -> Fit {
        if self.is_mismatched(expression) {
            return Fit::Mismatched;
        }
        let Ok(value) = expression.evaluate(&self.values) else { return Fit::Unchecked };
        let is_measured = self.asked.as_ref().is_some_and(|asked| !asked.is_none());
        let suspects = self.suspects(expression, &self.factors());
        let places = suspects.iter().map(|(place, ..)| *place).take(MAX_SUSPECTS);
        let mut rebuilt = places.powerset().flat_map(|places| self.completed(&without(expression, &places)));
        if rebuilt.any(|other| other == *expression || other.evaluate(&self.values).as_ref() == Ok(&value)) {
            return if is_measured { Fit::Confirmed } else { Fit::Unchecked };
        }
        let is_sure =
            |factor: &Rational| !factor.is_zero() && factor.max(&factor.recip()) >= &integer(SMALLEST_SURE_FACTOR);
        let sure = suspects.iter().filter(|(_, factor, is_constant)| *is_constant && is_sure(factor));
        let bare = without(expression, &sure.map(|(place, ..)| *place).collect_vec());
        match self.completed(&bare).into_iter().next() {
            Some(mended) if mended != bare && self.is_plain(&bare) => Fit::Mended(mended),
            None if is_measured => Fit::Doubtful,
            _ => Fit::Unchecked,
        }
    }

    /// Whether it has no constant that may stand for an amount which the text only implies, such as a day's 24 hours.
    fn is_plain(&self, expression: &Expression) -> bool {
        expression.nodes().all(|node| !matches!(node, Constant(value) if *value > integer(6)))
    }
}
