//! Judges one number: its value, its unit and its form.

use std::sync::LazyLock;

use itertools::Itertools;
use num_traits::{Signed, ToPrimitive, Zero};
use regex::Regex;

use crate::language::{Language, phrases};
use crate::math::{PI, Rational, SCHOOL_PI, integer, rounded};
use crate::solver::Answer;
use crate::text::{Form, Kind, Problem, Question, clean_text};
use crate::tutor::notation::{Amount, Reader};
use crate::tutor::{Finding, Mistake, Verdict};
use crate::units::{Dimension, Unit, Vocabulary};

/// A long decimal may be rounded to this many places or more.
const FEWEST_PLACES: i32 = 2;
/// What "dozen", "thousand" and the like stand for.
pub const MAGNITUDES: [i64; 6] = [12, 1000, 10_000, 1_000_000, 100_000_000, 1_000_000_000];

static FIGURES: LazyLock<Regex> = phrases!("tutor.significant_figures");
static SCIENTIFIC: LazyLock<Regex> = phrases!("tutor.scientific");
static EXACT: LazyLock<Regex> = phrases!("tutor.exact_form");
static RATE: LazyLock<Regex> = phrases!("tutor.rate_asked");
static PERCENT: LazyLock<Regex> = phrases!("tutor.percent");
static TENTHS: LazyLock<Regex> = phrases!("tutor.tenths_asked");

/// A right answer that is a number.
#[derive(Debug, Clone)]
pub struct Number {
    /// In full, also where the question counts in millions. A unit of `None` is not known, and an empty one is a count.
    pub amount: Amount,
    /// The value before the story or the question rounds it.
    pub unrounded: Option<Rational>,
    /// The decimal places that the question asks for, as such or as significant figures.
    places: Option<i32>,
    /// What one of the asked unit counts for.
    pub scale: Rational,
}

fn places_for_figures(story: &str, value: &Rational) -> Option<i32> {
    let count = FIGURES.captures(story)?.iter().skip(1).flatten().next()?.as_str();
    let figures = Problem::read_fragment(count, None).ok()?.quantities.first()?.value.to_i32()?;
    (!value.is_zero()).then(|| figures - 1 - value.abs().to_f64().unwrap_or(1.0).log10().floor() as i32)
}

impl Number {
    fn rounded_as_asked(mut self, question: &Question, story: &str) -> Self {
        // The request is about the smaller unit, and the key has met it.
        if question.smaller_unit.is_some() {
            return self;
        }
        let shift = if question.form == Some(Form::Percent) { 2 } else { 0 };
        let exact = self.unrounded.clone().unwrap_or_else(|| self.amount.value.clone());
        self.places =
            question.places.map(|places| places + shift).or_else(|| places_for_figures(story, &(&exact / &self.scale)));
        if let Some(places) = self.places {
            let value = question.rounded(&(&self.amount.value / &self.scale), places) * &self.scale;
            self.amount = Amount { unit: self.amount.unit, ..Amount::bare(value) };
            self.unrounded = Some(exact);
        }
        self
    }

    pub fn of(answer: &Answer, question: &Question, problem: &Problem) -> Self {
        let (scale, mut amount) = (question.scale(), Amount::of(&answer.value));
        amount.value *= &scale;
        amount.unit = answer.measure.clone();
        let unrounded = answer.unrounded.as_ref().map(|value| value.nearest() * &scale);
        Self { amount, unrounded, places: None, scale }.rounded_as_asked(question, &clean_text(&problem.sent))
    }

    /// From a teacher's key.
    pub fn new(mut amount: Amount, question: &Question, reader: &Reader) -> Self {
        let scale = question.scale();
        // Asked "what percent", a key of 40 means 40%.
        if question.form == Some(Form::Percent) && !amount.is_share() && amount.value.abs() >= integer(1) {
            amount.value /= integer(100);
        }
        if !amount.has_magnitude && amount.unit.is_none() {
            amount.value *= &scale;
        }
        // Asked for hours and minutes, a key of 225 counts minutes.
        let is_bare = amount.unit.is_none() && amount.value.is_integer();
        if let Some(factor) = question.smaller_per_larger().filter(|factor| is_bare && amount.value > *factor) {
            amount.value /= factor;
        }
        let named = || question.plain_unit().and_then(|word| reader.vocabulary.unit_at(word)).map(|(unit, _)| unit);
        amount.unit = match (amount.unit, question.measure.clone()) {
            (Some(own), Some(asked)) if own == asked.over() => Some(asked),
            (own, asked) => own.or(asked).or_else(named),
        };
        Self { amount, unrounded: None, places: None, scale }.rounded_as_asked(question, &reader.story)
    }

