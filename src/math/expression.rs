//! Expression trees, and their prefix form.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::{Failure, Operator, Rational, Value, decimal, parse_decimal};

pub const UNKNOWNS: [&str; 4] = ["x", "y", "z", "w"];

/// One node of an expression in prefix order.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Token {
    Operator(Operator),
    Quantity(usize),
    Constant(Rational),
    Unknown(usize),
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Operator(operator) => f.write_str(operator.symbol()),
            Self::Quantity(index) => write!(f, "N{index}"),
            Self::Constant(value) => f.write_str(&decimal(value).unwrap_or_else(|| value.to_string())),
            Self::Unknown(index) => f.write_str(UNKNOWNS[*index]),
        }
    }
}

impl FromStr for Token {
    type Err = Failure;

    fn from_str(text: &str) -> Result<Self, Failure> {
        (Operator::named(text).map(Self::Operator))
            .or_else(|| UNKNOWNS.iter().position(|name| *name == text).map(Self::Unknown))
            .or_else(|| text.strip_prefix('N')?.parse().ok().map(Self::Quantity))
            .or_else(|| parse_decimal(text).map(Self::Constant))
            .ok_or(Failure::Malformed)
    }
}

/// Arithmetic, an equation, or a system of equations.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Expression {
    Quantity(usize),
    Constant(Rational),
    Unknown(usize),
    Binary(Operator, Box<Self>, Box<Self>),
}

/// An operator that is a step of the working, with its place in the prefix.
pub struct Operation<'a> {
    pub node: usize,
    pub operator: Operator,
    pub left: &'a Expression,
    pub right: &'a Expression,
    pub whole: &'a Expression,
}

impl Expression {
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new(left), Box::new(right))
    }

    pub fn from_prefix(tokens: &[Token]) -> Result<Self, Failure> {
        let mut stack = Vec::new();
        for token in tokens.iter().rev() {
            let node = match token {
                Token::Operator(operator) => {
                    let (left, right) = stack.pop().zip(stack.pop()).ok_or(Failure::Malformed)?;
                    Self::binary(*operator, left, right)
                }
                Token::Quantity(index) => Self::Quantity(*index),
                Token::Constant(value) => Self::Constant(value.clone()),
                Token::Unknown(index) => Self::Unknown(*index),
            };
            stack.push(node);
        }
        stack.pop().filter(|_| stack.is_empty()).ok_or(Failure::Malformed)
    }

    /// Every subtree, in prefix order.
    pub fn nodes(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let node = waiting.pop()?;
            if let Self::Binary(_, left, right) = node {
                waiting.extend([&**right, &**left]);
            }
            Some(node)
        })
    }

    pub fn prefix(&self) -> Vec<Token> {
        let token = |node: &Self| match node {
            Self::Quantity(index) => Token::Quantity(*index),
            Self::Constant(value) => Token::Constant(value.clone()),
            Self::Unknown(index) => Token::Unknown(*index),
            Self::Binary(operator, ..) => Token::Operator(*operator),
        };
        self.nodes().map(token).collect()
    }

    /// The operators that are steps, in evaluation order: all but those that state or join equations and inequalities.
    pub fn operations(&self) -> Vec<Operation<'_>> {
        fn visit<'a>(whole: &'a Expression, node: usize, found: &mut Vec<Operation<'a>>) -> usize {
            let Expression::Binary(operator, left, right) = whole else { return node + 1 };
            let middle = visit(left, node + 1, found);
            let end = visit(right, middle, found);
            if operator.is_arithmetic() || operator.is_comparison() && whole.unknowns() == 0 {
                found.push(Operation { node, operator: *operator, left, right, whole });
            }
            end
        }
        let mut found = Vec::new();
        visit(self, 0, &mut found);
        found
    }

    pub fn operator(&self) -> Option<Operator> {
        if let Self::Binary(operator, ..) = self { Some(*operator) } else { None }
    }

    /// One equation, or several.
    pub fn is_system(&self) -> bool {
        matches!(self.operator(), Some(Operator::Equals | Operator::And))
    }

    /// The equations of a system. Anything else is its own only part.
    pub fn equations(&self) -> Vec<&Self> {
        match self {
            Self::Binary(Operator::And, left, right) => [left.equations(), right.equations()].concat(),
            other => vec![other],
        }
    }

    /// The quantities that it uses, in the order in which they first appear.
    pub fn quantities(&self) -> Vec<usize> {
        self.nodes()
            .filter_map(|node| if let Self::Quantity(index) = node { Some(*index) } else { None })
            .unique()
            .collect()
    }

    /// The same expression over other quantities.
    pub fn renumbered(&self, new: impl Fn(usize) -> usize) -> Self {
        self.clone().rewrite(&mut |node| if let Self::Quantity(old) = node { Self::Quantity(new(old)) } else { node })
    }

    /// One more than the highest unknown's index.
    pub fn unknowns(&self) -> usize {
        match self {
            Self::Unknown(index) => index + 1,
            Self::Binary(_, left, right) => left.unknowns().max(right.unknowns()),
            _ => 0,
        }
    }

    /// Rebuilds the tree from the leaves up, left to right, passing every node through `change`.
    pub fn rewrite(self, change: &mut impl FnMut(Self) -> Self) -> Self {
        let node = match self {
            Self::Binary(operator, left, right) => Self::binary(operator, left.rewrite(change), right.rewrite(change)),
            leaf => leaf,
        };
        change(node)
    }

    pub fn evaluate(&self, quantities: &[Rational]) -> Result<Value, Failure> {
        self.evaluate_at(quantities, &[])
    }

    pub fn evaluate_at(&self, quantities: &[Rational], unknowns: &[Value]) -> Result<Value, Failure> {
        match self {
            Self::Quantity(index) => quantities.get(*index).cloned().map(Value::Exact).ok_or(Failure::Malformed),
            Self::Unknown(index) => unknowns.get(*index).cloned().ok_or(Failure::Malformed),
            Self::Constant(value) => Ok(Value::of_constant(value)),
            Self::Binary(operator, left, right) => {
                left.evaluate_at(quantities, unknowns)?.apply(*operator, &right.evaluate_at(quantities, unknowns)?)
            }
        }
    }

    /// The value of plain arithmetic, or of each unknown of a linear system. [`Self::outcome`] takes any expression.
    pub fn solve(&self, quantities: &[Rational]) -> Result<Vec<Value>, Failure> {
        if self.is_system() {
            Ok(super::solve_system(self, quantities)?.into_iter().map(Value::Exact).collect())
        } else {
            Ok(vec![self.evaluate(quantities)?])
        }
    }
}
