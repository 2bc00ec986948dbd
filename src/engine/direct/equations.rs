//! Equations, systems and inequalities, and terms to evaluate under them.

use itertools::Itertools;
use num_traits::{Signed, Zero};

use super::finding::Finding;
use super::request::{Request, Task};
use super::steps::{line, relation_moves, saying};
use super::term::{BLANK, Relation, Term};
use crate::engine::{Move, Reason};
use crate::math::Operator::{And, AtLeast, AtMost, Divide, Equals, Greater, Less, Power};
use crate::math::{Failure, Outcome, Rational, Rounding, UNKNOWNS, Value, integer};

fn letters_of(relations: &[Relation]) -> Vec<char> {
    relations.iter().flat_map(|one| one.left.letters().chain(one.right.letters())).sorted().dedup().collect()
}

/// With `a = 4` for each letter, a term is a sum.
fn substitute(relations: &[Relation], wanted: &Term) -> Option<Finding> {
    let mut term = wanted.clone();
    for Relation { left, operator, right } in relations {
        let (Term::Letter(letter), Equals, true) = (left, operator, right.is_known()) else { return None };
        term = term.substituted(*letter, right);
    }
    let substituting = line(saying("substitute").with("values", relations.iter().join(", ")), &term);
    let is_settled = term.is_known() && letters_of(relations).len() == relations.len();
    is_settled.then(|| Finding::sum(term).after([substituting]))
}

/// Why an inequality has no range, where the solver would not see it.
fn fault_of_inequality(relation: &Relation, finding: &Finding) -> Option<Reason> {
    let divides_by_unknown = |node: &Term| matches!(node, Term::Binary(Divide, _, under) if !under.is_known());
    if finding.letters.len() > 1 || finding.term.nodes().any(divides_by_unknown) {
        return Some(Reason::UnsupportedEquation);
    }
    let at_zero = relation.substituted(*finding.letters.first()?, &Term::decimal(Rational::zero())).term().exact();
    (finding.outcome() == Err(Failure::ManySolutions) && at_zero?.is_zero()).then_some(Reason::NoSolution)
}

/// `|x - 3| = 5` has the solutions of `(x - 3)² = 5²`.
fn without_bars(relation: &Relation) -> Option<Finding> {
    let (Term::Absolute(inner), Equals) = (&relation.left, relation.operator) else { return None };
    let size = relation.right.exact()?;
    if size.is_negative() {
        return Some(Finding::refused(Reason::NoSolution));
    }
    let squared = |term: &Term| term.clone().with(Power, Term::supplied(integer(2)));
    let mut finding = solve(&[Relation::equation(squared(inner), squared(&relation.right))], &[])?;
    let sides = [-&size, size].into_iter().dedup().map(Term::decimal);
    let equations = sides.map(|side| Relation::equation(*inner.clone(), side).to_string()).collect_vec();
    let solutions = finding.certain.moves.pop().filter(|last| last.equations != equations);
    finding.certain.moves = [Move { message: saying("bars"), equations }].into_iter().chain(solutions).collect();
    Some(finding)
}

/// Solves for the `asked` letters, or for all where there are none.
pub fn solve(relations: &[Relation], asked: &[char]) -> Option<Finding> {
    let letters = letters_of(relations);
    if relations.iter().any(|one| one.term().is_known()) || asked.iter().any(|letter| !letters.contains(letter)) {
        return None;
    }
    let inequality = relations.iter().find(|one| one.operator != Equals);
    if letters.len() > UNKNOWNS.len() || inequality.is_some() && relations.len() > 1 {
        return Some(Finding::refused(Reason::UnsupportedEquation));
    }
    if let Some(finding) = relations.iter().exactly_one().ok().and_then(without_bars) {
        return Some(finding);
    }
    let mut finding = Finding { letters, ..Finding::new(Term::joined(And, relations.iter().map(Relation::term))?) };
    if let Some(reason) = inequality.and_then(|relation| fault_of_inequality(relation, &finding)) {
        return Some(Finding::refused(reason));
    }
    // More equations than unknowns may be several exercises.
    if relations.len() > finding.letters.len() && finding.outcome().is_err() {
        return None;
    }
    let places = asked.iter().unique().filter_map(|letter| finding.letters.iter().position(|own| own == letter));
    finding.certain.asked = (!asked.is_empty()).then(|| places.collect());
    finding.certain.letters = finding.letters.iter().map(char::to_string).collect();
    finding.certain.moves = relation_moves(relations, &finding.letters);
    Some(finding)
}

/// The value of a term where the relations hold.
pub fn evaluate(relations: &[Relation], wanted: &Term) -> Option<Finding> {
    if let Some(finding) = substitute(relations, wanted) {
        return Some(finding);
    }
    let solved = solve(relations, &[])?;
    let Ok(Outcome::Solutions(solutions)) = solved.outcome() else { return None };
    let [values] = &solutions[..] else { return None };
    let given = |(letter, value): (&char, &Value)| {
        Some(Relation::equation(Term::Letter(*letter), Term::decimal(value.exact()?.clone())))
    };
    let sum = substitute(&solved.letters.iter().zip(values).map(given).collect::<Option<Vec<_>>>()?, wanted)?;
    let mut finding =
        solve(&[relations, &[Relation::equation(Term::Letter(BLANK), wanted.clone())]].concat(), &[BLANK])?;
    finding.certain.moves = [solved.certain.moves, sum.certain.moves].concat();
    *finding.certain.letters.iter_mut().find(|label| label.starts_with(BLANK))? = wanted.to_string();
    finding.outcome().is_ok().then_some(finding)
}

/// The largest or the smallest whole number in an inequality's range.
pub fn edge(finding: &Finding, request: &Request) -> Option<Rational> {
    let Ok(Outcome::Range(operator, bound)) = finding.outcome() else { return None };
    let edge = match (&request.tasks[..], operator) {
        ([Task::LargestInteger], Less) => bound.ceil() - integer(1),
        ([Task::LargestInteger], AtMost) => bound.floor(),
        ([Task::SmallestInteger], Greater) => bound.floor() + integer(1),
        ([Task::SmallestInteger], AtLeast) => bound.ceil(),
        _ => return None,
    };
    Some(edge).filter(|edge| edge.is_positive() || !request.is_positive)
}

pub fn at_edge(mut finding: Finding, request: &Request) -> Option<Finding> {
    let text = format!("{} = {}", finding.letters.first()?, edge(&finding, request)?);
    let is_largest = request.tasks == [Task::LargestInteger];
    finding.certain.moves.push(line(saying(if is_largest { "largest-integer" } else { "smallest-integer" }), text));
    finding.certain.rounding = Some(if is_largest { Rounding::Down } else { Rounding::Up });
    Some(finding)
}
