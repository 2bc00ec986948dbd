//! EW10K: everyday problems with answers only, all of them dev.

use std::path::Path;

use serde::Deserialize;
use serde_json::Value as Json;

use super::{Imported, Record, Split, numbers, plain, read_rows, untokenised};

#[derive(Deserialize)]
struct Row {
    #[serde(rename = "iIndex")]
    id: Json,
    #[serde(rename = "sQuestion")]
    text: String,
    #[serde(rename = "lSolutions")]
    answers: Vec<Json>,
}

pub fn import(folder: &Path) -> Imported {
    let mut records = Vec::new();
    for mut row in read_rows::<Row>(&folder.join("dev.json"))? {
        row.answers.truncate(1);
        records.push(Record::new(plain(&row.id), Split::Dev, &untokenised(&row.text), None, numbers(&row.answers)));
    }
    Ok(records)
}
