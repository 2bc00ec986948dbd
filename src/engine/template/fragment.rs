//! Fragments: the subtrees of a template that have an operator and a slot (the paper's 3.2).

use itertools::Itertools;

use super::key::{Key, join, key, named};
use crate::math::{Expression, Operator};

pub struct Fragment {
    /// Equal for the same shape in any template.
    pub key: Key,
    /// The template's slots, in the order in which the shape has them.
    pub slots: Vec<usize>,
    pub nodes: usize,
    /// As the template has it.
    pub expression: Expression,
}

/// Blind to which slot or unknown a leaf is.
pub fn outline(expression: &Expression) -> Key {
    match expression {
        Expression::Quantity(_) => key("slot"),
        Expression::Unknown(_) => key("unknown"),
        Expression::Constant(value) => key(&value.to_string()),
        Expression::Binary(operator, left, right) => named!("operator", *operator, outline(left), outline(right)),
    }
}

pub fn commutes(operator: Operator) -> bool {
    matches!(operator, Operator::Add | Operator::Multiply | Operator::Equals | Operator::And)
}

/// Operands that may change places are put in one order.
fn ordered(expression: &Expression) -> Expression {
    expression.clone().rewrite(&mut |node| match node {
        Expression::Binary(operator, left, right) if commutes(operator) && outline(&left) > outline(&right) => {
            Expression::Binary(operator, right, left)
        }
        other => other,
    })
}

fn fragment(expression: &Expression) -> Fragment {
    let shape = ordered(expression);
    let tokens = shape.prefix();
    // Where each token first occurs tells x + x from x + y.
    let repeats = tokens.iter().map(|token| tokens.iter().take_while(|other| *other != token).count() as Key);
    Fragment {
        key: repeats.fold(outline(&shape), join),
        slots: shape.quantities(),
        nodes: tokens.len(),
        expression: expression.clone(),
    }
}

/// Smallest first.
pub fn fragments(template: &Expression) -> Vec<Fragment> {
    let arithmetic = template.operations().into_iter().map(|operation| operation.whole);
    let parts = arithmetic.chain(template.equations()).unique().map(fragment);
    parts.filter(|part| part.nodes > 1 && !part.slots.is_empty()).sorted_by_key(|part| part.nodes).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(prefix: &str) -> Vec<Key> {
        let tokens = prefix.split(' ').map(|token| token.parse().unwrap()).collect_vec();
        fragments(&Expression::from_prefix(&tokens).unwrap()).iter().map(|fragment| fragment.key).collect()
    }

    #[test]
    fn templates_share_fragments() {
        let (sale, original) = (keys("* - 1 N0 N1"), keys("= * x - 1 N1 N0"));
        assert_eq!((sale.len(), original.len()), (2, 3));
        assert_eq!(sale[0], original[0]);
        assert_eq!(keys("* N0 x"), keys("* y N3"));
        assert_ne!(keys("- N0 x"), keys("- x N0"));
        assert_ne!(keys("= + x y N0"), keys("= + x x N0"));
    }
}
