//! A value of the working, with what the story says about it, and how it is written.

use num_traits::Signed;

use super::answers::spell;
use crate::language::{Language, say};
use crate::math::{Rational, Spelled, Value, decimal, integer, rounded};
use crate::text::{Form, stem};
use crate::units::{Dimension, Unit, with_unit};

const MINUTES_A_DAY: i32 = 24 * 60;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Nature {
    #[default]
    Plain,
    /// A fraction or a percentage of something.
    Share,
    /// How many times as much something is.
    Multiple,
    /// A time of day, in hours.
    Clock,
    /// Hours that are counted on a clock.
    Duration,
}

#[derive(Debug, Clone, Default)]
pub struct Amount {
    /// `None` where it holds an unknown.
    pub value: Option<Value>,
    /// The number as it is written, or else the expression in the unknowns.
    pub number: String,
    pub nature: Nature,
    /// The word for what it counts or measures: the km of km per hour.
    pub unit: Option<String>,
    /// The words for its whole unit, where that is a rate of two measures.
    pub rate: Option<String>,
    /// What it is counted for; empty for a bare "each".
    pub per: Option<String>,
    /// Its unit in the table. A count has none, and nor has an amount whose unit is not sure.
    pub measure: Unit,
    /// Set where it only restates an amount in this unit.
    pub converted_from: Option<Unit>,
}

/// The last word, without its plural ending.
fn head(words: &str) -> &str {
    stem(words.rsplit(' ').next().unwrap_or(words))
}

pub fn same_things(a: Option<&str>, b: Option<&str>) -> bool {
    a.zip(b).is_some_and(|(a, b)| head(a) == head(b))
}

pub fn written(value: &Value, form: Form) -> String {
    match (value, form) {
        (Value::Closed(closed), _) => closed.to_string(),
        (Value::Exact(exact), Form::Percent) => Spelled::Percent(exact.clone()).text(),
        _ => spell(value, form).text(),
    }
}

/// "5 feet 3 inches", of a value in the `larger` unit. `None` unless it is a whole number of the `smaller`.
pub fn in_two_units(value: &Rational, larger: &Unit, smaller: &Unit, language: Language) -> Option<String> {
    let factor = larger.factor_to(smaller)?;
    let all = Some(value * &factor).filter(|all| all.is_integer() && all.is_positive())?;
    let parts = [(value.floor(), larger), (all % factor, smaller)];
    let told = parts.iter().filter(|(count, _)| count.is_positive());
    let told: Vec<String> =
        told.map(|(count, unit)| with_unit(count.to_string(), unit.name(language, true).as_deref())).collect();
    Some(told.join(language.pick("", " ")))
}

pub fn duration(hours: &Rational, language: Language) -> Option<String> {
    in_two_units(hours, &Unit::by_id("hour"), &Unit::by_id("minute"), language)
}

impl Amount {
    pub fn exact(&self) -> Option<&Rational> {
        self.value.as_ref()?.exact()
    }

    pub fn is(&self, number: i32) -> bool {
        self.exact() == Some(&integer(number))
    }

    pub fn is_whole(&self) -> bool {
        self.exact().is_some_and(Rational::is_integer)
    }

    pub fn scales(&self) -> bool {
        matches!(self.nature, Nature::Share | Nature::Multiple)
    }

    pub fn is_on_clock(&self) -> bool {
        matches!(self.nature, Nature::Clock | Nature::Duration)
    }

    pub fn is_measured(&self) -> bool {
        !self.measure.over().is_none()
    }

    pub fn measures(&self, dimension: Dimension) -> bool {
        self.measure.over().dimensions().contains_key(&dimension)
    }

    /// Whether the two count or measure the same thing, leaving aside what each is counted for.
    pub fn is_like(&self, other: &Self) -> bool {
        if self.is_measured() && other.is_measured() {
            return self.measure.over() == other.measure.over();
        }
        same_things(self.unit.as_deref(), other.unit.as_deref())
    }

    /// Whether this is an amount for each of the things that `count` counts.
    pub fn is_rate_for(&self, count: &Self) -> bool {
        if self.unit.is_none() || count.unit.is_none() {
            return false;
        }
        if count.is_measured() {
            let is_unit_price = self.measures(Dimension::Money) && self.per.is_none() && count.per.is_none();
            return self.measure.under() == count.measure.over() || is_unit_price && !count.measures(Dimension::Money);
        }
        same_things(self.per.as_deref(), count.unit.as_deref())
            || count.per.is_none() && self.measure.under().is_none() && (self.per.is_some() || self.is_measured())
    }

    /// Its unit and nature, for another number.
    pub fn alike(&self) -> Self {
        Self { converted_from: None, ..self.clone() }
    }

    fn on_clock(&self, language: Language) -> Option<String> {
        let hours = self.exact().filter(|_| self.is_on_clock())?;
        if self.nature == Nature::Duration {
            return duration(hours, language);
        }
        let minutes = (hours * integer(60)).round();
        let minutes = if minutes.is_negative() { minutes + integer(MINUTES_A_DAY) } else { minutes };
        Some(format!("{}:{:0>2}", (&minutes / integer(60)).floor(), (minutes % integer(60)).to_string()))
    }

    /// For a sentence.
    pub fn text(&self, language: Language) -> String {
        self.on_clock(language).unwrap_or_else(|| self.with_own_unit(self.number.clone()))
    }

    /// Without what it is counted for: the 55 km of 55 km per hour.
    pub fn text_for_one(&self) -> String {
        with_unit(self.number.clone(), self.unit.as_deref())
    }

    fn with_own_unit(&self, number: String) -> String {
        let unit = self.rate.as_deref().or(self.unit.as_deref());
        let lacks_cents = self.measure.simple().is_some_and(|measure| measure.sign.is_some())
            && unit.is_some_and(|word| word.is_ascii())
            && number.split_once('.').is_some_and(|(_, places)| places.len() == 1);
        with_unit(if lacks_cents { number + "0" } else { number }, unit)
    }

    /// For a sum, where only times and the signs of currencies stand beside a number.
    pub fn figure(&self, language: Language) -> String {
        let sign = self.unit.as_deref().filter(|unit| !unit.contains(char::is_alphabetic));
        self.on_clock(language).unwrap_or_else(|| with_unit(self.number.clone(), sign))
    }

    /// Whether its decimal has no end.
    pub fn is_endless(&self) -> bool {
        self.value.as_ref().is_some_and(|value| value.exact().and_then(decimal).is_none())
    }

    /// `number` as the end of a sum.
    pub fn as_result(&self, number: String, language: Language) -> String {
        let amount = self.with_own_unit(number.clone());
        match amount.strip_prefix(&number).map(str::trim).filter(|unit| unit.contains(char::is_alphabetic)) {
            Some(unit) => say!(language, "sum-result", amount = amount, number = number, unit = unit),
            None => amount,
        }
    }

    /// To two decimal places, or to four where it is small.
    pub fn approximately(&self) -> String {
        let value = self.value.as_ref().map(Value::nearest).unwrap_or_default();
        let places = if value.abs() < integer(1) && !self.measures(Dimension::Money) { 4 } else { 2 };
        Spelled::Decimal(rounded(&value, places)).text()
    }
}
