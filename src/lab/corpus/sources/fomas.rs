//! FOMAS's labels for MAWPS, mapped to the catalogue. Its Math23K file is that set's test split, and is not read.

use std::path::Path;

use serde::Deserialize;
use serde_json::Value as Json;

use super::{Imported, numbers, read_rows, untokenised};
use crate::formula::Formula;
use crate::lab::corpus::{Record, overlap};
use crate::math::{Expression, Token};

/// FOMAS's names for a product's whole and its two factors, and the catalogue's relation with its three roles.
const PRODUCTS: &[([&str; 3], &str, [&str; 3])] = &[
    (["total_amount", "unit_amount", "total_number"], "equal_groups", GROUPS),
    (["total_time", "unit_time", "total_number"], "equal_groups", GROUPS),
    (["total_weight", "unit_weight", "total_number"], "equal_groups", GROUPS),
    (["total_income", "unit_income", "total_number"], "equal_groups", GROUPS),
    (["consume", "consume_rate", "time"], "equal_groups", GROUPS),
    (["sum_of_terms", "average", "number_of_terms"], "equal_groups", GROUPS),
    (["total_cost", "unit_cost", "total_number"], "shopping", ["total", "unit_price", "quantity"]),
    (["distance", "speed", "time"], "travel", ["distance", "speed", "time"]),
    (["work", "rate", "time"], "work", ["amount", "rate", "time"]),
];
const GROUPS: [&str; 3] = ["total", "per_group", "groups"];

#[derive(Deserialize)]
struct Row {
    question: String,
    /// In prefix order.
    equation: String,
    answer: Json,
    /// One per token of `equation`, such as `time = / distance speed`.
    formula: Vec<String>,
}

fn mapped(label: &str) -> Option<&'static Formula> {
    let words: Vec<&str> = label.split(' ').collect();
    let [result, "=", _, left, right] = words[..] else { return None };
    let (theirs, relation, ours) =
        PRODUCTS.iter().find(|(names, ..)| [result, left, right].iter().all(|name| names.contains(name)))?;
    let role = ours[theirs.iter().position(|name| *name == result)?];
    Formula::by_id(&format!("{relation}.{role}{}", if left == theirs[2] { ".swapped" } else { "" }))
}

fn labels(equation: &Expression, written: &[String]) -> Vec<Option<&'static Formula>> {
    // A formula of several operators labels only its top one, which leaves the others unknown.
    let complete = written.iter().all(|label| label == "None" || mapped(label).is_some());
    let label = |node: usize| match written.get(node)?.as_str() {
        "None" => complete.then(Formula::common_sense),
        named => mapped(named),
    };
    equation.operations().iter().map(|operation| label(operation.node)).collect()
}

pub fn import(folder: &Path) -> Imported {
    let mut records = Vec::new();
    for name in ["train", "dev"] {
        for (index, row) in read_rows::<Row>(&folder.join(format!("mawpsf_fold0_{name}.json")))?.into_iter().enumerate()
        {
            let tokens: Result<Vec<Token>, _> = row.equation.split_whitespace().map(str::parse).collect();
            let equation = tokens.and_then(|tokens| Expression::from_prefix(&tokens)).ok();
            let (formulas, text) =
                (equation.as_ref().map(|equation| labels(equation, &row.formula)), untokenised(&row.question));
            let record = Record::new(
                format!("{name}-{index}"),
                overlap::tenth_as_dev(&text),
                &text,
                equation,
                numbers(&[row.answer]),
            );
            records.push(Record { formulas, ..record });
        }
    }
    Ok(records)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_keep_their_orientation() {
        let id = |label| mapped(label).map(|formula| formula.id.as_str());
        assert_eq!(id("distance = * time speed"), Some("travel.distance.swapped"));
        assert_eq!(id("total_number = / total_cost unit_cost"), Some("shopping.quantity"));
        assert_eq!(id("interest = * * principal time rate"), None);
    }
}
