//! What kind of file the first bytes show.

use std::sync::LazyLock;

use regex::bytes::RegexSet;

use super::WorksheetError;

/// Files that people offer as worksheets, and that cannot be read.
const UNREADABLE: [(&str, &str); 6] = [
    (r"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*|BM.{4}\x00{4}|RIFF.{4}WEBP|\x00...ftyp", "a picture"),
    (r"%PDF", "a PDF file"),
    (r"\{\\rtf", "an RTF file"),
    (r"(?:\xef\xbb\xbf)?\s*(?i:<!doctype|<html|<table|<\?xml)", "a web page or XML"),
    (r"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ", "a compressed archive"),
    (r"\xff\xfe\x00\x00|\x00\x00\xfe\xff", "in UTF-32"),
];

static SIGNATURES: LazyLock<RegexSet> = LazyLock::new(|| {
    RegexSet::new(UNREADABLE.map(|(signature, _)| format!("(?s-u)^(?:{signature})"))).expect("the patterns are valid")
});

pub enum Format {
    Zip,
    OldOffice,
    Text,
}

pub fn unreadable(what: &str) -> WorksheetError {
    WorksheetError::Refused(format!("this is {what}; save the problems as xlsx, CSV or UTF-8 text"))
}

impl Format {
    pub fn of(head: &[u8]) -> Result<Self, WorksheetError> {
        if let Some(kind) = SIGNATURES.matches(head).iter().next() {
            return Err(unreadable(UNREADABLE[kind].1));
        }
        Ok(match head.first_chunk() {
            Some(b"PK\x03\x04") => Self::Zip,
            Some(b"\xd0\xcf\x11\xe0") => Self::OldOffice,
            _ => Self::Text,
        })
    }
}
