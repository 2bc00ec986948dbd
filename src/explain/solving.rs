//! How a story's equations are solved, and the check by substitution.

use itertools::Itertools;

use super::SolvingStep;
use crate::engine::Move;
use crate::engine::direct::equation_moves;
use crate::language::{Language, Message};
use crate::math::{Expression, Notation, Rational, Spelled, UNKNOWNS, Value, sides};

/// `None` for an inequality, and for a root that is not exact.
fn check(system: &Expression, quantities: &[Spelled], solution: &[Value]) -> Option<Move> {
    let solution: Vec<_> = solution.iter().map(|value| value.exact().cloned()).collect::<Option<_>>()?;
    let substituted = |side: &Expression| {
        let filled = side.clone().rewrite(&mut |node| match node {
            Expression::Unknown(index) if index < solution.len() => Expression::Constant(solution[index].clone()),
            other => other,
        });
        Notation::Infix.write(&filled, quantities)
    };
    let equations = sides(system).ok()?.into_iter().map(|(left, right)| [left, right].map(substituted).join(" = "));
    let value = |(letter, value): (&&str, &Rational)| format!("{letter} = {}", Spelled::Decimal(value.clone()).text());
    let message = Message::new("check-solution").with("values", UNKNOWNS.iter().zip(&solution).map(value).join(", "));
    Some(Move { message, equations: equations.collect() })
}

/// `solution` is the one that the story admits.
pub fn solving(
    system: &Expression,
    quantities: &[Spelled],
    solution: &[Value],
    language: Language,
) -> Vec<SolvingStep> {
    let moves = equation_moves(system, quantities, &[]).into_iter().chain(check(system, quantities, solution));
    moves.map(|one| SolvingStep::of_move(&one, language)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{integer, parse_infix};

    #[test]
    fn a_system_is_solved_as_a_pupil_would_write_it() {
        let system = parse_infix("2x + 4y = 94; x + y = 35").unwrap();
        let steps = solving(&system, &[], &[23, 12].map(|value| Value::Exact(integer(value))), Language::En);
        assert_eq!(
            steps.iter().map(|step| &step.text).collect_vec(),
            [
                "Simplify, with the unknowns on the left: x + 2y = 47; x + y = 35",
                "Solve x + 2y = 47 for x: x = -2y + 47",
                "Substitute x = -2y + 47: -2y + 47 + y = 35",
                "Collect like terms: -y + 47 = 35",
                "Subtract 47 from both sides: -y = -12",
                "Divide both sides by -1: y = 12",
                "Substitute back into x = -2y + 47: x = -2 × 12 + 47 = 23",
                "This gives: x = 23, y = 12",
                "Check by putting in x = 23, y = 12: 2 × 23 + 4 × 12 = 94; 23 + 12 = 35",
            ]
        );
    }
}
