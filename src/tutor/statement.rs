//! Reads one statement of working, such as `14 × 3 = 42`, and says whether its arithmetic holds.

use std::sync::LazyLock;

use itertools::Itertools;
use num_traits::Signed;
use regex::Regex;

use super::measure::{factor, units_of};
use super::response::{Amount, remainder};
use crate::math::{Expression, Operator, Rational, Token, integer, parse_with_names, solve_system};
use crate::text::{Kind, Problem, QUANTITY_MARK};

static RATE: LazyLock<Regex> = crate::pattern!(r"(\p{L})/\p{L}+");
static TIMES: LazyLock<Regex> = crate::pattern!(r"([\u{fffc})][\p{L} ]*? ?)(?:x|times|of|的|乘以?)( ?\$?[\u{fffc}(])");
/// A letter is an unknown only where no word follows it, unlike the "a" of "a box".
static PART: LazyLock<Regex> =
    crate::pattern!(r"[\u{fffc}+\-*/×÷^()\[\]]|\b(?:plus|minus|divided)\b|[加减]|除以|\b[a-z]\b(?: [a-z])?");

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
    Algebra(char, Expression),
}

impl Side {
    /// `None` for words, and for anything that cannot be read for certain.
    pub fn read(text: &str, problem: &Problem) -> Option<Self> {
        let read = Problem::read_fragment(text, problem.language)
            .ok()
            .filter(|read| read.doubts.is_empty() && !text.contains('π'))?;
        let masked = RATE.replace_all(&read.masked, "${1}");
        // Twice, since neighbouring products share a number.
        let masked = TIMES.replace_all(&TIMES.replace_all(&masked, "${1}×${2}"), "${1}×${2}").into_owned();
        let is_unit =
            |letter: &str| !read.quantities.is_empty() && units_of(problem).any(|unit| factor(letter, unit).is_some());
        let (mut count, mut letters) = (0, Vec::new());
        let parts = PART.find_iter(&masked).map(|part| match part.as_str() {
            mark if mark.starts_with(QUANTITY_MARK) => {
                count += 1;
                format!("q{}", count - 1)
            }
            "plus" | "加" => "+".into(),
            "minus" | "减" => "-".into(),
            "divided" | "除以" => "/".into(),
            word if word.contains(' ') || is_unit(word) => String::new(),
            other => {
                letters.extend(other.chars().filter(char::is_ascii_alphabetic));
                other.into()
            }
        });
        let amounts = read.quantities.iter().map(Amount::of).collect_vec();
        let value_of = |name: &str| Some(amounts.get(name.strip_prefix('q')?.parse::<usize>().ok()?)?.value.clone());
        let expression = parse_with_names(&parts.collect_vec().join(" "), value_of).ok()?;
        match (&expression, &amounts[..]) {
            (Expression::Constant(value), [only]) => {
                Some(Self::Number(Amount { value: value.clone(), ..only.clone() }))
            }
            _ if expression.unknowns() > 0 => {
                Some(Self::Algebra(letters.into_iter().all_equal_value().ok()?, expression))
            }
            _ => {
                Some(Self::Calculation { value: expression.evaluate(&[]).ok()?.exact()?.clone(), expression, amounts })
            }
        }
    }

    pub fn amount(&self) -> Option<Amount> {
        match self {
            Self::Number(amount) => Some(amount.clone()),
            Self::Calculation { value, .. } => Some(Amount::bare(value.clone())),
            Self::Algebra(..) => None,
        }
    }

    pub fn expression(&self) -> Expression {
        match self {
            Self::Number(amount) => Expression::Constant(amount.value.clone()),
            Self::Calculation { expression, .. } | Self::Algebra(_, expression) => expression.clone(),
        }
    }

