//! The formula catalogue. No I/O.

mod catalogue;
mod fitting;

use std::sync::LazyLock;

use serde::Deserialize;

pub use fitting::foreign_relations;

use crate::language::{Language, say};
use crate::math::{Operator, Rational, parse_decimal};

pub const COMMON_SENSE: &str = "common_sense";
const CONVERSION: &str = "conversion";

static CATALOGUE: LazyLock<Vec<Formula>> = LazyLock::new(catalogue::load);

/// A named part of a relation, such as the speed in "distance = speed × time".
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Role {
    id: String,
    zh: String,
    en: String,
    /// Set where the role is a fixed number, such as the 2 of "diameter = radius × 2".
    value: Option<String>,
    measures: Option<fitting::Measures>,
}

impl Role {
    pub fn name(&self, language: Language) -> &str {
        language.pick(&self.zh, &self.en)
    }

    /// `None` is an operand whose value is not known.
    fn admits(&self, operand: Option<&Rational>) -> bool {
        self.value.as_deref().is_none_or(|fixed| parse_decimal(fixed).as_ref() == operand)
    }
}

/// One oriented form of a relation, or the common-sense step.
#[derive(Debug)]
pub struct Formula {
    pub id: String,
    pub relation: String,
    pub intermwp_id: Option<u16>,
    /// A network chooses it. The others follow from a step's operator or units.
    pub is_learned: bool,
    /// `None` for the common-sense step, which fits every operator.
    pub shape: Option<Shape>,
}

/// `result = left operator right`
#[derive(Debug)]
pub struct Shape {
    pub operator: Operator,
    pub result: Role,
    pub left: Role,
    pub right: Role,
}

impl Formula {
    /// The common-sense step comes first.
    pub fn all() -> &'static [Self] {
        &CATALOGUE
    }

    pub fn common_sense() -> &'static Self {
        &CATALOGUE[0]
    }

    pub fn by_id(id: &str) -> Option<&'static Self> {
        CATALOGUE.iter().find(|formula| formula.id == id)
    }

    pub fn by_intermwp_id(label: u16) -> Option<&'static Self> {
        CATALOGUE.iter().find(|formula| formula.intermwp_id == Some(label))
    }

    /// The formula of an operator that has only one.
    pub fn implied(operator: Operator, right: Option<&Rational>) -> Option<&'static Self> {
        CATALOGUE
            .iter()
            .find(|formula| !formula.is_learned && !formula.is_conversion() && formula.fits(operator, None, right))
    }

    pub fn conversion(operator: Operator) -> Option<&'static Self> {
        CATALOGUE.iter().find(|formula| formula.is_conversion() && formula.operator() == Some(operator))
    }

    pub fn is_conversion(&self) -> bool {
        self.relation == CONVERSION
    }

    pub fn operator(&self) -> Option<Operator> {
        self.shape.as_ref().map(|shape| shape.operator)
    }

    /// Whether this can explain a step: the operator is the same, and so is any fixed number.
    pub fn fits(&self, operator: Operator, left: Option<&Rational>, right: Option<&Rational>) -> bool {
        self.shape
            .as_ref()
            .is_none_or(|shape| shape.operator == operator && shape.left.admits(left) && shape.right.admits(right))
    }

    pub fn text(&self, language: Language) -> String {
        match &self.shape {
            Some(Shape { operator, result, left, right }) => {
                let ([result, left, right], sign) =
                    ([result, left, right].map(|role| role.name(language)), operator.sign());
                match operator {
                    _ if operator.is_function() => format!("{result} = {sign}({left}, {right})"),
                    _ if operator.is_comparison() => format!("{result}: {left} {sign} {right}"),
                    _ => format!("{result} = {left} {sign} {right}"),
                }
            }
            None => say!(language, "common-sense-step"),
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::math::integer;

    #[test]
    fn every_intermwp_label_has_one_formula() {
        let labels = Formula::all().iter().filter_map(|formula| formula.intermwp_id).sorted().collect_vec();
        assert_eq!(labels, (0..210).collect_vec());
        assert!(Formula::all().iter().map(|formula| &formula.id).all_unique());
    }

    #[test]
    fn roles_follow_operand_order() {
        let cases = [
            (83, "travel.distance", "distance = speed × time"),
            (85, "travel.distance.swapped", "distance = time × speed"),
            (84, "travel.time", "time = distance ÷ speed"),
        ];
        for (label, id, text) in cases {
            let formula = Formula::by_intermwp_id(label).unwrap();
            assert_eq!((formula.id.as_str(), formula.text(Language::En).as_str()), (id, text));
        }
    }

    #[test]
    fn a_fixed_number_must_be_the_operand() {
        let diameter = Formula::by_id("circle_diameter.diameter").unwrap();
        assert!(diameter.fits(Operator::Multiply, Some(&integer(7)), Some(&integer(2))));
        assert!(!diameter.fits(Operator::Multiply, Some(&integer(2)), Some(&integer(7))));
        assert!(!diameter.fits(Operator::Add, Some(&integer(7)), Some(&integer(2))));
    }
}
