//! What a problem requests of its answer's form. The model never sees a request, whose numbers are no quantities.

use std::sync::LazyLock;

use num_traits::{Signed, Zero};

use regex::Regex;

use super::Question;
use super::tracked::Tracked;
use crate::language::{Language, Numbers, Words, entry, pattern_of, phrases, words};
use crate::math::{Rational, Rounding, integer, rounded};

static FRACTION: LazyLock<Words> = words!("forms.fraction");
static MIXED: LazyLock<Words> = words!("forms.mixed");
static PERCENT: LazyLock<Words> = words!("forms.percent");
static LOWEST_TERMS: LazyLock<Regex> = phrases!("forms.lowest_terms");
static DIRECTIONS: LazyLock<[(Regex, Rounding); 2]> =
    LazyLock::new(|| [(pattern_of("forms.round_up"), Rounding::Up), (pattern_of("forms.round_down"), Rounding::Down)]);
static COUNTS: LazyLock<Numbers> = LazyLock::new(|| Numbers::of("forms.counts"));
static NEAREST: LazyLock<Numbers> = LazyLock::new(|| Numbers::of("forms.nearest"));
static REQUESTS: LazyLock<[Regex; 2]> =
    LazyLock::new(|| Language::ALL.map(|language| crate::compile(entry(language, "forms.request"))));

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Decimal,
    Fraction,
    Mixed,
    Percent,
}

fn form(word: &str) -> Form {
    if FRACTION.has(word) {
        Form::Fraction
    } else if MIXED.has(word) {
        Form::Mixed
    } else if PERCENT.has(word) {
        Form::Percent
    } else {
        Form::Decimal
    }
}

pub(super) fn requested(text: &str) -> Question {
    let mut question = Question { wants_lowest_terms: LOWEST_TERMS.is_match(text), ..Question::default() };
    question.direction =
        DIRECTIONS.iter().find(|(words, _)| words.is_match(text)).map_or(Rounding::None, |(_, way)| *way);
    for request in REQUESTS.iter().flat_map(|pattern| pattern.captures_iter(text)) {
        let group = |name| request.name(name).map(|found| found.as_str());
        let count = |word| COUNTS.get(word);
        // "The nearest dollar" and "the nearest whole" both mean no places.
        let nearest = group("nearest").or(group("whole")).map(|word| NEAREST.get(word).unwrap_or(0));
        let places = group("places").or(group("dp")).and_then(count).or(nearest);
        question.places = places.map(|places| places as i32).or(question.places);
        let figures = group("figures").or(group("digits")).and_then(count);
        question.figures = figures.map(|figures| figures as i32).or(question.figures);
        question.form = group("form").map(form).or(question.form);
    }
    question
}

pub(super) fn strip(text: &mut Tracked) {
    REQUESTS.iter().for_each(|pattern| text.replace(pattern, ""));
}

impl Question {
    pub fn requests_rounding(&self) -> bool {
        self.places.is_some() || self.figures.is_some()
    }

    /// To the nearest, unless the question says which way.
    pub fn rounded(&self, value: &Rational, places: i32) -> Rational {
        let shift = integer(10).pow(places);
        rounded(&(self.direction.apply(&(value * &shift)) / shift), places)
    }

    /// The decimal places that this answer is to be rounded to; negative for tens and hundreds.
    pub fn places_for(&self, value: &Rational) -> Option<i32> {
        let Some(figures) = self.figures.filter(|_| !value.is_zero()) else { return self.requested_places() };
        let digits = |part: &num_bigint::BigInt| part.magnitude().to_string().len() as i32;
        let exponent = digits(value.numer()) - digits(value.denom());
        let is_below = value.abs() < integer(10).pow(exponent);
        Some(figures - 1 - exponent + i32::from(is_below))
    }

    /// The places of a percentage are counted behind its own point.
    fn requested_places(&self) -> Option<i32> {
        self.places.map(|places| if self.form == Some(Form::Percent) { places + 2 } else { places })
    }
}
