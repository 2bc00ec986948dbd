//! Compares a pupil's answer with the key, exactly.

use itertools::Itertools;
use num_traits::{Signed, Zero};

use super::measure::{factor, is_measure};
use super::response::{self, Amount, Response};
use super::spelling::respell;
use super::statement::Side;
use super::{Finding, Mistake};
use crate::math::{Rational, integer, rounded};
use crate::solver::{AnswerKind, Decision, Status};
use crate::text::{Form, Kind, Problem};

/// A long decimal may be rounded to this many places or more.
const FEWEST_PLACES: i32 = 2;

/// Measures that are also everyday words for things: 3块糖, 90分, 2 cups.
const ALSO_COUNTS: [&str; 4] = ["块", "分", "cup", "cups"];

/// One right answer. Its value is in full: 3万元 is 30000 元.
#[derive(Debug, Clone)]
pub struct Expected {
    pub value: Rational,
    unit: Option<String>,
    /// The value before the story or the question rounds it.
    unrounded: Option<Rational>,
    /// Set where the answer is a quotient, `value`, with this left over.
    remainder: Option<Rational>,
}

/// The right answers, in the order asked.
#[derive(Debug, Clone)]
pub struct Key(pub(super) Vec<Expected>);

impl Expected {
    fn new(amount: Amount, problem: &Problem) -> Self {
        let question = &problem.question;
        let is_percent = question.form == Some(Form::Percent);
        // Asked "what percent", a key of 40 means 40%.
        let bare_percent = is_percent && amount.kind == Kind::Whole && amount.value > integer(1);
        let scale = if amount.has_magnitude || amount.unit.is_some() { integer(1) } else { question.scale() };
        let value = amount.value * scale / integer(if bare_percent { 100 } else { 1 });
        let counted = &value / question.scale();
        let asked = question.places_for(&counted).map(|places| rounded(&counted, places) * question.scale());
        Self {
            unrounded: asked.is_some().then(|| value.clone()),
            value: asked.unwrap_or(value),
            unit: amount.unit.or_else(|| question.plain_unit().map(String::from)),
            remainder: None,
        }
    }

    /// Whether the amount is the value before rounding.
    fn is_unrounded(&self, amount: &Amount, problem: &Problem) -> bool {
        let is_nearer = |places| amount.places > places && rounded(&amount.value, places) == self.value;
        self.unrounded.as_ref().is_some_and(|exact| amount.stands_for(exact, FEWEST_PLACES))
            || problem.question.places.is_some_and(is_nearer)
    }

    /// What one of the amount may be worth in the key's unit. None means that its unit is of another kind.
    fn scales(&self, amount: &Amount, problem: &Problem) -> Vec<Rational> {
        let (given, wanted) = match (amount.unit.as_deref(), self.unit.as_deref()) {
            (Some(given), Some(wanted)) => (given, wanted),
            (None, _) if !amount.has_magnitude => return vec![integer(1), problem.question.scale()],
            _ => return vec![integer(1)],
        };
        // A speed answers "how many km an hour?".
        let is_rate = ["每", "速度", " per ", "an hour", "speed", "fast"]
            .iter()
            .any(|word| problem.question.clause.contains(word));
        let leading = |unit: &str| {
            if unit == "mph" { "mile".to_owned() } else { unit.split('/').next().unwrap_or(unit).to_owned() }
        };
        match factor(given, wanted).or_else(|| factor(&leading(given), &leading(wanted)).filter(|_| is_rate)) {
            Some(scale) => vec![scale],
            None if is_measure(given) && (is_measure(wanted) || !ALSO_COUNTS.contains(&given)) => Vec::new(),
            None => vec![integer(1)],
        }
    }

