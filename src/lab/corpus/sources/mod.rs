//! One importer per data set. `docs/training.md` lists the files that each reads.

mod ccf;
mod chinese;
mod english;
mod ew10k;
mod fomas;
mod gsm8k;
mod gsm8k_prose;
mod intermwp;
pub mod math23k_en;
mod tinygsm;

use std::path::Path;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use super::{CorpusError, Record, Split, overlap};
use crate::language::{Language, rules};
use crate::math::{Rational, parse_infix, parse_number};

type Imported = Result<Vec<Record>, CorpusError>;
type Importer = fn(&Path) -> Imported;

/// Of two copies of a problem the earlier is kept, so sets with formula labels come first.
const SOURCES: &[(&str, Importer)] = &[
    ("intermwp", intermwp::import),
    ("fomas", fomas::import),
    ("math23k", chinese::math23k),
    ("ape210k", chinese::ape210k),
    ("cm17k", chinese::cm17k),
    ("hmwp", named_splits),
    ("alg514", |folder| folds(folder, "testset_fold")),
    ("draw", named_splits),
    ("mawps", english::mawps),
    ("dolphin1878", english::dolphin1878),
    ("dolphin18k", english::dolphin18k),
    ("gsm8k", gsm8k::import),
    ("tinygsm", tinygsm::import),
    ("ccf", ccf::import),
    ("ew10k", ew10k::import),
    ("svamp", english::svamp),
];

pub fn source_names() -> impl Iterator<Item = &'static str> {
    SOURCES.iter().map(|(name, _)| *name)
}

/// Every set whose folder is in `data`.
pub fn import(data: &Path) -> Imported {
    let mut records = Vec::new();
    for (source, importer) in SOURCES.iter().filter(|(name, _)| data.join(name).is_dir()) {
        records.extend(importer(&data.join(source))?.into_iter().map(|record| Record { source, ..record }));
    }
    if records.is_empty() {
        return Err(CorpusError::new(
            data,
            format!("no data set found; expected folders named {}", source_names().join(", ")),
        ));
    }
    Ok(records)
}

pub(super) fn read_text(path: &Path) -> Result<String, CorpusError> {
    let text = std::fs::read_to_string(path).map_err(|error| CorpusError::new(path, error))?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

/// A JSON array, or JSON Lines.
fn read_rows<T: DeserializeOwned>(path: &Path) -> Result<Vec<T>, CorpusError> {
    let text = read_text(path)?;
    let rows = match text.trim_start().starts_with('[') {
        true => serde_json::from_str(&text),
        false => serde_json::Deserializer::from_str(&text).into_iter().collect(),
    };
    rows.map_err(|error| CorpusError::new(path, error))
}

/// An id or number that a set writes now as a string and now as a number.
fn plain(value: &Json) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// Empty unless every one is a number.
fn numbers(values: &[Json]) -> Vec<Rational> {
    values.iter().map(|value| parse_number(&plain(value).replace(',', ""))).collect::<Option<_>>().unwrap_or_default()
}

/// Undoes what a set's own tokeniser did to its text.
fn untokenised(text: &str) -> String {
    static SPACE: LazyLock<Regex> = crate::pattern!(r" ([.,?!;:%](?:[^0-9]|$)|'s\b|n't\b)");
    static POINT_ZERO: LazyLock<Regex> = crate::pattern!(r"([0-9])\.0([^0-9]|$)");
    static WORDS: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| rules(Language::Zh, "corpus.numerals_in_words"));
    let text = text.replace("-LRB- ", "(").replace(" -RRB-", ")").replace("$ ", "$");
    let text = POINT_ZERO.replace_all(&SPACE.replace_all(&text, "${1}"), "${1}${2}").into_owned();
    WORDS.iter().fold(text, |text, (pattern, template)| pattern.replace_all(&text, *template).into_owned())
}

/// The layout that HMWP, ALG514, DRAW, CM17K and Dolphin18K's folds share.
#[derive(Deserialize)]
struct SystemRow {
    id: Json,
    original_text: String,
    raw_text: Option<String>,
    equation: String,
    ans: Vec<Json>,
}

/// `split` is `None` for a file that gives a tenth of its problems as dev.
fn systems(path: &Path, split: Option<Split>) -> Imported {
    let records = read_rows::<SystemRow>(path)?.into_iter().map(|row| {
        let text = row.raw_text.unwrap_or_else(|| untokenised(&row.original_text));
        let split = split.unwrap_or_else(|| overlap::tenth_as_dev(&text));
        Record::new(plain(&row.id), split, &text, parse_infix(&row.equation).ok(), numbers(&row.ans))
    });
    Ok(records.collect())
}

fn named_splits(folder: &Path) -> Imported {
    let files = [("trainset.json", Split::Train), ("validset.json", Split::Dev), ("testset.json", Split::Test)];
    files.into_iter().map(|(file, split)| systems(&folder.join(file), Some(split))).flatten_ok().collect()
}

/// Five folds, of which the first is the test set.
fn folds(folder: &Path, stem: &str) -> Imported {
    let read = |fold| -> Imported {
        let records = systems(&folder.join(format!("{stem}{fold}.json")), (fold == 0).then_some(Split::Test))?;
        Ok(records.into_iter().map(|record| Record { fold: Some(fold), ..record }).collect())
    };
    (0..5).map(read).flatten_ok().collect()
}
