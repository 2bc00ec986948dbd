//! Which numbers of a story may change without making its expression wrong.

use itertools::Itertools;

use crate::engine::target::CONSTANTS;
use crate::math::{Expression, Operator, PI, Rational, Value, integer, parse_decimal};
use crate::text::Problem;

/// A formula's own numbers, such as the 2 of a perimeter, go up to this.
const SMALL: i32 = 4;

/// Whether the constant looks like a step that was done in the head, on a number that the expression leaves out.
fn is_worked_out(constant: &Rational, values: &[Rational], used: &[usize]) -> bool {
    let is_usual = *constant == *PI || CONSTANTS.split_whitespace().filter_map(parse_decimal).contains(constant);
    let operators = [Operator::Add, Operator::Subtract, Operator::Multiply, Operator::Divide];
    let mut ways = itertools::iproduct!((0..values.len()).permutations(2), operators);
    let gives_it = |(pair, operator): (Vec<usize>, Operator)| {
        let [a, b] = [pair[0], pair[1]].map(|index| Value::Exact(values[index].clone()));
        pair.iter().all(|index| !used.contains(index))
            && a.apply(operator, &b).is_ok_and(|value| value.exact() == Some(constant))
    };
    !is_usual || *constant > integer(SMALL) && ways.any(gives_it)
}

/// The quantities that must keep their values, since the expression may mean something else by them. A value that the
/// text has twice may be either, and a small one that is used twice may once be a formula's own.
pub fn pinned(problem: &Problem, expression: &Expression) -> Vec<usize> {
    let (values, used) = (problem.values(), expression.quantities());
    let constants =
        expression.nodes().filter_map(|node| if let Expression::Constant(value) = node { Some(value) } else { None });
    if constants.unique().any(|constant| is_worked_out(constant, &values, &used)) {
        return (0..values.len()).collect();
    }
    let uses = |index: usize| expression.nodes().filter(|node| **node == Expression::Quantity(index)).count();
    let is_unclear = |index: &usize| {
        let twins = values.iter().positions(|other| *other == values[*index]).collect_vec();
        twins.len() > 1 && twins.iter().any(|twin| used.contains(twin))
            || uses(*index) > 1 && values[*index] <= integer(SMALL)
    };
    (0..values.len()).filter(is_unclear).collect()
}
