//! A product of powers of the table's units, such as km ÷ hour.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_traits::One;

use super::{Dimension, Measure};
use crate::language::{Language, say};
use crate::math::Rational;

/// The default is no unit: a plain number, or a count of things.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Unit(Vec<(&'static Measure, i8)>);

/// No school unit has a higher power, and the bound keeps sizes small.
const MAX_POWER: i8 = 9;

impl From<&'static Measure> for Unit {
    fn from(measure: &'static Measure) -> Self {
        Self(vec![(measure, 1)])
    }
}

impl Unit {
    /// The table's unit with this id, or none.
    pub fn by_id(id: &str) -> Self {
        Measure::by_id(id).map(Self::from).unwrap_or_default()
    }

    pub fn is_none(&self) -> bool {
        self.0.is_empty()
    }

    pub fn factors(&self) -> &[(&'static Measure, i8)] {
        &self.0
    }

    /// Its one row of the table, if it is no power and no rate.
    pub fn simple(&self) -> Option<&'static Measure> {
        if let [(measure, 1)] = self.0[..] { Some(measure) } else { None }
    }

    /// This times a power of `other`.
    pub fn times(&self, other: &Self, power: i8) -> Self {
        let mut factors = self.0.clone();
        for (measure, own) in &other.0 {
            let at = factors.iter().position(|(known, _)| known == measure).unwrap_or(factors.len());
            factors.extend((at == factors.len()).then_some((*measure, 0)));
            factors[at].1 = factors[at].1.saturating_add(own.saturating_mul(power)).clamp(-MAX_POWER, MAX_POWER);
        }
        factors.retain(|(_, power)| *power != 0);
        factors.sort_by_key(|(measure, power)| (*power < 0, &measure.id));
        Self(factors)
    }

    pub fn power(&self, power: i8) -> Self {
        Self::default().times(self, power)
    }

    pub(super) fn square_root(&self) -> Option<Self> {
        let halved = self.0.iter().map(|(measure, power)| (power % 2 == 0).then_some((*measure, power / 2)));
        halved.collect::<Option<_>>().map(Self)
    }

    /// The km of km per hour.
    pub fn over(&self) -> Self {
        Self(self.0.iter().copied().filter(|(_, power)| *power > 0).collect())
    }

    /// The hour of km per hour.
    pub fn under(&self) -> Self {
        self.power(-1).over()
    }

    fn powers<K: Ord>(&self, key: impl Fn(&Measure) -> K) -> BTreeMap<K, i32> {
        let mut powers = BTreeMap::new();
        for (measure, power) in &self.0 {
            *powers.entry(key(measure)).or_default() += i32::from(measure.power) * i32::from(*power);
        }
        powers.retain(|_, power| *power != 0);
        powers
    }

    /// An area is a length to the power 2.
    pub fn dimensions(&self) -> BTreeMap<Dimension, i32> {
        self.powers(|measure| measure.dimension)
    }

    /// In its dimensions' base units.
    pub fn size(&self) -> Rational {
        self.0.iter().fold(Rational::one(), |size, (measure, power)| size * measure.size.pow((*power).into()))
    }

    /// How many of `other` make one of this. Currencies do not convert, nor do scales of temperature.
    pub fn factor_to(&self, other: &Self) -> Option<Rational> {
        let kind = |measure: &Measure| {
            let is_apart = matches!(measure.dimension, Dimension::Money | Dimension::Temperature);
            (measure.dimension, is_apart.then_some(measure.family))
        };
        (self.powers(kind) == other.powers(kind)).then(|| self.size() / other.size())
    }

    /// [`Self::factor_to`], where a story would expect a pupil to know it: not from miles to km, or days to hours.
    pub fn school_factor_to(&self, other: &Self) -> Option<Rational> {
        let family = |measure: &Measure| measure.family;
        (self.powers(family) == other.powers(family)).then(|| self.size() / other.size())
    }

    /// In words: "square metres", "kilometres per hour". `None` for a product that schools have no name for.
    pub fn name(&self, language: Language, plural: bool) -> Option<String> {
        let part = |unit: Self, plural| {
            let (measure, power) = unit.0.into_iter().exactly_one().ok()?;
            let name = measure.name(language, plural);
            match (power, measure.dimension, measure.power) {
                (1, ..) => Some(name),
                (2, Dimension::Length, 1) => Some(say!(language, "unit-square", unit = name)),
                (3, Dimension::Length, 1) => Some(say!(language, "unit-cubic", unit = name)),
                _ => None,
            }
        };
        let over = part(self.over(), plural)?;
        if self.under().is_none() {
            return Some(over);
        }
        Some(say!(language, "unit-rate", unit = over, per = part(self.under(), false)?))
    }
}
