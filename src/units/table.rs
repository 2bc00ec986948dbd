//! Loads `table.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::language::Language;
use crate::math::{Rational, parse_decimal};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Dimension {
    #[default]
    Length,
    Mass,
    Time,
    /// Months and years, which are no fixed number of days.
    Calendar,
    Money,
    Temperature,
}

/// One row of the table.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Measure {
    pub id: String,
    #[serde(deserialize_with = "number")]
    pub size: Rational,
    #[serde(default = "one")]
    pub power: i8,
    /// A thing to count, unless money is asked for.
    #[serde(default)]
    pub coin: bool,
    pub sign: Option<String>,
    en: String,
    zh: String,
    #[serde(default)]
    pub(super) weak: String,
    #[serde(default)]
    pub(super) beside: String,
    #[serde(skip)]
    pub dimension: Dimension,
    #[serde(skip)]
    pub(super) family: usize,
}

#[derive(Deserialize)]
struct Family {
    dimension: Dimension,
    units: Vec<Measure>,
}

#[derive(Deserialize)]
struct File {
    family: Vec<Family>,
    rates: BTreeMap<String, [String; 2]>,
}

pub(super) struct Table {
    pub measures: Vec<Measure>,
    /// Names such as mph, each with the ids of its two units.
    pub rates: BTreeMap<String, [String; 2]>,
}

pub(super) static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let file: File = toml::from_str(include_str!("table.toml")).expect("the tests load the unit table");
    let measures = file.family.into_iter().enumerate().flat_map(|(family, Family { dimension, units })| {
        units.into_iter().map(move |measure| Measure { dimension, family, ..measure })
    });
    Table { measures: measures.collect(), rates: file.rates }
});

fn one() -> i8 {
    1
}

fn number<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Rational, D::Error> {
    let text = String::deserialize(deserializer)?;
    parse_decimal(&text).or_else(|| text.parse().ok()).ok_or_else(|| serde::de::Error::custom("not a number"))
}

impl Measure {
    pub fn all() -> &'static [Self] {
        &TABLE.measures
    }

    pub fn by_id(id: &str) -> Option<&'static Self> {
        Self::all().iter().find(|measure| measure.id == id)
    }

    pub fn name(&self, language: Language, plural: bool) -> String {
        let name = language.pick(self.zh.split(' ').next(), self.en.split(' ').nth(usize::from(plural)));
        name.unwrap_or_default().replace('_', " ")
    }

    /// In lower case, weak ones included.
    pub fn names(&self) -> impl Iterator<Item = String> {
        let all = [&self.en, &self.zh, &self.weak].into_iter().flat_map(|names| names.split_whitespace());
        all.map(|name| name.replace('_', " ").to_lowercase())
    }
}

impl PartialEq for Measure {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
