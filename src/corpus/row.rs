//! The prepared corpus as it is stored. `docs/training.md` describes the format.

use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value as Json, json};

use super::Record;
use super::align::{CONSTANTS, Constants, Target, align};
use super::record::Rounding;
use super::report::Dropped;
use crate::formula::Formula;
use crate::math::{Operator, UNKNOWNS};
use crate::text::{Language, Problem, READER_VERSION};

const FORMAT_VERSION: u32 = 1;
/// The classes of a model's refusal head. All but the first are reasons of the API.
pub const REFUSALS: [&str; 6] =
    ["answerable", "not_math", "no_question", "missing_information", "needs_figure", "unsupported_task"];
/// The classes of a model's rounding head.
pub const ROUNDINGS: [Rounding; 3] = [Rounding::None, Rounding::Up, Rounding::Down];
const OTHER_CONSTANT: &str = "?";

#[derive(Debug, Serialize)]
struct Quantity {
    value: String,
    kind: usize,
    rank: usize,
    size: usize,
}

#[derive(Debug, Serialize)]
pub struct Row {
    pub source: &'static str,
    id: String,
    pub text: String,
    pub masked: String,
    quantities: Vec<Quantity>,
    pub prefix: Vec<String>,
    accepted: Vec<Vec<String>>,
    pub formulas: Option<Vec<Option<&'static str>>>,
    answers: Vec<String>,
    rounding: Option<Rounding>,
    refusal: Option<&'static str>,
}

impl Row {
    /// A text with no solution, and the reason to give for it.
    pub fn unsolved(record: &Record, refusal: Option<&'static str>) -> Result<(Self, Problem), Dropped> {
        let problem = Problem::read(&record.text).map_err(|_| Dropped::Unreadable)?;
        let quantities = (problem.quantities.iter().zip(problem.features()))
            .map(|(quantity, [kind, rank, size])| Quantity { value: quantity.value.to_string(), kind, rank, size });
        let row = Self {
            source: record.source,
            id: record.id.clone(),
            text: record.text.clone(),
            masked: problem.masked.clone(),
            quantities: quantities.collect(),
            prefix: Vec::new(),
            accepted: Vec::new(),
            formulas: None,
            answers: record.answers.iter().map(ToString::to_string).collect(),
            rounding: None,
            refusal,
        };
        Ok((row, problem))
    }

    pub fn solved(record: &Record) -> Result<Self, Dropped> {
        let (row, problem) = Self::unsolved(record, None)?;
        let equation = record.equation.as_ref().ok_or(Dropped::NoEquation)?;
        let target = align(&problem, equation, &record.answers, Constants::OfTheDecoder)?;
        Ok(Self {
            prefix: target.expression.prefix().iter().map(ToString::to_string).collect(),
            accepted: target.accepted.iter().map(|tokens| tokens.iter().map(ToString::to_string).collect()).collect(),
            formulas: record.formulas.as_deref().and_then(|formulas| by_node(&target, formulas)),
            rounding: target.rounding,
            ..row
        })
    }
}

/// `None` where aligning changed the operators that the labels were for.
fn by_node(target: &Target, formulas: &[Option<&'static Formula>]) -> Option<Vec<Option<&'static str>>> {
    let operations = target.expression.operations();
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
    let symbols = Operator::ALL.map(Operator::symbol).into_iter().chain(UNKNOWNS).chain(CONSTANTS.split_whitespace());
    let formulas = Formula::all().iter().map(|formula| {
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
        "refusals": REFUSALS,
        "formulas": formulas.collect_vec(),
    })
}
