//! Workbooks, read as they look on the screen.

mod look;
mod ods;
mod xls;
mod xlsx;
mod xml;

use std::collections::btree_map::{BTreeMap, Entry};
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::ops::ControlFlow;

use itertools::Itertools;
use zip::ZipArchive;

use super::cells::{Cells, is_filled};
use super::format::unreadable;
use super::header::Layout;
use super::table::Table;
use super::{Event, MAX_COLUMNS, Request, Sink, TITLE_ROWS, WorksheetError};

/// Of the cells and styles. Pictures are never unpacked.
const MAX_UNPACKED_BYTES: u64 = 200 << 20;
/// For the parts of a workbook that are held in memory.
const MAX_HELD_CELLS: usize = 2_000_000;
/// A part that marks a zip archive as something other than a workbook.
const OTHER_DOCUMENTS: [(&str, &str); 4] = [
    ("word/document.xml", "a Word document"),
    ("ppt/presentation.xml", "a PowerPoint presentation"),
    ("xl/workbook.bin", "an xlsb workbook"),
    ("Index/Document.iwa", "a Numbers or Pages document"),
];

type Archive = ZipArchive<BufReader<File>>;
type Flow = Result<ControlFlow<()>, WorksheetError>;

/// A cell that is not blank.
#[derive(Clone)]
struct Cell {
    /// From 1.
    line: usize,
    /// Beyond `line` if the cell is merged with those below it.
    last_line: usize,
    column: usize,
    /// Empty if all of it is struck out.
    text: String,
}

struct Sheet {
    name: String,
    is_visible: bool,
}

trait Workbook {
    fn sheets(&self) -> Vec<Sheet>;
    /// Row by row, until `visit` breaks.
    fn each_cell(&mut self, sheet: usize, visit: &mut dyn FnMut(&Cell) -> Flow) -> Result<(), WorksheetError>;
}

/// A workbook whose format cannot be read a sheet at a time.
type Loaded = Vec<(Sheet, Vec<Cell>)>;

impl Workbook for Loaded {
    fn sheets(&self) -> Vec<Sheet> {
        self.iter().map(|(sheet, _)| Sheet { name: sheet.name.clone(), ..*sheet }).collect()
    }

    fn each_cell(&mut self, sheet: usize, visit: &mut dyn FnMut(&Cell) -> Flow) -> Result<(), WorksheetError> {
        for cell in &self[sheet].1 {
            if visit(cell)?.is_break() {
                break;
            }
        }
        Ok(())
    }
}

fn damaged(cause: impl Display) -> WorksheetError {
    WorksheetError::Refused(format!("not a readable workbook: {cause}"))
}

fn too_large() -> WorksheetError {
    let limits = format!("{} MiB unpacked and {MAX_HELD_CELLS} cells in memory", MAX_UNPACKED_BYTES >> 20);
    WorksheetError::Refused(format!("the workbook is beyond the limits of {limits}; save the sheet as CSV"))
}

/// Gives `visit` each row that has a cell of its own, with the merged cells that reach down into it.
fn each_row(
    workbook: &mut dyn Workbook,
    sheet: usize,
    visit: &mut dyn FnMut(Cells) -> Flow,
) -> Result<(), WorksheetError> {
    let mut merged: BTreeMap<usize, Cell> = BTreeMap::new();
    let mut current: Option<Cells> = None;
    workbook.each_cell(sheet, &mut |cell| {
        if let Some(finished) = current.take_if(|row| row.line != cell.line)
            && visit(finished)?.is_break()
        {
            return Ok(ControlFlow::Break(()));
        }
        let row = current.get_or_insert_with(|| {
            let mut row = Cells::new(cell.line, None);
            merged.retain(|_, above| above.last_line >= cell.line);
            for above in merged.values() {
                row.set(above.column, &above.text);
            }
            row
        });
        // A value can lie hidden under a merged cell.
        if let Entry::Vacant(place) = merged.entry(cell.column) {
            row.set(cell.column, &cell.text);
            row.has_struck_cell |= cell.text.is_empty();
            if cell.last_line > cell.line && cell.column < MAX_COLUMNS {
                place.insert(cell.clone());
            }
        }
        Ok(ControlFlow::Continue(()))
    })?;
    current.map(visit).transpose().map(drop)
}

