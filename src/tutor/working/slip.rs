//! Whether an equals sign between numbers is certainly wrong. It is only if no way to read its two sides holds.

use std::sync::LazyLock;

use itertools::Itertools;
use num_traits::{Signed, Zero};
use regex::Regex;

use super::Working;
use crate::language::phrases;
use crate::math::{Expression, Operator, Rational, integer};
use crate::text::Kind;
use crate::tutor::answer::MAGNITUDES;
use crate::tutor::notation::{Amount, Link, Phrase, Token};
use crate::units::{Dimension, Unit};

/// More ways than this to end the right side early are not tried.
const MAX_PREFIXES: usize = 6;

static ROUGH: LazyLock<Regex> = phrases!("tutor.rough");
static COMPARES: LazyLock<Regex> = phrases!("tutor.compares");

/// What the calculation may come to, as pupils write.
fn meanings(side: &Phrase) -> Vec<Rational> {
    let mut values = Vec::from_iter(side.value.as_ref().map(|value| value.nearest()));
    let is_percent = |amount: &Amount| amount.kind == Kind::Percent;
    if side.amounts().any(is_percent) {
        values.extend(side.value_with(|amount| &amount.value * integer(if is_percent(amount) { 100 } else { 1 })));
        // "80 - 25%" is 25% off 80.
        if let (Some(Expression::Binary(operator, base, _)), Some(share)) = (&side.expression, side.amounts().last())
            && let (Ok(base), true) = (base.evaluate(&[]), is_percent(share))
        {
            let change = if *operator == Operator::Subtract { -&share.value } else { share.value.clone() };
            values.extend(
                matches!(operator, Operator::Add | Operator::Subtract).then(|| base.nearest() * (integer(1) + change)),
            );
        }
    }
    // "8(1/4)" may be a product as well as a mixed number.
    if side.amounts().any(|amount| amount.terms.is_some() && amount.as_division().is_none()) {
        let as_product = |amount: &Amount| match (&amount.terms, amount.as_division()) {
            (Some(_), None) => amount.value.trunc() * amount.value.fract(),
            _ => amount.value.clone(),
        };
        values.extend(side.value_with(as_product));
    }
    // Where a slash is a fraction's bar, "6 / 2/3" and "6/2 / 3" may each be meant the other way.
    if side.has_sign('/') && side.amounts().any(|amount| amount.as_division().is_some()) {
        let number = |value: &Rational| Token::Number(Amount::bare(value.clone()));
        let split = side.maths.iter().flat_map(|token| {
            let terms = if let Token::Number(amount) = token { amount.as_division() } else { None };
            terms.map_or_else(
                || vec![token.clone()],
                |(over, under)| vec![number(over), Token::Sign('/'), number(under)],
            )
        });
        values.extend(side.with_maths(split.collect()).value.map(|value| value.nearest()));
    }
    values
}

