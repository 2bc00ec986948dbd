//! Finds a table's header and its column of problems, and turns the rows below into problems.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::{Event, Row, Sink, WorksheetError};
use crate::text::{clean_text, is_question};

const PROBLEM_NAMES: [&str; 12] = [
    "problem",
    "problems",
    "question",
    "questions",
    "wordproblem",
    "problemtext",
    "questiontext",
    "题目",
    "问题",
    "题干",
    "应用题",
    "试题",
];

/// A row of a table before its problem is known.
#[derive(Clone)]
pub struct Cells {
    pub line: usize,
    pub cells: Vec<String>,
    pub fault: Option<String>,
}

impl Cells {
    /// Up to the last cell that holds something.
    pub fn width(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.trim().is_empty()).map_or(0, |last| last + 1)
    }
}

fn folded(name: &str) -> String {
    fast2s::convert(&name.nfkc().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect::<String>())
}

/// Whether `name` is the chosen column, or else a usual name for one of problems.
pub fn is_wanted(name: &str, column: Option<&str>) -> bool {
    column.map_or_else(|| PROBLEM_NAMES.contains(&folded(name).as_str()), |column| folded(column) == folded(name))
}

/// The one column of a header that is `chosen`, by name or by number from 1, or else has one of the `usual` names.
pub fn find_column(names: &[String], chosen: Option<&str>, usual: &[&str]) -> Result<usize, String> {
    let wanted = chosen.as_ref().map_or(usual, std::slice::from_ref);
    let is_it =
        |(at, name): (usize, &String)| wanted.iter().any(|it| folded(it) == folded(name) || it.parse() == Ok(at + 1));
    match names.iter().enumerate().positions(is_it).collect_vec()[..] {
        [only] => Ok(only),
        [] => Err(format!("no column is named {}", wanted.iter().join(", "))),
        ref several => {
            Err(format!("{} could each be meant", several.iter().map(|at| format!("{:?}", names[*at])).join(" and ")))
        }
    }
}

pub fn ambiguous<'a>(names: impl Iterator<Item = &'a String>) -> String {
    format!(
        "{} could each hold the problems; choose one with --column",
        names.map(|name| format!("{name:?}")).join(" and ")
    )
}

#[derive(Debug)]
pub struct Layout {
    /// The header's line, or 0 where there is none.
    pub line: usize,
    pub names: Vec<String>,
    pub column: usize,
}

impl Layout {
    /// The header among a file's first rows. A title can be a usual name too, so the widest row that has one wins.
    pub fn find(rows: &[Cells], column: Option<&str>) -> Result<Option<Self>, WorksheetError> {
        if let Some(number) = column.and_then(|column| column.parse::<usize>().ok()) {
            return Ok(number.checked_sub(1).and_then(|column| Self::by_number(rows, column)));
        }
        let wanted = |row: &Cells| row.cells.iter().positions(|cell| is_wanted(cell, column)).collect_vec();
        // A lone "Questions" below the first problem is a heading, and what stands above it is no title.
        let asks = |cell: &String| cell.contains(char::is_numeric) && is_question(&clean_text(cell));
        let first_problem = rows.iter().find(|row| row.cells.iter().any(asks)).map_or(usize::MAX, |row| row.line);
        let Some(header) = rows
            .iter()
            .rev()
            .filter(|row| !wanted(row).is_empty() && (row.width() > 1 || row.line < first_problem))
            .max_by_key(|row| row.width())
        else {
            return Ok(None);
        };
        match wanted(header)[..] {
            [column] => Ok(Some(Self { line: header.line, names: header.cells.clone(), column })),
            ref several => {
                let choice = ambiguous(several.iter().map(|index| &header.cells[*index]));
                Err(WorksheetError::Layout(format!("line {}: {choice}, by name or by number", header.line)))
            }
        }
    }

    /// The first row that reaches the column is its header, unless its cell there reads like a problem.
    pub fn by_number(rows: &[Cells], column: usize) -> Option<Self> {
        let first = rows.iter().find(|row| row.width() > column)?;
        let cell = &first.cells[column];
        if cell.chars().count() <= 20 && !cell.contains(char::is_numeric) {
            return Some(Self { line: first.line, names: first.cells.clone(), column });
        }
        let width = rows.iter().map(Cells::width).max()?;
        let name = |index| if index == column { "problem".to_owned() } else { format!("column {}", index + 1) };
        Some(Self { line: 0, names: (0..width).map(name).collect(), column })
    }

    pub fn missing(rows: &[Cells], column: Option<&str>) -> WorksheetError {
        let widest = rows.iter().rev().max_by_key(|row| row.width());
        let seen = widest.map(|row| {
            format!(
                "line {} has {}",
                row.line,
                row.cells.iter().map(|cell| format!("{:?}", String::from_iter(cell.chars().take(30)))).join(", ")
            )
        });
        let wanted = column.map_or("problem, question or 题目".to_owned(), |column| format!("{column:?}"));
        WorksheetError::Layout(format!(
            "no column is named {wanted} ({}); choose one with --column, by name or by number",
            seen.unwrap_or("the file is empty".into())
        ))
    }

    /// Passes on a row below the header, unless it is empty or repeats the header.
    pub fn emit(&self, row: Cells, sink: Sink) -> Result<(), WorksheetError> {
        if row.line <= self.line || row.width() == 0 && row.fault.is_none() || self.line > 0 && row.cells == self.names
        {
            return Ok(());
        }
        let problem = match row.fault {
            Some(fault) => Err(fault),
            None => (row.cells.get(self.column).filter(|cell| !cell.trim().is_empty()).cloned())
                .ok_or_else(|| format!("the row has nothing in the column {:?}", self.names[self.column])),
        };
        sink(Event::Row(Row { line: row.line, cells: row.cells, problem }))
    }
}
