//! A row of a table, before its problem is known.

use super::{MAX_COLUMNS, MAX_ROW_BYTES, prose};

#[derive(Clone, Default)]
pub struct Cells {
    pub line: usize,
    pub cells: Vec<String>,
    pub fault: Option<String>,
    /// A cell is empty because all of its text is struck out.
    pub has_struck_cell: bool,
    bytes: usize,
}

pub fn is_filled(cell: &str) -> bool {
    !cell.trim().is_empty()
}

impl Cells {
    pub fn new(line: usize, fault: Option<String>) -> Self {
        Self { line, fault, ..Self::default() }
    }

    /// Text beyond the limits is left out, and makes the row a bad one.
    pub fn set(&mut self, column: usize, text: &str) {
        if column >= MAX_COLUMNS {
            if is_filled(text) {
                self.fault.get_or_insert_with(|| format!("the row is wider than the limit of {MAX_COLUMNS} columns"));
            }
        } else if self.bytes + text.len() > MAX_ROW_BYTES {
            self.fault
                .get_or_insert_with(|| format!("the row is longer than the limit of {} MiB", MAX_ROW_BYTES >> 20));
        } else {
            self.bytes += text.len();
            self.cells.resize(self.cells.len().max(column + 1), String::new());
            text.clone_into(&mut self.cells[column]);
        }
    }

    pub fn get(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }

    /// Up to the last cell that holds something.
    pub fn width(&self) -> usize {
        self.cells.iter().rposition(|cell| is_filled(cell)).map_or(0, |last| last + 1)
    }

    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| is_filled(cell)).count()
    }

    pub fn has_problem(&self) -> bool {
        self.cells.iter().any(|cell| prose::is_problem(cell))
    }

    /// The row as one text.
    pub fn joined(&self, separator: char) -> String {
        self.cells[..self.width()].join(&separator.to_string())
    }
}
