//! Each operation of a working as a step.

use itertools::Itertools;

use super::answers::spell;
use super::wording::{Meaning, purpose};
use crate::formula::Formula;
use crate::language::Language;
use crate::math::{Expression, Notation, Operator, Value};
use crate::solver::{self, Working};
use crate::text::{Problem, Quantity, Question};

#[derive(Debug)]
pub struct Step {
    /// Its operator's place in the working's prefix.
    pub node: usize,
    pub operator: Operator,
    /// Each is an exact number, or else an expression in the unknowns.
    pub operands: [String; 2],
    pub result: String,
    pub unit: Option<String>,
    pub formula: &'static Formula,
    /// The formula as it applies to this step.
    pub formula_text: String,
    pub text: String,
    /// The text without its result.
    pub set_up: String,
}

pub fn steps(problem: &Problem, question: &Question, working: &Working, language: Language) -> Vec<Step> {
    let (values, form) = (problem.values(), solver::form(problem, &Question::default()));
    let spelled = problem.quantities.iter().map(Quantity::spelled).collect_vec();
    let infix = |expression: &Expression| Notation::Infix.write(expression, &spelled);
    // For a field, and for a sentence: a number where the part has one, and otherwise the part itself.
    let show = |part: &Expression| match (part, part.evaluate(&values)) {
        (Expression::Binary(..), Ok(value)) => (
            value.exact().map_or_else(|| value.to_f64().to_string(), ToString::to_string),
            spell(&value, form).operand(),
        ),
        (Expression::Binary(..), Err(_)) => (infix(part), format!("({})", infix(part))),
        (_, Ok(Value::Exact(exact))) => (exact.to_string(), infix(part)),
        _ => (infix(part), infix(part)),
    };
    let nodes = solver::units(problem, question).nodes(&working.expression);
    let steps = working.expression.operations().into_iter().zip(&working.formulas).map(|(operation, formula)| {
        let (left, right, sign) = (show(operation.left), show(operation.right), operation.operator.sign());
        let arithmetic = if operation.operator.is_function() {
            format!("{sign}({}, {})", left.1, right.1)
        } else {
            format!("{} {sign} {}", left.1, right.1)
        };
        let meaning = |part| {
            if problem.language == Some(language) {
                Meaning::of(part, problem)
            } else {
                Meaning::of(part, problem).bare()
            }
        };
        let value = operation.whole.evaluate(&values).ok();
        let names = [&nodes[operation.node].converted_from, &nodes[operation.node].unit]
            .map(|unit| unit.as_ref()?.name(language, true));
        let formula_text = match names {
            [Some(from), Some(to)] if formula.is_conversion() => format!(
                "{from} {sign} {} = {to}",
                if matches!(operation.right, Expression::Constant(_)) { &right.1 } else { &left.1 }
            ),
            _ => formula.text(language),
        };
        let colon = language.pick("：", ": ");
        let set_up = match (&formula.shape, &value) {
            (Some(_), _) if !formula.is_learned => format!("{formula_text}{colon}{arithmetic}"),
            (Some(_), _) => format!("{formula_text} = {arithmetic}"),
            (None, Some(_)) => format!(
                "{}{colon}{arithmetic}",
                purpose(&meaning(operation.left), operation.operator, &meaning(operation.right), language)
            ),
            _ => arithmetic,
        };
        let result = value.filter(|_| !operation.operator.is_comparison());
        let result = result.map(|value| {
            format!(" {} {}", if value.exact().is_some() { '=' } else { '≈' }, spell(&value, form).text())
        });
        Step {
            node: operation.node,
            operator: operation.operator,
            operands: [left.0, right.0],
            result: show(operation.whole).0,
            unit: if operation.node == 0 {
                working.answers[0].unit.clone()
            } else {
                Meaning::of(operation.whole, problem).unit
            },
            formula,
            formula_text,
            text: format!("{set_up}{}", result.unwrap_or_default()),
            set_up,
        }
    });
    steps.collect()
}
