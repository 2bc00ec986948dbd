//! A system's elimination and its check by substitution, in words.

use itertools::Itertools;
use num_traits::{One, Signed, Zero};

use super::{SolvingStep, Stage};
use crate::language::Language;
use crate::math::{Expression, Move, Notation, Rational, Spelled, UNKNOWNS, eliminate, sides};
use crate::text::{Problem, Quantity};

fn number(value: &Rational) -> Spelled {
    Spelled::Decimal(value.clone())
}

/// `2x - y = 7`
fn equation(row: &[Rational]) -> String {
    let Some((total, coefficients)) = row.split_last() else { return String::new() };
    let terms = coefficients.iter().zip(UNKNOWNS).filter(|(coefficient, _)| !coefficient.is_zero());
    let terms = terms.enumerate().map(|(place, (coefficient, name))| {
        let sign = [["", "-"], [" + ", " - "]][place.min(1)][usize::from(coefficient.is_negative())];
        let size = if coefficient.abs().is_one() { String::new() } else { number(&coefficient.abs()).operand() };
        format!("{sign}{size}{name}")
    });
    let left: String = terms.collect();
    format!("{} = {}", if left.is_empty() { "0" } else { &left }, number(total).text())
}

/// `rows` are the equations after the move.
fn told(action: &Move, rows: &[String], language: Language) -> String {
    let name = |row: usize| match rows.len() {
        1 => language.pick("方程", "the equation").to_owned(),
        _ => language.pick(format!("方程({})", row + 1), format!("equation ({})", row + 1)),
    };
    match action {
        Move::Arrange => language.pick(
            format!("整理，把未知数移到左边：{}", rows.join("；")),
            format!("Simplify, with the unknowns on the left: {}", rows.join("; ")),
        ),
        Move::Divide { row, by } => {
            let (name, by, result) = (name(*row), number(by).operand(), &rows[*row]);
            language.pick(
                format!("{name}两边同除以{by}：{result}"),
                format!("Divide both sides of {name} by {by}: {result}"),
            )
        }
        Move::Subtract { row, pivot, times, unknown } => {
            let (target, unknown, result) = (name(*row), UNKNOWNS[*unknown], &rows[*row]);
            let multiple = match times.abs() {
                one if one.is_one() => name(*pivot),
                other => format!("{} × {}", number(&other).operand(), name(*pivot)),
            };
            let (zh, verb, to) =
                if times.is_negative() { ("加上", "Add", "to") } else { ("减去", "Subtract", "from") };
            language.pick(
                format!("{target}{zh}{multiple}，消去{unknown}：{result}"),
                format!("{verb} {multiple} {to} {target} to remove {unknown}: {result}"),
            )
        }
    }
}

/// Empty for plain arithmetic.
pub fn solving(expression: &Expression, problem: &Problem, language: Language) -> Vec<SolvingStep> {
    let (quantities, mut steps) = (problem.values(), Vec::new());
    let solved = eliminate(expression, &quantities, |action, rows| {
        let equations = rows.iter().map(|row| equation(row)).collect_vec();
        steps.push(SolvingStep {
            text: told(&action, &equations, language),
            equations,
            span: None,
            stage: Stage::Solving,
        });
    });
    let (Ok(solution), Ok(sides)) = (solved, sides(expression)) else { return Vec::new() };

    let spelled = problem.quantities.iter().map(Quantity::spelled).collect_vec();
    let substituted = |side: &Expression| {
        let filled = side.clone().rewrite(&mut |node| match node {
            Expression::Unknown(index) => Expression::Constant(solution[index].clone()),
            other => other,
        });
        Notation::Infix.write(&filled, &spelled)
    };
    let equations =
        sides.iter().map(|(left, right)| format!("{} = {}", substituted(left), substituted(right))).collect_vec();
    let values =
        UNKNOWNS.iter().zip(&solution).map(|(name, value)| format!("{name} = {}", number(value).text())).collect_vec();
    let text = language.pick(
        format!("检验，代入{}：{}", values.join("，"), equations.join("；")),
        format!("Check by putting in {}: {}", values.join(", "), equations.join("; ")),
    );
    steps.push(SolvingStep { text, equations, span: None, stage: Stage::Solving });
    steps
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::math::{Value, parse_infix};

    #[test]
    fn a_system_is_solved_as_a_pupil_would_write_it() {
        let system = parse_infix("2x + 4y = 94; x + y = 35").unwrap();
        let steps = solving(&system, &Problem::read("hens").unwrap(), Language::En);
        assert_eq!(
            steps.iter().map(|step| &step.text).collect_vec(),
            [
                "Simplify, with the unknowns on the left: 2x + 4y = 94; x + y = 35",
                "Subtract 2 × equation (2) from equation (1) to remove x: 2y = 24",
                "Divide both sides of equation (1) by 2: y = 12",
                "Subtract equation (1) from equation (2) to remove y: x = 23",
                "Check by putting in x = 23, y = 12: 2 × 23 + 4 × 12 = 94; 23 + 12 = 35",
            ]
        );
    }

    proptest! {
        #![proptest_config(crate::seeded(128))]

        #[test]
        fn every_equation_shown_holds_exactly(count in 1..=4usize, numbers in prop::collection::vec(-6..7i32, 20)) {
            let rows = numbers.chunks(5).take(count).map(|row| {
                format!("{} = {}", UNKNOWNS.iter().zip(row).take(count).map(|(name, n)| format!("({n}) * {name}")).join(" + "), row[4])
            });
            let system = parse_infix(&rows.collect_vec().join(";")).unwrap();
            let Ok(values) = system.solve(&[]) else { return Ok(()) };
            let known = |name: &str| values.get(UNKNOWNS.iter().position(|other| *other == name)?).and_then(Value::exact).cloned();
            let steps = solving(&system, &Problem::read("hens").unwrap(), Language::Zh);
            prop_assert!(steps.len() > 1);
            for equation in steps.iter().flat_map(|step| &step.equations) {
                let explicit = crate::compile(r"([0-9)])([xyzw])").replace_all(equation, "$1*$2").into_owned();
                let parsed = crate::math::parse_with_names(&explicit, known).unwrap();
                let (left, right) = sides(&parsed).unwrap()[0];
                prop_assert_eq!(left.evaluate(&[]).unwrap(), right.evaluate(&[]).unwrap(), "{}", equation);
            }
        }
    }
}
