//! Builds a corpus: every source through the reader, the answer check and the overlap guard.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use super::overlap::Guard;
use super::report::{Dropped, Report};
use super::row::{self, Row};
use super::{CorpusError, Record, Split, damage, labels, lessons, sources, stories, variations, worlds, written};

pub struct Options {
    /// Problems to generate from each question of each story, per language.
    pub draws: usize,
    pub seed: u64,
}

struct Builder {
    guard: Guard,
    seen: HashSet<(String, Vec<String>)>,
    rows: Vec<(Split, Row)>,
    report: Report,
}

impl Builder {
    /// Returns whether the record was kept.
    fn add(&mut self, record: &Record, refusal: Option<&'static str>) -> bool {
        let outcome = self.admit(record, refusal);
        self.report.count(record.source, record.split, outcome.as_ref().map(|rows| &rows[0]));
        if let (super::WRITTEN, Err(reason)) = (record.source, &outcome) {
            self.report.name(record, *reason);
        }
        outcome.map(|rows| self.rows.extend(rows.into_iter().map(|row| (record.split, row)))).is_ok()
    }

    fn admit(&mut self, record: &Record, refusal: Option<&'static str>) -> Result<Vec<Row>, Dropped> {
        if let Some(held) = self.guard.clash(&record.text, record.split) {
            return Err(if held == Split::Test { Dropped::InTest } else { Dropped::InDev });
        }
        let mut rows =
            refusal.map_or_else(|| lessons::rows(record), |reason| Ok(vec![Row::refused(record, reason)?]))?;
        rows.retain(|row| self.seen.insert((row.masked.clone(), row.prefix.clone())));
        if rows.is_empty() { Err(Dropped::Duplicate) } else { Ok(rows) }
    }
}

pub fn prepare(data: &Path, problems: Option<&Path>, output: &Path, options: &Options) -> Result<Report, CorpusError> {
    let mut records = super::import_all(data, problems)?;
    labels::attach(&mut records);
    let mut rng = fastrand::Rng::with_seed(options.seed);
    let mut builder =
        Builder { guard: Guard::new(&records), seen: HashSet::new(), rows: Vec::new(), report: Report::default() };
    records
        .extend(stories::generate(options.draws, &mut rng).map_err(|cause| CorpusError::new("data/stories", cause))?);
    let kept: Vec<&Record> =
        records.iter().filter(|record| record.split != Split::Test && builder.add(record, None)).collect();
    for translation in sources::math23k_en::import(data, &records, &kept)? {
        match translation {
            Ok(record) => _ = builder.add(&record, None),
            Err(reason) => builder.report.count(sources::math23k_en::SOURCE, Split::Train, Err(&reason)),
        }
    }
    for record in variations::vary(&kept, &mut rng) {
        builder.add(&record, None);
    }
    for (record, reason) in damage::unanswerable(&builder.rows, &mut rng) {
        builder.add(&record, Some(reason));
    }
    for (record, refusal) in worlds::generate(options.draws, &mut rng) {
        builder.add(&record, refusal);
    }
    for (record, reason) in problems.map(written::twins).transpose()?.unwrap_or_default() {
        builder.add(&record, Some(reason));
    }

    fs::create_dir_all(output).map_err(|error| CorpusError::new(output, error))?;
    let write = |file: &str, text: serde_json::Result<String>| {
        let path = output.join(file);
        text.map_err(std::io::Error::from)
            .and_then(|text| fs::write(&path, text))
            .map_err(|error| CorpusError::new(path, error))
    };
    for (file, split) in [("train.jsonl", Split::Train), ("dev.jsonl", Split::Dev)] {
        let rows = builder.rows.iter().filter(|(other, _)| *other == split);
        write(file, rows.map(|(_, row)| Ok(serde_json::to_string(row)? + "\n")).collect())?;
    }
    write("corpus.json", serde_json::to_string_pretty(&row::header()))?;
    Ok(builder.report)
}