    /// The value with every measure converted to `unit`, as in "1.5 km + 300 m = 1800 m".
    fn in_unit(&self, unit: &str) -> Option<Rational> {
        let amounts = match self {
            Self::Number(amount) => std::slice::from_ref(amount),
            Self::Calculation { amounts, .. } => amounts,
            Self::Algebra(..) => return None,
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

    /// "80 - 25%" is how pupils write 25% off 80.
    fn as_change(&self) -> Option<Rational> {
        let Self::Calculation { expression: Expression::Binary(operator, ..), amounts, .. } = self else { return None };
        match (operator, &amounts[..]) {
            (Operator::Add, [base, share]) if share.kind == Kind::Percent => {
                Some(&base.value * (integer(1) + &share.value))
            }
            (Operator::Subtract, [base, share]) if share.kind == Kind::Percent => {
                Some(&base.value * (integer(1) - &share.value))
            }
            _ => None,
        }
    }

    /// Whether `next` may stand after this with an equals sign between.
    fn leads_to(&self, next: &Self, is_rough: bool, problem: &Problem) -> bool {
        let (Some(before), Some(after)) = (self.amount(), next.amount()) else { return true };
        let unit = after.unit.as_deref();
        // "1 box = 12 pens" and "10% = 8" state facts, unless both sides measure the same thing.
        let converts = before.unit.as_deref().zip(unit).is_some_and(|(from, to)| factor(from, to).is_some());
        if matches!((self, next), (Self::Number(_), Self::Number(_)))
            && !converts
            && (before.unit != after.unit || before.kind != Kind::Whole)
        {
            return true;
        }
        // Bare operands are in the problem's units, and the result may be in another.
        let mut scales = vec![integer(1)];
        scales.extend(units_of(problem).filter(|_| !converts).filter_map(|from| factor(from, unit?)));
        scales.extend(unit.and_then(|unit| factor("cent", unit)).filter(|_| !converts));
        scales.extend(after.has_magnitude.then(|| problem.question.scale()));
        scales.extend((after.kind == Kind::Percent).then(|| integer(100).recip()));
        let meanings = scales
            .into_iter()
            .map(|scale| &before.value * scale)
            .chain(unit.and_then(|unit| self.in_unit(unit)))
            .chain(self.as_change());
        let step = integer(10).pow(-after.places);
        let is_near = |exact: Rational| {
            exact == after.value
                || (is_rough || after.places > 0 && !exact.is_integer()) && (exact - &after.value).abs() < step
        };
        // "3 + 4 = 7 × 2" runs on from its result.
        let first_number = next.expression().prefix().into_iter().find(|token| !matches!(token, Token::Operator(_)));
        meanings.into_iter().any(is_near) || first_number == Some(Token::Constant(before.value.clone()))
    }
}

#[derive(Debug)]
pub struct Statement {
    pub line: usize,
    pub sides: Vec<Side>,
    /// The arithmetic is certainly wrong.
    pub has_slip: bool,
    /// The unknown and its value, where this is a linear equation in one.
    pub solves_to: Option<(char, Rational)>,
    /// The quotient and the remainder, where it ends in those.
    division: Option<(Rational, Rational)>,
}

fn leaves_remainder(dividing: &Side, quotient: &Rational, left_over: &Rational) -> Option<bool> {
    let value = dividing.amount()?.value;
    let divisor = match dividing.expression() {
        Expression::Binary(Operator::Divide, _, divisor) => divisor.evaluate(&[]).ok()?.exact().cloned(),
        _ => None,
    };
    Some(value.floor() == *quotient && divisor.is_none_or(|divisor| value.fract() * divisor == *left_over))
}

impl Statement {
    pub fn read(line: usize, text: &str, problem: &Problem) -> Self {
        let is_rough = ["≈", "about", "round", "约"].iter().any(|word| text.contains(word));
        let parts = text.split(['=', '≈']).collect_vec();
        let read = parts.iter().map(|part| Side::read(part, problem)).collect_vec();
        if let ([.., Some(dividing), _], Some((quotient, left_over))) =
            (&read[..], parts.last().and_then(|last| remainder(last)))
        {
            let has_slip = leaves_remainder(dividing, &quotient, &left_over) == Some(false);
            return Self {
                line,
                sides: vec![dividing.clone()],
                has_slip,
                solves_to: None,
                division: Some((quotient, left_over)),
            };
        }
        let has_slip = read
            .iter()
            .tuple_windows()
            .any(|pair| matches!(pair, (Some(side), Some(next)) if !side.leads_to(next, is_rough, problem)));
        let solves_to = match &read[..] {
            [Some(Side::Algebra(letter, _)), Some(Side::Algebra(other, _)), ..] if letter != other => None,
            [Some(left @ Side::Algebra(letter, _)), Some(right), ..]
            | [Some(right), Some(left @ Side::Algebra(letter, _)), ..] => {
                let equation = Expression::binary(Operator::Equals, left.expression(), right.expression());
                solve_system(&equation, &[]).ok().and_then(|values| Some((*letter, values.into_iter().next()?)))
            }
            _ => None,
        };
        Self { line, sides: read.into_iter().flatten().collect(), has_slip, solves_to, division: None }
    }

    pub fn operands(&self) -> impl Iterator<Item = Amount> {
        let calculations = self
            .sides
            .iter()
            .filter_map(|side| if let Side::Calculation { amounts, .. } = side { Some(amounts) } else { None });
        calculations.flatten().cloned()
    }

    /// What the statement arrives at: one value, or a division's with its quotient and remainder.
    pub fn results(&self) -> Vec<Amount> {
        let is_equation = self
            .sides
            .iter()
            .any(|side| matches!(side, Side::Algebra(_, expression) if *expression != Expression::Unknown(0)));
        let solved = self.solves_to.clone().map(|(_, value)| Amount::bare(value));
        let stated = self.sides.last().and_then(Side::amount).filter(|_| !is_equation);
        let parts =
            self.division.iter().flat_map(|(quotient, left_over)| [quotient, left_over]).cloned().map(Amount::bare);
        stated.or(solved).into_iter().chain(parts).collect()
    }
}
