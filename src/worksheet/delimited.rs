//! CSV, TSV, and plain text with a problem on each line.

use std::io;

use super::header::{Cells, Layout};
use super::lines::{Line, Lines};
use super::{Event, Sink, TITLE_ROWS, WorksheetError};

const SEPARATORS: [char; 6] = [',', ';', '\t', '|', '，', '；'];
/// A quote that is still open after this many lines was never meant to be one.
const MAX_CELL_LINES: usize = 100;

/// The cells of the row that starts at `lines[0]`, and how many lines it takes. `None` if its quotes do not pair up.
///
/// The `csv` crate lets a stray quote swallow the rows below it, which would lose them without a word.
fn split(lines: &[Line], separator: char) -> Option<(Vec<String>, usize)> {
    let (mut cells, mut rest, mut taken) = (Vec::new(), lines.first()?.text.as_str(), 1);
    loop {
        let mut cell = String::new();
        if let Some(quoted) = rest.trim_start_matches(' ').strip_prefix('"') {
            rest = quoted;
            loop {
                let Some((text, after)) = rest.split_once('"') else {
                    cell.extend([rest, "\n"]);
                    (rest, taken) = (&lines.get(taken)?.text, taken + 1);
                    continue;
                };
                cell.push_str(text);
                rest = after.strip_prefix('"').unwrap_or(after);
                if rest.len() == after.len() {
                    break;
                }
                cell.push('"');
            }
            rest = rest.trim_start_matches(' ');
            if !rest.is_empty() && !rest.starts_with(separator) {
                return None;
            }
        }
        let (text, after) = rest.split_once(separator).map_or((rest, None), |(text, after)| (text, Some(after)));
        cells.push(cell + text);
        let Some(after) = after else { return Some((cells, taken)) };
        rest = after;
    }
}

fn whole_line(line: Line) -> Cells {
    Cells { line: line.number, cells: vec![line.text], fault: line.fault }
}

/// The row that starts at the first of `lines`, which must not be empty, and how many lines it takes.
fn row_at(lines: &[Line], separator: char) -> (Cells, usize) {
    let Some((cells, taken)) = split(lines, separator) else {
        return (
            Cells { fault: Some("a quoted cell is not closed properly".into()), ..whole_line(lines[0].clone()) },
            1,
        );
    };
    (Cells { line: lines[0].number, cells, fault: lines[..taken].iter().find_map(|line| line.fault.clone()) }, taken)
}

fn first_rows(mut lines: &[Line], separator: char) -> Vec<Cells> {
    let mut rows = Vec::new();
    while !lines.is_empty() {
        let (row, taken) = row_at(lines, separator);
        rows.push(row);
        lines = &lines[taken..];
    }
    rows
}

fn next_row(lines: &mut Lines, separator: char) -> io::Result<Option<Cells>> {
    let reach = match lines.peek(1)? {
        [] => return Ok(None),
        line if split(line, separator).is_some() => 1,
        _ => MAX_CELL_LINES,
    };
    let (row, taken) = row_at(lines.peek(reach)?, separator);
    for _ in 0..taken {
        lines.take()?;
    }
    Ok(Some(row))
}

/// How many rows have as many cells as the first row that has several.
fn regularity(rows: &[Cells]) -> usize {
    let width = rows.iter().map(|row| row.cells.len()).find(|width| *width > 1);
    rows.iter().filter(|row| Some(row.cells.len()) == width).count()
}

/// The separator and layout of a table, or `None` for plain lines.
fn detect(head: &[Line], extension: &str, column: Option<&str>) -> Result<Option<(char, Layout)>, WorksheetError> {
    let mut readings = SEPARATORS.map(|separator| (separator, first_rows(head, separator)));
    // Full-width marks are common in Chinese prose, so only a header can show that they separate.
    readings
        .sort_by_key(|(separator, rows)| std::cmp::Reverse(if separator.is_ascii() { regularity(rows) } else { 0 }));
    let mut found = Vec::new();
    for (separator, rows) in &readings {
        found.extend(Layout::find(rows, column)?.map(|layout| (*separator, layout)));
    }
    if let Some(best) = found.into_iter().rev().max_by_key(|(_, layout)| layout.line > 0 && layout.names.len() > 1) {
        return Ok(Some(best));
    }
    let (separator, rows) = &readings[0];
    let filled = rows.iter().filter(|row| row.width() > 0).count();
    let is_regular = 5 * regularity(rows) >= 4 * filled && filled > 1;
    // Prose has a space after its commas, and ends in a letter or a stop; a table's header is a row of short names.
    let has_names = rows
        .iter()
        .find(|row| row.cells.len() > 1)
        .is_some_and(|row| row.cells.iter().all(|cell| cell.chars().count() <= 20 && !cell.contains(char::is_numeric)));
    let is_table = is_regular && (has_names || ["csv", "tsv"].contains(&extension));
    if column.is_some() || is_table {
        return Err(Layout::missing(rows, column));
    }
    let is_quoted = ["csv", "tsv"].contains(&extension);
    Ok(is_quoted.then(|| (*separator, Layout { line: 0, names: vec!["problem".into()], column: 0 })))
}

pub fn read(mut lines: Lines, extension: &str, column: Option<&str>, sink: Sink) -> Result<(), WorksheetError> {
    let Some((separator, layout)) = detect(lines.peek(TITLE_ROWS)?, extension, column)? else {
        let layout = Layout { line: 0, names: vec!["problem".into()], column: 0 };
        sink(Event::Header(layout.names.clone()))?;
        while let Some(line) = lines.take()? {
            layout.emit(whole_line(line), sink)?;
        }
        return Ok(());
    };
    sink(Event::Header(layout.names.clone()))?;
    let width = layout.names.len();
    while let Some(mut row) = next_row(&mut lines, separator)? {
        if width == 1 {
            // With one column, a separator can only be the problem's own punctuation.
            row.cells = vec![row.cells[..row.width()].join(&separator.to_string())];
        } else if row.width() > width {
            let cause = format!(
                "the row has {} cells and the header {width}; a cell that holds {separator:?} needs quotes",
                row.width()
            );
            row.fault.get_or_insert(cause);
        }
        layout.emit(row, sink)?;
    }
    Ok(())
}
