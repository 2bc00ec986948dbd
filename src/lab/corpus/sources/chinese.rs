//! Math23K, Ape210K and CM17K.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use itertools::Itertools;
use serde::Deserialize;

use super::{Imported, read_rows, read_text, systems};
use crate::lab::corpus::{CorpusError, Record, Split, overlap};
use crate::math::{parse_infix, parse_number};

pub fn math23k(folder: &Path) -> Imported {
    #[derive(Deserialize)]
    struct Solution {
        answer: String,
        equation: String,
    }
    let ids = |file| Ok(read_text(&folder.join(file))?.split_whitespace().map(String::from).collect::<HashSet<_>>());
    let (test, dev) = (ids("test-ids.txt")?, ids("valid-ids.txt")?);
    let questions = folder.join("question_CH.txt");
    let texts = read_text(&questions)?;
    let texts = texts.lines().collect_vec();
    let sheet: Vec<BTreeMap<usize, Solution>> = read_rows(&folder.join("test_answersheet_Math23.json"))?;
    let records = sheet.into_iter().flatten().map(|(line, solution)| {
        let text = texts
            .get(line.wrapping_sub(1))
            .ok_or_else(|| CorpusError::new(&questions, format!("has no line {line}")))?;
        let id = line.to_string();
        let split = [(&test, Split::Test), (&dev, Split::Dev)]
            .iter()
            .find(|(ids, _)| ids.contains(&id))
            .map_or(Split::Train, |held| held.1);
        Ok(Record::new(
            id,
            split,
            text,
            parse_infix(&solution.equation).ok(),
            Vec::from_iter(parse_number(&solution.answer)),
        ))
    });
    records.collect()
}

pub fn ape210k(folder: &Path) -> Imported {
    #[derive(Deserialize)]
    struct Row {
        id: String,
        original_text: String,
        equation: String,
        ans: String,
    }
    let rows =
        ["valid.ape.json", "test.ape.json"].into_iter().map(|file| read_rows::<Row>(&folder.join(file))).flatten_ok();
    rows.map_ok(|row| {
        let (split, equation) =
            (overlap::tenth_as_dev(&row.original_text), parse_infix(&row.equation.replace(':', "/")).ok());
        Record::new(row.id, split, &row.original_text, equation, Vec::from_iter(parse_number(&row.ans)))
    })
    .collect()
}

pub fn cm17k(folder: &Path) -> Imported {
    ["valid.json", "test.json"].into_iter().map(|file| systems(&folder.join(file), None)).flatten_ok().collect()
}
