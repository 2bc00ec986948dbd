//! Finds units by their names in clean text.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use rustc_hash::FxHashMap;

use super::table::TABLE;
use super::{Dimension, Measure, Unit};
use crate::language::phrases;

static BEFORE_NAME: LazyLock<Regex> = phrases!("units.before_name");
static SQUARE: LazyLock<Regex> = phrases!("units.square");
static CUBIC: LazyLock<Regex> = phrases!("units.cubic");
static SQUARED: LazyLock<Regex> = phrases!("units.squared");
static CUBED: LazyLock<Regex> = phrases!("units.cubed");
static PER: LazyLock<Regex> = phrases!("units.per");
static FALSE_NAME: LazyLock<Regex> = phrases!("units.false_name");

struct Name {
    text: String,
    measure: &'static Measure,
    is_weak: bool,
}

/// By their first character, longest first.
static NAMES: LazyLock<FxHashMap<char, Vec<Name>>> = LazyLock::new(|| {
    let mut names = FxHashMap::<char, Vec<Name>>::default();
    for measure in Measure::all() {
        for text in measure.names().unique() {
            let is_weak = measure.weak.split(' ').contains(&&*text);
            names.entry(text.chars().next().unwrap_or_default()).or_default().push(Name { text, measure, is_weak });
        }
    }
    names.values_mut().for_each(|list| list.sort_by_key(|name| (usize::MAX - name.text.len(), !name.is_weak)));
    names
});

fn names_at(text: &str) -> impl Iterator<Item = &'static Name> {
    let fits = move |name: &&Name| {
        let is_letter = |c: char| c.is_ascii_alphabetic();
        text.strip_prefix(&name.text)
            .is_some_and(|rest| !name.text.ends_with(is_letter) || !rest.starts_with(is_letter))
    };
    let first = text.chars().next().and_then(|first| NAMES.get(&first));
    first.into_iter().flatten().filter(fits).filter(move |_| !FALSE_NAME.is_match(text))
}

/// The units that a text names. They settle what a name such as "pounds" means in it.
#[derive(Debug, Clone, Default)]
pub struct Vocabulary(Vec<&'static Measure>);

impl Vocabulary {
    /// Takes clean text.
    pub fn of(text: &str) -> Self {
        let (mut named, mut covered) = (Vec::new(), 0);
        for (at, first) in text.char_indices() {
            let before = &text[..at];
            if at < covered || first.is_ascii_alphabetic() && before.ends_with(|c: char| c.is_ascii_alphabetic()) {
                continue;
            }
            let Some(name) = names_at(&text[at..]).find(|name| !name.is_weak) else { continue };
            // A symbol, or a single character, is a unit only behind a number.
            let is_short = name.text.chars().count() < if first.is_ascii() { 3 } else { 2 };
            let is_placed = before.trim_end().ends_with(|c: char| c.is_numeric() || c == '/') || !first.is_alphabetic();
            if !is_short || is_placed || !first.is_ascii() && name.measure.dimension == Dimension::Money {
                named.push(name.measure);
                covered = at + name.text.len();
            }
        }
        Self(named.into_iter().unique_by(|measure| &measure.id).collect())
    }

    pub fn measures(&self) -> &[&'static Measure] {
        &self.0
    }

    /// `divides` is set behind "per", where a name that may be a time is one.
    fn measure_at(&self, text: &str, divides: bool) -> Option<(&'static Measure, usize)> {
        let counts = |name: &&Name| {
            let is_called_for = || name.measure.beside.split(' ').any(|id| self.0.iter().any(|known| known.id == id));
            let is_time = matches!(name.measure.dimension, Dimension::Time | Dimension::Calendar);
            !name.is_weak || if divides { is_time } else { is_called_for() }
        };
        names_at(text).find(counts).map(|name| (name.measure, name.text.len()))
    }

    /// A name, perhaps squared or cubed.
    fn power_at(&self, text: &str, divides: bool) -> Option<(Unit, usize)> {
        let marked = |patterns: [&Regex; 2], text: &str| {
            patterns.into_iter().zip(2..).find_map(|(pattern, power)| Some((power, pattern.find(text)?.end())))
        };
        let (before, start) = marked([&SQUARE, &CUBIC], text).unwrap_or((1, 0));
        let (measure, length) = self.measure_at(&text[start..], divides)?;
        let (after, extra) = marked([&SQUARED, &CUBED], &text[start + length..]).unwrap_or((1, 0));
        let power: i8 = std::cmp::max(before, after);
        (power == 1 || measure.dimension == Dimension::Length)
            .then(|| (Unit::from(measure).power(power), start + length + extra))
    }

    /// The unit that a rate is counted for, where `text` starts just behind "per".
    pub fn divisor_at(&self, text: &str) -> Option<Unit> {
        self.power_at(text, true).map(|(unit, _)| unit)
    }

    /// The unit that `text` starts with, and its length in bytes: "km", " square metres", "km/h", "miles an hour".
    pub fn unit_at(&self, text: &str) -> Option<(Unit, usize)> {
        let start = BEFORE_NAME.find(text).map_or(0, |skipped| skipped.end());
        let word = text[start..].split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
        if let Some([over, under]) = TABLE.rates.get(word) {
            return Some((Unit::by_id(over).times(&Unit::by_id(under), -1), start + word.len()));
        }
        let (over, length) = self.power_at(&text[start..], false)?;
        let end = start + length;
        let rate = PER.find(&text[end..]).and_then(|per| {
            let (under, length) = self.power_at(&text[end + per.end()..], true)?;
            Some((over.times(&under, -1), end + per.end() + length))
        });
        rate.or(Some((over, end)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Language;

    #[test]
    fn a_name_is_read_in_the_light_of_its_text() {
        let cases = [
            (" km/h", "", Some("kilometres per hour")),
            (" mph", "", Some("miles per hour")),
            (" more square feet of", "", Some("square feet")),
            ("米/分", "", Some("metres per minute")),
            ("分", "3元", Some("fen")),
            ("分", "2小时", Some("minutes")),
            ("分", "", None),
            (" cups", "2 gallons", Some("cups")),
            (" cups", "2 litres", None),
            (" in long", "", Some("inches")),
            (" in a box", "", None),
            (" marbles", "", None),
            ("年级", "", None),
        ];
        for (text, context, expected) in cases {
            let found = Vocabulary::of(context).unit_at(text).and_then(|(unit, _)| unit.name(Language::En, true));
            assert_eq!(found.as_deref(), expected, "{text}");
        }
        let pounds = |context| Vocabulary::of(context).unit_at("pounds").unwrap().0;
        assert_eq!([pounds("35p"), pounds("")], [Unit::by_id("sterling"), Unit::by_id("pound")]);
    }
}
