//! Reads one line of working, and says whether its arithmetic holds.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::measure::factor;
use super::response::{Amount, remainder};
use crate::math::{Expression, Operator, Rational, Token, integer, parse_with_names, solve_system};
use crate::text::{Problem, QUANTITY_MARK};

/// A step's number, or words that end in a colon.
static LABEL: LazyLock<Regex> = crate::pattern!(
    r"(?i)^\s*(?:step\s*[0-9]+[.:)]?|[(（]?[0-9]{1,2}[)）]\s|[0-9]{1,2}[.、]\s|[^=＝]*\p{L}[^=＝:：]{0,4}[:：])"
);
static RATE: LazyLock<Regex> = crate::pattern!(r"(\p{L})/\p{L}{1,}");
static UNIT_IN_BRACKETS: LazyLock<Regex> = crate::pattern!(r"\([\p{L} $]{2,}\)|\(\p{Han}\)");
static TIMES: LazyLock<Regex> = crate::pattern!(r"([\u{fffc})][\p{L} ]*? ?)(?:x|times|乘以?)( ?\$?[\u{fffc}(])");
static PART: LazyLock<Regex> =
    crate::pattern!(r"[\u{fffc}+\-*/×÷^()\[\]]|\b[nxy]\b|\b(?:plus|minus|divided|of)\b|[加减除的]");

/// One side of an equals sign.
#[derive(Debug, Clone)]
pub enum Side {
    Number(Amount),
    Calculation {
        expression: Expression,
        value: Rational,
        amounts: Vec<Amount>,
    },
    /// It holds an unknown.
    Algebra(Expression),
}

impl Side {
    /// `None` for words, and for anything that cannot be read for certain.
    pub fn read(text: &str, problem: &Problem) -> Option<Self> {
        let read = Problem::read_fragment(text, problem.language).ok().filter(|read| read.doubts.is_empty())?;
        let masked = UNIT_IN_BRACKETS.replace_all(&RATE.replace_all(&read.masked, "${1}"), "").into_owned();
        let masked = TIMES.replace_all(&TIMES.replace_all(&masked, "${1}×${2}"), "${1}×${2}").into_owned();
        let mut count = 0;
        let parts = PART.find_iter(&masked).map(|part| match part.as_str() {
            mark if mark.starts_with(QUANTITY_MARK) => {
                count += 1;
                format!("q{}", count - 1)
            }
            "plus" | "加" => "+".into(),
            "minus" | "减" => "-".into(),
            "divided" => "/".into(),
            "of" | "的" | "除" => String::new(),
            other => other.into(),
        });
        let amounts = read.quantities.iter().map(Amount::of).collect_vec();
        let value_of = |name: &str| Some(amounts.get(name.strip_prefix('q')?.parse::<usize>().ok()?)?.value.clone());
        let expression = parse_with_names(&parts.collect_vec().join(" "), value_of).ok()?;
        match (&expression, &amounts[..]) {
            (Expression::Constant(value), [only]) => {
                Some(Self::Number(Amount { value: value.clone(), ..only.clone() }))
            }
            _ if expression.unknowns() > 0 => (masked.chars().filter(|c| "nxy".contains(*c)).unique().count() == 1)
                .then_some(Self::Algebra(expression)),
            _ => {
                Some(Self::Calculation { value: expression.evaluate(&[]).ok()?.exact()?.clone(), expression, amounts })
            }
        }
    }

    pub fn amount(&self) -> Option<Amount> {
        match self {
            Self::Number(amount) => Some(amount.clone()),
            Self::Calculation { value, .. } => Some(Amount::bare(value.clone())),
            Self::Algebra(_) => None,
        }
    }

    pub fn expression(&self) -> Expression {
        match self {
            Self::Number(amount) => Expression::Constant(amount.value.clone()),
            Self::Calculation { expression, .. } | Self::Algebra(expression) => expression.clone(),
        }
    }

