//! Explains an expression that somebody else wrote for a problem.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::{Captures, Regex};

use super::{Decision, Solver, certain, declined, network};
use crate::engine::{Attempt, Certain, EngineError, Reason, logic};
use crate::math::{Expression, Failure, Operator, integer, parse_number, parse_with_leaves};
use crate::text::{Form, Kind, Problem, Quantity, clean_text};

#[derive(Debug, thiserror::Error)]
pub enum ExplainError {
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error("cannot be worked out: {0}")]
    Expression(#[from] Failure),
}

/// How teachers write, brought to what the parser reads.
static REWRITES: LazyLock<[(Regex, &str); 7]> = LazyLock::new(|| {
    [
        (
            r"^([^a-z=<>]+)[=≈] ?[$£€]?[0-9./%]+ ?\(?[\p{L}/ ]*\)?$|^([^=]*[0-9)] ?x ?[0-9(][^=]*)= ?[0-9.]+$",
            "${1}${2}",
        ),
        (r"[$£€¥]", ""),
        (r"((?:div|mod|gcd|lcm|min|max)\([0-9; ]+),", "${1};"),
        (r"([0-9]),([0-9]{3})", "${1}${2}"),
        (r"[,，]", ";"),
        (r"([0-9]) ([0-9]+/[0-9]+)", "${1}(${2})"),
        (r"([0-9)%] ?)x( ?[0-9(])", "${1}*${2}"),
    ]
    .map(|(pattern, template)| (crate::compile(pattern), template))
});
static FRACTION: LazyLock<Regex> = crate::pattern!(r"([0-9]?\()?\b([0-9]+/[0-9]+)\b(?:\.[0-9])?");

/// A teacher's arithmetic or equations, over the numbers themselves.
pub fn parse_equations(infix: &str, problem: &Problem) -> Result<Expression, Failure> {
    Ok(parse(infix, problem)?.rewrite(&mut |node| match node {
        Expression::Quantity(index) => Expression::Constant(problem.quantities[index].value.clone()),
        other => other,
    }))
}

/// `N0` names a quantity outright, and every number is a constant.
fn parse(infix: &str, problem: &Problem) -> Result<Expression, Failure> {
    // Twice, since neighbouring matches share a digit.
    let rules = REWRITES.iter().chain(REWRITES.iter());
    let infix =
        rules.fold(clean_text(infix), |text, (pattern, template)| pattern.replace_all(&text, *template).into_owned());
    // A fraction of the problem's is one number, so 30 ÷ 2/5 divides by all of it.
    let infix = FRACTION.replace_all(&infix, |found: &Captures| {
        let is_it = |quantity: &Quantity| {
            quantity.kind == Kind::Fraction && Some(&quantity.value) == parse_number(&found[2]).as_ref()
        };
        let opening = found.get(1).map_or("", |opening| opening.as_str());
        match problem.quantities.iter().position(is_it).filter(|_| opening.len() < 2 && !found[0].contains('.')) {
            Some(index) => format!("{opening} n{index} "),
            None => found[0].to_owned(),
        }
    });
    let named = |name: &str| {
        name.strip_prefix('n')?.parse().ok().filter(|index| *index < problem.quantities.len()).map(Expression::Quantity)
    };
    let is_chinese = problem.language == Some(crate::language::Language::Zh);
    let mut parsed = parse_with_leaves(&infix.replace('π', if is_chinese { "(3.14)" } else { "π" }), named)?;
    // `x = 3 × 4` is plain arithmetic.
    if let Expression::Binary(Operator::Equals, left, right) = &parsed
        && (&**left, right.unknowns()) == (&Expression::Unknown(0), 0)
    {
        parsed = *right.clone();
    }
    // A percentage is its ratio, so a closing × 100 or × 100% only says how to show it.
    if let Expression::Binary(Operator::Multiply, ratio, factor) = &parsed
        && problem.question.form == Some(Form::Percent)
        && [1, 100].into_iter().any(|shown| **factor == Expression::Constant(integer(shown)))
    {
        parsed = *ratio.clone();
    }
    Ok(parsed)
}

/// Numbers become the quantities that have their values, those not yet used first.
pub fn bind(infix: &str, problem: &Problem) -> Result<Expression, Failure> {
    let parsed = parse(infix, problem)?;
    let (values, mut used) = (problem.values(), parsed.quantities());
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
    /// The expression is taken as right, so the decision's confidence is 1.
    pub fn explain(&mut self, text: &str, infix: &str) -> Result<Decision, ExplainError> {
        let problem = Problem::read(text).map_err(EngineError::from)?;
        let expression = bind(infix, &problem)?;
        for part in certain::per_question(&expression) {
            match part.outcome(&problem.values()) {
                Ok(_) | Err(Failure::NoSolution | Failure::ManySolutions | Failure::Unsupported) => {}
                Err(failure) => return Err(failure.into()),
            }
        }
        let Some(network) = network(&mut self.networks, &problem) else {
            return Ok(declined(&problem, Reason::UnsupportedLanguage));
        };
        let mut attempt = Attempt::new(&problem, network, self.beam_width);
        Ok(certain::decide(logic::NAME, &expression, &Certain { is_story: true, ..Certain::default() }, &mut attempt)?)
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
            ("40÷3/4", "/ N0 N1"),
            ("3.14×5²", "* 3.14 ^ N2 2"),
            ("40 x 5 x 2 = 400", "* * N0 N2 2"),
            ("$1,200-2 1/2=1197.5（元）", "- 1200 2.5"),
            ("a+b=40, a=5", "; = + x y N0 = x N2"),
            ("x = N0 ÷ 17", "/ N0 17"),
            ("2n + 5 = 40", "= + * 2 x N2 N0"),
        ];
        for (infix, prefix) in cases {
            assert_eq!(bind(infix, &problem).unwrap().prefix().iter().join(" "), prefix);
        }
        let percent = Problem::read("12 of 30 walk. What percent is that?").unwrap();
        assert_eq!(bind("12/30*100", &percent).unwrap().prefix().iter().join(" "), "/ N0 N1");
    }
}