    /// What one of `given` may be worth where the answer's unit is not known: as it is, or in the story's own units.
    fn scales_in_story(given: &Unit, story: &Vocabulary) -> Vec<Rational> {
        let is_named = |dimension: &Dimension| story.measures().iter().any(|measure| measure.dimension == *dimension);
        if !story.measures().is_empty()
            && !given
                .dimensions()
                .keys()
                .any(|kind| is_named(kind) || matches!(kind, Dimension::Time | Dimension::Calendar))
        {
            return Vec::new();
        }
        let units =
            story.measures().iter().cartesian_product(1..=3).map(|(measure, power)| Unit::from(*measure).power(power));
        units.filter_map(|unit| given.factor_to(&unit)).exactly_one().into_iter().chain([integer(1)]).collect()
    }

    /// What one of the amount may be worth in the key's unit. None means that its unit is of another kind.
    fn scales(&self, amount: &Amount, question: &Question, problem: &Problem) -> Vec<Rational> {
        let is_counted_in_scale =
            !amount.has_magnitude && (amount.unit.is_none() || problem.language != Some(Language::Zh));
        let factors = match (&amount.unit, &self.amount.unit) {
            // A bare number may count either of two units that are asked for.
            (None, Some(wanted)) if question.smaller_unit.is_some() => question
                .measure
                .iter()
                .chain(&question.smaller_unit)
                .filter_map(|unit| unit.factor_to(wanted))
                .collect(),
            (None, _) => vec![integer(1)],
            (Some(given), None) => Self::scales_in_story(given, &problem.vocabulary),
            (Some(given), Some(wanted)) if wanted.over().is_none() => {
                let is_thing =
                    given.simple().is_some_and(|measure| measure.coin || measure.dimension == Dimension::Calendar);
                let is_asked =
                    Vocabulary::of(&question.clause).measures().iter().any(|own| given.over().simple() == Some(own));
                Vec::from_iter((is_thing || is_asked).then(|| integer(1)))
            }
            (Some(given), Some(wanted)) => {
                let per = amount.per.as_ref().filter(|_| given.under().is_none() && !wanted.under().is_none());
                let given = per.map_or(given.clone(), |per| given.times(per, -1));
                // "55 km" answers "how many km an hour?", and so does "55 km/h" where the key says only "km".
                let one_is_rate = given.under().is_none() != wanted.under().is_none();
                let is_money = wanted.dimensions().contains_key(&Dimension::Money);
                let may_leave_out = one_is_rate && (is_money || RATE.is_match(&question.clause));
                Vec::from_iter(
                    given
                        .factor_to(wanted)
                        .or_else(|| given.over().factor_to(&wanted.over()).filter(|_| may_leave_out)),
                )
            }
        };
        factors
            .into_iter()
            .flat_map(|factor| [is_counted_in_scale.then(|| &factor * &self.scale), Some(factor)])
            .flatten()
            .collect()
    }

    /// Whether `amount`, of which one is worth `scale`, has the right value.
    fn has_value(&self, amount: &Amount, scale: &Rational) -> bool {
        let (key, exact) = (&self.amount, &self.amount.value / scale);
        let with_school_pi = |value: &Rational| rounded(&(value / &*PI * &*SCHOOL_PI), 9);
        match (amount.is_irrational, key.is_irrational) {
            (true, true) => (&amount.value - &exact).abs() * integer(1_000_000_000) < exact.abs(),
            (true, false) => {
                let is_rounding = key.places > 0 && rounded(&(&amount.value * scale), key.places) == key.value;
                is_rounding || amount.is_multiple_of_pi && with_school_pi(&amount.value) == exact
            }
            (false, true) => {
                let fewest_places = if amount.value.abs() >= integer(10) { 1 } else { FEWEST_PLACES };
                let is_school_value = || amount.stands_for(&with_school_pi(&exact), fewest_places);
                amount.stands_for(&exact, fewest_places) || key.is_multiple_of_pi && is_school_value()
            }
            // Rounding in a larger unit must not blur a whole answer: 1.23 km is not 1234 m.
            (false, false) if key.value.is_integer() || self.places.is_some() => amount.value == exact,
            (false, false) => amount.stands_for(&exact, FEWEST_PLACES),
        }
    }

