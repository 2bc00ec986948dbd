//! The unit of each node of a finished expression, and which of its steps are conversions.

use itertools::Itertools;
use num_traits::One;

use super::{Measure, Unit};
use crate::math::{Expression, Operator, Rational, integer};

/// What is known of a problem's units.
#[derive(Debug, Clone, Default)]
pub struct Units {
    pub values: Vec<Rational>,
    pub of_quantities: Vec<Unit>,
    /// `None` where the question names neither a unit nor things to count.
    pub asked: Option<Unit>,
    /// Every unit that the text names, with or without a number.
    pub named: Vec<&'static Measure>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Node {
    /// `None` where it cannot be told.
    pub unit: Option<Unit>,
    /// Set where the node only restates its operand, which is in this unit.
    pub converted_from: Option<Unit>,
}

/// Constants that seldom do anything but convert.
const FACTORS: [i32; 7] = [60, 100, 1000, 3600, 10_000, 100_000, 1_000_000];

pub(super) fn power_of(unit: &Unit, exponent: &Expression) -> Option<Unit> {
    let Expression::Constant(exponent) = exponent else { return unit.is_none().then(Unit::default) };
    let whole = (2..=3).find(|power| *exponent == integer(*power)).map(|power| unit.power(power));
    whole.or_else(|| unit.square_root().filter(|_| unit.is_none() || *exponent == integer(2).recip()))
}

impl Units {
    /// The units that an amount in `unit` might be restated in.
    pub(super) fn restatements(&self, unit: &Unit) -> Vec<Unit> {
        let stated = self.of_quantities.iter().chain(&self.asked).flat_map(|unit| [unit.over(), unit.under()]);
        let known = stated.chain(self.named.iter().map(|measure| Unit::from(*measure))).collect_vec();
        let exchanged = itertools::iproduct!(unit.factors(), &known).flat_map(|((measure, power), other)| {
            let own = Unit::from(*measure).power(*power);
            [other.power(*power), other.power(power.signum())].map(|other| unit.times(&own, -1).times(&other, 1))
        });
        let all = self.asked.iter().cloned().chain([Unit::default()]).chain(exchanged);
        all.filter(|other| other != unit && unit.factor_to(other).is_some()).collect()
    }

    /// The unit that multiplying by `factor` restates an amount in.
    fn after_factor(&self, unit: &Unit, factor: &Rational) -> Option<Unit> {
        let mut others = self.restatements(unit).into_iter().filter(|_| !factor.is_one());
        others.find(|other| unit.factor_to(other).as_ref() == Some(factor))
    }

    fn combine(&self, operator: Operator, operands: [(&Expression, Option<Unit>); 2]) -> Node {
        let plain = |unit| Node { unit, converted_from: None };
        let [(left, Some(a)), (right, Some(b))] = &operands else {
            let is_additive = !matches!(operator, Operator::Multiply | Operator::Divide | Operator::Power);
            return plain(
                operands.into_iter().find_map(|(_, unit)| unit.filter(|unit| is_additive && !unit.is_none())),
            );
        };
        let scaling = match (operator, left, right) {
            (Operator::Multiply, _, Expression::Constant(factor)) => Some((a, factor, factor.clone())),
            (Operator::Multiply, Expression::Constant(factor), _) => Some((b, factor, factor.clone())),
            (Operator::Divide, _, Expression::Constant(by)) => {
                crate::math::ratio(&integer(1), by).map(|factor| (a, by, factor))
            }
            _ => None,
        };
        if let Some((unit, written, factor)) = scaling {
            if let Some(restated) = self.after_factor(unit, &factor) {
                return Node { unit: Some(restated), converted_from: Some(unit.clone()) };
            }
            if FACTORS.map(integer).contains(written) && !unit.is_none() {
                return plain(None);
            }
        }
        plain(match operator {
            Operator::Multiply => Some(a.times(b, 1)),
            Operator::Divide | Operator::Quotient => Some(a.times(b, -1)),
            Operator::Power => power_of(a, right),
            _ if operator.is_comparison() => Some(Unit::default()),
            _ if a.is_none() => Some(b.clone()),
            _ => (b.is_none() || a == b).then(|| a.clone()),
        })
    }

    fn infer(&self, expression: &Expression, nodes: &mut Vec<Node>) -> Option<Unit> {
        let at = nodes.len();
        nodes.push(Node::default());
        match expression {
            Expression::Quantity(index) => nodes[at].unit = self.of_quantities.get(*index).cloned(),
            Expression::Constant(_) => nodes[at].unit = Some(Unit::default()),
            Expression::Unknown(_) => {}
            Expression::Binary(operator, left, right) => {
                let operands = [left, right].map(|operand| (&**operand, self.infer(operand, nodes)));
                nodes[at] = self.combine(*operator, operands);
            }
        }
        nodes[at].unit.clone()
    }

    /// One per node, in prefix order.
    pub fn nodes(&self, expression: &Expression) -> Vec<Node> {
        let mut nodes = Vec::new();
        self.infer(expression, &mut nodes);
        nodes
    }
}