    fn judge(&self, amount: &Amount, problem: &Problem) -> Finding {
        let scales = self.scales(amount, problem);
        let question = &problem.question;
        if scales.is_empty() {
            return Finding::WrongUnit;
        }
        if let Some(left_over) = &self.remainder {
            let is_quotient =
                divisions(&self.value, left_over, problem).any(|exact| amount.stands_for(&exact, FEWEST_PLACES));
            return if is_quotient { Finding::NeedsRemainder } else { Finding::Wrong };
        }
        // Rounding in a larger unit must not blur a whole answer: 1.23 km is not 1234 m.
        let fewest_places = if self.value.is_integer() { i32::MAX } else { FEWEST_PLACES };
        if scales.iter().any(|scale| amount.stands_for(&(&self.value / scale), fewest_places)) {
            return match question.form {
                Some(Form::Percent) if amount.kind != Kind::Percent => Finding::NeedsPercent,
                Some(Form::Fraction) if amount.kind != Kind::Fraction && !self.value.is_integer() => {
                    Finding::NeedsFraction
                }
                Some(Form::Decimal) if matches!(amount.kind, Kind::Fraction | Kind::Percent) => Finding::NeedsDecimal,
                _ if question.wants_lowest_terms && !amount.in_lowest_terms => Finding::NeedsLowestTerms,
                _ => Finding::Correct,
            };
        }
        if question.form == Some(Form::Percent)
            && amount.kind != Kind::Percent
            && amount.stands_for(&(&self.value * integer(100)), 1)
        {
            return Finding::Correct;
        }
        // 打几折 is answered by 8 as well as by 八折.
        if question.clause.contains("几折") && amount.value == &self.value * integer(10) {
            return Finding::Correct;
        }
        if self.is_unrounded(amount, problem) {
            return Finding::NeedsRounding;
        }
        if amount.value == self.value { Finding::Mistaken(Mistake::MissedUnitConversion, None) } else { Finding::Wrong }
    }

    fn judge_remainder(&self, quotient: &Rational, left_over: &Rational, problem: &Problem) -> Finding {
        let mut exact = divisions(quotient, left_over, problem);
        match &self.remainder {
            Some(wanted) if (quotient, left_over) == (&self.value, wanted) => Finding::Correct,
            None if left_over.is_zero() && *quotient == self.value => Finding::Correct,
            None if !self.value.is_integer() && exact.any(|exact| exact == self.value) => Finding::Correct,
            None if exact.any(|exact| Some(exact) == self.unrounded) => Finding::NeedsRounding,
            _ => Finding::Wrong,
        }
    }

    /// Whether a value reached in working is this answer, rounded or not.
    pub(super) fn is_met_by(&self, amount: &Amount, problem: &Problem) -> bool {
        let finding = self.judge(amount, problem);
        // Working with money is often done in cents.
        let in_cents = self
            .unit
            .as_deref()
            .and_then(|unit| factor("cent", unit))
            .filter(|_| amount.unit.is_none() && !self.value.is_integer());
        in_cents.is_some_and(|scale| &amount.value * scale == self.value)
            || finding == Finding::Correct
            || finding.verdict() == super::Verdict::WrongForm
    }
}

/// What "7 r 2" could be the quotient of, with each of the problem's numbers as the divisor.
fn divisions<'a>(
    quotient: &'a Rational,
    left_over: &'a Rational,
    problem: &'a Problem,
) -> impl Iterator<Item = Rational> + 'a {
    let divisors = problem
        .quantities
        .iter()
        .map(|quantity| &quantity.value)
        .filter(move |divisor| divisor.is_positive() && *divisor > left_over);
    divisors.map(move |divisor| quotient + left_over / divisor)
}

impl Key {
    /// Each text is one answer, except that a lone text may list several. `None` if one cannot be read.
    pub fn read(texts: &[String], problem: &Problem) -> Option<Self> {
        let counts = if texts.len() == 1 { 1..=crate::math::UNKNOWNS.len() } else { 1..=1 };
        // A key repeats nothing of its problem, so none of its numbers is left out.
        let plain = Problem { quantities: Vec::new(), ..problem.clone() };
        let mut expected = Vec::new();
        for text in texts {
            match counts.clone().find_map(|count| response::read(&respell(text, problem), &plain, count))? {
                Response::Amounts { amounts, .. } => {
                    expected.extend(amounts.into_iter().map(|amount| Expected::new(amount, problem)))
                }
                Response::Remainder(value, left_over) => {
                    expected.push(Expected { value, unit: None, unrounded: None, remainder: Some(left_over) })
                }
            }
        }
        (!expected.is_empty()).then_some(Self(expected))
    }

