//! Turns the rows of a sheet into problems. A sheet may hold several tables, each under its own header.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::cells::Cells;
use super::header::Layout;
use super::{Event, MAX_COLUMNS, Request, Row, Sink, WorksheetError, prose};

static SPREADSHEET_ERROR: LazyLock<Regex> = crate::pattern!(r"^#(?:[A-Z/0]+[!?]|N/A)$");

pub struct Table<'a> {
    request: &'a Request,
    /// Of a text file, where a separator can cut a problem in two.
    separator: Option<char>,
    /// The columns of all the tables so far.
    names: Vec<String>,
    /// Where the problems are in `names`.
    problems: usize,
    layout: Layout,
    /// Where each of the layout's columns is in `names`.
    places: Vec<usize>,
    others: Result<Vec<Option<usize>>, String>,
    /// A lone cell, which is a heading if a header follows it.
    held: Option<Cells>,
    is_after_gap: bool,
    last_line: usize,
}

fn elsewhere(layout: &Layout, rival: usize) -> String {
    let (name, number) = (prose::excerpt(&layout.names[layout.column]), rival + 1);
    format!("the problem seems to be in column {number} and not under {name}; choose with --column")
}

/// A column called "Question" may hold only the questions' numbers.
fn check_column(layout: &Layout, head: &[Cells]) -> Result<(), WorksheetError> {
    let rows = head.iter().filter(|row| row.line > layout.line && row.filled() > 1);
    match rows.map(|row| layout.rival(row)).all_equal_value() {
        Ok(Some(rival)) => Err(WorksheetError::Refused(elsewhere(layout, rival))),
        _ => Ok(()),
    }
}

/// The empty row of a table drawn in text.
fn is_rule(row: &Cells) -> bool {
    row.cells.iter().all(|cell| cell.chars().all(|c| c.is_whitespace() || "-=:_".contains(c)))
}

impl<'a> Table<'a> {
    /// Sends the header, which also has the columns of further tables in `head`, the sheet's first rows.
    pub fn start(
        layout: Layout,
        head: &[Cells],
        separator: Option<char>,
        request: &'a Request,
        sink: Sink,
    ) -> Result<Self, WorksheetError> {
        if !request.problems.is_chosen {
            check_column(&layout, head)?;
        }
        let mut table = Self {
            request,
            separator,
            names: layout.names.clone(),
            problems: layout.column,
            places: (0..layout.names.len()).collect(),
            others: Ok(request.places_of_others(&layout.names).map_err(WorksheetError::Refused)?),
            held: None,
            is_after_gap: false,
            last_line: 0,
            layout,
        };
        let first_line = table.layout.line;
        for row in head.iter().filter(|row| row.line > first_line) {
            if let Some(further) = table.layout.next(row, false, &request.problems)? {
                table.place(&further)?;
            }
        }
        sink(Event::Header(table.names.clone()))?;
        Ok(table)
    }

    /// Matches a further table's columns with the known ones by name, and adds the new ones.
    fn place(&mut self, layout: &Layout) -> Result<Vec<usize>, WorksheetError> {
        let mut is_taken = vec![false; self.names.len()];
        is_taken[self.problems] = true;
        let mut places = Vec::new();
        for (column, name) in layout.names.iter().enumerate() {
            let is_same = |at: &usize| !is_taken[*at] && self.names[*at].trim().eq_ignore_ascii_case(name.trim());
            if column == layout.column {
                places.push(self.problems);
            } else if let Some(known) = (0..is_taken.len()).find(is_same) {
                is_taken[known] = true;
                places.push(known);
            } else {
                places.push(self.names.len());
                self.names.push(name.clone());
            }
        }
        if self.names.len() > MAX_COLUMNS {
            return Err(WorksheetError::Refused(format!(
                "the tables are wider than the limit of {MAX_COLUMNS} columns"
            )));
        }
        Ok(places)
    }

