//! Files of problems, as people and spreadsheets save them. Rows are handed on one at a time.

mod delimited;
mod header;
mod json_lines;
mod lines;
mod results;
mod workbook;

use std::fs::File;
use std::io::{self, Cursor, Read, Seek};
use std::path::Path;

pub use header::find_column;
use lines::Lines;
pub use results::ResultsFile;

/// How much of a file decides its format and encoding.
const HEAD_BYTES: u64 = 64 * 1024;
/// How many rows may stand above a header.
const TITLE_ROWS: usize = 30;

#[derive(Debug, thiserror::Error)]
pub enum WorksheetError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("{0}")]
    Layout(String),
    #[error("the rows are no longer wanted")]
    Stopped,
}

#[derive(Debug, PartialEq)]
pub struct Row {
    /// From 1: where the row starts in a text file, or its number in a sheet.
    pub line: usize,
    pub cells: Vec<String>,
    /// The problem, or what is wrong with the row.
    pub problem: Result<String, String>,
}

#[derive(Debug, PartialEq)]
pub enum Event {
    /// The names of the columns. It comes once, before any row.
    Header(Vec<String>),
    Row(Row),
    /// Something that was left out, which the user should know.
    Note(String),
}

type Sink<'a> = &'a mut dyn FnMut(Event) -> Result<(), WorksheetError>;

#[derive(Default, Clone, Copy)]
pub struct Choice<'a> {
    pub column: Option<&'a str>,
    pub sheet: Option<&'a str>,
}

/// `name` only hints at the format, through its extension.
pub fn read(mut input: impl Read, name: &Path, choice: Choice, sink: Sink) -> Result<(), WorksheetError> {
    let mut head = Vec::new();
    input.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    if head.starts_with(b"PK\x03\x04") {
        // A zip archive is read from its end, which a pipe cannot do.
        let mut copy: File = tempfile::tempfile()?;
        io::copy(&mut Cursor::new(head).chain(input), &mut copy)?;
        copy.rewind()?;
        return workbook::read(copy, choice, sink);
    }
    let mut lines = Lines::new(head, input)?;
    let extension = name.extension().map(|extension| extension.to_string_lossy().to_lowercase()).unwrap_or_default();
    if json_lines::is_json(lines.peek(TITLE_ROWS)?, &extension) {
        json_lines::read(lines, choice.column, sink)
    } else {
        delimited::read(lines, &extension, choice.column, sink)
    }
}

#[cfg(test)]
mod tests;
