//! Derives the oriented formulas from the relations of `catalogue.toml`.

use serde::Deserialize;

use super::{COMMON_SENSE, Formula, Role, Shape};
use crate::math::Operator;

#[derive(Deserialize)]
struct Catalogue {
    relation: Vec<Relation>,
    step: Vec<Step>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Step {
    id: String,
    operator: String,
    result: Role,
    left: Role,
    right: Role,
}

impl Step {
    fn formula(self) -> Option<Formula> {
        let Self { id: relation, operator, result, left, right } = self;
        let id = format!("{relation}.{}", result.id);
        let shape = Shape { operator: Operator::named(&operator)?, result, left, right };
        Some(Formula { id, relation, intermwp_id: None, is_learned: false, shape: Some(shape) })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Relation {
    id: String,
    operator: Combination,
    whole: Role,
    first: Role,
    second: Role,
    #[serde(default)]
    intermwp: Labels,
}

#[derive(Deserialize)]
enum Combination {
    #[serde(rename = "+")]
    Sum,
    #[serde(rename = "*")]
    Product,
}

#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields)]
struct Labels {
    whole: Option<u16>,
    swapped: Option<u16>,
    first: Option<u16>,
    second: Option<u16>,
}

impl Relation {
    fn forms(&self) -> Vec<Formula> {
        let Self { whole, first, second, intermwp, .. } = self;
        let (combine, undo) = match self.operator {
            Combination::Sum => (Operator::Add, Operator::Subtract),
            Combination::Product => (Operator::Multiply, Operator::Divide),
        };
        let distinct = first.id != second.id;
        let forms = [
            (true, "", intermwp.whole, whole, first, combine, second),
            (distinct, ".swapped", intermwp.swapped, whole, second, combine, first),
            (distinct || combine == Operator::Add, "", intermwp.first, first, whole, undo, second),
            (distinct, "", intermwp.second, second, whole, undo, first),
        ];
        (forms.into_iter().filter(|(exists, _, _, result, ..)| *exists && result.value.is_none()))
            .map(|(_, suffix, intermwp_id, result, left, operator, right)| Formula {
                id: format!("{}.{}{suffix}", self.id, result.id),
                relation: self.id.clone(),
                intermwp_id,
                is_learned: true,
                shape: Some(Shape { operator, result: result.clone(), left: left.clone(), right: right.clone() }),
            })
            .collect()
    }
}

pub fn load() -> Vec<Formula> {
    let catalogue: Catalogue = toml::from_str(include_str!("catalogue.toml")).expect("the tests load the catalogue");
    let common_sense = Formula {
        id: COMMON_SENSE.into(),
        relation: COMMON_SENSE.into(),
        intermwp_id: Some(0),
        is_learned: true,
        shape: None,
    };
    let forms = catalogue.relation.iter().flat_map(Relation::forms);
    std::iter::once(common_sense).chain(forms).chain(catalogue.step.into_iter().filter_map(Step::formula)).collect()
}
