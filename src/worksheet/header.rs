//! Finds a table's header and its column of problems.

use itertools::Itertools;

use super::cells::Cells;
use super::column::{Column, folded};
use super::numbering::is_number_alone;
use super::{WorksheetError, prose};

const MAX_NAME_CHARACTERS: usize = 20;

#[derive(Clone)]
pub struct Layout {
    /// The header's line or, where there is no header, the last line that can be a title.
    pub line: usize,
    pub has_header: bool,
    pub names: Vec<String>,
    pub column: usize,
}

pub fn is_name(cell: &str) -> bool {
    cell.chars().count() <= MAX_NAME_CHARACTERS && !cell.contains(char::is_numeric)
}

/// A column of problem types can hold a usual name too, but beside a problem.
fn is_header(row: &Cells, problems: &Column) -> bool {
    row.cells.iter().any(|cell| problems.is_named(cell))
        && row.cells.iter().all(|cell| problems.is_named(cell) || !prose::is_problem(cell))
}

/// Whether `row` is a row of the table under `header`, which shows that `header` is no title.
fn is_data(row: &Cells, header: &Cells, problems: &Column) -> bool {
    let holds_words_and_numbers = |column: usize| {
        let cell = row.get(column);
        !problems.is_named(cell) && cell.contains(char::is_numeric) && cell.contains(char::is_alphabetic)
    };
    let mut columns = header.cells.iter().positions(|name| problems.is_named(name));
    header.filled() > 1 && columns.any(holds_words_and_numbers) || row.has_problem()
}

impl Layout {
    /// One column with no header.
    pub fn list() -> Self {
        Self { line: 0, has_header: false, names: vec!["problem".into()], column: 0 }
    }

    fn under(header: &Cells, column: usize) -> Self {
        Self { line: header.line, has_header: true, names: header.cells.clone(), column }
    }

    fn by_name(header: &Cells, problems: &Column) -> Result<Self, WorksheetError> {
        let refusal = |cause| WorksheetError::Refused(format!("line {}: {cause}", header.line));
        Ok(Self::under(header, problems.position(&header.cells).map_err(refusal)?))
    }

    /// The first header among a file's first rows. A title can be a usual name too, so a wider header takes its
    /// place, unless a row of data stands between them.
    pub fn find(rows: &[Cells], problems: &Column) -> Result<Option<Self>, WorksheetError> {
        if let Some(column) = problems.index {
            return Ok(Self::by_number(rows, column));
        }
        let (mut header, mut is_below_problem): (Option<&Cells>, _) = (None, false);
        for row in rows {
            if header.is_some_and(|header| is_data(row, header, problems)) {
                break;
            }
            // A lone "Questions" below a problem is a heading.
            let width_to_beat = header.map_or(usize::from(is_below_problem), Cells::filled);
            if row.filled() > width_to_beat && is_header(row, problems) {
                header = Some(row);
            }
            is_below_problem |= row.has_problem();
        }
        header.map(|header| Self::by_name(header, problems)).transpose()
    }

    /// The table starts at the first row that reaches the column and is no title. That row is its header if it
    /// reads like one.
    pub fn by_number(rows: &[Cells], column: usize) -> Option<Self> {
        let reaching = rows.iter().filter(|row| row.width() > column).collect_vec();
        let is_wide = 2 * reaching.iter().filter(|row| row.filled() > 1).count() >= reaching.len();
        let usual = Column::problems(None);
        let is_title = |row: &Cells| row.filled() == 1 && !row.has_problem() && !usual.is_named(row.get(column));
        let first = reaching.iter().find(|row| !(is_wide && is_title(row)))?;
        if is_name(first.get(column)) && !first.has_problem() {
            return Some(Self::under(first, column));
        }
        let width = rows.iter().map(Cells::width).max()?;
        let name = |index| if index == column { "problem".to_owned() } else { format!("column {}", index + 1) };
        Some(Self { line: first.line - 1, has_header: false, names: (0..width).map(name).collect(), column })
    }

    /// The layout of a further table, if `row` is its header. `is_set_apart` by an empty row or a heading.
    pub fn next(&self, row: &Cells, is_set_apart: bool, problems: &Column) -> Result<Option<Self>, WorksheetError> {
        let name = row.get(self.column);
        if problems.index.is_some() {
            let is_repeated = self.has_header && is_name(name) && folded(name) == folded(&self.names[self.column]);
            return Ok((is_repeated && row.filled() > 1).then(|| Self::under(row, self.column)));
        }
        if row.filled() < 2 || !is_header(row, problems) {
            return Ok(None);
        }
        let shares_name = || row.cells.iter().any(|cell| !cell.is_empty() && self.names.contains(cell));
        let has_moved = is_name(name) && !prose::asks(name) && (is_set_apart || shares_name());
        (problems.is_named(name) || has_moved).then(|| Self::by_name(row, problems)).transpose()
    }

    /// The column that seems to hold this row's problem, where the layout's own does not.
    pub fn rival(&self, row: &Cells) -> Option<usize> {
        let own = row.get(self.column);
        if own.is_empty() || prose::asks(own) || prose::is_problem(own) {
            return None;
        }
        if is_number_alone(own) {
            return row.cells.iter().position(|cell| prose::is_problem(cell));
        }
        row.cells.iter().position(|cell| cell.len() > 2 * own.len() && prose::is_word_problem(cell))
    }

    pub fn missing(rows: &[Cells], problems: &Column) -> WorksheetError {
        let Some(widest) = rows.iter().rev().max_by_key(|row| row.width()).filter(|row| row.width() > 0) else {
            return WorksheetError::Refused("there are no problems in it".into());
        };
        let cells = widest.cells.iter().take(12).map(|cell| prose::excerpt(cell)).join(", ");
        let likely = rows.iter().find_map(|row| row.cells.iter().position(|cell| prose::is_word_problem(cell)));
        let likely = likely.map(|column| format!(", and column {} seems to hold the problems", column + 1));
        let seen = format!(" (line {} has {cells}{})", widest.line, likely.unwrap_or_default());
        WorksheetError::Refused(problems.missing(&seen))
    }
}
