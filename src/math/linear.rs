//! Exact solutions of linear systems.

use num_traits::Zero;

use super::number::bounded;
use super::polynomial::linear_row;
use super::{Expression, Failure, Operator, Rational};

fn equations(system: &Expression) -> Result<Vec<(&Expression, &Expression)>, Failure> {
    match system {
        Expression::Binary(Operator::Equals, left, right) => Ok(vec![(left, right)]),
        Expression::Binary(Operator::And, left, right) => Ok([equations(left)?, equations(right)?].concat()),
        _ => Err(Failure::Malformed),
    }
}

/// The one solution, by Gauss-Jordan elimination.
pub fn solve_system(system: &Expression, quantities: &[Rational]) -> Result<Vec<Rational>, Failure> {
    let (equations, unknowns) = (equations(system)?, system.unknowns());
    if unknowns == 0 {
        return Err(Failure::Malformed);
    }
    let rows = equations.iter().map(|(left, right)| linear_row(left, right, quantities, unknowns));
    let mut rows = rows.collect::<Result<Vec<_>, _>>()?;
    let mut rank = 0;
    for column in 0..unknowns {
        let Some(found) = (rank..rows.len()).find(|&row| !rows[row][column].is_zero()) else { continue };
        rows.swap(rank, found);
        let pivot: Vec<Rational> = rows[rank].iter().map(|entry| entry / &rows[rank][column]).collect();
        for row in &mut rows {
            let factor = row[column].clone();
            row.iter_mut().zip(&pivot).for_each(|(entry, above)| *entry -= &factor * above);
        }
        rows[rank] = pivot;
        rank += 1;
    }
    if rows[rank..].iter().any(|row| !row[unknowns].is_zero()) {
        return Err(Failure::NoSolution);
    }
    if rank < unknowns {
        return Err(Failure::ManySolutions);
    }
    let solution = rows[..rank].iter().map(|row| bounded(row[unknowns].clone())).collect::<Result<Vec<_>, _>>()?;
    // Clearing denominators can let in a value that makes one of them zero.
    let holds = |(left, right): &(&Expression, &Expression)| {
        let (a, b) = (left.evaluate_at(quantities, &solution), right.evaluate_at(quantities, &solution));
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