    /// The numbers that working must arrive at: a quotient and its remainder are two.
    pub(super) fn parts(&self) -> Vec<Expected> {
        let split = |expected: &Expected| {
            let plain = Expected { remainder: None, ..expected.clone() };
            [Some(plain.clone()), expected.remainder.clone().map(|value| Expected { value, ..plain })]
        };
        self.0.iter().flat_map(split).flatten().collect()
    }

    /// Only a solution that is `solved` may be a key.
    pub fn of(decision: &Decision) -> Option<Self> {
        let question = &decision.problem.question;
        let expected = decision.answers().map(|answer| {
            let (value, unit) = (answer.value.nearest() * question.scale(), question.plain_unit().map(String::from));
            let unrounded = answer.unrounded.as_ref().map(|value| value.nearest() * question.scale());
            (answer.kind == AnswerKind::Number).then_some(Expected { value, unit, unrounded, remainder: None })
        });
        expected.collect::<Option<_>>().filter(|_| decision.status() == Status::Solved).map(Self)
    }
}

/// `answer` has been respelled.
pub fn compare(problem: &Problem, answer: &str, key: &Key) -> Finding {
    match (compare_numbers(problem, answer, &key.0), &key.0[..]) {
        // "7 each and 2 left over" gives a quotient and its remainder as two numbers.
        (Finding::Unreadable, [Expected { remainder: Some(_), .. }]) => compare_numbers(problem, answer, &key.parts()),
        (finding, [_]) => finding,
        (finding, several) => {
            response::in_order_asked(answer, problem).map_or(finding, |ordered| {
                match compare_numbers(problem, &ordered, several) {
                    Finding::UnclearLabels => Finding::Wrong,
                    labelled => labelled,
                }
            })
        }
    }
}

fn compare_numbers(problem: &Problem, answer: &str, key: &[Expected]) -> Finding {
    if let ([expected], Some(Side::Calculation { value, .. })) =
        (key, Side::read(answer, problem).filter(|_| !answer.contains(['=', '≈'])))
    {
        return if expected.is_met_by(&Amount::bare(value), problem) {
            Finding::NeedsWorkingOut
        } else {
            Finding::Wrong
        };
    }
    let (amounts, has_words) = match response::read(answer, problem, key.len()) {
        None => return Finding::Unreadable,
        Some(Response::Remainder(quotient, left_over)) => {
            return key[0].judge_remainder(&quotient, &left_over, problem);
        }
        Some(Response::Amounts { amounts, has_words }) => (amounts, has_words),
    };
    if amounts.len() < key.len() {
        return Finding::MissingAnswers;
    }
    let in_order = |amounts: &[&Amount]| {
        let findings = key.iter().zip(amounts).map(|(expected, amount)| expected.judge(amount, problem));
        findings
            .max_by_key(|finding| (finding.verdict() == super::Verdict::Incorrect, *finding != Finding::Correct))
            .unwrap_or(Finding::Correct)
    };
    let finding = in_order(&amounts.iter().collect_vec());
    if finding == Finding::Correct || key.len() == 1 {
        return finding;
    }
    match amounts.iter().permutations(key.len()).find(|order| in_order(order) == Finding::Correct) {
        Some(order)
            if key
                .iter()
                .zip(&order)
                .all(|(expected, amount)| amount.unit.is_some() && amount.unit == expected.unit)
                && key.iter().map(|expected| &expected.unit).all_unique() =>
        {
            Finding::Correct
        }
        // "What are the numbers?" asks for no order.
        Some(_)
            if ["numbers", "integers", "两个数", "两数"]
                .iter()
                .any(|words| problem.question.clause.contains(words)) =>
        {
            Finding::Correct
        }
        Some(_) if has_words => Finding::UnclearLabels,
        Some(_) => Finding::NeedsOrder,
        None => finding,
    }
}
