//! Bytes to numbered lines, in whatever encoding and with whatever line ends they come.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{HEAD_BYTES, MAX_ROW_BYTES};

#[derive(Debug, Clone)]
pub struct Line {
    pub number: usize,
    pub text: String,
    pub fault: Option<String>,
}

pub struct Lines<'a> {
    input: Box<dyn BufRead + 'a>,
    /// `None` until a line needs more than ASCII.
    encoding: Option<&'static Encoding>,
    is_guessed: bool,
    ahead: VecDeque<Line>,
    count: usize,
}

/// The detector does not know UTF-16, which shows in the zero byte of each line end, digit and Latin letter.
fn unmarked_utf16(head: &[u8]) -> Option<&'static Encoding> {
    let zeros = |side: usize| head.iter().skip(side).step_by(2).filter(|byte| **byte == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    (even.max(odd) > 1 && 100 * even.max(odd) > head.len()).then_some(if odd > even { UTF_16LE } else { UTF_16BE })
}

impl<'a> Lines<'a> {
    /// A byte-order mark overrules the `chosen` encoding, as it does in a browser.
    pub fn new(head: Vec<u8>, rest: impl Read + 'a, chosen: Option<&'static Encoding>) -> Self {
        let known = Encoding::for_bom(&head).map(|(marked, _)| marked).or(chosen).or_else(|| unmarked_utf16(&head));
        // Lines are split as bytes, so an encoding that does not extend ASCII becomes UTF-8 first.
        let wide = known.filter(|encoding| !encoding.is_ascii_compatible());
        let input =
            DecodeReaderBytesBuilder::new().encoding(wide).bom_sniffing(false).build(Cursor::new(head).chain(rest));
        Self {
            input: Box::new(BufReader::new(input)),
            encoding: wide.map(|_| UTF_8).or(known),
            is_guessed: known.is_none(),
            ahead: VecDeque::new(),
            count: 0,
        }
    }

    pub fn legacy_guess(&self) -> Option<&'static Encoding> {
        self.encoding.filter(|encoding| self.is_guessed && *encoding != UTF_8)
    }

    /// The encoding of this line and the text after it.
    fn guess(&mut self, line: &[u8]) -> io::Result<&'static Encoding> {
        let mut after = Vec::new();
        self.input.by_ref().take(HEAD_BYTES).read_to_end(&mut after)?;
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&[line, b"\n", &after].concat(), false);
        let rest = std::mem::replace(&mut self.input, Box::new(io::empty()));
        self.input = Box::new(Cursor::new(after).chain(rest));
        // The hint makes a lone ½ or £ Western, where other code pages would score as well.
        Ok(detector.guess(Some(b"uk"), Utf8Detection::Allow))
    }

    /// Skips what a line has beyond the limit.
    fn read_bytes(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        loop {
            let buffer = self.input.fill_buf()?;
            if buffer.is_empty() {
                return Ok((!bytes.is_empty()).then_some(bytes));
            }
            let length = buffer.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(buffer.len());
            let end = buffer.get(length).copied();
            bytes.extend(&buffer[..length.min(MAX_ROW_BYTES - bytes.len())]);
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
        if self.encoding.is_none() && !bytes.is_ascii() && bytes.len() < MAX_ROW_BYTES {
            self.encoding = Some(self.guess(&bytes)?);
        }
        let encoding = self.encoding.unwrap_or(UTF_8);
        let (text, is_malformed) = encoding.decode_without_bom_handling(&bytes);
        // Any bytes are valid in a code page, so a file that mixes encodings shows only in this way.
        let is_stray_utf8 =
            self.is_guessed && encoding.is_single_byte() && !bytes.is_ascii() && str::from_utf8(&bytes).is_ok();
        let fault = if bytes.len() == MAX_ROW_BYTES {
            Some(format!("the line is longer than the limit of {} MiB", MAX_ROW_BYTES >> 20))
        } else if is_malformed {
            Some(format!("the line is not valid {}; --encoding chooses another encoding", encoding.name()))
        } else {
            is_stray_utf8.then(|| "the line is in UTF-8 and others are not; --encoding utf-8 names those".into())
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
