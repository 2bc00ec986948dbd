//! A sum in the order of operations, with fractions brought to a common denominator.

use std::cmp::Reverse;

use num_bigint::BigInt;
use num_traits::{One, Signed};

use super::pieces::least_common_multiple;
use super::{line, saying};
use crate::engine::Move;
use crate::engine::direct::term::{Style, Term};
use crate::engine::direct::writing::{Binding, result};
use crate::language::Message;
use crate::math::Operator::{Add, Divide, Multiply, Power, Subtract};
use crate::math::{Rational, decimal, integer};

/// An operation whose operands are numbers.
struct Ready {
    brackets: usize,
    binding: Binding,
    /// The child to take at each level.
    path: Vec<usize>,
}

fn find_ready(term: &Term, brackets: usize, path: &mut Vec<usize>, found: &mut Vec<Ready>) {
    let children = term.children();
    if !children.is_empty() && children.iter().all(|child| matches!(child, Term::Number(..))) {
        found.extend(term.exact().map(|_| Ready { brackets, binding: term.binding(), path: path.clone() }));
    }
    for (index, child) in children.into_iter().enumerate() {
        let is_enclosed = child.binding() < term.binding() || index == 1 && child.binding() == term.binding();
        path.push(index);
        find_ready(child, brackets + usize::from(is_enclosed), path, found);
        path.pop();
    }
}

/// As it is written.
fn denominator(term: &Term) -> BigInt {
    match term {
        Term::Number(_, Style::Over(under)) => under.clone(),
        Term::Number(value, _) => value.denom().clone(),
        _ => BigInt::one(),
    }
}

/// The next thing to do to one operation, and what it becomes.
fn advance(operation: &Term, style: &Style) -> Option<(Message, Term)> {
    let value = operation.exact()?;
    let has_fraction = operation.children().into_iter().any(Term::is_fraction);
    let done = |name, after: Term| Some((saying(name).with("sum", format!("{operation} = {after}")), after));
    let name = match operation {
        Term::Binary(operator @ (Add | Subtract), left, right) if has_fraction => {
            let common = least_common_multiple([denominator(left), denominator(right)]);
            if denominator(left) == denominator(right) {
                return done(
                    if *operator == Add { "add-numerators" } else { "subtract-numerators" },
                    Term::over(value, common),
                );
            }
            let [left, right] = [left, right].map(|side| side.exact().map(|value| Term::over(value, common.clone())));
            return Some((saying("common-denominator").with("denominator", common), left?.with(*operator, right?)));
        }
        Term::Binary(Divide, left, right) if has_fraction => {
            let reciprocal = Term::Number(right.exact()?.recip(), Style::Fraction);
            let message = saying("reciprocal").with("divisor", right).with("reciprocal", &reciprocal);
            return Some((message, left.clone().with(Multiply, reciprocal)));
        }
        Term::Binary(Multiply, left, right) if has_fraction => {
            return done("multiply-fractions", Term::over(value, denominator(left) * denominator(right)));
        }
        Term::Binary(Add, ..) => "add",
        Term::Binary(Subtract, ..) => "subtract",
        Term::Binary(Multiply, ..) => "multiply",
        Term::Binary(Divide, ..) => "divide",
        Term::Binary(Power, ..) => "power",
        Term::Root(..) => "root",
        Term::Absolute(_) => "absolute",
        _ => "opposite",
    };
    let is_fraction = has_fraction || decimal(&value).is_none();
    done(name, Term::Number(value, if is_fraction { Style::Fraction } else { style.clone() }))
}

fn simplifying(fraction: &Term, value: &Rational) -> Message {
    let lowest = Term::Number(value.clone(), Style::Fraction);
    saying("simplify").with("by", denominator(fraction) / value.denom()).with("sum", format!("{fraction} = {lowest}"))
}

/// Gives every number that `is_meant` the new style, as one step.
fn restyle(term: &mut Term, name: &str, style: Style, is_meant: fn(&Term) -> bool, moves: &mut Vec<Move>) {
    let before = term.to_string();
    term.change_leaves(&|leaf| {
        if let (true, Term::Number(_, own)) = (is_meant(leaf), leaf) {
            *own = style.clone();
        }
    });
    moves.extend((term.to_string() != before).then(|| line(saying(name), &*term)));
}

