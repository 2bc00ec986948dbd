//! Carries the working of one restated question back to the problem as it was sent.

use super::{Answer, AnswerKind, Part, Working};
use super::{answer, ranking};
use crate::formula::Formula;
use crate::math::{Expression, Operator, Rounding, Spelled, integer};
use crate::text::{Earlier, Form, Problem, Question, Restated};
use crate::units::Units;

/// What a later question may build on: `answer` as a quantity, if it is one exact number.
pub fn as_earlier(expression: &Expression, answers: &[Answer], problem: &Problem) -> Option<Earlier> {
    let [answer] = answers else { return None };
    let is_clock = answer.kind == AnswerKind::Time;
    let value = answer.value.exact().filter(|_| is_clock || answer.kind == AnswerKind::Number)?
        / integer(if is_clock { 60 } else { 1 });
    let whole = match expression {
        Expression::Binary(Operator::Divide, over, under) => {
            Some(Expression::Binary(Operator::Quotient, over.clone(), under.clone()))
        }
        _ => None,
    };
    let gives_it = |way: &Expression| way.evaluate(&problem.values()).is_ok_and(|own| own.exact() == Some(&value));
    let expression =
        [expression.clone()].into_iter().chain(whole).find(gives_it).unwrap_or(Expression::Constant(value.clone()));
    let number = match answer.form {
        Form::Percent => Spelled::Percent(value),
        Form::Fraction | Form::Mixed if !is_clock => Spelled::Fraction(value),
        _ => Spelled::Decimal(value),
    };
    Some(Earlier { expression, number, unit: answer.unit.clone(), is_clock })
}

/// [`as_earlier`] for an expression over a restated question, so that training meets the same texts as serving.
pub fn earlier_answer(
    expression: &Expression,
    rounding: Rounding,
    restated: &Restated,
    whole: &Problem,
) -> Option<Earlier> {
    let problem = &restated.problem;
    let outcome = expression.outcome(&problem.values()).ok()?;
    let unknowns = ranking::describe(expression, &outcome, problem, &problem.words());
    as_earlier(
        &restated.lift(expression),
        &answer::answers(expression, &outcome, &unknowns, problem, Some(rounding)),
        whole,
    )
}

/// The formulas of the lifted expression, whose operands bring steps of their own.
fn spliced(
    expression: &Expression,
    own: &mut impl Iterator<Item = &'static Formula>,
    of_operand: &impl Fn(usize) -> Vec<&'static Formula>,
) -> Vec<&'static Formula> {
    match expression {
        Expression::Quantity(index) => of_operand(*index),
        Expression::Binary(operator, left, right) => {
            let mut formulas = [spliced(left, own, of_operand), spliced(right, own, of_operand)].concat();
            let is_step = operator.is_arithmetic() || operator.is_comparison() && expression.unknowns() == 0;
            formulas.extend(is_step.then(|| own.next()).flatten());
            formulas
        }
        _ => Vec::new(),
    }
}

pub fn lift(working: Working, restated: &Restated, earlier: &[Part]) -> Working {
    let of_operand = |index: usize| {
        let operand = &restated.operands[index];
        let known = earlier.iter().filter_map(Part::best).find(|earlier| earlier.expression == *operand);
        known.map_or_else(|| vec![Formula::common_sense(); operand.operations().len()], |known| known.formulas.clone())
    };
    let formulas = spliced(&working.expression, &mut working.formulas.into_iter(), &of_operand);
    Working { expression: restated.lift(&working.expression), formulas, ..working }
}

/// The units of a problem, as one of its questions asks for them.
pub fn units(problem: &Problem, question: &Question) -> Units {
    Units { asked: question.measure.clone(), ..problem.units() }
}

/// Names the steps whose formula follows from their operator or their units.
pub fn name_plain_steps(working: &mut Working, units: &Units) {
    let nodes = units.nodes(&working.expression);
    for (step, formula) in working.expression.operations().iter().zip(&mut working.formulas) {
        let is_named = formula.intermwp_id.is_some_and(|label| label > 0);
        let conversion =
            Formula::conversion(step.operator).filter(|_| nodes[step.node].converted_from.is_some() && !is_named);
        let exponent = if let Expression::Constant(value) = step.right { Some(value) } else { None };
        *formula = conversion.or_else(|| Formula::implied(step.operator, exponent)).unwrap_or(formula);
    }
}
