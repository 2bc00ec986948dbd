//! Files of problems, as people and spreadsheets save them. Rows are handed on one at a time.
//!
//! Every row that is not empty ends as a [`Row`], as a header, or in a note that calls it a title or a heading.

mod cells;
mod column;
mod delimited;
mod format;
mod header;
mod json_lines;
mod lines;
mod list;
mod numbering;
mod prose;
mod records;
mod results;
mod table;
mod workbook;

use std::io::{self, Cursor, Read};
use std::path::Path;

pub use column::{Column, Need};
use encoding_rs::Encoding;
use format::Format;
use lines::Lines;
pub use results::ResultsFile;

/// How much of a file decides its format and encoding.
const HEAD_BYTES: u64 = 64 * 1024;
/// How many rows may stand above a header.
const TITLE_ROWS: usize = 30;
const MAX_ROW_BYTES: usize = 1 << 20;
const MAX_COLUMNS: usize = 1024;

#[derive(Debug, thiserror::Error)]
pub enum WorksheetError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("{0}")]
    Refused(String),
    #[error("the rows are no longer wanted")]
    Stopped,
}

#[derive(Debug, PartialEq)]
pub struct Row {
    /// From 1: where the row starts in a text file, or its number in a sheet.
    pub line: usize,
    /// The user's own cells, in the order of the header's names.
    pub cells: Vec<String>,
    /// The problem, or what is wrong with the row.
    pub problem: Result<String, String>,
    /// The cell in each of [`Request::others`], which is empty where the file has no such column.
    pub others: Vec<String>,
}

#[derive(Debug, PartialEq)]
pub enum Event {
    /// The names of the columns. It comes once, before any row.
    Header(Vec<String>),
    Row(Row),
    /// Something that was left out or guessed, which the user should know.
    Note(String),
}

type Sink<'a> = &'a mut dyn FnMut(Event) -> Result<(), WorksheetError>;

/// What to read from a file.
pub struct Request {
    pub problems: Column,
    pub others: Vec<Column>,
    pub sheet: Option<String>,
    pub encoding: Option<&'static Encoding>,
}

impl Default for Request {
    fn default() -> Self {
        Self { problems: Column::problems(None), others: Vec::new(), sheet: None, encoding: None }
    }
}

/// `name` only hints at the format, through its extension.
pub fn read(mut input: impl Read, name: &Path, request: &Request, sink: Sink) -> Result<(), WorksheetError> {
    let mut head = Vec::new();
    input.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    match Format::of(&head)? {
        Format::Zip => return workbook::read_zip(Cursor::new(head).chain(input), request, sink),
        Format::OldOffice => return workbook::read_xls(Cursor::new(head).chain(input), request, sink),
        Format::Text => {}
    }
    let mut lines = Lines::new(head, input, request.encoding);
    let extension = name.extension().map(|extension| extension.to_string_lossy().to_lowercase()).unwrap_or_default();
    let outcome = if json_lines::is_json(lines.peek(TITLE_ROWS)?, &extension) {
        json_lines::read(&mut lines, request, sink)
    } else {
        delimited::read(&mut lines, ["csv", "tsv"].contains(&extension.as_str()), request, sink)
    };
    if let Some(guess) = lines.legacy_guess() {
        sink(Event::Note(format!("the text is read as {}; --encoding chooses another encoding", guess.name())))?;
    }
    outcome
}

#[cfg(test)]
mod tests;