/// Brings all numbers to decimals or all to fractions, and returns which.
fn unify(term: &mut Term, moves: &mut Vec<Move>) -> Style {
    restyle(term, "improper", Style::Fraction, |leaf| matches!(leaf, Term::Number(_, Style::Mixed)), moves);
    restyle(term, "percent-as-decimal", Style::Decimal, |leaf| matches!(leaf, Term::Number(_, Style::Percent)), moves);
    if !term.nodes().any(Term::is_fraction) {
        return Style::Decimal;
    }
    let ends = |node: &Term| !matches!(node, Term::Number(value, _) if decimal(value).is_none());
    if !term.is_in_fractions() && term.nodes().all(ends) {
        restyle(term, "as-decimals", Style::Decimal, Term::is_fraction, moves);
        return Style::Decimal;
    }
    restyle(term, "as-fractions", Style::Fraction, Term::is_decimal, moves);
    Style::Fraction
}

/// Takes a term without letters.
pub fn sum_moves(term: &Term) -> Vec<Move> {
    if let Term::Number(value, style) = term {
        return Vec::from_iter(matches!(style, Style::Over(_)).then(|| line(simplifying(term, value), value)));
    }
    let (mut term, mut moves) = (term.clone(), Vec::new());
    let style = unify(&mut term, &mut moves);
    loop {
        let mut ready = Vec::new();
        find_ready(&term, 0, &mut Vec::new(), &mut ready);
        let Some(next) = ready.iter().min_by_key(|one| Reverse((one.brackets, one.binding))) else { break };
        let put = |term: &mut Term, new: Term| *at(term, &next.path) = new;
        let Some((message, after)) = advance(at(&mut term, &next.path), &style) else { break };
        let before = term.to_string();
        put(&mut term, after.clone());
        moves.extend((term.to_string() != before).then(|| line(message, &term)));
        if let Term::Number(value, Style::Over(_)) = &after {
            put(&mut term, Term::Number(value.clone(), Style::Fraction));
            moves.push(line(simplifying(&after, value), &term));
        }
    }
    if let (false, Ok(value)) = (matches!(term, Term::Number(..)), term.value()) {
        moves.push(line(saying("irrational"), format!("{term} {}", result(&value, &style))));
    }
    moves
}

fn at<'a>(term: &'a mut Term, path: &[usize]) -> &'a mut Term {
    path.iter().fold(term, |term, index| term.children_mut().swap_remove(*index))
}

/// The step that writes a number in another way. `None` where it looks the same.
pub fn rewriting(value: &Rational, from: &Style, to: &Style) -> Option<Move> {
    let [before, after] = [from, to].map(|style| Term::Number(value.clone(), style.clone()).to_string());
    let (over, under) = (value.numer(), value.denom());
    let (name, between) = match (from, to) {
        _ if before == after => return None,
        (_, Style::Percent) => ("to-percent", format!("{} × 100%", Term::decimal(value.clone()))),
        (_, Style::Mixed) => ("to-mixed", format!("{over} ÷ {under}")),
        (Style::Mixed, Style::Fraction) => {
            let (size, sign) = (value.abs(), if value.is_negative() { "-" } else { "" });
            ("to-improper", format!("{sign}({} × {under} + {})/{under}", size.trunc(), size.fract().numer()))
        }
        (Style::Percent, Style::Decimal) => ("from-percent", format!("{} ÷ 100", Term::decimal(value * integer(100)))),
        (_, Style::Decimal) => ("to-decimal", format!("{over} ÷ {under}")),
        _ => {
            let least = if *from == Style::Percent { 2 } else { 0 };
            let places = decimal(value)?.split_once('.').map_or(0, |(_, places)| places.len()).max(least);
            ("to-fraction", Term::over(value.clone(), BigInt::from(10).pow(places.try_into().ok()?)).to_string())
        }
    };
    let mut stages = vec![before, between, after];
    stages.dedup();
    Some(line(saying(name), stages.join(" = ")))
}
