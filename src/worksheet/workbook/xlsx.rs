//! xlsx workbooks, read cell by cell.
//!
//! `calamine` drops the fonts within a cell, and would read 5² as 52. So it gets a copy of the workbook in which
//! each run of text starts with a mark for its font.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufReader, BufWriter, Read, Seek, Write};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Style, Xlsx};
use quick_xml::events::Event;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::look::{Look, format_code, value_text};
use super::xml::{Xml, attribute, overlong_cell};
use super::{Archive, Cell, Flow, MAX_HELD_CELLS, Sheet, Workbook, damaged, too_large};
use crate::worksheet::cells::is_filled;
use crate::worksheet::{MAX_ROW_BYTES, WorksheetError};

/// Unicode keeps these characters for a program's own use.
const MARKS: [(char, Look); 4] =
    [('\u{fdd0}', Look::Plain), ('\u{fdd1}', Look::Raised), ('\u{fdd2}', Look::Lowered), ('\u{fdd3}', Look::Struck)];
/// After it, text has the cell's own font again.
const END_OF_RUN: char = '\u{fdd4}';

fn copy_with_marks(part: impl Read, copy: impl Write) -> Result<(), WorksheetError> {
    let (mut xml, mut writer) = (Xml::new(part), quick_xml::Writer::new(BufWriter::new(copy)));
    let (mut look, mut cell_bytes, mut held) = (Look::Plain, 0, 0);
    while let Some(event) = xml.next()? {
        let mut mark = None;
        match &event {
            Event::Start(element) => match (element.local_name().as_ref(), || attribute(element, "val")) {
                ("row" | "c", _) => cell_bytes = 0,
                ("si" | "mergeCell", _) => (cell_bytes, held) = (0, held + 1),
                ("rPr", _) => look = Look::Plain,
                ("strike", value) if !matches!(value().as_deref(), Some("0" | "false")) => look = Look::Struck,
                ("vertAlign", value) if look != Look::Struck => match value().as_deref() {
                    Some("superscript") => look = Look::Raised,
                    Some("subscript") => look = Look::Lowered,
                    _ => {}
                },
                _ => {}
            },
            Event::End(element) => match element.local_name().as_ref() {
                "rPr" => mark = MARKS.iter().find(|(_, marked)| *marked == look).map(|(mark, _)| *mark),
                "r" => mark = Some(END_OF_RUN),
                _ => {}
            },
            text => cell_bytes += text.len(),
        }
        if cell_bytes > MAX_ROW_BYTES {
            return Err(overlong_cell());
        }
        if held > MAX_HELD_CELLS {
            return Err(too_large());
        }
        writer.write_event(event)?;
        if let Some(mark) = mark {
            write!(writer.get_mut(), "<t>{mark}</t>")?;
        }
    }
    Ok(writer.into_inner().flush()?)
}

pub fn open(archive: &mut Archive, parts: &[(String, usize)]) -> Result<Xlsx<BufReader<File>>, WorksheetError> {
    let mut copy = ZipWriter::new(tempfile::tempfile()?);
    for (name, index) in parts {
        let part = archive.by_index(*index).map_err(damaged)?;
        if ["sheet", "sharedstrings"].iter().any(|kind| name.to_lowercase().contains(kind)) {
            let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
            copy.start_file(name, stored).map_err(damaged)?;
            copy_with_marks(part, &mut copy)?;
        } else {
            copy.raw_copy_file(part).map_err(damaged)?;
        }
    }
    let mut file = copy.finish().map_err(damaged)?;
    file.rewind()?;
    Xlsx::new(BufReader::new(file)).map_err(damaged)
}

/// `None` for a blank cell.
fn shown(value: &DataRef, style: Option<&Style>, is_1904: bool) -> Option<String> {
    let format = style.and_then(|style| style.number_format.as_ref());
    let code = format.and_then(|format| format_code(format.format_id?, Some(&format.format_code)));
    let marked = value_text(value.clone().into(), code, is_1904);
    let is_struck = style.and_then(|style| style.font.as_ref()).is_some_and(|font| font.strikethrough);
    let own = if is_struck { Look::Struck } else { Look::Plain };

    let is_mark = |c: char| (MARKS[0].0..=END_OF_RUN).contains(&c);
    let marks = marked.chars().filter(|c| is_mark(*c));
    let looks = marks.map(|mark| MARKS.iter().find(|(it, _)| *it == mark).map_or(own, |(_, look)| *look));
    let text = marked.split(is_mark).zip([own].into_iter().chain(looks)).map(|(run, look)| look.show(run)).collect();
    marked.split(is_mark).any(is_filled).then_some(text)
}

impl Workbook for Xlsx<BufReader<File>> {
    fn sheets(&self) -> Vec<Sheet> {
        let is_visible =
            |sheet: &calamine::Sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet;
        self.sheets_metadata()
            .iter()
            .map(|sheet| Sheet { name: sheet.name.clone(), is_visible: is_visible(sheet) })
            .collect()
    }

    fn each_cell(&mut self, sheet: usize, visit: &mut dyn FnMut(&Cell) -> Flow) -> Result<(), WorksheetError> {
        let (name, is_1904) = (self.sheets_metadata()[sheet].name.clone(), self.has_1904_epoch());
        let merges = self.merge_cells_by_sheet_name(&name).map_err(damaged)?;
        let last_rows: HashMap<_, _> = merges.iter().map(|merge| (merge.start, merge.end.0)).collect();
        let mut reader = self.worksheet_cells_reader(&name).map_err(damaged)?;
        while let Some((cell, style)) = reader.next_cell_with_style_id().map_err(damaged)? {
            let Some(text) = shown(cell.get_value(), reader.styles().get(style), is_1904) else { continue };
            let (row, column) = cell.get_position();
            let last_row = *last_rows.get(&(row, column)).unwrap_or(&row);
            let cell = Cell { line: row as usize + 1, last_line: last_row as usize + 1, column: column as usize, text };
            if visit(&cell)?.is_break() {
                break;
            }
        }
        Ok(())
    }
}
