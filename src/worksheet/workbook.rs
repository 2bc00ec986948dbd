//! xlsx workbooks, read cell by cell.

use std::fs::File;
use std::io::BufReader;

use calamine::{Data, Reader, Xlsx, XlsxError};
use itertools::Itertools;

use super::header::{Cells, Layout};
use super::{Choice, Event, Sink, TITLE_ROWS, WorksheetError};

const MAX_COLUMNS: usize = 16_384;

type Workbook = Xlsx<BufReader<File>>;

impl From<XlsxError> for WorksheetError {
    fn from(error: XlsxError) -> Self {
        Self::Layout(format!("not a readable xlsx workbook: {error}"))
    }
}

fn text(value: Data) -> String {
    match value {
        Data::DateTime(moment) if moment.is_datetime() => {
            let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
                .trim_end_matches(" 00:00:00")
                .to_owned()
        }
        other => other.to_string(),
    }
}

/// Gives `visit` each row that has a cell, until it returns `false`.
fn each_row(
    workbook: &mut Workbook,
    sheet: &str,
    mut visit: impl FnMut(Cells) -> Result<bool, WorksheetError>,
) -> Result<(), WorksheetError> {
    let mut reader = workbook.worksheet_cells_reader(sheet)?;
    let mut row: Option<Cells> = None;
    while let Some(cell) = reader.next_cell()? {
        let (line, column) = (cell.get_position().0 as usize + 1, cell.get_position().1 as usize);
        if column >= MAX_COLUMNS {
            return Err(WorksheetError::Layout(format!("row {line} has a cell beyond a sheet's last column")));
        }
        if let Some(finished) = row.take_if(|row| row.line != line)
            && !visit(finished)?
        {
            return Ok(());
        }
        let cells = &mut row.get_or_insert(Cells { line, cells: Vec::new(), fault: None }).cells;
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = text(cell.get_value().clone().into());
    }
    row.map(visit).transpose().map(drop)
}

/// A sheet with no header will do if all its rows use one and the same column.
fn layout(workbook: &mut Workbook, sheet: &str, column: Option<&str>) -> Result<(Layout, bool), WorksheetError> {
    let mut rows = Vec::new();
    each_row(workbook, sheet, |row| {
        rows.extend((row.width() > 0).then_some(row));
        Ok(rows.len() < TITLE_ROWS)
    })?;
    if let Some(layout) = Layout::find(&rows, column)? {
        return Ok((layout, true));
    }
    let used = rows.iter().flat_map(|row| row.cells.iter().positions(|cell| !cell.trim().is_empty())).all_equal_value();
    let only = used.ok().filter(|_| column.is_none()).and_then(|only| Layout::by_number(&rows, only));
    only.map(|layout| (layout, false)).ok_or_else(|| Layout::missing(&rows, column))
}

pub fn read(file: File, choice: Choice, sink: Sink) -> Result<(), WorksheetError> {
    let mut workbook: Workbook = Xlsx::new(BufReader::new(file))?;
    let names = workbook.sheet_names();
    let chosen =
        names.iter().filter(|name| choice.sheet.is_none_or(|sheet| sheet.to_lowercase() == name.to_lowercase()));
    let (usable, faults): (Vec<_>, Vec<_>) =
        chosen.map(|name| layout(&mut workbook, name, choice.column).map(|found| (name, found))).partition_result();
    let Some((sheet, (layout, _))) = usable.iter().find(|(_, (_, has_header))| *has_header).or(usable.first()) else {
        let no_sheet = || WorksheetError::Layout(format!("no such sheet; the workbook has {names:?}"));
        return Err(faults.into_iter().next().unwrap_or_else(no_sheet));
    };
    sink(Event::Header(layout.names.clone()))?;
    if choice.sheet.is_none() && names.len() > 1 {
        sink(Event::Note(format!("only the sheet {sheet:?} of {names:?} is read; --sheet chooses another")))?;
    }
    each_row(&mut workbook, sheet, |row| layout.emit(row, sink).map(|()| true))
}
