//! A list of problems in plain text. Each takes one line, unless the lines show that it runs on.

use std::sync::LazyLock;

use regex::Regex;

use super::header::Layout;
use super::lines::Line;
use super::numbering::Numbering;
use super::{Event, Request, Row, Sink, WorksheetError, prose};
use crate::language::phrases;

const MAX_PROBLEM_LINES: usize = 50;
/// An unfinished line that is no longer than this may be a heading.
const MAX_HEADING_CHARACTERS: usize = 24;

static LETTERED: LazyLock<Regex> = crate::pattern!(r"^[(（]?[A-Ha-h][.)．、）]");
static REFERS_BACK: LazyLock<Regex> = phrases!("worksheet.refers_back");
static FOLLOW_UP: LazyLock<Regex> = phrases!("worksheet.follow_up");

fn may_be_heading(text: &str) -> bool {
    let is_short = text.chars().count() <= MAX_HEADING_CHARACTERS;
    is_short && text.ends_with(char::is_alphanumeric) && !text.starts_with(char::is_lowercase)
}

/// Whether empty lines part the problems: several paragraphs end in a question, and none goes on after one.
pub fn is_in_paragraphs(head: &[Line]) -> bool {
    let mut questions = 0;
    for paragraph in head.split(|line| line.text.trim().is_empty()) {
        let Some((last, above)) = paragraph.split_last() else { continue };
        if above.iter().any(|line| line.text.trim_end().ends_with(['?', '？'])) {
            return false;
        }
        questions += usize::from(prose::asks(&last.text));
    }
    questions > 1
}

/// The lines of one problem so far.
struct Item {
    lines: Vec<Line>,
    numbering: Numbering,
    /// Without its number.
    problem: String,
    has_asked: bool,
}

impl Item {
    fn new(line: Line, expected: Option<&str>) -> Self {
        let (numbering, problem) = Numbering::split(line.text.trim(), expected);
        let problem = if numbering == Numbering::None { line.text.clone() } else { problem.to_owned() };
        Self {
            has_asked: prose::asks(&problem) || prose::has_arithmetic(&problem),
            lines: vec![line],
            numbering,
            problem,
        }
    }

    fn add(&mut self, line: Line) {
        self.has_asked |= prose::asks(&line.text);
        self.problem = format!("{} {}", self.problem.trim_end(), line.text.trim()).trim_start().to_owned();
        self.lines.push(line);
    }

    fn ends_with_comma(&self) -> bool {
        self.problem.trim_end().ends_with([',', '，', '、', ';', '；'])
    }

    fn is_mid_sentence(&self) -> bool {
        self.ends_with_comma() || self.problem.trim_end().ends_with(char::is_alphanumeric)
    }

    fn continues_with(&self, line: &Line, list: &List) -> bool {
        if self.lines.len() == MAX_PROBLEM_LINES {
            return false;
        }
        let text = line.text.trim();
        let is_adjacent = self.lines.last().is_some_and(|last| last.number + 1 == line.number);
        let is_broken_off = is_adjacent && self.is_mid_sentence() && !self.has_asked;
        let expected = list.expected.as_deref().filter(|_| self.has_asked);
        match (self.numbering, Numbering::split(text, expected).0) {
            // A line can break just before the number that ends a sentence.
            (Numbering::Plain(Some(own)), Numbering::Plain(Some(next))) => {
                is_broken_off && text.starts_with(char::is_numeric) && ![1, own, own + 1].contains(&next)
            }
            (_, Numbering::Plain(_)) | (Numbering::Bracketed, Numbering::Bracketed) => false,
            (own, Numbering::Bracketed) => {
                let is_stem = self.lines.len() > 1 || !self.has_asked && !self.problem.ends_with(char::is_alphanumeric);
                (own != Numbering::None || is_stem) && prose::quantities(&self.problem) > 0
            }
            _ if prose::is_heading(text) && !is_broken_off => false,
            _ if LETTERED.is_match(text) && self.has_asked && !prose::is_problem(text) => true,
            (Numbering::None, _) => is_adjacent && self.runs_on_to(text, list.is_in_paragraphs),
            _ => is_broken_off || self.numbered_runs_on_to(text, is_adjacent),
        }
    }