    /// The value with every measure converted to `unit`, as in "1.5 km + 300 m = 1800 m".
    fn in_unit(&self, unit: &str) -> Option<Rational> {
        let amounts = match self {
            Self::Number(amount) => std::slice::from_ref(amount),
            Self::Calculation { amounts, .. } => amounts,
            Self::Algebra(_) => return None,
        };
        let mut scales = amounts
            .iter()
            .map(|amount| amount.unit.as_deref().and_then(|from| factor(from, unit)).unwrap_or(integer(1)));
        let converted = self.expression().rewrite(&mut |node| match node {
            Expression::Constant(value) => Expression::Constant(value * scales.next().unwrap_or(integer(1))),
            other => other,
        });
        converted.evaluate(&[]).ok()?.exact().cloned()
    }

    /// Whether `next` may stand after this with an equals sign between.
    fn leads_to(&self, next: &Self, is_rough: bool) -> bool {
        let (Some(before), Some(after)) = (self.amount(), next.amount()) else { return true };
        let fewest_places = i32::from(!is_rough);
        let is_rounded_whole = is_rough && [before.value.floor(), before.value.ceil()].contains(&after.value);
        let is_percent_of =
            after.kind == crate::text::Kind::Percent && after.stands_for(&(&before.value / integer(100)), 3);
        let converts = after
            .unit
            .as_deref()
            .is_some_and(|unit| self.in_unit(unit).is_some_and(|exact| after.stands_for(&exact, fewest_places)));
        // "1 box = 12 pens" states a fact, and "3 + 4 = 7 × 2" runs on from its result.
        let is_fact = matches!((self, next), (Self::Number(_), Self::Number(_)))
            && before.unit != after.unit
            && before.unit.as_deref().zip(after.unit.as_deref()).is_none_or(|(from, to)| factor(from, to).is_none());
        let runs_on = next.expression().prefix().into_iter().find(|token| !matches!(token, Token::Operator(_)))
            == Some(Token::Constant(before.value.clone()));
        after.stands_for(&before.value, fewest_places)
            || is_rounded_whole
            || is_percent_of
            || converts
            || is_fact
            || runs_on
    }
}

#[derive(Debug, Default)]
pub struct Line {
    pub sides: Vec<Side>,
    /// The arithmetic is certainly wrong.
    pub has_slip: bool,
    /// The value of the unknown, where the line is a linear equation in one.
    pub solves_to: Option<Rational>,
}

impl Line {
    pub fn read(text: &str, problem: &Problem) -> Self {
        let text = LABEL.replace(text, "");
        let is_rough = ["≈", "about", "round", "约"].iter().any(|word| text.contains(word));
        let parts = text.split(['=', '＝', '≈']).collect_vec();
        let read = parts.iter().map(|part| Side::read(part, problem)).collect_vec();
        if let ([.., Some(division), _], Some((quotient, left_over))) =
            (&read[..], parts.last().and_then(|last| remainder(last)))
        {
            let holds = match (division.expression(), division.amount()) {
                (Expression::Binary(Operator::Divide, _, divisor), Some(Amount { value, .. })) => {
                    value.floor() == quotient
                        && divisor.evaluate(&[]).is_ok_and(|divisor| {
                            divisor.exact().is_some_and(|divisor| value.fract() * divisor == left_over)
                        })
                }
                (_, amount) => amount.is_none_or(|amount| amount.value.floor() == quotient),
            };
            return Self { sides: vec![division.clone()], has_slip: !holds, solves_to: None };
        }
        let has_slip = read
            .iter()
            .tuple_windows()
            .any(|pair| matches!(pair, (Some(side), Some(next)) if !side.leads_to(next, is_rough)));
        let solves_to = match &read[..] {
            [Some(left), Some(right), ..] if matches!(left, Side::Algebra(_)) || matches!(right, Side::Algebra(_)) => {
                solve_system(&Expression::binary(Operator::Equals, left.expression(), right.expression()), &[])
                    .ok()
                    .and_then(|values| values.into_iter().next())
            }
            _ => None,
        };
        Self { sides: read.into_iter().flatten().collect(), has_slip, solves_to }
    }

    /// What the line arrives at.
    pub fn result(&self) -> Option<Amount> {
        let stated = self.sides.last().and_then(Side::amount);
        let is_equation = self
            .sides
            .iter()
            .any(|side| matches!(side, Side::Algebra(expression) if *expression != Expression::Unknown(0)));
        if is_equation { self.solves_to.clone().map(Amount::bare) } else { stated }
    }
}
