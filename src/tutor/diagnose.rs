//! Names the likely mistake in working whose arithmetic holds but which misses the key: the one small change that
//! would have reached it.

use itertools::Itertools;

use super::compare::Key;
use super::statement::{Side, Statement};
use super::{Finding, Mistake, measure};
use crate::math::Operator::{Add, Divide, Multiply, Subtract};
use crate::math::{Expression, Operator, Rational, integer};
use crate::text::Problem;

const OPERATORS: [Operator; 4] = [Add, Subtract, Multiply, Divide];
/// Bounds the search, which grows with the square of the working's size.
const MAX_OPERATORS: usize = 30;

/// A line's calculation, and its result as the pupil wrote it.
struct Step {
    line: usize,
    expression: Expression,
    result: Rational,
}

fn exact(expression: &Expression) -> Option<Rational> {
    expression.evaluate(&[]).ok()?.exact().cloned()
}

/// The last result if `steps[0]` had been `changed`, with later steps using the new results.
fn carried_through(steps: &[Step], changed: &Expression) -> Option<Rational> {
    let mut replaced = vec![(steps[0].result.clone(), exact(changed)?)];
    for step in &steps[1..] {
        let expression = step.expression.clone().rewrite(&mut |node| match &node {
            Expression::Constant(value) => replaced
                .iter()
                .rfind(|(old, _)| old == value)
                .map_or(node, |(_, new)| Expression::Constant(new.clone())),
            _ => node,
        });
        replaced.push((step.result.clone(), exact(&expression)?));
    }
    replaced.pop().map(|(_, last)| last)
}

/// Every tree that differs from `expression` by one mistake of the given kind.
fn repairs(expression: &Expression, mistake: Mistake, problem: &Problem) -> Vec<Expression> {
    let Expression::Binary(operator, left, right) = expression else { return Vec::new() };
    let with =
        |operator, left: &Expression, right: &Expression| Expression::binary(operator, left.clone(), right.clone());
    let is_stated = |part: &Expression| matches!(part, Expression::Constant(value) if problem.values().contains(value));
    let mut found = match mistake {
        Mistake::SwappedOperands => vec![with(*operator, right, left)],
        Mistake::WrongOperation => OPERATORS.iter().map(|other| with(*other, left, right)).collect(),
        _ => [(left, right), (right, left)]
            .into_iter()
            .filter(|(_, dropped)| is_stated(dropped))
            .map(|(kept, _)| *kept.clone())
            .collect(),
    };
    found.extend(repairs(left, mistake, problem).iter().map(|left| with(*operator, left, right)));
    found.extend(repairs(right, mistake, problem).iter().map(|right| with(*operator, left, right)));
    found
}

/// The first line that uses a quantity whose unit differs from another's by just the factor that the result is out by.
fn missed_conversion(problem: &Problem, steps: &[Step], is_key: impl Fn(Option<Rational>) -> bool) -> Option<usize> {
    let units = measure::units_of(problem).unique().collect_vec();
    itertools::iproduct!(0..steps.len(), &problem.quantities, &units).find_map(|(index, quantity, unit)| {
        let scale = measure::factor(quantity.unit.as_deref()?, unit).filter(|scale| *scale != integer(1))?;
        let stated = Expression::Constant(quantity.value.clone());
        let converted = steps[index]
            .expression
            .clone()
            .rewrite(&mut |node| if node == stated { Expression::Constant(&quantity.value * &scale) } else { node });
        is_key(carried_through(&steps[index..], &converted)).then_some(steps[index].line)
    })
}

pub fn diagnose(problem: &Problem, statements: &[Statement], key: &Key) -> Option<Finding> {
    let [expected] = &key.0[..] else { return None };
    let steps = statements.iter().filter_map(|read| {
        let calculation = read.sides.iter().find(|side| matches!(side, Side::Calculation { .. }))?;
        Some(Step {
            line: read.line,
            expression: calculation.expression(),
            result: read.results().first()?.value.clone(),
        })
    });
    let steps = steps.collect_vec();
    if steps.iter().map(|step| step.expression.operations().len()).sum::<usize>() > MAX_OPERATORS {
        return None;
    }
    let is_key = |value: Option<Rational>| {
        value.is_some_and(|value| value == expected.value || value * problem.question.scale() == expected.value)
    };
    // The calculations are right, so the fault is in what was made of them.
    if is_key(steps.last().map(|step| step.result.clone())) {
        return None;
    }
    if let Some(line) = missed_conversion(problem, &steps, is_key) {
        return Some(Finding::Mistaken(Mistake::MissedUnitConversion, Some(line)));
    }
    for (mistake, index) in itertools::iproduct!(
        [Mistake::SwappedOperands, Mistake::WrongOperation, Mistake::UnneededNumber],
        0..steps.len()
    ) {
        if repairs(&steps[index].expression, mistake, problem)
            .iter()
            .any(|repair| is_key(carried_through(&steps[index..], repair)))
        {
            return Some(Finding::Mistaken(mistake, Some(steps[index].line)));
        }
    }
    let last = Expression::Constant(steps.last()?.result.clone());
    let others =
        problem.values().into_iter().chain(steps.iter().map(|step| step.result.clone())).map(Expression::Constant);
    let finishes = itertools::iproduct!(others, OPERATORS).any(|(other, operator)| {
        [(&last, &other), (&other, &last)]
            .iter()
            .any(|&(left, right)| is_key(exact(&Expression::binary(operator, left.clone(), right.clone()))))
    });
    finishes.then_some(Finding::Mistaken(Mistake::MissedLastStep, None))
}
