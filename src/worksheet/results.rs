//! The user's own columns with results beside them, as a CSV file that Excel opens.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::math::parse_decimal;

/// Written under another name until it is whole, so that a failed run leaves an earlier file as it was.
pub struct ResultsFile {
    writer: csv::Writer<File>,
    partial: tempfile::TempPath,
    path: PathBuf,
    width: usize,
}

/// An apostrophe keeps a spreadsheet from running text as a formula. A plain negative number is no text.
fn as_text(cell: &str) -> Cow<'_, str> {
    let is_number = cell.strip_prefix('-').and_then(parse_decimal).is_some();
    if cell.trim_start().starts_with(['=', '+', '-', '@']) && !is_number {
        format!("'{cell}").into()
    } else {
        cell.into()
    }
}

impl ResultsFile {
    pub fn create(path: &Path, own: &[String], added: &[&str]) -> io::Result<Self> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let (mut file, partial) =
            tempfile::Builder::new().suffix(".partial").make_in(folder, |path| File::create_new(path))?.into_parts();
        // Without the mark, Excel reads UTF-8 in the system's own code page.
        file.write_all("\u{feff}".as_bytes())?;
        let writer = csv::WriterBuilder::new().flexible(true).terminator(csv::Terminator::CRLF).from_writer(file);
        let mut results = Self { writer, partial, path: path.to_owned(), width: own.len() };
        results.write(own, &added.iter().map(|name| format!("showwork_{name}")).collect::<Vec<_>>())?;
        Ok(results)
    }

    /// Cells beyond the header's width go after the results, so that the columns stay in line and nothing is lost.
    pub fn write(&mut self, own: &[String], added: &[String]) -> io::Result<()> {
        let (within, beyond) = own.split_at(own.len().min(self.width));
        let padding = std::iter::repeat_n("", self.width - within.len());
        let cells =
            within.iter().map(String::as_str).chain(padding).chain(added.iter().chain(beyond).map(String::as_str));
        Ok(self.writer.write_record(cells.map(|cell| as_text(cell).into_owned()))?)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.writer.flush()?;
        drop(self.writer);
        Ok(self.partial.persist(self.path)?)
    }
}
