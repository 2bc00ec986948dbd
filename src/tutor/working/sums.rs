//! A working's calculations in floating point, in which many small changes can be tried quickly.

use num_traits::ToPrimitive;

use super::steps::Step;
use crate::math::Operator::{self, Add, Divide, Multiply, Power, Subtract};
use crate::math::{Expression, Rational};
use crate::tutor::notation::Phrase;

pub const OPERATORS: [Operator; 4] = [Add, Subtract, Multiply, Divide];

#[derive(Debug, Clone)]
pub enum Tree {
    Number(f64),
    Binary(Operator, Box<Self>, Box<Self>),
}

/// A calculation, and its result as the pupil wrote it.
#[derive(Debug, Clone)]
pub struct Sum {
    pub line: usize,
    pub tree: Tree,
    pub result: f64,
}

pub fn float(value: &Rational) -> f64 {
    value.to_f64().unwrap_or(f64::NAN)
}

pub fn is_close(first: f64, second: f64) -> bool {
    (first - second).abs() <= 1e-9 * first.abs().min(second.abs())
}

pub fn has(values: &[f64], value: f64) -> bool {
    values.iter().any(|own| is_close(*own, value))
}

pub fn apply(left: f64, operator: Operator, right: f64) -> f64 {
    match operator {
        Add => left + right,
        Subtract => left - right,
        Multiply => left * right,
        Power => left.powf(right),
        _ => left / right,
    }
}

impl Tree {
    pub fn binary(operator: Operator, left: &Self, right: &Self) -> Self {
        Self::Binary(operator, left.clone().into(), right.clone().into())
    }

    /// A fraction such as `48/2` is a division, unless it is one of the `known` numbers.
    fn of(expression: &Expression, phrase: &Phrase, known: &[f64]) -> Self {
        match expression {
            Expression::Binary(operator, left, right) => {
                Self::Binary(*operator, Self::of(left, phrase, known).into(), Self::of(right, phrase, known).into())
            }
            Expression::Constant(value) => {
                let terms =
                    phrase.amounts().filter(|amount| amount.value == *value).find_map(|amount| amount.as_division());
                match terms.filter(|_| value.is_integer() || !has(known, float(value))) {
                    Some((over, under)) => {
                        Self::binary(Divide, &Self::Number(float(over)), &Self::Number(float(under)))
                    }
                    None => Self::Number(float(value)),
                }
            }
            _ => Self::Number(f64::NAN),
        }
    }

    pub fn value(&self, number: &impl Fn(f64) -> f64) -> f64 {
        match self {
            Self::Number(own) => number(*own),
            Self::Binary(operator, left, right) => apply(left.value(number), *operator, right.value(number)),
        }
    }

    pub fn numbers(&self) -> Vec<f64> {
        match self {
            Self::Number(own) => vec![*own],
            Self::Binary(_, left, right) => [left.numbers(), right.numbers()].concat(),
        }
    }

    /// Every tree that has one node replaced by what `change` makes of it.
    pub fn variants(&self, change: &impl Fn(&Self) -> Vec<Self>) -> Vec<Self> {
        let mut found = change(self);
        if let Self::Binary(operator, left, right) = self {
            found.extend(left.variants(change).iter().map(|left| Self::binary(*operator, left, right)));
            found.extend(right.variants(change).iter().map(|right| Self::binary(*operator, left, right)));
        }
        found
    }
}

/// `stated` is the problem's numbers.
pub fn sums(steps: &[Step], stated: &[f64]) -> Vec<Sum> {
    let (mut sums, mut known) = (Vec::new(), stated.to_vec());
    for step in steps {
        if let Some((phrase, expression)) =
            step.calculation.as_ref().and_then(|own| Some((own, own.expression.as_ref()?)))
        {
            sums.push(Sum {
                line: phrase.line,
                tree: Tree::of(expression, phrase, &known),
                result: step.amount.to_f64(),
            });
        }
        known.push(step.amount.to_f64());
    }
    sums
}

/// The sums as they would be had the one at `at` been `changed`, with later ones using the new results.
pub fn carried_through(sums: &[Sum], at: usize, changed: Tree) -> Vec<Sum> {
    fn replaced(tree: &Tree, pairs: &[(f64, f64)]) -> Tree {
        match tree {
            Tree::Number(own) => {
                Tree::Number(pairs.iter().rfind(|(old, _)| is_close(*old, *own)).map_or(*own, |(_, new)| *new))
            }
            Tree::Binary(operator, left, right) => {
                Tree::Binary(*operator, replaced(left, pairs).into(), replaced(right, pairs).into())
            }
        }
    }
    let (mut carried, mut pairs) = (sums[..at].to_vec(), Vec::new());
    for (index, sum) in sums.iter().enumerate().skip(at) {
        let tree = if index == at { changed.clone() } else { replaced(&sum.tree, &pairs) };
        let result = tree.value(&|own| own);
        pairs.push((sum.result, result));
        carried.push(Sum { line: sum.line, tree, result });
    }
    carried
}
