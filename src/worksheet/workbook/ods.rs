//! OpenDocument workbooks. They store each cell's text as it is shown, which `calamine` replaces by its value.

use std::collections::{HashMap, HashSet};

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::look::Look;
use super::xml::{Xml, attribute, overlong_cell};
use super::{Archive, Cell, Loaded, MAX_HELD_CELLS, MAX_UNPACKED_BYTES, Sheet, damaged, too_large};
use crate::worksheet::cells::is_filled;
use crate::worksheet::format::unreadable;
use crate::worksheet::{MAX_COLUMNS, MAX_ROW_BYTES, WorksheetError};

/// Comments and drawings, whose text is not the cell's.
const FLOATING: [&str; 5] = ["annotation", "frame", "custom-shape", "shapes", "tracked-changes"];

#[derive(Default)]
struct OpenCell {
    text: String,
    /// What a program wrote, where it wrote no text.
    value: Option<String>,
    has_text: bool,
    repeats: usize,
    rows: usize,
    /// The cell's own, then that of each span that is open.
    looks: Vec<Look>,
}

#[derive(Default)]
struct Loader {
    sheets: Loaded,
    style: String,
    looks: HashMap<String, Look>,
    hidden_styles: HashSet<String>,
    /// The rows above this one.
    above: usize,
    row: Vec<Cell>,
    row_repeats: usize,
    column: usize,
    cell: Option<OpenCell>,
    held_cells: usize,
    held_bytes: usize,
}

fn count(element: &BytesStart, name: &str) -> usize {
    attribute(element, name).and_then(|count| count.parse::<u32>().ok()).map_or(1, |count| count.max(1) as usize)
}

fn look_of(properties: &BytesStart) -> Option<Look> {
    if attribute(properties, "text-line-through-style").is_some_and(|line| line != "none") {
        return Some(Look::Struck);
    }
    let position = attribute(properties, "text-position")?;
    Some(match position.split_whitespace().next()? {
        "0%" => Look::Plain,
        height if height == "sub" || height.starts_with('-') => Look::Lowered,
        _ => Look::Raised,
    })
}

impl Loader {
    fn open(&mut self, element: &BytesStart) -> Result<(), WorksheetError> {
        let style = || attribute(element, "style-name").unwrap_or_default();
        match element.local_name().as_ref() {
            "style" => self.style = attribute(element, "name").unwrap_or_default(),
            "text-properties" => self.looks.extend(look_of(element).map(|look| (self.style.clone(), look))),
            "table-properties" if attribute(element, "display").as_deref() == Some("false") => {
                self.hidden_styles.insert(self.style.clone());
            }
            "table" => {
                let name = attribute(element, "name").unwrap_or_default();
                self.sheets.push((Sheet { name, is_visible: !self.hidden_styles.contains(&style()) }, Vec::new()));
                self.above = 0;
            }
            "table-row" => (self.row_repeats, self.column) = (count(element, "number-rows-repeated"), 0),
            "covered-table-cell" => self.column += count(element, "number-columns-repeated"),
            "table-cell" => {
                self.cell = Some(OpenCell {
                    value: ["string-value", "value", "date-value"].iter().find_map(|name| attribute(element, name)),
                    repeats: count(element, "number-columns-repeated"),
                    rows: count(element, "number-rows-spanned"),
                    looks: vec![self.looks.get(&style()).copied().unwrap_or_default()],
                    ..OpenCell::default()
                });
            }
            "span" => {
                if let Some(cell) = &mut self.cell {
                    cell.looks.extend(self.looks.get(&style()).or(cell.looks.last()).copied());
                }
            }
            "s" | "tab" => self.add_text(" ")?,
            "line-break" => self.add_text("\n")?,
            _ => {}
        }
        Ok(())
    }

    fn add_text(&mut self, text: &str) -> Result<(), WorksheetError> {
        let Some(cell) = &mut self.cell else { return Ok(()) };
        cell.has_text |= is_filled(text);
        cell.text += &cell.looks.last().copied().unwrap_or_default().show(text);
        if cell.text.len() > MAX_ROW_BYTES { Err(overlong_cell()) } else { Ok(()) }
    }

    /// A repeat count can make a small file a large workbook.
    fn hold(&mut self, copies: usize, text: &str) -> Result<(), WorksheetError> {
        self.held_cells = self.held_cells.saturating_add(copies);
        self.held_bytes = self.held_bytes.saturating_add(copies.saturating_mul(text.len()));
        let is_over = self.held_cells > MAX_HELD_CELLS || self.held_bytes as u64 > MAX_UNPACKED_BYTES;
        if is_over { Err(too_large()) } else { Ok(()) }
    }

    fn close_cell(&mut self) -> Result<(), WorksheetError> {
        let Some(cell) = self.cell.take() else { return Ok(()) };
        let shown =
            if cell.has_text { Some(cell.text.trim().to_owned()) } else { cell.value.filter(|it| is_filled(it)) };
        if let Some(text) = shown {
            let copies = cell.repeats.min(MAX_COLUMNS + 1);
            self.hold(copies.saturating_mul(self.row_repeats), &text)?;
            let (line, last_line) = (self.above + 1, self.above + cell.rows);
            let columns = self.column..self.column + copies;
            self.row.extend(columns.map(|column| Cell { line, last_line, column, text: text.clone() }));
        }
        self.column += cell.repeats;
        Ok(())
    }

    fn close_row(&mut self) {
        let row = std::mem::take(&mut self.row);
        if let Some((_, cells)) = self.sheets.last_mut().filter(|_| !row.is_empty()) {
            for down in 0..self.row_repeats {
                let moved =
                    |cell: &Cell| Cell { line: cell.line + down, last_line: cell.last_line + down, ..cell.clone() };
                cells.extend(row.iter().map(moved));
            }
        }
        self.above += self.row_repeats;
    }

    fn close(&mut self, name: &str) -> Result<(), WorksheetError> {
        match name {
            "p" => self.add_text("\n")?,
            "span" => drop(self.cell.as_mut().map(|cell| cell.looks.pop())),
            "table-cell" => self.close_cell()?,
            "table-row" => self.close_row(),
            _ => {}
        }
        Ok(())
    }
}

pub fn load(archive: &mut Archive) -> Result<Loaded, WorksheetError> {
    let mut xml = Xml::new(archive.by_name("content.xml").map_err(damaged)?);
    let (mut loader, mut floating_depth, mut is_workbook) = (Loader::default(), 0, false);
    while let Some(event) = xml.next()? {
        match event {
            Event::Start(element) if floating_depth > 0 || FLOATING.contains(&element.local_name().as_ref()) => {
                floating_depth += 1;
            }
            Event::End(_) if floating_depth > 0 => floating_depth -= 1,
            _ if floating_depth > 0 => {}
            Event::Start(element) => {
                is_workbook |= element.local_name().as_ref() == "spreadsheet";
                loader.open(&element)?;
            }
            Event::End(element) => loader.close(element.local_name().as_ref())?,
            Event::Text(text) => loader.add_text(&text.xml10_content())?,
            Event::GeneralRef(name) => loader.add_text(&unescape(&format!("&{};", &*name)).map_err(damaged)?)?,
            _ => {}
        }
    }
    if is_workbook { Ok(loader.sheets) } else { Err(unreadable("an OpenDocument file that is not a spreadsheet")) }
}
