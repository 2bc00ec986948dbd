//! InterMWP: a formula label on every operator.

use std::path::Path;

use serde::Deserialize;
use serde_json::Value as Json;

use super::{Imported, plain, read_rows};
use crate::formula::Formula;
use crate::lab::corpus::{GoldTree, Record, Split};
use crate::math::{Expression, Rational, Token, parse_number};

#[derive(Deserialize)]
struct Row {
    id: Json,
    original_text: String,
    nums: String,
    output_prefix: String,
    /// One tree, or in the test set every accepted tree.
    interpretation: Json,
}

fn flatten(node: &Json) -> GoldTree {
    let Some(token) = node["op"].as_str() else { return Vec::new() };
    let label = node["logic"].as_u64().and_then(|label| label.try_into().ok());
    [vec![(token.to_owned(), label)], flatten(&node["left"]), flatten(&node["right"])].concat()
}

fn over_values<'a>(tokens: impl Iterator<Item = &'a str>, spelled: &[String]) -> Option<Expression> {
    let tokens = tokens.map(|token| match token.parse().ok()? {
        Token::Quantity(index) => parse_number(spelled.get(index)?).map(Token::Constant),
        other => Some(other),
    });
    Expression::from_prefix(&tokens.collect::<Option<Vec<_>>>()?).ok()
}

fn record(row: Row, split: Split) -> Record {
    let spelled_numbers: Vec<String> = row.nums.split_whitespace().map(String::from).collect();
    let gold_trees: Vec<GoldTree> = match &row.interpretation {
        Json::Array(trees) => trees.iter().map(flatten).collect(),
        tree => vec![flatten(tree)],
    };
    let value = |expression: Expression| -> Option<Rational> { expression.evaluate(&[]).ok()?.exact().cloned() };
    let answers = Vec::from_iter(over_values(row.output_prefix.split_whitespace(), &spelled_numbers).and_then(value));
    let tree = gold_trees.first().cloned().unwrap_or_default();
    let equation = over_values(tree.iter().map(|(token, _)| token.as_str()), &spelled_numbers);
    let formulas = equation.as_ref().map(|equation| {
        equation.operations().iter().map(|operation| tree[operation.node].1.and_then(Formula::by_intermwp_id)).collect()
    });
    Record {
        formulas,
        spelled_numbers,
        gold_trees,
        ..Record::new(plain(&row.id), split, &row.original_text, equation, answers)
    }
}

pub fn import(folder: &Path) -> Imported {
    let valid = read_rows::<Row>(&folder.join("valid.json"))?.into_iter().enumerate();
    let mut records: Vec<_> =
        valid.map(|(index, row)| record(row, if index % 5 == 4 { Split::Dev } else { Split::Train })).collect();
    for (file, split) in [("train.json", Split::Train), ("test_full.json", Split::Test)] {
        if split == Split::Test || folder.join(file).exists() {
            records.extend(read_rows(&folder.join(file))?.into_iter().map(|row| record(row, split)));
        }
    }
    Ok(records)
}
