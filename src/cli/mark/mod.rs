//! `showwork mark`

mod judge;
mod summary;

use std::io::{Write, stdout};
use std::path::PathBuf;

use judge::{Keys, Marked};
use summary::Summary;

use super::batch::{Batch, Numbered, Output, Report, code};
use super::files::FileFlags;
use super::model::ModelFlags;
use super::{Outcome, render};
use crate::engine::EngineChoice;
use crate::language::Language;
use crate::worksheet::{Column, Need, Request, Row};

const RESULT_COLUMNS: [&str; 5] = ["verdict", "feedback", "mistake", "first_wrong_line", "key"];

#[derive(clap::Args)]
pub struct Mark {
    /// A CSV, TSV, JSON Lines, xlsx, xls or ods file with a row for each answer; `-` is standard input
    #[arg(long, value_name = "PATH")]
    file: PathBuf,
    #[command(flatten)]
    reading: FileFlags,
    /// The column of the pupils' answers [default: one with a usual name, such as answer]
    #[arg(long, value_name = "NAME")]
    answer_column: Option<String>,
    /// The column of right answers [default: key, if there is one]
    #[arg(long, value_name = "NAME")]
    key_column: Option<String>,
    /// The column of the pupils' working [default: working, if there is one]
    #[arg(long, value_name = "NAME")]
    working_column: Option<String>,
    /// The column of the pupils' names [default: pupil, if there is one]
    #[arg(long, value_name = "NAME")]
    pupil_column: Option<String>,
    /// Write the file's own columns and the marks to a .csv or .xlsx file
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print each mark as a line of JSON, and no summary
    #[arg(long)]
    json: bool,
    /// The language of the feedback and the summary [default: the problem's]
    #[arg(long)]
    language: Option<Language>,
    #[command(flatten)]
    model: ModelFlags,
}

/// A row's cells. Any but the problem may be empty.
#[derive(Clone)]
struct Entry {
    problem: String,
    answer: String,
    key: String,
    working: String,
    pupil: String,
}

impl Entry {
    /// In the order of [`Mark::request`].
    fn of(row: &Row, problem: &str) -> Self {
        let [answer, key, working, pupil] = std::array::from_fn(|column| row.others[column].trim().to_owned());
        Self { problem: problem.trim().to_owned(), answer, key, working, pupil }
    }
}

fn result_cells(marked: &Marked) -> [String; RESULT_COLUMNS.len()] {
    let judgement = marked.judgement.as_ref();
    [
        marked.verdict(),
        judgement.map(|it| it.feedback.clone()).unwrap_or_default(),
        code(judgement.and_then(|it| it.mistake)),
        judgement.and_then(|it| it.first_wrong_line).map(|index| (index + 1).to_string()).unwrap_or_default(),
        marked.key.clone().unwrap_or_default(),
    ]
}

impl Mark {
    fn request(&self) -> Request {
        self.reading.request(vec![
            Column::new("mark.answer_column", Need::Required, "--answer-column", self.answer_column.as_deref()),
            Column::new("mark.key_column", Need::Optional, "--key-column", self.key_column.as_deref()),
            Column::new("mark.working_column", Need::Optional, "--working-column", self.working_column.as_deref()),
            Column::new("mark.pupil_column", Need::IfClear, "--pupil-column", self.pupil_column.as_deref()),
        ])
    }

    fn printed(&self, line: usize, entry: &Entry, marked: &Marked) -> serde_json::Result<Option<String>> {
        if self.json {
            return serde_json::to_string(&Numbered { line, result: marked }).map(Some);
        }
        let [verdict, feedback, ..] = result_cells(marked);
        let work = [entry.pupil.as_str(), entry.answer.as_str()].join(" ");
        let text = format!("[{line}] {}: {verdict}. {feedback}", work.trim());
        Ok(self.output.is_none().then(|| render::printable(text.trim_end())))
    }

    pub fn run(self) -> Outcome {
        let output = Output { path: self.output.as_deref(), columns: &RESULT_COLUMNS, is_json: self.json };
        let mut batch = Batch::open(&self.file, output)?;
        let (pool, _) = self.model.pool(EngineChoice::default())?;
        let (mut keys, mut summary) = (Keys::default(), Summary::default());
        batch.run(
            &self.request(),
            |row, problem| pool.submit(keys.task(Entry::of(row, problem), self.language)),
            |row, problem, reply| {
                let marked = reply.blocking_recv().map_err(|_| "the checker failed on this row")??;
                let entry = Entry::of(row, problem);
                summary.add(&entry, &marked);
                Ok(Report { cells: result_cells(&marked).into(), printed: self.printed(row.line, &entry, &marked)? })
            },
        )?;
        let closed = batch.close();
        if !self.json {
            write!(stdout(), "{}", render::printable(&summary.text(self.language)))?;
        }
        closed
    }
}