    pub fn push(&mut self, row: Cells, sink: Sink) -> Result<(), WorksheetError> {
        if row.fault.is_none() && is_rule(&row) {
            let note = || Event::Note(format!("line {} is struck out", row.line));
            return if row.has_struck_cell { sink(note()) } else { Ok(()) };
        }
        let is_set_apart = self.is_after_gap || row.line > self.last_line + 1;
        (self.last_line, self.is_after_gap) = (row.line, row.filled() == 1);
        let heading = |row: &Cells| Event::Note(prose::heading_note(row.line, &row.joined(' ')));

        if self.layout.has_header && row.cells == self.layout.names {
            return self.held.take().map_or(Ok(()), |held| sink(heading(&held)));
        }
        if row.line <= self.layout.line {
            return sink(if row.has_problem() { Event::Row(self.row(row)) } else { heading(&row) });
        }
        if let Some(further) = self.layout.next(&row, is_set_apart, &self.request.problems)? {
            self.places = self.place(&further)?;
            self.others = self.request.places_of_others(&further.names);
            self.layout = further;
            self.held.take().map_or(Ok(()), |held| sink(heading(&held)))?;
            return sink(Event::Note(format!("line {} is taken for the header of another table", row.line)));
        }
        self.finish(sink)?;
        if row.filled() == 1 && row.fault.is_none() && !row.has_struck_cell {
            let text = row.get(row.width() - 1);
            if prose::is_heading(text) || self.request.problems.is_named(text) {
                return sink(heading(&row));
            }
            if row.get(self.layout.column).is_empty() && !prose::is_problem(text) {
                self.held = Some(row);
                return Ok(());
            }
        }
        sink(Event::Row(self.row(row)))
    }

    pub fn finish(&mut self, sink: Sink) -> Result<(), WorksheetError> {
        self.held.take().map_or(Ok(()), |held| sink(Event::Row(self.row(held))))
    }

    /// Why a row of a text file may have had its problem cut at a separator.
    fn cut(&self, row: &Cells) -> Option<String> {
        let advice = format!("a cell that holds {:?} needs quotes", self.separator?);
        let names = &self.layout.names;
        let is_unnamed = names.get(row.width().saturating_sub(1)).is_none_or(|name| name.trim().is_empty());
        if row.cells.len() > names.len() && is_unnamed {
            return Some(format!("the row has {} cells and the header {}; {advice}", row.cells.len(), names.len()));
        }
        let (problem, next) = (row.get(self.layout.column), row.get(self.layout.column + 1));
        let is_unfinished = || !prose::ends_sentence(problem) && !prose::has_arithmetic(problem);
        let runs_on = next.chars().filter(|c| c.is_alphabetic()).count() > 3 && next.ends_with(['?', '？']);
        (runs_on && problem.contains(char::is_alphabetic) && is_unfinished())
            .then(|| format!("the problem seems to run on into the next cell; {advice}"))
    }

    fn problem(&self, row: &Cells) -> Result<String, String> {
        let layout = &self.layout;
        if let Some(fault) = row.fault.clone().or_else(|| self.cut(row)).or_else(|| self.others.clone().err()) {
            return Err(fault);
        }
        if row.get(layout.column).is_empty() {
            let nothing = if row.has_struck_cell { "nothing that is not struck out" } else { "nothing" };
            return Err(format!("the row has {nothing} in the column {:?}", layout.names[layout.column]));
        }
        if SPREADSHEET_ERROR.is_match(row.get(layout.column)) {
            return Err(format!("the problem is the spreadsheet's error {}", row.get(layout.column)));
        }
        let is_trusted = self.request.problems.is_chosen || row.filled() == 1;
        match if is_trusted { None } else { layout.rival(row) } {
            Some(rival) => Err(elsewhere(layout, rival)),
            None => Ok(row.cells[layout.column].clone()),
        }
    }

    fn row(&self, mut row: Cells) -> Row {
        let problem = self.problem(&row);
        let place_of = |other: usize| self.others.as_ref().ok().and_then(|places| places[other]);
        let other = |other| place_of(other).map_or("", |place| row.get(place)).to_owned();
        let others = (0..self.request.others.len()).map(other).collect_vec();

        row.cells.truncate(row.width());
        let mut cells = vec![String::new(); self.names.len()];
        for (column, cell) in row.cells.into_iter().enumerate() {
            match self.places.get(column) {
                Some(place) => cells[*place] = cell,
                None => cells.push(cell),
            }
        }
        Row { line: row.line, cells, problem, others }
    }
}
