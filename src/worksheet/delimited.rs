//! Tells CSV and TSV from a plain list of problems, and finds the separator.

use std::cmp::Reverse;

use itertools::Itertools;

use super::cells::Cells;
use super::header::{Layout, is_name};
use super::lines::Lines;
use super::list::{List, is_in_paragraphs};
use super::table::Table;
use super::{Column, Request, Sink, TITLE_ROWS, WorksheetError, prose, records};

const SEPARATORS: [char; 6] = [',', ';', '\t', '|', '，', '；'];

/// A file's first rows, split at one separator.
struct Reading {
    separator: char,
    rows: Vec<Cells>,
}

fn is_most(marks: impl Iterator<Item = bool>, at_least: usize) -> bool {
    let marks = marks.collect_vec();
    let count = marks.iter().filter(|mark| **mark).count();
    count >= at_least && 2 * count > marks.len()
}

/// Part of a sentence with a number in it, such as "Tom has 5 apples".
fn is_clause(cell: &str) -> bool {
    let wide_letters = cell.chars().filter(|c| c.is_alphabetic() && !c.is_ascii()).count();
    cell.contains(char::is_numeric) && cell.split_whitespace().count() + wide_letters > 3
}

impl Reading {
    /// How many rows have the commonest number of cells, among those that have several.
    fn regularity(&self) -> usize {
        let widths = self.rows.iter().filter(|row| row.filled() > 1).map(|row| row.cells.len());
        widths.counts().into_values().max().unwrap_or(0)
    }

    /// Whether the header is really a heading with a comma in it, above or among plain sentences.
    fn is_prose(&self, layout: &Layout) -> bool {
        if !layout.has_header {
            return !self.separator.is_ascii();
        }
        if prose::is_heading(&layout.names.join(&self.separator.to_string())) && self.separator != '\t' {
            return true;
        }
        let is_spaced = ",;".contains(self.separator) && layout.names[1..].iter().all(|name| name.starts_with(' '));
        if self.separator.is_ascii() && !is_spaced {
            return false;
        }
        let problems = self.rows.iter().filter(|row| prose::is_problem(&row.joined(self.separator)));
        let (above, below): (Vec<_>, Vec<_>) = problems.partition(|row| row.line < layout.line);
        let is_sentence = |row: &&Cells| match layout.column {
            0 => row.filled() > 1 && !prose::is_problem(row.get(0)) && prose::asks(row.get(row.width() - 1)),
            _ => row.filled() == 1 || is_clause(row.get(0)),
        };
        !above.is_empty() || is_most(below.iter().map(is_sentence), 1)
    }

    /// Whether the problems have a number before them or an answer after them, in a cell of its own.
    fn has_cells_beside_problems(&self, is_csv: bool) -> bool {
        let has_cell_beside = |row: &Cells| {
            let is_numbered = row.get(0).parse::<u32>().is_ok();
            let last = row.width() - 1;
            if "\t|".contains(self.separator) {
                return row.filled() > 2 || row.filled() == 2 && !row.get(0).starts_with(char::is_numeric);
            }
            is_numbered && row.get(1).starts_with(char::is_alphabetic)
                || last > 0 && prose::ends_sentence(row.get(last - 1)) && !prose::is_problem(row.get(last))
        };
        let problems = self.rows.iter().filter(|row| row.cells.iter().any(|cell| prose::is_word_problem(cell)));
        self.separator.is_ascii() && is_most(problems.map(has_cell_beside), if is_csv { 1 } else { 2 })
    }

    /// Whether nearly all rows have as many cells as each other. Sentences can too, so a plain file must also start
    /// with a row of short names.
    fn is_regular_table(&self, is_csv: bool) -> bool {
        let filled = self.rows.iter().filter(|row| row.filled() > 0).count();
        let first = self.rows.iter().find(|row| row.filled() > 1);
        let has_names = first.is_some_and(|row| row.cells.iter().all(|cell| is_name(cell)));
        filled > 1 && 5 * self.regularity() >= 4 * filled && (is_csv || has_names)
    }
}

enum Shape {
    Table(Layout),
    List(Layout),
}

/// The reading that fits.
fn detect(mut readings: Vec<Reading>, is_csv: bool, problems: &Column) -> Result<(Reading, Shape), WorksheetError> {
    // Full-width marks are common in Chinese prose, so only a header can show that they separate.
    readings.sort_by_cached_key(|reading| Reverse(if reading.separator.is_ascii() { reading.regularity() } else { 0 }));
    let mut list = None;
    for (index, reading) in readings.iter().enumerate() {
        let Some(layout) = Layout::find(&reading.rows, problems)? else { continue };
        let further = reading.rows.iter().find_map(|row| layout.next(row, true, problems).ok().flatten());
        let wide = if layout.names.len() > 1 { Some(&layout) } else { further.as_ref() };
        if wide.is_some_and(|wide| !reading.is_prose(wide)) {
            return Ok((readings.swap_remove(index), Shape::Table(layout)));
        }
        if layout.names.len() == 1 {
            list.get_or_insert(layout);
        }
    }
    if let Some(table) = readings.iter().find(|reading| reading.has_cells_beside_problems(is_csv)) {
        return Err(Layout::missing(&table.rows, problems));
    }
    let best = readings.swap_remove(0);
    if list.is_none() && (problems.is_chosen || best.is_regular_table(is_csv)) {
        return Err(Layout::missing(&best.rows, problems));
    }
    Ok((best, Shape::List(list.unwrap_or_else(Layout::list))))
}

pub fn read(lines: &mut Lines, is_csv: bool, request: &Request, sink: Sink) -> Result<(), WorksheetError> {
    let head = lines.peek(TITLE_ROWS)?;
    let readings = SEPARATORS.map(|separator| Reading { separator, rows: records::rows(head, separator) });
    let (Reading { separator, rows: head }, shape) = detect(readings.into(), is_csv, &request.problems)?;
    match shape {
        Shape::List(layout) => read_list(lines, &layout, separator, is_csv, request, sink),
        Shape::Table(layout) => {
            let mut table = Table::start(layout, &head, Some(separator), request, sink)?;
            while let Some(row) = records::next_row(lines, separator)? {
                table.push(row, sink)?;
            }
            table.finish(sink)
        }
    }
}

fn read_list(
    lines: &mut Lines,
    layout: &Layout,
    separator: char,
    is_csv: bool,
    request: &Request,
    sink: Sink,
) -> Result<(), WorksheetError> {
    let has_quotes = is_csv || layout.has_header;
    let mut list = List::start(layout, is_in_paragraphs(lines.peek(TITLE_ROWS)?), request, sink)?;
    while let Some(next) = lines.peek(1)?.first() {
        let is_quoted = next.text.trim_start().starts_with('"');
        if is_quoted && has_quotes {
            if let Some(row) = records::next_row(lines, separator)? {
                // With one column, a separator can only be the problem's own punctuation.
                list.push_cell(row.line, row.joined(separator), row.fault, sink)?;
            }
        } else if let Some(mut line) = lines.take()? {
            if is_csv && line.text.trim_matches([separator, ' ']).is_empty() {
                line.text.clear();
            }
            list.push_line(line, sink)?;
        }
    }
    list.finish(sink)
}
