//! Explains an expression that somebody else wrote for a problem.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::{Captures, Regex};

use super::{Decision, Solver, certain, declined, network};
use crate::engine::{Attempt, Certain, EngineError, Reason, logic};
use crate::math::{Expression, Failure, Operator, Rational, Rounding, integer, parse_number, parse_with_leaves};
use crate::text::{Form, Kind, MAX_QUESTIONS, Problem, Quantity, Restated, clean_text};

#[derive(Debug, thiserror::Error)]
pub enum ExplainError {
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error("cannot be worked out: {0}")]
    Expression(#[from] Failure),
}

/// In nodes.
const LONGEST_REPEATED: usize = 15;

/// How teachers write, brought to what the parser reads.
static REWRITES: LazyLock<[(Regex, &str); 6]> = LazyLock::new(|| {
    [
        (
            r"^([^a-z=<>]+)[=≈] ?[$£€]?[0-9./%]+ ?\(?[\p{L}/ ]*\)?$|^([^=]*[0-9)] ?x ?[0-9(][^=]*)= ?[0-9.]+$",
            "${1}${2}",
        ),
        (r"[$£€¥]", ""),
        (r"([0-9]),([0-9]{3})", "${1}${2}"),
        (r"[,，]", ";"),
        (r"([0-9]) ([0-9]+/[0-9]+)", "${1}(${2})"),
        (r"([0-9)%] ?)x( ?[0-9(])", "${1}*${2}"),
    ]
    .map(|(pattern, template)| (crate::compile(pattern), template))
});
static TIME: LazyLock<Regex> = crate::pattern!(r"\b([0-9]{1,2}):([0-5][0-9])\b");
static ROUNDED: LazyLock<Regex> = crate::pattern!(r"^\s*(ceil|floor)\s*(\([^;]*\))\s*$");
static FUNCTION: LazyLock<Regex> = crate::pattern!(r"(?:div|mod|gcd|lcm|min|max) ?\(");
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
    let mut values = problem.values();
    let mut infix = clean_text(infix);
    // The comma of max(980,1090) parts its operands, unless commas with a space do that.
    if FUNCTION.is_match(&infix) && !infix.contains(", ") {
        infix = infix.replace(',', ";");
    }
    // Twice, since neighbouring matches share a digit.
    let rules = REWRITES.iter().chain(REWRITES.iter());
    let infix = rules.fold(infix, |text, (pattern, template)| pattern.replace_all(&text, *template).into_owned());
    let has_clock = problem.quantities.iter().any(|quantity| quantity.clock.is_some());
    // A time of day counts in hours. Without one in the problem, 12:30 is a ratio.
    let infix = TIME.replace_all(&infix, |found: &Captures| {
        let Some((hours, minutes)) = parse_number(&found[1]).zip(parse_number(&found[2])).filter(|_| has_clock) else {
            return found[0].to_owned();
        };
        values.push(hours + minutes / integer(60));
        format!(" n{} ", values.len() - 1)
    });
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
    let named = |name: &str| match name.strip_prefix('n')?.parse::<usize>().ok()? {
        index if index < problem.quantities.len() => Some(Expression::Quantity(index)),
        index => values.get(index).cloned().map(Expression::Constant),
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
    // "5 pm" and "half past" make one time of several numbers.
    let Restated { problem: simplified, operands } = problem.simplified();
    let time = |value: &Rational| {
        let at = simplified.quantities.iter().position(|one| one.clock.is_some() && one.value == *value)?;
        Some(operands[at].clone()).filter(|_| infix.contains(':'))
    };
    let bound = parsed.rewrite(&mut |node| {
        let Expression::Constant(value) = &node else { return node };
        let Some(index) = values.iter().positions(|stated| stated == value).min_by_key(|index| used.contains(index))
        else {
            return time(value).unwrap_or(node);
        };
        used.push(index);
        Expression::Quantity(index)
    });
    Ok(with_earlier_answers(bound, &values))
}

/// In `8 × 5; 40 - 27`, the 40 becomes the 8 × 5 that it stands for.
fn with_earlier_answers(whole: Expression, values: &[Rational]) -> Expression {
    let (mut earlier, mut parts) = (Vec::<(Expression, Expression)>::new(), Vec::new());
    for part in certain::per_question(&whole) {
        let part = part.clone().rewrite(&mut |node| {
            earlier.iter().find(|(answer, _)| *answer == node).map_or(node, |(_, working)| working.clone())
        });
        // A 1 or a 2 is more often a formula's own, and a long working is not worth repeating.
        let is_repeatable = |answer: &Rational| *answer > integer(2) && part.nodes().count() <= LONGEST_REPEATED;
        let answer = part.evaluate(values).ok().and_then(|value| value.exact().cloned()).filter(is_repeatable);
        earlier.extend(answer.map(|answer| (Expression::Constant(answer), part.clone())));
        parts.push(part);
    }
    match parts.len() {
        2..=MAX_QUESTIONS => {
            let joined = parts.into_iter().rev().reduce(|rest, part| Expression::binary(Operator::And, part, rest));
            joined.unwrap_or(whole)
        }
        _ => whole,
    }
}

/// `ceil(…)` or `floor(…)` around a whole expression says how the story rounds it.
fn without_rounding(infix: &str) -> (&str, Option<Rounding>) {
    let Some((_, [name, inner])) = ROUNDED.captures(infix).map(|found| found.extract()) else { return (infix, None) };
    let mut depths = inner.chars().scan(0, |depth, sign| {
        *depth += i32::from(sign == '(') - i32::from(sign == ')');
        Some(*depth)
    });
    if depths.position(|depth| depth == 0) != Some(inner.chars().count() - 1) {
        return (infix, None);
    }
    (inner, Some(if name == "ceil" { Rounding::Up } else { Rounding::Down }))
}

impl Solver {
    /// The expression is taken as right, so the decision's confidence is 1.
    pub fn explain(&mut self, text: &str, infix: &str) -> Result<Decision, ExplainError> {
        let problem = Problem::read(text).map_err(EngineError::from)?;
        let (infix, rounding) = without_rounding(infix);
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
        Ok(certain::decide(
            logic::NAME,
            &expression,
            &Certain { is_story: true, rounding, ..Certain::default() },
            &mut attempt,
        )?)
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
            ("max(40/5,196/7)", "max / N0 N2 / 196 7"),
            ("40 - 5; 35 - 5", "; - N0 N2 - - N0 N2 N3"),
        ];
        for (infix, prefix) in cases {
            assert_eq!(bind(infix, &problem).unwrap().prefix().iter().join(" "), prefix);
        }
        let percent = Problem::read("12 of 30 walk. What percent is that?").unwrap();
        assert_eq!(bind("12/30*100", &percent).unwrap().prefix().iter().join(" "), "/ N0 N1");
    }
}