impl Working<'_> {
    /// What a value of `left` may be multiplied by to be in the terms of `result`.
    fn scales(&self, left: &Phrase, result: &Amount) -> Vec<Rational> {
        let mut scales = vec![integer(1)];
        if let Some(unit) = &result.unit {
            let named = self.reader.vocabulary.measures().iter().map(|measure| Unit::from(*measure));
            let is_bare = left.amounts().any(|amount| amount.unit.is_none());
            scales.extend(named.filter(|_| is_bare).filter_map(|own| own.factor_to(&unit.over())));
            if unit.dimensions().contains_key(&Dimension::Money) {
                scales.extend([integer(100), integer(100).recip()]);
            }
        }
        if result.has_magnitude || left.amounts().any(|amount| amount.has_magnitude) {
            scales.extend(MAGNITUDES.iter().flat_map(|size| [integer(*size), integer(*size).recip()]));
        }
        scales.extend((result.kind == Kind::Percent).then(|| integer(100).recip()));
        scales
    }

    /// The values of `left` with its measures converted: "1.5 km + 300 m = 1800 m".
    fn converted(left: &Phrase, result: &Amount) -> Vec<Rational> {
        let units = left.amounts().filter_map(|amount| amount.unit.as_ref());
        let in_base = |amount: &Amount| &amount.value * amount.unit.as_ref().map_or(integer(1), Unit::size);
        let Some(value) = units.clone().next().and_then(|_| left.value_with(in_base)) else { return Vec::new() };
        let sizes = result.unit.iter().chain(units).map(Unit::size).unique().take(MAX_PREFIXES);
        sizes.map(|size| &value / size).chain([value.clone()]).collect()
    }

    fn comes_to(&self, left: &Phrase, result: &Amount, is_rough: bool) -> bool {
        let divides = left.has_sign('/') || left.amounts().any(|amount| amount.is_share() || amount.places > 1);
        let may_round =
            result.kind != Kind::Fraction && (result.places > 0 || divides || is_rough || self.is_answer(result));
        let has_pi = left.has_sign('π') || left.has_sign('√') || result.is_irrational;
        let is_near = |exact: Rational| {
            let gap = (&exact - &result.value).abs();
            gap.is_zero()
                || may_round && !exact.is_integer() && gap < result.step()
                || has_pi && &gap * integer(500) < exact.abs()
                || is_rough && gap * integer(10) <= exact.abs()
        };
        let scaled = meanings(left).into_iter().cartesian_product(self.scales(left, result));
        scaled.map(|(value, scale)| value * scale).any(is_near)
            || Self::converted(left, result).into_iter().any(is_near)
    }

    /// The left side, and what it is if the number before it belongs to it: "2 boxes of 6 + 3".
    fn left_readings(&self, at: usize) -> Option<Vec<Phrase>> {
        let left = &self.phrases[at];
        let mut readings = vec![left.clone()];
        if left.link == Link::Beside {
            let before = &self.phrases[at - 1];
            before.number()?;
            let joined = "*+-/".chars().map(|sign| [&before.maths[..], &[Token::Sign(sign)], &left.maths].concat());
            let replaced = [&before.maths[..], &left.maths[1..]].concat();
            readings.extend(joined.chain([replaced]).map(|maths| left.with_maths(maths)));
        }
        matches!(left.link, Link::Break | Link::Beside | Link::Equals | Link::Roughly | Link::Is).then_some(readings)
    }

    /// The right side, each beginning of it, as "3 + 4 = 7 × 2" runs on, and the numbers later in its clause.
    fn right_readings(&self, at: usize) -> Vec<Amount> {
        let right = &self.phrases[at];
        let ends = right.maths.iter().positions(Token::ends_operand).take(MAX_PREFIXES);
        let prefixes = ends.map(|end| right.with_maths(right.maths[..=end].to_vec()));
        let later = self.phrases[at + 1..].iter().take_while(|next| next.link == Link::Beside).take(1);
        let later = later.filter(|_| !right.lead.is_empty()).cloned();
        let sides = [right.clone()].into_iter().chain(prefixes).chain(later).collect_vec();
        let in_one_unit = right.amounts().find_map(|amount| amount.unit.clone()).filter(|_| right.is_calculation());
        let converted = in_one_unit
            .map(|unit| Amount { unit: Some(unit), ..Amount::bare(integer(0)) })
            .and_then(|own| Some(Amount { value: Self::converted(right, &own).into_iter().next()?, ..own }));
        let others = right.is_calculation().then(|| meanings(right)).into_iter().flatten().map(Amount::bare);
        sides.iter().filter_map(|side| side.number().or_else(|| side.amount())).chain(converted).chain(others).collect()
    }

    /// "2 km = 200 m" is wrong, where "1 box = 12 pens" and "10% = 8" state facts.
    fn misstates(&self, left: &Phrase, first: &Amount, right: &Phrase) -> bool {
        let Some(second) = right.number().filter(|_| left.link != Link::Beside) else { return false };
        let stated = &self.reader.problem.quantities;
        if let Some((over, under)) = first.as_division() {
            let is_fact =
                stated.iter().any(|quantity| quantity.kind == Kind::Fraction && quantity.value == first.value);
            let is_sum = over > under && !is_fact;
            let is_other_form = second.value < integer(1) && second.unit.is_none() && (second.is_share() || !is_fact);
            return left.trail.is_empty()
                && first.unit.is_none()
                && (is_sum || is_other_form && right.trail.is_empty());
        }
        let is_conversion = |(from, to): (&Unit, &Unit)| from != to && from.school_factor_to(to).is_some();
        let is_given =
            stated.iter().any(|quantity| quantity.value == second.value) || first.unit == Some(Unit::by_id("week"));
        first.unit.as_ref().zip(second.unit.as_ref()).is_some_and(is_conversion)
            && left.trail.is_empty()
            && right.trail.is_empty()
            && !is_given
    }

    fn misdivides(left: &Phrase, quotient: &Phrase, left_over: &Phrase) -> Option<bool> {
        let (value, quotient, left_over) = (left.value.as_ref()?.exact()?, quotient.number()?, left_over.number()?);
        let divisor = match (left.expression.as_ref()?, left.number()) {
            (Expression::Binary(Operator::Divide, _, divisor), _) => divisor.evaluate(&[]).ok()?.nearest(),
            (_, number) => number?.as_division()?.1.clone(),
        };
        Some(value.floor() != quotient.value || value.fract() * divisor != left_over.value)
    }

    /// Whether the sign before the phrase at `at` is certainly wrong.
    pub(super) fn is_slip(&self, at: usize) -> bool {
        let (left, right, next) = (&self.phrases[at - 1], &self.phrases[at], self.phrases.get(at + 1));
        let is_sign = right.follows_equals()
            || right.link == Link::Is && left.trail.is_empty() && !COMPARES.is_match(&right.trail.join(" "));
        if !is_sign || [left, right].iter().any(|side| side.is_unsure || side.value.is_none()) {
            return false;
        }
        match next.map(|next| (next.link, next)) {
            Some((Link::Remainder, left_over)) => return Self::misdivides(left, right, left_over) == Some(true),
            Some((Link::Colon, _)) => return false,
            _ => {}
        }
        let is_judged = match left.number() {
            // "12 = 3 × 5" is a sum written backwards, and "2 days = 3 × 5" is not.
            Some(first) if right.is_calculation() => {
                let is_bare = first.kind == Kind::Whole && first.unit.is_none() && left.words().next().is_none();
                is_bare && left.link == Link::Break && next.is_none_or(|next| !next.follows_equals())
            }
            Some(first) => right.link != Link::Is && self.misstates(left, &first, right),
            // In "2c + 3 = 11" the letter is an unknown, and no cent.
            None => {
                !left.amounts().any(|amount| amount.unit_is_letter)
                    || right.amounts().any(|amount| amount.unit.is_some())
            }
        };
        let is_rough = right.link == Link::Roughly || ROUGH.is_match(&self.lines[right.line]);
        let holds =
            |side: &Phrase, results: &[Amount]| results.iter().any(|result| self.comes_to(side, result, is_rough));
        let is_plainly_right =
            left.value == right.value && left.amounts().chain(right.amounts()).all(|amount| amount.unit.is_none());
        if !is_judged || is_plainly_right {
            return false;
        }
        if let (Some(first), Some(second), None) =
            (left.number(), right.number(), left.number().and_then(|first| first.terms))
        {
            let exact = first
                .unit
                .zip(second.unit.as_ref())
                .and_then(|(from, to)| from.factor_to(to))
                .map(|factor| first.value * factor);
            return exact.is_some_and(|exact| !second.stands_for(&exact, i32::from(!is_rough)));
        }
        let results = self.right_readings(at);
        self.left_readings(at - 1).is_some_and(|sides| !sides.iter().any(|side| holds(side, &results)))
    }
}
