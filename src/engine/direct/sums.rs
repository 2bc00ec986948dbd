//! Sums and blanks to fill: texts without an unknown of their own.

use itertools::Itertools;
use num_traits::Signed;

use super::equations;
use super::finding::Finding;
use super::parse::Chain;
use super::request::{Request, Task};
use super::steps::{line, saying};
use super::term::{BLANK, Relation, Style, Term};
use crate::engine::Reason;
use crate::math::Operator::{Add, Divide, Equals, Gcd, Multiply, Quotient, Remainder, Subtract};
use crate::math::{Outcome, Value};
use crate::text::Asked;

/// What the one blank in `side` is, by undoing each operation around it.
fn undone(side: &Term, result: Term) -> Option<Term> {
    let Term::Binary(operator, left, right) = side else { return (*side == Term::Letter(BLANK)).then_some(result) };
    let (inner, known) = if left.is_known() { (right, *left.clone()) } else { (left, *right.clone()) };
    let result = match (operator, left.is_known()) {
        (Add, _) => result.with(Subtract, known),
        (Multiply, _) => result.with(Divide, known),
        (Subtract, false) => result.with(Add, known),
        (Divide, false) => result.with(Multiply, known),
        (Subtract | Divide, true) => known.with(*operator, result),
        _ => return None,
    };
    undone(inner, result)
}

fn fill(side: &Term, known: &Term) -> Option<Finding> {
    if *side == Term::Letter(BLANK) {
        return Some(Finding::sum(known.clone()));
    }
    let solved = equations::solve(&[Relation::equation(side.clone(), known.clone())], &[])?;
    let Some(inverse) = undone(side, known.clone()).filter(|_| solved.outcome().is_ok()) else { return Some(solved) };
    let undoing = line(saying("undo"), format!("{BLANK} = {inverse}"));
    Some(Finding::sum(inverse).after([undoing]))
}

/// `3/4 = □/8 = 9 ÷ □` asks for each blank. Two blanks on one side may or may not be the same number.
pub fn blanks(chain: &Chain) -> Option<Vec<Finding>> {
    let known = chain.terms.iter().filter(|term| term.is_known()).exactly_one().ok()?;
    let sides = chain.terms.iter().filter(|term| !term.is_known()).collect_vec();
    let is_clear = chain.operators.iter().all(|operator| *operator == Equals)
        && sides.iter().all(|side| side.letters().eq([BLANK]));
    is_clear.then(|| sides.into_iter().map(|side| fill(side, known)).collect())?
}

/// The two numbers of a division, a ratio or a fraction.
fn operands(term: &Term) -> Option<(Term, Term)> {
    match term {
        Term::Binary(Divide, left, right) => Some((*left.clone(), *right.clone())),
        Term::Number(value, style @ (Style::Fraction | Style::Over(_))) if term.is_fraction() => {
            let under =
                crate::math::integer(if let Style::Over(under) = style { under } else { value.denom() }.clone());
            Some((Term::decimal(value * &under), Term::decimal(under)))
        }
        _ => None,
    }
}

fn with_remainder(term: &Term, task: Task) -> Option<Finding> {
    let (over, under) = operands(term)?;
    let is_whole = |term: &Term| term.exact().is_some_and(|value| value.is_integer() && value.is_positive());
    if !is_whole(&over) || !is_whole(&under) {
        return None;
    }
    let [quotient, remainder] = [Quotient, Remainder].map(|operator| over.clone().with(operator, under.clone()));
    let (times, left) = (Term::decimal(quotient.exact()?), Term::decimal(remainder.exact()?));
    let taken = under.clone().with(Multiply, times.clone());
    let (term, name, text) = match task {
        Task::Quotient => (quotient, "quotient", format!("{taken} = {}", taken.exact()?)),
        Task::Remainder => (remainder, "remainder", format!("{} = {left}", over.clone().with(Subtract, taken))),
        _ => return None,
    };
    Some(
        Finding::new(term)
            .after([line(saying(name).with("over", over).with("under", under).with("times", times), text)]),
    )
}

fn ratio(term: &Term) -> Option<Finding> {
    let (first, second) = operands(term)?;
    let Some(value) = term.exact() else { return Some(Finding::refused(Reason::NoSolution)) };
    let common = Term::decimal(first.clone().with(Gcd, second.clone()).exact()?);
    let text = format!("{first} : {second} = {} : {}", value.numer(), value.denom());
    let mut finding = Finding::new(term.clone()).after([line(saying("ratio").with("by", common), text)]);
    finding.question.asked = Asked::Ratio;
    Some(finding)
}

/// Whether a comparison of two sums holds.
pub fn check(chain: &Chain) -> Option<Finding> {
    let relation = chain.relations().exactly_one().ok().filter(|one| one.operator.is_comparison())?;
    let finding = Finding::new(Some(relation.term()).filter(Term::is_known)?);
    let values = [&relation.left, &relation.right].map(|side| side.value().ok());
    let is_exact = !values.iter().flatten().any(|value| matches!(value, Value::Irrational(_)));
    let moves = super::lists::comparing(&[relation.left, relation.right]);
    (is_exact && matches!(finding.outcome(), Ok(Outcome::Truth(_)))).then(|| finding.after(moves))
}

/// Takes a term without letters.
pub fn work_out(term: Term, request: &Request) -> Option<Vec<Finding>> {
    match request.tasks[..] {
        [] => Some(vec![Finding::sum(term)]),
        [Task::Ratio] => Some(vec![ratio(&term)?]),
        _ => request.tasks.iter().map(|task| with_remainder(&term, *task)).collect(),
    }
}