fn first_rows(workbook: &mut dyn Workbook, sheet: usize) -> Result<Vec<Cells>, WorksheetError> {
    let mut rows = Vec::new();
    each_row(workbook, sheet, &mut |row| {
        rows.push(row);
        Ok(if rows.len() < TITLE_ROWS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    })?;
    Ok(rows)
}

/// A sheet with no header will do if all its rows use one and the same column.
fn only_column(rows: &[Cells], request: &Request) -> Option<Layout> {
    let used = rows.iter().flat_map(|row| row.cells.iter().positions(|cell| is_filled(cell))).all_equal_value();
    Layout::by_number(rows, used.ok().filter(|_| !request.problems.is_chosen)?)
}

/// The first of the `candidates` with a header, or else the first that is a list of problems.
fn choose_sheet(
    workbook: &mut dyn Workbook,
    candidates: &[usize],
    request: &Request,
) -> Result<(usize, Layout, Vec<Cells>), WorksheetError> {
    let (mut lists, mut refusals) = (Vec::new(), Vec::new());
    for &sheet in candidates {
        let rows = first_rows(workbook, sheet)?;
        match Layout::find(&rows, &request.problems)? {
            Some(layout) => return Ok((sheet, layout, rows)),
            None => match only_column(&rows, request) {
                Some(layout) => lists.push((sheet, layout, rows)),
                None => refusals.push((rows.is_empty(), Layout::missing(&rows, &request.problems))),
            },
        }
        // A page of notes is a list too.
        lists.sort_by_cached_key(|(_, _, rows)| !rows.iter().any(Cells::has_problem));
        lists.truncate(1);
    }
    let refusal = refusals.into_iter().min_by_key(|(is_empty, _)| *is_empty).map(|(_, refusal)| refusal);
    lists.pop().ok_or_else(|| refusal.unwrap_or_else(|| damaged("it has no visible sheet")))
}

fn read(workbook: &mut dyn Workbook, request: &Request, sink: Sink) -> Result<(), WorksheetError> {
    let sheets = workbook.sheets();
    let visible = sheets.iter().filter(|sheet| sheet.is_visible).map(|sheet| &sheet.name).collect_vec();
    let is_candidate = |sheet: &Sheet| match &request.sheet {
        Some(chosen) => chosen.trim().to_lowercase() == sheet.name.trim().to_lowercase(),
        None => sheet.is_visible,
    };
    let candidates = sheets.iter().positions(is_candidate).collect_vec();
    if candidates.is_empty() && request.sheet.is_some() {
        return Err(WorksheetError::Refused(format!("no such sheet; the workbook has {visible:?}")));
    }
    let (sheet, layout, head) = choose_sheet(workbook, &candidates, request)?;
    let mut table = Table::start(layout, &head, None, request, sink)?;
    if candidates.len() > 1 {
        let name = &sheets[sheet].name;
        sink(Event::Note(format!("only the sheet {name:?} of {visible:?} is read; --sheet chooses another")))?;
    }
    each_row(workbook, sheet, &mut |row| table.push(row, sink).map(ControlFlow::Continue))?;
    table.finish(sink)
}

/// A workbook is read from its end, which a pipe cannot do.
fn seekable(mut input: impl Read) -> io::Result<BufReader<File>> {
    let mut copy = tempfile::tempfile()?;
    io::copy(&mut input, &mut copy)?;
    copy.rewind()?;
    Ok(BufReader::new(copy))
}

/// The name and index of each part that holds cells, styles or their links.
fn xml_parts(archive: &Archive) -> Result<Vec<(String, usize)>, WorksheetError> {
    let (mut parts, mut bytes) = (Vec::new(), 0_u64);
    for index in 0..archive.len() {
        let part = archive.by_index_data(index).map_err(damaged)?;
        let name = String::from_utf8_lossy(part.name_raw()).into_owned();
        if [".xml", ".rels"].iter().any(|ending| name.to_lowercase().ends_with(ending)) {
            // The archive's reader stops a part that grows beyond the size it declares.
            bytes = bytes.saturating_add(part.size());
            parts.push((name, index));
        }
    }
    if bytes > MAX_UNPACKED_BYTES { Err(too_large()) } else { Ok(parts) }
}

pub fn read_zip(input: impl Read, request: &Request, sink: Sink) -> Result<(), WorksheetError> {
    let mut archive = ZipArchive::new(seekable(input)?).map_err(damaged)?;
    if let Some((_, what)) = OTHER_DOCUMENTS.iter().find(|(part, _)| archive.index_for_name(part).is_some()) {
        return Err(unreadable(what));
    }
    let parts = xml_parts(&archive)?;
    if archive.index_for_name("content.xml").is_some() {
        read(&mut ods::load(&mut archive)?, request, sink)
    } else if parts.iter().any(|(name, _)| name.to_lowercase().contains("workbook")) {
        read(&mut xlsx::open(&mut archive, &parts)?, request, sink)
    } else {
        Err(unreadable("a zip archive"))
    }
}

pub fn read_xls(input: impl Read, request: &Request, sink: Sink) -> Result<(), WorksheetError> {
    read(&mut xls::load(seekable(input)?)?, request, sink)
}