    /// Lines without numbers are separate problems, unless neither could be one alone.
    fn runs_on_to(&self, text: &str, is_in_paragraphs: bool) -> bool {
        if self.has_asked || text.starts_with('"') {
            return false;
        }
        if is_in_paragraphs && !may_be_heading(&self.problem) {
            return true;
        }
        let is_wrapped = self.is_mid_sentence()
            && self.problem.starts_with(char::is_uppercase)
            && text.starts_with(char::is_lowercase);
        let needs_facts = || REFERS_BACK.is_match(text) || prose::asks(text) && prose::quantities(text) == 0;
        self.ends_with_comma() || is_wrapped || needs_facts() && prose::quantities(&self.problem) > 0
    }

    /// A numbered problem reaches to the next number, unless a heading or a whole other problem comes first.
    fn numbered_runs_on_to(&self, text: &str, is_adjacent: bool) -> bool {
        if !self.has_asked && (is_adjacent || self.problem.is_empty()) || is_adjacent && self.ends_with_comma() {
            return true;
        }
        let follows_up = [&REFERS_BACK, &FOLLOW_UP, &LETTERED].iter().any(|start| start.is_match(text));
        if follows_up || !self.has_asked {
            return follows_up || !may_be_heading(text);
        }
        let stands_alone = prose::is_word_problem(text) && prose::quantities(text) > 1;
        is_adjacent && (self.is_mid_sentence() || !may_be_heading(text) && !stands_alone)
    }
}

pub struct List<'a> {
    request: &'a Request,
    header: Option<String>,
    /// The last line that can be a title.
    top: usize,
    is_in_paragraphs: bool,
    /// How the next numbered problem starts.
    expected: Option<String>,
    item: Option<Item>,
}

impl<'a> List<'a> {
    pub fn start(
        layout: &Layout,
        is_in_paragraphs: bool,
        request: &'a Request,
        sink: Sink,
    ) -> Result<Self, WorksheetError> {
        request.places_of_others(&layout.names).map_err(WorksheetError::Refused)?;
        sink(Event::Header(layout.names.clone()))?;
        let header = layout.has_header.then(|| layout.names[0].trim().to_owned());
        Ok(Self { request, header, top: layout.line, is_in_paragraphs, expected: None, item: None })
    }

    pub fn push_line(&mut self, line: Line, sink: Sink) -> Result<(), WorksheetError> {
        if line.fault.is_none() && line.text.chars().all(|c| c.is_whitespace() || "-=_*".contains(c)) {
            return Ok(());
        }
        let is_name = self.request.problems.is_named(&line.text);
        let continues = !is_name && self.item.as_ref().is_some_and(|item| item.continues_with(&line, self));
        if let Some(item) = self.item.as_mut().filter(|_| continues) {
            item.add(line);
            return Ok(());
        }
        let next = Item::new(line, self.expected.as_deref());
        if next.numbering != Numbering::None {
            self.expected = next.numbering.expected_after(next.lines[0].text.trim());
        }
        self.emit_item(next.numbering != Numbering::None, sink)?;
        let is_heading = is_name || next.numbering == Numbering::None && prose::is_heading(&next.problem);
        self.item = Some(next);
        if is_heading { self.finish(sink) } else { Ok(()) }
    }

    /// A quoted cell is a whole problem.
    pub fn push_cell(
        &mut self,
        line: usize,
        text: String,
        fault: Option<String>,
        sink: Sink,
    ) -> Result<(), WorksheetError> {
        self.finish(sink)?;
        if fault.is_some() || !text.trim().is_empty() {
            self.item = Some(Item::new(Line { number: line, text, fault }, None));
        }
        self.finish(sink)
    }

    pub fn finish(&mut self, sink: Sink) -> Result<(), WorksheetError> {
        self.emit_item(false, sink)
    }

    fn emit_item(&mut self, is_above_number: bool, sink: Sink) -> Result<(), WorksheetError> {
        let Some(Item { lines, numbering, problem, .. }) = self.item.take() else { return Ok(()) };
        let line = lines[0].number;
        let fault = lines.iter().find_map(|line| line.fault.clone());
        if self.header.as_deref() == Some(problem.trim()) {
            return Ok(());
        }
        let is_title = (is_above_number || line <= self.top) && !prose::is_problem(&problem);
        let is_heading = is_title || prose::is_heading(&problem) || self.request.problems.is_named(&problem);
        if is_heading && numbering == Numbering::None && fault.is_none() {
            return sink(Event::Note(prose::heading_note(line, &problem)));
        }
        let written: Vec<String> = lines.into_iter().map(|line| line.text).collect();
        let others = vec![String::new(); self.request.others.len()];
        sink(Event::Row(Row { line, cells: vec![written.join("\n")], problem: fault.map_or(Ok(problem), Err), others }))
    }
}
