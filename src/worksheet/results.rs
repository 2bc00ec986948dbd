//! The user's own columns with results beside them, as a CSV file or a workbook.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;
use rust_xlsxwriter::{Format, Workbook, XlsxError};

use crate::math::parse_decimal;

/// The most that Excel holds in a cell.
const MAX_CELL_CHARACTERS: usize = 32_767;

/// Fractions, ranges and ratios, which Excel takes for dates and times when it opens a CSV file.
static LIKE_A_DATE: LazyLock<Regex> = crate::pattern!(r"^(?:(?:\d+ )?\d+/\d+|\d\d?-\d\d?|\d+:\d)$");
/// Ids that Excel would shorten or round.
static LIKE_A_NUMBER: LazyLock<Regex> = crate::pattern!(r"^(?:0\d+|\d{12,}|\d+[eE]\d+)$");
static PLAIN_NUMBER: LazyLock<Regex> = crate::pattern!(r"^-?(?:0|[1-9][0-9]{0,10})(?:\.[0-9]{0,8}[1-9])?$");

fn is_like_a_formula(cell: &str) -> bool {
    cell.trim_start().starts_with(['=', '+', '-', '@']) && cell.strip_prefix('-').and_then(parse_decimal).is_none()
}

/// An apostrophe keeps a spreadsheet from running or converting text. A long result is still a number.
fn guarded(cell: &str, is_own: bool) -> Cow<'_, str> {
    if is_like_a_formula(cell) || LIKE_A_DATE.is_match(cell) || is_own && LIKE_A_NUMBER.is_match(cell) {
        format!("'{cell}").into()
    } else {
        cell.into()
    }
}

/// Undoes [`guarded`], so that a results file can be read again.
pub fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|bare| guarded(bare, true) == cell).unwrap_or(cell)
}

enum Writer {
    Csv(Box<csv::Writer<File>>),
    Xlsx(Box<Workbook>),
}

/// The file has no name until it is whole. So a run that fails or is killed leaves nothing behind, and leaves an
/// earlier file as it was.
pub struct ResultsFile {
    writer: Writer,
    unnamed: File,
    path: PathBuf,
    width: usize,
    rows: u32,
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn write_cells<'a>(workbook: &mut Workbook, row: u32, cells: impl Iterator<Item = &'a str>) -> Result<(), XlsxError> {
    let sheet = workbook.worksheet_from_index(0)?;
    for (column, cell) in (0..).zip(cells) {
        let text = cell.char_indices().nth(MAX_CELL_CHARACTERS).map_or(cell, |(end, _)| &cell[..end]);
        match text.parse::<f64>() {
            _ if row == 0 => sheet.write_string_with_format(row, column, text, &Format::new().set_bold())?,
            Ok(number) if PLAIN_NUMBER.is_match(text) => sheet.write_number(row, column, number)?,
            _ => sheet.write_string(row, column, text)?,
        };
    }
    Ok(())
}

impl ResultsFile {
    pub fn can_write(path: &Path) -> bool {
        has_extension(path, "csv") || has_extension(path, "xlsx")
    }

    /// The `added` names get `showwork_` in front.
    pub fn create(path: &Path, own: &[String], added: &[&str]) -> io::Result<Self> {
        let mut unnamed = tempfile::tempfile_in(folder_of(path))?;
        let writer = if has_extension(path, "xlsx") {
            let mut workbook = Workbook::new();
            workbook.add_worksheet().set_freeze_panes(1, 0).map_err(io::Error::other)?;
            Writer::Xlsx(Box::new(workbook))
        } else {
            // Without the mark, Excel reads UTF-8 in the system's own code page.
            unnamed.write_all("\u{feff}".as_bytes())?;
            let mut builder = csv::WriterBuilder::new();
            builder.flexible(true).terminator(csv::Terminator::CRLF);
            Writer::Csv(Box::new(builder.from_writer(unnamed.try_clone()?)))
        };
        let mut results = Self { writer, unnamed, path: path.to_owned(), width: own.len(), rows: 0 };
        results.write(own, &added.iter().map(|name| format!("showwork_{name}")).collect::<Vec<_>>())?;
        Ok(results)
    }

    /// Cells beyond the header's width go after the results, so that the columns stay in line and nothing is lost.
    pub fn write(&mut self, own: &[String], added: &[String]) -> io::Result<()> {
        let (within, beyond) = own.split_at(own.len().min(self.width));
        let mut cells: Vec<(&str, bool)> = within.iter().map(|cell| (cell.as_str(), true)).collect();
        cells.resize(self.width, ("", true));
        cells.extend(added.iter().map(|cell| (cell.as_str(), false)));
        cells.extend(beyond.iter().map(|cell| (cell.as_str(), true)));
        match &mut self.writer {
            Writer::Csv(writer) => {
                writer.write_record(cells.iter().map(|(cell, is_own)| guarded(cell, *is_own).into_owned()))?;
            }
            Writer::Xlsx(workbook) => {
                write_cells(workbook, self.rows, cells.iter().map(|(cell, _)| *cell)).map_err(io::Error::other)?;
            }
        }
        self.rows += 1;
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        match &mut self.writer {
            Writer::Csv(writer) => writer.flush()?,
            Writer::Xlsx(workbook) => {
                let mut buffered = BufWriter::new(&self.unnamed);
                workbook.save_to_writer(&mut buffered).map_err(io::Error::other)?;
                buffered.flush()?;
            }
        }
        // Made like any new file, since a temporary one could be read by its owner alone.
        let mut named = tempfile::Builder::new().make_in(folder_of(&self.path), |path| File::create_new(path))?;
        self.unnamed.rewind()?;
        io::copy(&mut self.unnamed, named.as_file_mut())?;
        named.persist(self.path)?;
        Ok(())
    }
}
