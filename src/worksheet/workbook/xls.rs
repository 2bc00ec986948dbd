//! The workbooks of Excel 97 to 2003. `calamine` gives the values, and the file's records give their looks.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufReader, Read, Seek};

use calamine::{Reader, SheetVisible, Xls, XlsOptions};
use encoding_rs::{UTF_16LE, mem::decode_latin1};

use super::look::{format_code, value_text};
use super::{Cell, Loaded, MAX_HELD_CELLS, MAX_UNPACKED_BYTES, Sheet, damaged, too_large};
use crate::worksheet::WorksheetError;
use crate::worksheet::cells::is_filled;
use crate::worksheet::format::unreadable;

// Record types, from [MS-XLS] 2.3.
const FONT: u16 = 0x0031;
const FORMAT: u16 = 0x041e;
const STYLE: u16 = 0x00e0;
const SHEET: u16 = 0x0085;
const FORMULA: u16 = 0x0006;
const NUMBER: u16 = 0x0203;
const SHORT_NUMBER: u16 = 0x027e;
const SHORT_NUMBERS: u16 = 0x00bd;
const STRUCK_FLAG: u16 = 0x0008;

#[derive(Default)]
struct Looks {
    has_meaningful_font: bool,
    codes: HashMap<u16, String>,
    /// The id of each style's number format.
    formats: Vec<u16>,
    /// Each sheet's number, by the offset of its records.
    starts: HashMap<usize, usize>,
    /// By sheet, row and column.
    styles: HashMap<(usize, u32, u32), u16>,
}

fn word(data: &[u8], at: usize) -> Option<u16> {
    Some(u16::from_le_bytes(*data.get(at..)?.first_chunk()?))
}

impl Looks {
    fn of(stream: &[u8]) -> Self {
        let (mut looks, mut offset, mut sheet) = (Self::default(), 0, 0);
        while let Some((kind, length)) = word(stream, offset).zip(word(stream, offset + 2))
            && let Some(data) = stream.get(offset + 4..offset + 4 + usize::from(length))
        {
            sheet = *looks.starts.get(&offset).unwrap_or(&sheet);
            looks.add(kind, data, sheet);
            offset += 4 + data.len();
        }
        looks
    }

    /// `None` for a record that is too short, which `calamine` reports.
    fn add(&mut self, kind: u16, data: &[u8], sheet: usize) -> Option<()> {
        match kind {
            FONT => self.has_meaningful_font |= word(data, 2)? & STRUCK_FLAG != 0 || word(data, 8)? != 0,
            FORMAT => {
                let (flags, text) = data.get(4..)?.split_first()?;
                let code =
                    if flags & 1 == 1 { UTF_16LE.decode_without_bom_handling(text).0 } else { decode_latin1(text) };
                self.codes.insert(word(data, 0)?, code.into_owned());
            }
            STYLE => self.formats.push(word(data, 2)?),
            SHEET => drop(self.starts.insert(u32::from_le_bytes(*data.first_chunk()?) as usize, self.starts.len())),
            FORMULA | NUMBER | SHORT_NUMBER | SHORT_NUMBERS => {
                let (row, first) = (u32::from(word(data, 0)?), u32::from(word(data, 2)?));
                let count = if kind == SHORT_NUMBERS { data.len().saturating_sub(6) / 6 } else { 1 };
                for (index, column) in (first..).take(count).enumerate() {
                    self.styles.insert((sheet, row, column), word(data, 4 + 6 * index)?);
                }
            }
            _ => {}
        }
        Some(())
    }

    fn code(&self, sheet: usize, row: u32, column: u32) -> Option<&str> {
        let id = self.formats.get(usize::from(*self.styles.get(&(sheet, row, column))?))?;
        format_code(u32::from(*id), self.codes.get(id).map(String::as_str))
    }
}

fn records(file: &mut BufReader<File>) -> Result<Vec<u8>, WorksheetError> {
    let mut container = cfb::CompoundFile::open(file).map_err(damaged)?;
    let others = [
        ("WordDocument", "a Word document"),
        ("PowerPoint Document", "a PowerPoint presentation"),
        ("EncryptedPackage", "protected by a password"),
    ];
    if let Some((_, what)) = others.iter().find(|(stream, _)| container.is_stream(stream)) {
        return Err(unreadable(what));
    }
    let mut stream = container.open_stream("Workbook").map_err(|_| unreadable("an Office file of an unknown kind"))?;
    if stream.len() > MAX_UNPACKED_BYTES {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    stream.read_to_end(&mut bytes).map_err(damaged)?;
    Ok(bytes)
}

pub fn load(mut file: BufReader<File>) -> Result<Loaded, WorksheetError> {
    let looks = Looks::of(&records(&mut file)?);
    file.rewind()?;
    let mut options = XlsOptions::default();
    options.max_cells = MAX_HELD_CELLS;
    let mut workbook = Xls::new_with_options(file, options).map_err(damaged)?;
    if looks.has_meaningful_font {
        return Err(unreadable("an xls workbook with raised, lowered or struck-out text, which would be misread"));
    }

    let mut sheets = Loaded::new();
    for (index, about) in workbook.sheets_metadata().to_vec().into_iter().enumerate() {
        let values = workbook.worksheet_range(&about.name).map_err(damaged)?;
        let merges = workbook.merge_cells_by_sheet_name(&about.name).map_err(damaged)?;
        let last_rows: HashMap<_, _> = merges.iter().map(|merge| (merge.start, merge.end.0)).collect();
        let (top, left) = values.start().unwrap_or_default();
        let mut cells = Vec::new();
        for (down, across, value) in values.used_cells() {
            let (row, column) = (top + down as u32, left + across as u32);
            let text = value_text(value.clone(), looks.code(index, row, column), workbook.has_1904_epoch());
            let last_row = *last_rows.get(&(row, column)).unwrap_or(&row);
            if is_filled(&text) {
                cells.push(Cell {
                    line: row as usize + 1,
                    last_line: last_row as usize + 1,
                    column: column as usize,
                    text,
                });
            }
        }
        sheets.push((Sheet { name: about.name, is_visible: about.visible == SheetVisible::Visible }, cells));
    }
    Ok(sheets)
}
