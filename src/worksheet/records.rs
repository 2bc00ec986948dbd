//! The rows of CSV text. A stray quote spoils its own row and no other.

use std::io;

use itertools::Itertools;

use super::cells::Cells;
use super::lines::{Line, Lines};
use super::results::unguarded;

/// A quote that is still open after this many lines was never meant to be one.
const MAX_CELL_LINES: usize = 100;
/// The parser's separator is one byte, so this stands in for a full-width mark.
const UNIT_SEPARATOR: char = '\u{1f}';

/// Without the spaces that people type between a separator and a quote.
fn unpadded(piece: &str) -> &str {
    let bare = piece.trim_matches(' ');
    let opens = (bare.len() - bare.trim_start_matches('"').len()) % 2 == 1 || bare == "\"\"";
    let closes = (bare.len() - bare.trim_end_matches('"').len()) % 2 == 1 || bare == "\"\"";
    let piece = if opens { piece.trim_start_matches(' ') } else { piece };
    if closes { piece.trim_end_matches(' ') } else { piece }
}

/// The parser accepts any quotes, and lets an open one swallow the rows below. Writing the cells back shows that.
fn is_quoted_properly(mut text: &str, record: &csv::StringRecord, delimiter: char) -> bool {
    for cell in record {
        let written = if text.starts_with('"') { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell.into() };
        let Some(rest) = text.strip_prefix(&written) else { return false };
        text = rest.strip_prefix(delimiter).unwrap_or(rest);
    }
    true
}

/// The row that starts at `lines[0]`, and how many lines it takes. `None` if its quotes do not pair up.
fn parse(lines: &[Line], separator: char) -> Option<(Cells, usize)> {
    let first = lines.first()?;
    if first.text.is_empty() {
        return Some((Cells::new(first.number, None), 1));
    }
    let delimiter = if separator.is_ascii() { separator } else { UNIT_SEPARATOR };
    let tidy = |line: &Line| line.text.split(separator).map(unpadded).join(&delimiter.to_string());
    let text = lines.iter().map(tidy).join("\n");
    let mut parser =
        csv::ReaderBuilder::new().has_headers(false).delimiter(delimiter as u8).from_reader(text.as_bytes());
    let record = parser.records().next()?.ok().filter(|record| is_quoted_properly(&text, record, delimiter))?;

    let taken = 1 + record.as_slice().matches('\n').count();
    let mut row = Cells::new(first.number, lines[..taken].iter().find_map(|line| line.fault.clone()));
    for (column, cell) in record.iter().enumerate() {
        row.set(column, &unguarded(cell).replace(delimiter, &separator.to_string()));
    }
    Some((row, taken))
}

fn with_stray_quote(line: &Line) -> (Cells, usize) {
    let fault = line.fault.clone().unwrap_or_else(|| "a quoted cell is not closed properly".into());
    let mut row = Cells::new(line.number, Some(fault));
    row.set(0, &line.text);
    (row, 1)
}

/// All the rows of these lines.
pub fn rows(mut lines: &[Line], separator: char) -> Vec<Cells> {
    let mut rows = Vec::new();
    while let Some(first) = lines.first() {
        let parsed = parse(&lines[..1], separator).or_else(|| parse(lines, separator));
        let (row, taken) = parsed.unwrap_or_else(|| with_stray_quote(first));
        rows.push(row);
        lines = &lines[taken..];
    }
    rows
}

pub fn next_row(lines: &mut Lines, separator: char) -> io::Result<Option<Cells>> {
    let (row, taken) = match parse(lines.peek(1)?, separator) {
        Some(parsed) => parsed,
        None => match lines.peek(MAX_CELL_LINES)? {
            [] => return Ok(None),
            ahead => parse(ahead, separator).unwrap_or_else(|| with_stray_quote(&ahead[0])),
        },
    };
    for _ in 0..taken {
        lines.take()?;
    }
    Ok(Some(row))
}
