//! A template in floating point, for ranking thousands of alignments. What is returned to a user is solved exactly.

use itertools::Itertools;

use crate::math::{Expression, Operator, UNKNOWNS, Value};

/// Values with no relation among them, at which a template shows its general behaviour.
pub const GENERIC: [f64; 8] = [17.137, 3.719, 41.903, 7.331, 29.573, 1.877, 11.291, 59.449];
const BASE: Point = [1.3713, 2.1179, 3.7331, 5.1937];
const ELSEWHERE: Point = [7.913, -3.217, 11.371, 0.613];
const MAX_DENOMINATORS: usize = 5;
const NOISE: f64 = 1e-9;

type Point = [f64; UNKNOWNS.len()];

enum Node {
    Slot(usize),
    Constant(f64),
    Unknown(usize),
    Binary(Operator, Box<(Node, Node)>),
}

impl Node {
    fn new(expression: &Expression) -> Self {
        match expression {
            Expression::Quantity(slot) => Self::Slot(*slot),
            Expression::Constant(value) => Self::Constant(Value::Exact(value.clone()).to_f64()),
            Expression::Unknown(index) => Self::Unknown(*index),
            Expression::Binary(operator, left, right) => Self::new(left).with(*operator, Self::new(right)),
        }
    }

    fn with(self, operator: Operator, right: Self) -> Self {
        Self::Binary(operator, Box::new((self, right)))
    }

    /// An equation's value is its left side less its right.
    fn at(&self, slots: &[f64], unknowns: &Point) -> f64 {
        match self {
            Self::Slot(slot) => slots.get(*slot).copied().unwrap_or(f64::NAN),
            Self::Constant(value) => *value,
            Self::Unknown(index) => unknowns[*index],
            Self::Binary(operator, operands) => {
                let (a, b) = (operands.0.at(slots, unknowns), operands.1.at(slots, unknowns));
                match operator {
                    Operator::Add => a + b,
                    Operator::Subtract | Operator::Equals => a - b,
                    Operator::Multiply => a * b,
                    Operator::Divide => a / b,
                    Operator::Power => a.powf(b),
                    Operator::Quotient => (a / b).floor(),
                    Operator::Remainder => a % b,
                    Operator::Min => a.min(b),
                    Operator::Max => a.max(b),
                    Operator::Gcd => common_factor(a, b),
                    Operator::Lcm => a * b / common_factor(a, b),
                    Operator::Less => (a < b).into(),
                    Operator::AtMost => (a <= b).into(),
                    Operator::Greater => (a > b).into(),
                    Operator::AtLeast => (a >= b).into(),
                    Operator::And => f64::NAN,
                }
            }
        }
    }

    /// A coefficient per unknown, then the right-hand side, if the equation is linear.
    fn row(&self, slots: &[f64], unknowns: usize) -> Vec<f64> {
        let base = self.at(slots, &BASE);
        let slope = |index| {
            let slope = self.at(slots, &std::array::from_fn(|other| BASE[other] + f64::from(other == index))) - base;
            if slope.abs() < 1e-13 * base.abs() { 0.0 } else { slope }
        };
        let mut row = (0..unknowns).map(slope).collect_vec();
        row.push(dot(&row, &BASE) - base);
        row
    }

    fn is_linear(&self, unknowns: usize) -> bool {
        let (row, actual) = (self.row(&GENERIC, unknowns), self.at(&GENERIC, &ELSEWHERE));
        (dot(&row[..unknowns], &ELSEWHERE) - row[unknowns] - actual).abs() <= 1e-7 * actual.abs()
    }
}

