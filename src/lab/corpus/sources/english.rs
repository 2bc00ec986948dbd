//! MAWPS, SVAMP and the Dolphin sets.

use std::path::Path;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value as Json;

use super::{Imported, folds, numbers, plain, read_rows, untokenised};
use crate::lab::corpus::{Record, Split, overlap};
use crate::math::parse_infix;

/// The layout that MAWPS and Dolphin T2 share.
fn equation_lists(path: &Path) -> Imported {
    #[derive(Deserialize)]
    struct Row {
        #[serde(rename = "iIndex")]
        id: Json,
        #[serde(rename = "sQuestion")]
        text: String,
        #[serde(rename = "lEquations")]
        equations: Vec<String>,
        #[serde(rename = "lSolutions")]
        answers: Vec<Json>,
    }
    let records = read_rows::<Row>(path)?.into_iter().map(|row| {
        let (text, equation) = (untokenised(&row.text), parse_infix(&row.equations.join(";").to_lowercase()).ok());
        Record::new(plain(&row.id), overlap::tenth_as_dev(&text), &text, equation, numbers(&row.answers))
    });
    Ok(records.collect())
}

pub fn mawps(folder: &Path) -> Imported {
    equation_lists(&folder.join("AllWithEquations.json"))
}

pub fn dolphin18k(folder: &Path) -> Imported {
    Ok([folds(folder, "linear_fold")?, equation_lists(&folder.join("dolphin_t2_final.json"))?].concat())
}

pub fn dolphin1878(folder: &Path) -> Imported {
    #[derive(Deserialize)]
    struct Row {
        id: String,
        text: String,
        equations: Vec<String>,
        ans_simple: Vec<Json>,
    }
    let files = ["number_word_std.dev.json", "number_word_std.test.json"];
    let rows = files.into_iter().map(|file| read_rows::<Row>(&folder.join(file))).flatten_ok();
    rows.map_ok(|row| {
        let equations = row.equations.iter().filter_map(|line| line.strip_prefix("equ:")).join(";");
        Record::new(
            row.id,
            overlap::tenth_as_dev(&row.text),
            &row.text,
            parse_infix(&equations).ok(),
            numbers(&row.ans_simple),
        )
    })
    .collect()
}

pub fn svamp(folder: &Path) -> Imported {
    #[derive(Deserialize)]
    #[serde(rename_all = "PascalCase")]
    struct Row {
        #[serde(rename = "ID")]
        id: String,
        body: String,
        question: String,
        answer: Json,
    }
    let rows = read_rows::<Row>(&folder.join("SVAMP.json"))?.into_iter();
    Ok(rows
        .map(|row| {
            Record::new(row.id, Split::Test, &format!("{} {}", row.body, row.question), None, numbers(&[row.answer]))
        })
        .collect())
}
