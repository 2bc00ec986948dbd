//! A record as the networks will meet it when serving: one question at a time, and each compound amount as one number.

use itertools::Itertools;

use super::Record;
use super::record::Solved;
use super::report::Dropped;
use super::row::Row;
use crate::engine::target::{Constants, Target, align};
use crate::math::Expression::{Binary, Constant, Quantity, Unknown};
use crate::math::Operator::{And, Divide, Equals, Multiply};
use crate::math::{Expression, Rational, UNKNOWNS, integer};
use crate::solver;
use crate::text::{Problem, Restated};

/// Between the units of a compound amount.
const FACTORS: [i32; 10] = [1, 3, 4, 7, 10, 12, 16, 60, 100, 1000];

/// The same expression over the numbers themselves.
fn over_values(expression: &Expression, problem: &Problem) -> Expression {
    expression.clone().rewrite(&mut |node| {
        if let Quantity(index) = node { Constant(problem.quantities[index].value.clone()) } else { node }
    })
}

/// Puts the one number of each compound amount where the equation works it out, in whichever of its units.
fn with_single_amounts(equation: &Expression, restated: &Restated, whole: &Problem) -> Expression {
    let stated = restated.problem.values();
    let amounts = restated.operands.iter().zip(&restated.problem.quantities);
    let amounts =
        amounts.filter(|(operand, quantity)| operand.operator().is_some() && !quantity.is_earlier_answer).collect_vec();
    let single = |node: &Expression| {
        let value = node.evaluate(&[]).ok()?.exact()?.clone();
        amounts.iter().find_map(|(operand, quantity)| {
            let pieces = operand.quantities().into_iter().map(|index| Constant(whole.quantities[index].value.clone()));
            let is_made_of_them = pieces.clone().all(|piece| node.nodes().contains(&piece));
            let is_written_out = node.operator().is_none()
                && !stated.contains(&value)
                && !pieces.clone().contains(node)
                && !FACTORS.map(integer).contains(&value);
            let ways = itertools::iproduct!(FACTORS.map(integer), [Multiply, Divide])
                .filter(|_| is_made_of_them || is_written_out);
            let mut ways = ways.map(|(factor, operator)| match factor == integer(1) {
                true => Constant(quantity.value.clone()),
                false => Expression::binary(operator, Constant(quantity.value.clone()), Constant(factor)),
            });
            ways.find(|way| way.evaluate(&[]).is_ok_and(|own| own.exact() == Some(&value)))
        })
    };
    equation.clone().rewrite(&mut |node| match &node {
        _ if amounts.is_empty() => node,
        Binary(outer @ (Multiply | Divide), inner, factor) => match &**inner {
            Binary(undone @ (Multiply | Divide), amount, same) if undone != outer && same == factor => *amount.clone(),
            _ => node,
        },
        _ => single(&node).unwrap_or(node),
    })
}

fn target(solved: &Solved, restated: &Restated, whole: &Problem) -> Result<Target, Dropped> {
    let equation = with_single_amounts(&solved.equation, restated, whole);
    Ok(align(&restated.problem, &equation, &solved.answers, Constants::OfTheDecoder)?)
}

/// Where one question asks for several things, each is an unknown.
fn as_system(parts: &[Solved]) -> Option<Solved> {
    let is_plain = |part: &Solved| part.equation.operator().is_none_or(|root| root.is_arithmetic());
    let answers: Vec<Rational> =
        parts.iter().map(|part| is_plain(part).then(|| part.answers[0].clone())).collect::<Option<_>>()?;
    let equations = parts.iter().enumerate().take(UNKNOWNS.len()).map(|(index, part)| {
        let earlier =
            |node| answers[..index].iter().position(|answer| Constant(answer.clone()) == node).map_or(node, Unknown);
        Expression::binary(Equals, Unknown(index), part.equation.clone().rewrite(&mut { earlier }))
    });
    let equation = equations.rev().reduce(|rest, first| Expression::binary(And, first, rest))?;
    Some(Solved { equation, answers, formulas: None })
}

fn in_parts(record: &Record, whole: &Problem) -> Result<Vec<Row>, Dropped> {
    let (mut rows, mut earlier) = (Vec::new(), Vec::new());
    for (index, solved) in record.parts.iter().enumerate() {
        let restated = whole.next_part(&earlier).map_err(|_| Dropped::Unreadable)?.simplified();
        let found = target(solved, &restated, whole)?;
        rows.push(Row::solved(record, &restated.problem, &found, solved.formulas.as_deref()));
        earlier.push(solver::earlier_answer(&found.expression, found.rounding.unwrap_or_default(), &restated, whole));
        // Unmarked questions are first tried as one, so the network must learn that these are no system.
        if index + 1 == record.parts.len() && !whole.questions[0].is_marked {
            let last = Solved { equation: over_values(&restated.lift(&found.expression), whole), ..solved.clone() };
            let simplified = whole.simplified();
            rows.extend(
                target(&last, &simplified, whole).map(|found| Row::solved(record, &simplified.problem, &found, None)),
            );
        }
    }
    Ok(rows)
}

/// One row for each of its questions.
pub fn rows(record: &Record) -> Result<Vec<Row>, Dropped> {
    let whole = Problem::read(&record.text).map_err(|_| Dropped::Unreadable)?;
    let solved = match (&record.equation, &record.parts[..]) {
        (Some(equation), _) => {
            Solved { equation: equation.clone(), answers: record.answers.clone(), formulas: record.formulas.clone() }
        }
        (None, []) => return Err(Dropped::NoEquation),
        (None, [only]) => only.clone(),
        (None, parts) if parts.len() == whole.questions.len() => return in_parts(record, &whole),
        (None, parts) => as_system(parts).filter(|_| whole.questions.len() < 2).ok_or(Dropped::QuestionsNotFound)?,
    };
    let restated = whole.simplified();
    Ok(vec![Row::solved(record, &restated.problem, &target(&solved, &restated, &whole)?, solved.formulas.as_deref())])
}
