//! The prepared corpus as it is stored. `docs/training.md` describes the format.

use itertools::Itertools;
use serde::Serialize;
use serde_json::{Map, Value as Json, json};

use super::Record;
use super::report::Dropped;
use crate::engine::target::{CONSTANTS, Target};
use crate::formula::Formula;
use crate::language::Language;
use crate::math::{Operator, Rounding, UNKNOWNS};
use crate::text::{FEATURES, Problem, READER_VERSION};

const FORMAT_VERSION: u32 = 2;
/// The classes of a model's refusal head. All but the first are reasons of the API.
pub const REFUSALS: [&str; 6] =
    ["answerable", "not_math", "no_question", "missing_information", "needs_figure", "unsupported_task"];
const OTHER_CONSTANT: &str = "?";

#[derive(Debug, Serialize)]
pub struct Row {
    pub source: &'static str,
    id: String,
    pub text: String,
    pub masked: String,
    language: Language,
    /// Each one's value and features, by name.
    quantities: Vec<Map<String, Json>>,
    pub prefix: Vec<String>,
    accepted: Vec<Vec<String>>,
    pub formulas: Option<Vec<Option<&'static str>>>,
    answers: Vec<String>,
    rounding: Option<Rounding>,
    refusal: Option<&'static str>,
}

impl Row {
    fn new(record: &Record, problem: &Problem) -> Self {
        let mut quantities = problem
            .quantities
            .iter()
            .map(|one| Map::from_iter([("value".to_owned(), one.value.to_string().into())]))
            .collect_vec();
        for feature in &FEATURES {
            for (quantity, value) in quantities.iter_mut().zip(feature.values(problem)) {
                quantity.insert(feature.name.to_owned(), value.into());
            }
        }
        Self {
            source: record.source,
            id: record.id.clone(),
            text: problem.sent.clone(),
            masked: problem.masked.clone(),
            language: problem.language.unwrap_or(Language::En),
            quantities,
            prefix: Vec::new(),
            accepted: Vec::new(),
            formulas: None,
            answers: record.answers.iter().map(ToString::to_string).collect(),
            rounding: None,
            refusal: None,
        }
    }

    /// A text with no solution, and the reason to give for it.
    pub fn refused(record: &Record, reason: &'static str) -> Result<Self, Dropped> {
        let problem = Problem::read(&record.text).map_err(|_| Dropped::Unreadable)?;
        Ok(Self { refusal: Some(reason), ..Self::new(record, &problem.simplified().problem) })
    }

    /// `problem` is the record's, or one of its questions.
    pub fn solved(
        record: &Record,
        problem: &Problem,
        target: &Target,
        formulas: Option<&[Option<&'static Formula>]>,
    ) -> Self {
        Self {
            prefix: target.expression.prefix().iter().map(ToString::to_string).collect(),
            accepted: target.accepted.iter().map(|tokens| tokens.iter().map(ToString::to_string).collect()).collect(),
            formulas: formulas.and_then(|formulas| by_node(target, formulas)),
            rounding: target.rounding,
            ..Self::new(record, problem)
        }
    }
}

/// `None` where aligning changed the operators that the labels were for.
fn by_node(target: &Target, formulas: &[Option<&'static Formula>]) -> Option<Vec<Option<&'static str>>> {
    let operations = target.expression.operations();
    let is_common_sense = |formula: &Option<&Formula>| formula.is_some_and(|formula| formula.shape.is_none());
    // A compound amount loses its own steps, which matters only where one of the steps has a name.
    let kept = if formulas.iter().all(is_common_sense) { operations.len() } else { formulas.len() };
    let formulas = formulas.get(..kept)?;
    if operations.len() != formulas.len() {
        return None;
    }
    let mut labels = vec![None; target.accepted.len()];
    for (operation, formula) in operations.iter().zip(formulas) {
        if formula.and_then(Formula::operator).is_some_and(|operator| operator != operation.operator) {
            return None;
        }
        labels[operation.node] = formula.map(|formula| formula.id.as_str());
    }
    labels.iter().any(Option::is_some).then_some(labels)
}

pub fn header() -> Json {
    let symbols = Operator::all().map(Operator::symbol).chain(UNKNOWNS).chain(CONSTANTS.split_whitespace());
    let formulas = Formula::all().iter().filter(|formula| formula.is_learned).map(|formula| {
        let roles = |language| match &formula.shape {
            Some(shape) => [&shape.result, &shape.left, &shape.right].map(|role| role.name(language).to_owned()),
            None => std::array::from_fn(|_| formula.text(language)),
        };
        json!({
            "id": formula.id,
            "relation": formula.relation,
            "operator": formula.operator().map(Operator::symbol),
            "roles": {"zh": roles(Language::Zh), "en": roles(Language::En)},
        })
    });
    json!({
        "format_version": FORMAT_VERSION,
        "reader_version": READER_VERSION,
        "symbols": symbols.chain([OTHER_CONSTANT]).collect_vec(),
        "features": Map::from_iter(FEATURES.iter().map(|feature| (feature.name.to_owned(), feature.count.into()))),
        "refusals": REFUSALS,
        "formulas": formulas.collect_vec(),
    })
}
