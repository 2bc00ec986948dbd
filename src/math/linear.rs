//! Exact solutions of linear systems.

use num_traits::Zero;

use super::number::bounded;
use super::polynomial::linear_row;
use super::{Expression, Failure, Operator, Rational, Value};

/// The two sides of each equation.
pub fn sides(system: &Expression) -> Result<Vec<(&Expression, &Expression)>, Failure> {
    let parts = system.equations().into_iter().map(|equation| match equation {
        Expression::Binary(Operator::Equals, left, right) => Ok((&**left, &**right)),
        _ => Err(Failure::Malformed),
    });
    parts.collect()
}

/// The one solution, by Gauss-Jordan elimination.
pub fn solve_system(system: &Expression, quantities: &[Rational]) -> Result<Vec<Rational>, Failure> {
    let (equations, unknowns) = (sides(system)?, system.unknowns());
    if unknowns == 0 {
        return Err(Failure::Malformed);
    }
    let rows = equations.iter().map(|(left, right)| linear_row(left, right, quantities, unknowns));
    let mut rows = rows.collect::<Result<Vec<_>, _>>()?;
    let mut pivots = Vec::new();
    for unknown in 0..unknowns {
        let is_free = |row: &usize| !pivots.contains(row) && !rows[*row][unknown].is_zero();
        let Some(pivot) = (0..rows.len()).find(is_free) else { continue };
        let by = rows[pivot][unknown].clone();
        rows[pivot].iter_mut().for_each(|entry| *entry /= &by);
        for row in (0..rows.len()).filter(|row| *row != pivot) {
            let times = rows[row][unknown].clone();
            if !times.is_zero() {
                rows[row] = rows[row].iter().zip(&rows[pivot]).map(|(entry, above)| entry - &times * above).collect();
            }
        }
        pivots.push(pivot);
    }
    if (0..rows.len()).any(|row| !pivots.contains(&row) && !rows[row][unknowns].is_zero()) {
        return Err(Failure::NoSolution);
    }
    if pivots.len() < unknowns {
        return Err(Failure::ManySolutions);
    }
    let solution = pivots.iter().map(|row| bounded(rows[*row][unknowns].clone())).collect::<Result<Vec<_>, _>>()?;
    // Clearing denominators can let in a value that makes one of them zero.
    let values: Vec<Value> = solution.iter().cloned().map(Value::Exact).collect();
    let holds = |(left, right): &(&Expression, &Expression)| {
        let (a, b) = (left.evaluate_at(quantities, &values), right.evaluate_at(quantities, &values));
        a.is_ok() && a == b
    };
    if equations.iter().all(holds) { Ok(solution) } else { Err(Failure::NoSolution) }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::math::parse_infix;

    #[test]
    fn systems_are_solved_or_fail_by_name() {
        let cases = [
            ("x + y = 35; 2x + 4y = 94", Ok("23 12")),
            ("3x = 1", Ok("1/3")),
            ("30 / x - 30 / (3x) = 4", Ok("5")),
            ("60 / (x + 2) = 40 / (x - 2)", Ok("10")),
            ("a + b + c + d = 10; b = 2a; c = 3a; d = 4a", Ok("1 2 3 4")),
            ("x + y = 1; x + y = 2", Err(Failure::NoSolution)),
            ("x / (x - 1) = 1 / (x - 1)", Err(Failure::NoSolution)),
            ("x + y = 1; 2x + 2y = 2", Err(Failure::ManySolutions)),
            ("x * x = 4", Err(Failure::NotLinear)),
            ("1 = 1", Err(Failure::Malformed)),
            ("x = 1 = 2", Err(Failure::Malformed)),
        ];
        for (text, expected) in cases {
            let solution = solve_system(&parse_infix(text).unwrap(), &[]).map(|values| values.iter().join(" "));
            assert_eq!(solution, expected.map(String::from), "{text}");
        }
    }
}
