//! The XML of a workbook's part, read in bounded memory.

use std::io::{BufReader, Read, Take};

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::damaged;
use crate::worksheet::{MAX_ROW_BYTES, WorksheetError};

pub struct Xml<R> {
    reader: Reader<Take<BufReader<R>>>,
    buffer: Vec<u8>,
}

pub fn overlong_cell() -> WorksheetError {
    WorksheetError::Refused(format!("a cell is longer than the limit of {} MiB", MAX_ROW_BYTES >> 20))
}

impl<R: Read> Xml<R> {
    pub fn new(part: R) -> Self {
        let mut reader = Reader::from_reader(BufReader::new(part).take(0));
        reader.config_mut().expand_empty_elements = true;
        Self { reader, buffer: Vec::new() }
    }

    pub fn next(&mut self) -> Result<Option<Event<'_>>, WorksheetError> {
        self.buffer.clear();
        self.reader.get_mut().set_limit(MAX_ROW_BYTES as u64);
        let event = self.reader.read_event_into(&mut self.buffer);
        if self.reader.get_ref().limit() == 0 {
            return Err(overlong_cell());
        }
        Ok(Some(event.map_err(damaged)?).filter(|event| *event != Event::Eof))
    }
}

/// By its name without a prefix.
pub fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    let mut attributes = element.attributes();
    let found = attributes.with_checks(false).flatten().find(|it| it.key.local_name().as_ref() == name)?;
    Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}
