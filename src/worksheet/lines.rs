//! Bytes to numbered lines, in whatever encoding and with whatever line ends they come.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::WorksheetError;

/// Bounds memory on a file that is not text. The rest of such a line is skipped.
const MAX_LINE_BYTES: usize = 1 << 20;
const NOT_TEXT: &[(&[u8], &str)] = &[
    (b"\xd0\xcf\x11\xe0", "an old or password-protected Office file"),
    (b"%PDF", "a PDF file"),
    (b"\x1f\x8b", "compressed with gzip"),
    (b"{\\rtf", "an RTF file"),
    (b"\xff\xfe\0\0", "in UTF-32"),
];

#[derive(Debug, Clone)]
pub struct Line {
    pub number: usize,
    pub text: String,
    pub fault: Option<String>,
}

pub struct Lines<'a> {
    input: Box<dyn BufRead + 'a>,
    /// `None` while everything has been ASCII.
    encoding: Option<&'static Encoding>,
    ahead: VecDeque<Line>,
    count: usize,
}

/// Without a byte-order mark, UTF-16 shows in the zero byte of each line end, digit and Latin letter.
fn utf16(head: &[u8]) -> Option<&'static Encoding> {
    if let Some((marked, _)) = Encoding::for_bom(head) {
        return (marked != UTF_8).then_some(marked);
    }
    let zeros = |side: usize| head.iter().skip(side).step_by(2).filter(|byte| **byte == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    (100 * even.max(odd) > head.len()).then_some(if odd > even { UTF_16LE } else { UTF_16BE })
}

/// Goes by most lines, so that one damaged line does not garble the others.
fn guess(sample: &[u8]) -> Option<&'static Encoding> {
    let telling = sample.split(|byte| b"\r\n".contains(byte)).filter(|line| !line.is_ascii());
    let (valid, invalid): (Vec<&[u8]>, Vec<_>) = telling.partition(|line| {
        str::from_utf8(line).err().is_none_or(|error| error.error_len().is_none() && line.len() > 200)
    });
    if valid.len() >= invalid.len() {
        return (!valid.is_empty()).then_some(UTF_8);
    }
    let high = sample.iter().filter(|byte| !byte.is_ascii()).count();
    let paired = sample.windows(2).filter(|pair| !pair[0].is_ascii() && !pair[1].is_ascii()).count();
    // Chinese comes in runs of high bytes, while Western accents and currency signs stand alone. Big5 read as
    // GB18030 falls in the private-use area. Both signs hold on files too short for the detector's statistics.
    if 3 * paired >= high {
        let is_big5 =
            GB18030.decode_without_bom_handling(sample).0.contains(|c| ('\u{e000}'..='\u{f8ff}').contains(&c));
        return Some(if is_big5 && !BIG5.decode_without_bom_handling(sample).1 { BIG5 } else { GB18030 });
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    Some(detector.guess(None, Utf8Detection::Deny))
}

impl<'a> Lines<'a> {
    pub fn new(head: Vec<u8>, rest: impl Read + 'a) -> Result<Self, WorksheetError> {
        if let Some((_, what)) = NOT_TEXT.iter().find(|(magic, _)| head.starts_with(magic)) {
            return Err(WorksheetError::Layout(format!("this is {what}; save it as xlsx, CSV or UTF-8 text")));
        }
        let wide = utf16(&head);
        let encoding = if wide.is_some() { Some(UTF_8) } else { guess(&head) };
        let decoded = DecodeReaderBytesBuilder::new()
            .encoding(wide)
            .utf8_passthru(true)
            .strip_bom(true)
            .build(Cursor::new(head).chain(rest));
        Ok(Self { input: Box::new(BufReader::new(decoded)), encoding, ahead: VecDeque::new(), count: 0 })
    }

    fn read_bytes(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        loop {
            let buffer = self.input.fill_buf()?;
            if buffer.is_empty() {
                return Ok((!bytes.is_empty()).then_some(bytes));
            }
            let length = buffer.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(buffer.len());
            let end = buffer.get(length).copied();
            bytes.extend(&buffer[..length.min(MAX_LINE_BYTES - bytes.len())]);
            self.input.consume(length + usize::from(end.is_some()));
            if end == Some(b'\r') && self.input.fill_buf()?.starts_with(b"\n") {
                self.input.consume(1);
            }
            if end.is_some() {
                return Ok(Some(bytes));
            }
        }
    }

    fn read_line(&mut self) -> io::Result<Option<Line>> {
        let Some(bytes) = self.read_bytes()? else { return Ok(None) };
        self.count += 1;
        self.encoding = self.encoding.or_else(|| guess(&bytes));
        let encoding = self.encoding.unwrap_or(UTF_8);
        let (text, malformed) = encoding.decode_without_bom_handling(&bytes);
        let fault = match bytes.len() {
            MAX_LINE_BYTES => Some(format!("the line is over {MAX_LINE_BYTES} bytes long")),
            _ => malformed.then(|| format!("the line is not valid {}, which the rest of the file is", encoding.name())),
        };
        // Joined files have a mark at each seam, and DOS ends a file with Ctrl-Z.
        let text = text.trim_matches(['\u{feff}', '\u{1a}']);
        // Text copied from a chat comes inside a code fence.
        let is_fence = text.strip_prefix("```").is_some_and(|name| name.chars().all(|c| c.is_ascii_alphabetic()));
        Ok(Some(Line { number: self.count, text: if is_fence { "" } else { text }.to_owned(), fault }))
    }

    /// The next lines, up to `count` of them, without taking them.
    pub fn peek(&mut self, count: usize) -> io::Result<&[Line]> {
        while self.ahead.len() < count
            && let Some(line) = self.read_line()?
        {
            self.ahead.push_back(line);
        }
        let available = count.min(self.ahead.len());
        Ok(&self.ahead.make_contiguous()[..available])
    }

    pub fn take(&mut self) -> io::Result<Option<Line>> {
        self.ahead.pop_front().map_or_else(|| self.read_line(), |line| Ok(Some(line)))
    }
}
