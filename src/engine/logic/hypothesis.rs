//! A tree as the decoder grows it, in prefix order.

use std::rc::Rc;

use crate::math::{Operator, Token};
use crate::runtime::Goals;

const MAX_NODES: usize = 45;

pub(super) type Vector = Rc<[f32]>;

/// An operator with its goal and the vectors of those operands that are finished.
#[derive(Clone)]
struct Branch {
    node: usize,
    operator: Operator,
    goal: Vector,
    operands: Vec<Vector>,
}

#[derive(Clone, Default)]
pub struct Hypothesis {
    pub log_probability: f32,
    pub tokens: Vec<Token>,
    open: Vec<Branch>,
    closed: Vec<Branch>,
}

impl Hypothesis {
    /// Every operator has both operands, whether or not they have been merged yet.
    pub(super) fn is_complete(&self) -> bool {
        self.tokens.len() > 2 * self.tokens.iter().filter(|token| matches!(token, Token::Operator(_))).count()
    }

    /// The grammar: `;` joins equations, `=` and comparisons join arithmetic, and unknowns appear in order and only
    /// under those.
    pub(super) fn allows(&self, token: &Token, must_compare: bool) -> bool {
        let parent = self.open.last().map(|branch| branch.operator);
        match token {
            Token::Operator(operator) => {
                let waiting = 1 + self.open.iter().filter(|branch| branch.operands.is_empty()).count();
                self.tokens.len() + waiting + 2 <= MAX_NODES
                    && match parent {
                        None => !must_compare || operator.is_comparison(),
                        Some(Operator::And) => matches!(operator, Operator::And | Operator::Equals),
                        Some(_) => operator.is_arithmetic(),
                    }
            }
            _ if parent.is_none_or(|parent| parent == Operator::And) => false,
            Token::Unknown(index) => {
                matches!(self.tokens[0], Token::Operator(root) if !root.is_arithmetic() && !must_compare)
                    && (*index == 0 || self.tokens.contains(&Token::Unknown(index - 1)))
            }
            _ => true,
        }
    }

    /// Adds this hypothesis's row to the decoder's input.
    pub(super) fn describe(&self, root: &[f32], quantities: usize, goals: &mut Goals) {
        let parent = self.open.last();
        goals.parent.extend(parent.map_or(root, |branch| &branch.goal));
        goals.operator.push(parent.map_or(0, |branch| branch.operator as i64));
        goals.side.push(parent.map_or(0, |branch| 1 + branch.operands.len() as i64));
        goals.sibling.extend(parent.and_then(|branch| branch.operands.first()).map_or(&[][..], |left| left));
        goals.sibling.resize(goals.parent.len(), 0.0);
        goals.used.extend((0..quantities).map(|index| f32::from(self.tokens.contains(&Token::Quantity(index)))));
    }

    /// `vector` is an operator's goal, or a leaf's own vector.
    pub(super) fn extended(&self, token: &Token, log_probability: f32, vector: &[f32]) -> Self {
        let mut next = Self { log_probability, ..self.clone() };
        match token {
            Token::Operator(operator) => {
                next.open.push(Branch {
                    node: self.tokens.len(),
                    operator: *operator,
                    goal: vector.into(),
                    operands: Vec::new(),
                });
            }
            _ => next.attach(vector),
        }
        next.tokens.push(token.clone());
        next
    }

    /// Gives a finished subtree to the operator that waits for it.
    pub(super) fn attach(&mut self, subtree: &[f32]) {
        if let Some(parent) = self.open.last_mut() {
            parent.operands.push(subtree.into());
        }
    }

    /// Closes the innermost operator if it has both operands. They are returned where a parent needs them merged.
    pub(super) fn close(&mut self) -> Option<(Operator, Vector, Vector)> {
        let branch = self.open.pop_if(|branch| branch.operands.len() == 2)?;
        let merge = (branch.operator, Rc::clone(&branch.operands[0]), Rc::clone(&branch.operands[1]));
        self.closed.push(branch);
        (!self.open.is_empty()).then_some(merge)
    }

    /// The goals, left operands and right operands of the operators at `nodes`, row after row.
    pub(super) fn vectors(&self, nodes: impl Iterator<Item = usize>) -> [Vec<f32>; 3] {
        let mut columns: [Vec<f32>; 3] = Default::default();
        for branch in nodes.filter_map(|node| self.closed.iter().find(|branch| branch.node == node)) {
            for (column, vector) in columns.iter_mut().zip(std::iter::once(&branch.goal).chain(&branch.operands)) {
                column.extend(vector.iter());
            }
        }
        columns
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_grammar_admits_only_sound_trees() {
        let cases = [
            ("", "N0", false),
            ("", "=", true),
            ("+", "=", false),
            ("+", "x", false),
            ("=", "x", true),
            ("=", "y", false),
            ("= x", "y", true),
            (";", "+", false),
            (";", "<", false),
            ("<=", "x", true),
            ("min", "<", false),
            ("; = x N0", "N1", false),
            ("; = x N0", "=", true),
            (&"+ ".repeat(21), "+", true),
            (&"+ ".repeat(22), "+", false),
        ];
        for (prefix, next, allowed) in cases {
            let mut hypothesis = Hypothesis::default();
            for token in prefix.split_whitespace() {
                hypothesis = hypothesis.extended(&token.parse().unwrap(), 0.0, &[0.0]);
                while hypothesis.close().is_some() {
                    hypothesis.attach(&[0.0]);
                }
            }
            assert_eq!(hypothesis.allows(&next.parse().unwrap(), false), allowed, "{prefix} then {next}");
        }
    }
}