/// Euclid's, to the precision that a float keeps.
fn common_factor(a: f64, b: f64) -> f64 {
    if b.abs() > 1e-6 && a.is_finite() { common_factor(b, a % b) } else { a.abs() }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn factors(expression: &Expression) -> Vec<&Expression> {
    match expression {
        Expression::Binary(Operator::Multiply, left, right) => [factors(left), factors(right)].concat(),
        other => vec![other],
    }
}

/// The equation times the fewest of its denominators that make it linear.
fn cleared(equation: &Expression, unknowns: usize) -> Option<Node> {
    let divisions = equation.operations().into_iter().filter(|operation| operation.operator == Operator::Divide);
    let denominators = divisions.flat_map(|division| factors(division.right)).filter(|factor| factor.unknowns() > 0);
    let times = |product: Node, factor| product.with(Operator::Multiply, Node::new(factor));
    (denominators.unique().take(MAX_DENOMINATORS).powerset())
        .map(|chosen| chosen.into_iter().fold(Node::new(equation), times))
        .find(|product| product.is_linear(unknowns))
}

pub struct Numeric {
    /// Plain arithmetic has none, and one node.
    unknowns: usize,
    nodes: Vec<Node>,
}

impl Numeric {
    /// `None` unless it is arithmetic, or as many linear equations as unknowns.
    pub fn new(expression: &Expression) -> Option<Self> {
        let unknowns = expression.unknowns();
        if !expression.is_system() {
            return (unknowns == 0).then(|| Self { unknowns, nodes: vec![Node::new(expression)] });
        }
        let nodes: Vec<Node> =
            expression.equations().into_iter().map(|one| cleared(one, unknowns)).collect::<Option<_>>()?;
        (nodes.len() == unknowns).then_some(Self { unknowns, nodes })
    }

    /// The value of the arithmetic, or of each unknown.
    pub fn solve(&self, slots: &[f64]) -> Option<Vec<f64>> {
        let count = self.unknowns;
        if count == 0 {
            return Some(self.nodes[0].at(slots, &BASE)).filter(|value| value.is_finite()).map(|value| vec![value]);
        }
        let mut rows = self.nodes.iter().map(|node| node.row(slots, count)).collect_vec();
        for row in &mut rows {
            let largest = row[..count].iter().fold(0.0, |largest, entry| entry.abs().max(largest));
            row.iter_mut().for_each(|entry| *entry /= largest);
        }
        for column in 0..count {
            let best = (column..count).max_by(|a, b| rows[*a][column].abs().total_cmp(&rows[*b][column].abs()))?;
            rows.swap(column, best);
            let lead = Some(rows[column][column]).filter(|lead| lead.abs() > NOISE)?;
            let pivot = rows[column].iter().map(|entry| entry / lead).collect_vec();
            for row in &mut rows {
                let factor = row[column];
                row.iter_mut().zip(&pivot).for_each(|(entry, above)| *entry -= factor * above);
            }
            rows[column] = pivot;
        }
        rows.iter().map(|row| Some(row[count]).filter(|value| value.is_finite())).collect()
    }
}

pub fn is_close(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-6 * a.abs().max(1e-2)
}

/// Whether every wanted value is among those found.
pub fn covers(found: &[f64], wanted: &[f64]) -> bool {
    wanted.iter().all(|wanted| found.iter().any(|found| is_close(*wanted, *found)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::parse_infix;

    #[test]
    fn floats_agree_with_the_exact_solver() {
        let cases = [
            "2 * (3 + 4) ^ 2",
            "x + y = 35; 2x + 4y = 94",
            "30 / x - 30 / (3x) = 4",
            "x = y + 12; 68 / x = 37 / y",
            "a + b + c + d = 10; b = 2a; c = 3a; d = 4a",
            "x + y = 1; 2x + 2y = 2",
            "3x + 1 = 3x",
            "x * x = 4",
            "1 / (2 - 2)",
        ];
        for text in cases {
            let expression = parse_infix(text).unwrap();
            let exact = expression.solve(&[]).ok().map(|values| values.iter().map(Value::to_f64).collect_vec());
            match (Numeric::new(&expression).and_then(|numeric| numeric.solve(&[])), exact) {
                (Some(found), Some(exact)) => assert!(found.iter().zip(exact).all(|(a, b)| is_close(*a, b)), "{text}"),
                (found, exact) => assert_eq!(found, exact, "{text}"),
            }
        }
    }
}
