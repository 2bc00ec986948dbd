//! Whether a formula can be true of a story: by what its roles measure, and by what the story speaks of.

use std::sync::LazyLock;

use regex::Regex;
use serde::Deserialize;

use super::{Formula, Role};
use crate::language::{self, Language};
use crate::units::{Dimension, Unit};

static SUBJECTS: LazyLock<[Vec<(Regex, &str)>; 2]> =
    LazyLock::new(|| Language::ALL.map(|language| language::rules(language, "formulas.subjects")));

/// What a role is an amount of. For a rate, it is that of the upper unit: a speed measures length.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Measures {
    Length,
    Area,
    Volume,
    Time,
    Money,
    /// A share or a number of parts.
    Nothing,
}

impl Role {
    /// A unit that is missing may only be unread, so it contradicts nothing.
    fn may_be_in(&self, unit: &Unit) -> bool {
        let dimensions = Vec::from_iter(unit.over().dimensions());
        self.measures.is_none_or(|measures| {
            matches!(
                (measures, &dimensions[..]),
                (_, [])
                    | (Measures::Length, [(Dimension::Length, 1)])
                    | (Measures::Area, [(Dimension::Length, 2)])
                    | (Measures::Volume, [(Dimension::Length, 3)])
                    | (Measures::Time, [(Dimension::Time | Dimension::Calendar, 1)])
                    | (Measures::Money, [(Dimension::Money, 1)])
            )
        })
    }
}

/// The relations whose subject a text does not speak of, such as those of prices where it has no money.
pub fn foreign_relations(text: &str, language: Language) -> Vec<&'static str> {
    let absent = SUBJECTS[language as usize].iter().filter(|(words, _)| !words.is_match(text));
    absent.flat_map(|(_, relations)| relations.split_whitespace()).collect()
}

impl Formula {
    /// Takes the units of the result, the left operand and the right one.
    pub fn fits_units(&self, units: &[Unit; 3]) -> bool {
        self.shape.as_ref().is_none_or(|shape| {
            [&shape.result, &shape.left, &shape.right].into_iter().zip(units).all(|(role, unit)| role.may_be_in(unit))
        })
    }

    pub fn has_fixed_number(&self) -> bool {
        self.shape.as_ref().is_some_and(|shape| shape.left.value.is_some() || shape.right.value.is_some())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_role_must_measure_what_its_operand_does() {
        let fits = |id, units: [&str; 3]| Formula::by_id(id).unwrap().fits_units(&units.map(Unit::by_id));
        assert!(fits("travel.distance", ["km", "km", "hour"]) && fits("travel.distance", ["", "", ""]));
        assert!(!fits("travel.distance", ["km", "hour", "km"]));
        assert!(!fits("shopping.total", ["", "litre", ""]));
    }

    #[test]
    fn sugar_has_no_price_unless_the_story_gives_one() {
        let is_foreign = |text, language| foreign_relations(text, language).contains(&"shopping");
        assert!(is_foreign("A cake takes 3 cups of sugar.", Language::En) && is_foreign("每袋糖3千克。", Language::Zh));
        assert!(!is_foreign("A cup of sugar is $3.", Language::En) && !is_foreign("每袋糖3元。", Language::Zh));
    }

    #[test]
    fn reading_and_typing_may_be_work() {
        for (text, language) in [("每天看25页。", Language::Zh), ("She reads 25 pages a day.", Language::En)] {
            assert!(!foreign_relations(text, language).contains(&"work"), "{text}");
        }
    }

    #[test]
    fn every_subject_names_relations_of_the_catalogue() {
        for relation in Language::ALL.into_iter().flat_map(|language| foreign_relations("", language)) {
            assert!(Formula::all().iter().any(|formula| formula.relation == relation), "{relation}");
        }
    }
}
