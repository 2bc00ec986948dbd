//! Writes out a candidate: its notations, its steps and its answers.

use itertools::Itertools;

use super::answer::{answer, spell};
use super::ranking::Candidate;
use super::solution::{Answer, FormulaName, Step, Unknown, Working};
use super::solving::solving;
use super::unknowns::Unknowns;
use super::wording::{Meaning, purpose};
use crate::corpus::Rounding;
use crate::formula::Formula;
use crate::math::{Expression, Notation, UNKNOWNS, Value};
use crate::text::{Language, Problem, Quantity};

/// `formulas` has one entry per arithmetic operator, in evaluation order.
pub fn working(
    problem: &Problem,
    candidate: &Candidate,
    unknowns: &Unknowns,
    formulas: &[&'static Formula],
    rounding: Rounding,
    language: Language,
) -> Working {
    let (expression, values) = (&candidate.expression, problem.values());
    let spelled = problem.quantities.iter().map(Quantity::spelled).collect_vec();
    let infix = |expression: &Expression| Notation::Infix.write(expression, &spelled);
    // For a field, and for a sentence: a number where the part has one, and otherwise the part itself.
    let show = |part: &Expression| match (part, part.evaluate(&values)) {
        (Expression::Binary(..), Ok(value @ Value::Irrational(_))) => {
            (value.to_f64().to_string(), spell(&value, problem).operand())
        }
        (Expression::Binary(..), Ok(Value::Exact(exact))) => {
            (exact.to_string(), spell(&Value::Exact(exact), problem).operand())
        }
        (Expression::Binary(..), Err(_)) => (infix(part), format!("({})", infix(part))),
        (_, Ok(Value::Exact(exact))) => (exact.to_string(), infix(part)),
        _ => (infix(part), infix(part)),
    };
    let steps = expression.operations().into_iter().zip(formulas).map(|(operation, formula)| {
        let (left, right) = (show(operation.left), show(operation.right));
        let arithmetic = format!("{} {} {}", left.1, operation.operator.sign(), right.1);
        let meaning = |part| {
            if problem.language == Some(language) {
                Meaning::of(part, problem)
            } else {
                Meaning::of(part, problem).bare()
            }
        };
        let value = operation.whole.evaluate(&values).ok();
        let set_up = match (&formula.shape, &value) {
            (Some(_), _) => format!("{} = {arithmetic}", formula.text(language)),
            (None, Some(_)) => format!(
                "{}{}{arithmetic}",
                purpose(&meaning(operation.left), operation.operator, &meaning(operation.right), language),
                language.pick("：", ": ")
            ),
            _ => arithmetic,
        };
        let result = value.map(|value| {
            format!(" {} {}", if value.exact().is_some() { '=' } else { '≈' }, spell(&value, problem).text())
        });
        Step {
            node: operation.node,
            operator: operation.operator.symbol(),
            operands: [left.0, right.0],
            result: show(operation.whole).0,
            unit: if operation.node == 0 {
                problem.question.unit.clone()
            } else {
                Meaning::of(operation.whole, problem).unit
            },
            formula: FormulaName::new(formula, language),
            text: format!("{set_up}{}", result.unwrap_or_default()),
            set_up,
        }
    });

    let named = itertools::izip!(UNKNOWNS, &candidate.values, &unknowns.labels).filter(|_| expression.is_system());
    let solved = named.map(|(name, value, label)| Unknown {
        name,
        label: label.clone().unwrap_or(name.into()),
        exact: value.exact().map(ToString::to_string),
        value: value.to_f64(),
    });
    Working {
        engine: Some(candidate.engine()),
        prefix: expression.prefix().iter().map(ToString::to_string).collect(),
        infix: Some(infix(expression)),
        latex: Some(Notation::Latex.write(expression, &spelled)),
        answers: answers(problem, candidate, unknowns, formulas.last().copied(), rounding, language),
        unknowns: solved.collect(),
        steps: steps.collect(),
        solving: solving(expression, problem, language),
        templates: None,
    }
}

/// What was asked, in the order asked; or every value, where that is not clear. `last` is the last step's formula.
pub fn answers(
    problem: &Problem,
    candidate: &Candidate,
    unknowns: &Unknowns,
    last: Option<&Formula>,
    rounding: Rounding,
    language: Language,
) -> Vec<Answer> {
    let values = &candidate.values;
    let asked = unknowns.asked.clone().unwrap_or_else(|| (0..values.len()).collect());
    let answers = asked.into_iter().map(|at| {
        let label = match last.and_then(|formula| formula.shape.as_ref()) {
            _ if candidate.expression.is_system() => unknowns.labels[at].as_deref().unwrap_or(UNKNOWNS[at]),
            Some(shape) => shape.result.name(language),
            None => language.pick("答案", "answer"),
        };
        let unit = problem.question.unit.as_deref().filter(|_| unknowns.share_unit);
        answer(label.into(), &values[at], unit, problem, if values.len() > 1 { Rounding::None } else { rounding })
    });
    answers.collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::math::{Operator, Token, parse_decimal, parse_infix, parse_number};

    const TEXT: &str = "Take 12, 2.5, 3/4, 15%, 1/3, 0 and -4";

    fn trees() -> impl Strategy<Value = Expression> {
        let constant = prop::sample::select(vec!["1", "2", "3.14", "0.5"])
            .prop_map(|text| Expression::Constant(parse_decimal(text).unwrap()));
        prop_oneof![(0..7usize).prop_map(Expression::Quantity), constant].prop_recursive(5, 24, 2, |inner| {
            (prop::sample::select(&Operator::ALL[..5]), inner.clone(), inner)
                .prop_map(|(operator, a, b)| Expression::binary(operator, a, b))
        })
    }

    proptest! {
        #![proptest_config(crate::seeded(512))]

        #[test]
        fn prefix_infix_steps_and_answer_agree(expression in trees(), choice in any::<prop::sample::Index>()) {
            let problem = Problem::read(TEXT).unwrap();
            let Ok(values) = expression.solve(&problem.values()) else { return Ok(()) };
            let formulas = expression.operations().iter().map(|operation| {
                *choice.get(&Formula::all().iter().filter(|formula| formula.fits(operation.operator, None, None)).collect_vec())
            }).collect_vec();
            let candidate = Candidate { expression: expression.clone(), values, decoded: None, proposal: None };
            let written = working(&problem, &candidate, &Unknowns::default(), &formulas, Rounding::None, Language::En);

            let tokens: Vec<Token> = written.prefix.iter().map(|token| token.parse().unwrap()).collect();
            let value = Expression::from_prefix(&tokens).unwrap().evaluate(&problem.values()).unwrap();
            prop_assert_eq!(value.exact().cloned(), written.answers[0].exact.as_deref().and_then(parse_number));
            prop_assert_eq!(value.to_f64(), written.answers[0].value);

            // In infix, a fraction is the division that it looks like.
            let with_numbers = expression.rewrite(&mut |node| match node {
                Expression::Quantity(index) => parse_infix(&problem.quantities[index].text).unwrap(),
                other => other,
            });
            prop_assert_eq!(parse_infix(written.infix.as_deref().unwrap()), Ok(with_numbers));

            prop_assert_eq!(written.steps.len(), tokens.iter().filter(|token| matches!(token, Token::Operator(_))).count());
            for step in &written.steps {
                prop_assert_eq!(&written.prefix[step.node], step.operator);
                let operator = Formula::by_id(step.formula.id).unwrap().operator();
                prop_assert!(operator.is_none_or(|operator| operator.symbol() == step.operator));
            }
        }
    }
}
