//! The project's own, model-labelled formulas for Math23K's training problems.

use std::collections::HashMap;

use super::Record;
use crate::formula::Formula;

/// A line is a Math23K id, then a formula id per operator in evaluation order.
const MATH23K: &str = include_str!("../../../data/math23k-formulas.txt");

fn table() -> HashMap<&'static str, Vec<Option<&'static Formula>>> {
    let lines = MATH23K.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(' '));
    lines.map(|(id, formulas)| (id, formulas.split(' ').map(Formula::by_id).collect())).collect()
}

pub fn attach(records: &mut [Record]) {
    let mut labels = table();
    for record in records.iter_mut().filter(|record| record.source == "math23k") {
        record.formulas = labels.remove(record.id.as_str());
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_label_is_in_the_catalogue() {
        let table = super::table();
        assert!(!table.is_empty() && table.values().flatten().all(Option::is_some));
    }
}
