//! Explains an expression that somebody else wrote for a problem.

use std::sync::Arc;

use itertools::Itertools;

use super::ranking::Candidate;
use super::{Reason, Solution, Solver, answer, explain};
use crate::corpus::Rounding;
use crate::logic::{Attempt, EngineError};
use crate::math::{Expression, Failure, Operator, Token, parse_with_names, ratio};
use crate::text::{Language, Problem, half_width};

/// A given expression's result is rounded for the story only when the model is this sure of it.
const SURE_OF_ROUNDING: f64 = 0.9;

#[derive(Debug, thiserror::Error)]
pub enum ExplainError {
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error("cannot be worked out: {0}")]
    Expression(#[from] Failure),
}

/// Numbers become the quantities that have their values, those not yet used first. `N0` names one outright.
fn bind(infix: &str, problem: &Problem) -> Result<Expression, Failure> {
    let values = problem.values();
    let named = |name: &str| match name.parse() {
        Ok(Token::Quantity(index)) => values.get(index).cloned(),
        _ => None,
    };
    let parsed = parse_with_names(&half_width(infix).replace('π', "(3.14)"), named)?.rewrite(&mut |node| match &node {
        Expression::Binary(Operator::Divide, over, under) => match (&**over, &**under) {
            (Expression::Constant(over), Expression::Constant(under))
                if !(values.contains(over) && values.contains(under)) =>
            {
                let is_stated = |value: &_| {
                    problem
                        .quantities
                        .iter()
                        .any(|quantity| quantity.value == *value && quantity.text.contains(['/', '分']))
                };
                ratio(over, under).filter(is_stated).map_or(node, Expression::Constant)
            }
            _ => node,
        },
        // `x = 3 × 4` is plain arithmetic.
        Expression::Binary(Operator::Equals, left, right)
            if **left == Expression::Unknown(0) && right.unknowns() == 0 && !infix.contains(';') =>
        {
            *right.clone()
        }
        _ => node,
    });
    let mut used = Vec::new();
    Ok(parsed.rewrite(&mut |node| {
        let Expression::Constant(value) = &node else { return node };
        let Some(index) = values.iter().positions(|stated| stated == value).min_by_key(|index| used.contains(index))
        else {
            return node;
        };
        used.push(index);
        Expression::Quantity(index)
    }))
}

impl Solver {
    /// The expression is taken as right, so the solution's confidence is 1.
    pub fn explain(&mut self, text: &str, infix: &str, language: Option<Language>) -> Result<Solution, ExplainError> {
        let (problem, bundle) = (Problem::read(text).map_err(EngineError::from)?, Arc::clone(self.network.bundle()));
        let language = language.or(problem.language).unwrap_or(Language::En);
        let declined = |reason| Solution::declined(&problem, language, &bundle.manifest.id, reason);
        let expression = bind(infix, &problem)?;
        let values = match expression.solve(&problem.values()) {
            Err(Failure::NoSolution) => return Ok(declined(Reason::NoSolution)),
            Err(Failure::ManySolutions) => return Ok(declined(Reason::ManySolutions)),
            values => values?,
        };
        let mut attempt = Attempt::begin(&mut self.network, &problem)?;
        let hypothesis = attempt.follow(&expression.prefix()).map_err(EngineError::from)?;
        let formulas = attempt.formulas(&hypothesis, &expression).map_err(EngineError::from)?;
        let (rounding, probability) = answer::likeliest_rounding(&attempt.roundings());
        let rounding = if probability > SURE_OF_ROUNDING { rounding } else { Rounding::None };
        let working = explain::working(
            &problem,
            &Candidate { hypothesis, expression, values, mass: 1.0 },
            &formulas,
            rounding,
            language,
        );
        Ok(declined(Reason::NoSolution).answered(&problem, working, 1.0, None, &attempt.retrieved()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_teachers_numbers_become_quantities() {
        let problem = Problem::read("Of 40 figs, 3/4 are ripe; 5 fall and 5 rot.").unwrap();
        let cases = [
            ("４０×（３/４）－５－５", "- - * N0 N1 N2 N3"),
            ("x = N0 ÷ 17", "/ N0 17"),
            ("2n + 5 = 40", "= + * 2 x N2 N0"),
        ];
        for (infix, prefix) in cases {
            assert_eq!(bind(infix, &problem).unwrap().prefix().iter().join(" "), prefix);
        }
    }
}
