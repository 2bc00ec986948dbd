//! The CCF contest's textbook problems. The set has answers only, so the expressions are the project's own.

use std::collections::HashMap;
use std::path::Path;

use super::{CorpusError, Imported, Record, overlap, read_text};
use crate::math::{Rational, parse_infix, parse_number};

/// A line is a problem's id, then an expression over its numbers.
const EXPRESSIONS: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/ccf-expressions.txt"));

fn expressions() -> HashMap<&'static str, &'static str> {
    EXPRESSIONS.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(' ')).collect()
}

/// The set spells a mixed number `2_2/3`.
fn answer(text: &str) -> Option<Rational> {
    parse_number(&text.replace('_', "+").replace('\u{fe6a}', "%"))
}

pub fn import(folder: &Path) -> Imported {
    let path = folder.join("train.csv");
    let (sheet, expressions) = (read_text(&path)?, expressions());
    let mut records = Vec::new();
    for row in csv::ReaderBuilder::new().has_headers(false).from_reader(sheet.as_bytes()).deserialize() {
        let (id, text, stated): (String, String, String) = row.map_err(|error| CorpusError::new(&path, error))?;
        let equation = expressions.get(id.as_str()).and_then(|expression| parse_infix(expression).ok());
        records.push(Record::new(id, overlap::tenth_as_dev(&text), &text, equation, Vec::from_iter(answer(&stated))));
    }
    Ok(records)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_may_be_mixed_numbers_or_percentages() {
        assert_eq!(["2_2/3", "12.5%", "4/5"].map(|text| answer(text).unwrap().to_string()), ["8/3", "1/8", "4/5"]);
    }
}