    fn judge_form(&self, amount: &Amount, question: &Question, story: &str) -> Finding {
        let is_scientific = amount.mantissa.as_ref().is_some_and(|own| (integer(1)..integer(10)).contains(&own.abs()));
        let is_mixed =
            amount.kind == Kind::Fraction && amount.terms.as_ref().is_none_or(|(over, under)| over.abs() < *under);
        match question.form {
            Some(Form::Percent) if amount.kind != Kind::Percent => Finding::NeedsPercent,
            Some(Form::Fraction) if amount.kind != Kind::Fraction && !self.amount.value.is_integer() => {
                Finding::NeedsFraction
            }
            Some(Form::Mixed) if !is_mixed && !self.amount.value.is_integer() => Finding::NeedsMixed,
            Some(Form::Decimal) if amount.is_share() => Finding::NeedsDecimal,
            _ if question.wants_lowest_terms && !amount.is_in_lowest_terms() => Finding::NeedsLowestTerms,
            _ if !is_scientific && SCIENTIFIC.is_match(story) && !story.contains("10^") => Finding::NeedsScientific,
            _ if self.amount.is_irrational && !amount.is_irrational && EXACT.is_match(story) => Finding::NeedsExactForm,
            _ => Finding::Correct,
        }
    }

    fn is_unrounded(&self, amount: &Amount, scale: &Rational) -> bool {
        let in_asked_unit = &amount.value * scale / &self.scale;
        let is_nearer = |places: i32| {
            (amount.places > places || amount.is_share())
                && rounded(&in_asked_unit, places) * &self.scale == self.amount.value
        };
        self.unrounded.as_ref().is_some_and(|exact| amount.stands_for(&(exact / scale), 1))
            || self.places.is_some_and(is_nearer)
    }

    pub fn judge(&self, amount: &Amount, question: &Question, reader: &Reader) -> Finding {
        let (scales, value) = (self.scales(amount, question, reader.problem), &self.amount.value);
        let is_percent = amount.kind == Kind::Percent;
        if scales.is_empty() {
            Finding::WrongUnit
        } else if scales.iter().any(|scale| self.has_value(amount, scale)) {
            self.judge_form(amount, question, &reader.story)
        } else if question.form == Some(Form::Percent) && !is_percent && amount.stands_for(&(value * integer(100)), 1)
            || is_percent
                && self.amount.kind != Kind::Percent
                && question.form.is_none()
                && PERCENT.is_match(&question.clause)
                && &amount.value * integer(100) == *value
            || TENTHS.is_match(&question.clause)
                && [&amount.value * integer(10), &amount.value / integer(10)].contains(value)
        {
            Finding::Correct
        } else if scales.iter().any(|scale| self.is_unrounded(amount, scale)) {
            Finding::NeedsRounding
        } else if amount.value == *value && !amount.is_irrational {
            Finding::Mistaken(Mistake::MissedUnitConversion, None)
        } else {
            Finding::Wrong
        }
    }

    /// As [`Self::judge`], for a result in working, where the form does not matter.
    pub fn judge_result(&self, amount: &Amount, question: &Question, reader: &Reader) -> Finding {
        let finding = self.judge(amount, question, reader);
        let value = &self.amount.value;
        let is_money = self.amount.unit.as_ref().is_some_and(|unit| unit.dimensions().contains_key(&Dimension::Money));
        let in_cents = is_money && amount.unit.is_none() && !value.is_integer() && amount.value == value * integer(100);
        let as_percent = amount.kind == Kind::Percent && &amount.value * integer(100) == *value;
        let as_magnitude = amount.has_magnitude && MAGNITUDES.iter().any(|size| amount.value == value * integer(*size));
        let has_other_form = finding.verdict() == Verdict::WrongForm && finding != Finding::NeedsRounding;
        if in_cents || as_percent || as_magnitude || has_other_form { Finding::Correct } else { finding }
    }
}
