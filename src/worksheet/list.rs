//! A list of problems in plain text. Each takes one line, unless the lines show that it runs on.

use std::sync::LazyLock;

use regex::Regex;

use super::header::Layout;
use super::lines::Line;
use super::{Event, Request, Row, Sink, WorksheetError, prose};
use crate::language::phrases;

const MAX_PROBLEM_LINES: usize = 50;
/// An unfinished line that is no longer than this may be a heading.
const MAX_HEADING_CHARACTERS: usize = 24;

/// What follows the number is matched too, so that "2.5 kg" and "(3) × 4" are not numbering.
static NUMBER: LazyLock<Regex> =
    crate::pattern!(r"^(\d{1,4}(?:[.．](?:\s|$)|[)）\t]))|^(\d{1,4}[.．、])\s*[^\d\s]|^(\d{1,4}、)\s");
static BRACKETED: LazyLock<Regex> = crate::pattern!(r"^([(（]\d{1,2}[)）]|[①-⑳])\s*[\p{L}\d$£€¥]");
static NAMED_NUMBER: LazyLock<Regex> = phrases!("worksheet.numbering");
static LETTERED: LazyLock<Regex> = crate::pattern!(r"^[(（]?[A-Ha-h][.)．、）]");
static REFERS_BACK: LazyLock<Regex> = phrases!("worksheet.refers_back");
static FOLLOW_UP: LazyLock<Regex> = phrases!("worksheet.follow_up");

#[derive(Clone, Copy, PartialEq)]
enum Numbering {
    None,
    /// Such as "3." or "Question 3".
    Plain(Option<u32>),
    /// Such as "(3)", which also numbers the parts of a problem.
    Bracketed,
}

/// A line's numbering, and the text after it.
fn split_numbering(text: &str) -> (Numbering, &str) {
    let end_in = |pattern: &Regex| Some(pattern.captures(text)?.iter().flatten().last()?.end());
    if let Some(end) = end_in(&NUMBER).or_else(|| end_in(&NAMED_NUMBER)) {
        let number = text[..end].trim_matches(|c: char| !c.is_ascii_digit()).parse().ok();
        return (Numbering::Plain(number), text[end..].trim_start());
    }
    end_in(&BRACKETED).map_or((Numbering::None, text), |end| (Numbering::Bracketed, text[end..].trim_start()))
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
    fn new(line: Line) -> Self {
        let (numbering, problem) = split_numbering(line.text.trim());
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

    fn continues_with(&self, line: &Line) -> bool {
        if self.lines.len() == MAX_PROBLEM_LINES {
            return false;
        }
        let text = line.text.trim();
        let is_adjacent = self.lines.last().is_some_and(|last| last.number + 1 == line.number);
        let is_broken_off = is_adjacent && self.is_mid_sentence() && !self.has_asked;
        match (self.numbering, split_numbering(text).0) {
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
            (Numbering::None, _) => is_adjacent && self.runs_on_to(text),
            _ => is_broken_off || self.numbered_runs_on_to(text, is_adjacent),
        }
    }

    /// Lines without numbers are separate problems, unless neither could be one alone.
    fn runs_on_to(&self, text: &str) -> bool {
        if self.has_asked || text.starts_with('"') {
            return false;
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
        let is_short = text.chars().count() <= MAX_HEADING_CHARACTERS;
        let may_be_heading = is_short && text.ends_with(char::is_alphanumeric) && !text.starts_with(char::is_lowercase);
        if follows_up || !self.has_asked {
            return follows_up || !may_be_heading;
        }
        let stands_alone = prose::is_word_problem(text) && prose::quantities(text) > 1;
        is_adjacent && (self.is_mid_sentence() || !may_be_heading && !stands_alone)
    }
}

pub struct List<'a> {
    request: &'a Request,
    header: Option<String>,
    /// The last line that can be a title.
    top: usize,
    item: Option<Item>,
}

impl<'a> List<'a> {
    pub fn start(layout: &Layout, request: &'a Request, sink: Sink) -> Result<Self, WorksheetError> {
        request.places_of_others(&layout.names).map_err(WorksheetError::Refused)?;
        sink(Event::Header(layout.names.clone()))?;
        let header = layout.has_header.then(|| layout.names[0].trim().to_owned());
        Ok(Self { request, header, top: layout.line, item: None })
    }

    pub fn push_line(&mut self, line: Line, sink: Sink) -> Result<(), WorksheetError> {
        if line.fault.is_none() && line.text.chars().all(|c| c.is_whitespace() || "-=_*".contains(c)) {
            return Ok(());
        }
        let is_name = self.request.problems.is_named(&line.text);
        if let Some(item) = self.item.as_mut().filter(|item| !is_name && item.continues_with(&line)) {
            item.add(line);
            return Ok(());
        }
        let next = Item::new(line);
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
            self.item = Some(Item::new(Line { number: line, text, fault }));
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
