//! What the commands that read a worksheet share.

use encoding_rs::Encoding;

use crate::worksheet::{Column, Request};

#[derive(clap::Args, Default, PartialEq)]
pub struct FileFlags {
    /// The column or JSON field that holds the problems: its name, or its number from 1
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// The sheet of a workbook [default: the first visible one that holds problems]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The encoding of a text file, such as utf-8, gb18030, big5 or windows-1252 [default: guessed]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
}

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or("must be a name such as utf-8, utf-16le, gb18030, big5 or windows-1252")
}

/// A cell's lines, or the items of a JSON array.
pub fn lines_of(cell: &str) -> Vec<String> {
    let plain = |item: serde_json::Value| item.as_str().map_or_else(|| item.to_string(), str::to_owned);
    let listed = serde_json::from_str::<Vec<_>>(cell).map(|items| items.into_iter().map(plain).collect());
    listed.unwrap_or_else(|_| cell.lines().map(String::from).collect())
}

/// The equations or the answers in a cell.
pub fn parts_of(cell: &str) -> Vec<String> {
    let lines = lines_of(cell);
    let parts = lines.iter().flat_map(|line| line.split(['\r', ';', '；']));
    parts.filter(|part| !part.trim().is_empty()).map(String::from).collect()
}

impl FileFlags {
    /// Asks for the problems and these other columns.
    pub fn request(&self, others: Vec<Column>) -> Request {
        let problems = Column::problems(self.column.as_deref());
        Request { problems, others, sheet: self.sheet.clone(), encoding: self.encoding }
    }
}
