//! A teacher's working: sums one operation at a time, and equations by doing the same to both sides.

mod arithmetic;
mod linear;
mod pieces;
mod quadratic;
mod system;

use itertools::Itertools;

pub use arithmetic::{rewriting, sum_moves};

use super::term::{Relation, Style, Term};
use super::writing::result;
use crate::engine::Move;
use crate::language::Message;
use crate::math::{Expression, Operator, Outcome, Spelled, UNKNOWNS, Value};

/// The message `direct-{name}`.
pub fn saying(name: &str) -> Message {
    Message::new(format!("direct-{name}"))
}

pub fn line(message: Message, text: impl ToString) -> Move {
    Move { message, equations: vec![text.to_string()] }
}

/// The working so far.
struct Board {
    moves: Vec<Move>,
    /// What stands last, so that a step which changes nothing is left out.
    last: Vec<String>,
    /// Of the numbers on the way.
    style: Style,
    answer_style: Style,
}

impl Board {
    fn write<T: ToString>(&mut self, message: Message, lines: impl IntoIterator<Item = T>) {
        let equations = lines.into_iter().map(|line| line.to_string()).collect_vec();
        if equations != self.last {
            self.last.clone_from(&equations);
            self.moves.push(Move { message, equations });
        }
    }

    fn equalities(&self, letters: &[char], values: &[Value]) -> Vec<String> {
        letters
            .iter()
            .zip(values)
            .map(|(letter, value)| format!("{letter} {}", result(value, &self.answer_style)))
            .collect()
    }

    fn write_solutions(&mut self, letters: &[char], solutions: &[Vec<Value>]) {
        let lines = solutions.iter().map(|values| self.equalities(letters, values).join(", ")).collect_vec();
        self.write(saying(if lines.len() > 1 { "solutions" } else { "solution" }), lines);
    }
}

fn solutions(relation: &Relation, letter: char) -> Vec<Value> {
    match relation.term().expression(&[letter], &[]).outcome(&[]) {
        Ok(Outcome::Solutions(solutions)) => solutions.concat(),
        _ => Vec::new(),
    }
}

/// Empty where the relations have no solution.
pub fn relation_moves(relations: &[Relation], letters: &[char]) -> Vec<Move> {
    let Some(whole) = Term::joined(Operator::And, relations.iter().map(Relation::term)) else { return Vec::new() };
    let Ok(outcome) = whole.expression(letters, &[]).outcome(&[]) else { return Vec::new() };
    let mut board = Board {
        moves: Vec::new(),
        last: relations.iter().map(Relation::to_string).collect(),
        style: if whole.nodes().any(Term::is_decimal) { Style::Decimal } else { Style::Fraction },
        answer_style: if whole.is_in_fractions() { Style::Fraction } else { Style::Decimal },
    };
    // A working that cannot go on still ends with the solution.
    match (relations, letters, &outcome) {
        ([relation], [letter], _) => board.solve(relation, *letter),
        (_, _, Outcome::Solutions(solutions)) => board.solve_system(relations, letters, solutions),
        _ => None,
    };
    if let Outcome::Solutions(solutions) = &outcome {
        board.write_solutions(letters, solutions);
    }
    board.moves
}

/// How to solve an equation, a system or an inequality. Each unknown is written as its letter, or else as x, y, z or w.
/// It is empty for plain arithmetic, and where there is no solution.
pub fn equation_moves(expression: &Expression, quantities: &[Spelled], letters: &[String]) -> Vec<Move> {
    let name = |index: usize| letters.get(index).map_or(UNKNOWNS[index], String::as_str).chars().next();
    let letters = (0..expression.unknowns()).filter_map(name).collect_vec();
    let relation = |equation: &Expression| match Term::of(equation, quantities, &letters)? {
        Term::Binary(operator, left, right) if !operator.is_arithmetic() && !letters.is_empty() => {
            Some(Relation { left: *left, operator, right: *right })
        }
        _ => None,
    };
    let relations: Option<Vec<Relation>> = expression.equations().into_iter().map(relation).collect();
    relation_moves(&relations.unwrap_or_default(), &letters)
}
