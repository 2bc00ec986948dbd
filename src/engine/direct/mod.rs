//! The direct engine, for text that is already maths. It parses all of the text or proposes nothing.
//!
//! `typed` normalises the signs, `wording` takes out the requests, and `phrases` and `parse` make terms of the rest.

mod choice;
mod conversion;
mod digits;
mod equations;
mod finding;
mod lists;
mod parse;
mod phrases;
#[cfg(test)]
mod properties;
mod request;
mod sequences;
mod statement;
mod steps;
mod sums;
mod term;
#[cfg(test)]
mod tests;
mod tokens;
mod typed;
mod wording;
mod writing;

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

pub use steps::equation_moves;

use super::{Additions, Attempt, Engine, EngineError, Proposal, Reason};
use crate::runtime::{Bundle, BundleError};
use crate::text::{MAX_QUESTIONS, Problem};
use finding::Finding;
use request::{Focus, Request};

pub const NAME: &str = "direct";

static PART_MARK: LazyLock<Regex> = crate::pattern!(r"(?:^|[ ;，,\p{Han}=□])(\(([1-9a-f])\)|([a-f])\))");
static LEAD: LazyLock<Regex> = crate::pattern!(r"^[^0-9□=;]*;");

struct Direct;

pub fn open(_: &mut Bundle, _: &Additions) -> Result<Option<Box<dyn Engine>>, BundleError> {
    Ok(Some(Box::new(Direct)))
}

impl Engine for Direct {
    fn is_certain(&self) -> bool {
        true
    }

    fn propose(&self, attempt: &mut Attempt) -> Result<Vec<Proposal>, EngineError> {
        Ok(proposals(attempt.problem).unwrap_or_default())
    }
}

/// Takes normalised text.
fn exercise(text: &str, problem: &Problem) -> Option<(Vec<Finding>, Request)> {
    let (worded, options) = (wording::read(text)?, &problem.question.options);
    let found = match worded.request.focus {
        Some(Focus::Digit(digit)) => digits::value_of(digit, &worded.text).map(|one| vec![one]),
        Some(Focus::Place(power)) => digits::in_place(power, &worded.text).map(|one| vec![one]),
        Some(Focus::Next(_) | Focus::Term(_)) => sequences::read(&worded),
        Some(Focus::ListOf(length)) => lists::in_story(&worded, length),
        None if worded.text.is_empty() => choice::extreme(options, &worded.request),
        None => conversion::read(&worded)
            .or_else(|| lists::read(&worded))
            .or_else(|| sequences::read(&worded))
            .or_else(|| statement::read(&worded, problem)),
    };
    let mut found: Vec<Finding> =
        found?.into_iter().map(|one| one.in_requested_form(&worded.request)).collect::<Option<_>>()?;
    match &mut found[..] {
        _ if options.is_empty() => {}
        [only] => choice::answer(only, options, &worded.request),
        _ => return None,
    }
    Some((found, worded.request))
}

/// The instruction, and the exercises that are marked (a), (b) under it.
fn marked(text: &str) -> Option<(&str, Vec<&str>)> {
    let marks = PART_MARK.captures_iter(text).filter_map(|found| found.get(1).zip(found.get(2).or(found.get(3))));
    let (marks, labels): (Vec<_>, String) = marks.map(|(mark, label)| (mark.range(), label.as_str())).unzip();
    let counts_up = marks.len() > 1 && ("abcdef".starts_with(&labels) || "123456789".starts_with(&labels));
    let ends = marks.iter().skip(1).map(|mark| mark.start).chain([text.len()]);
    counts_up
        .then(|| (&text[..marks[0].start], marks.iter().zip(ends).map(|(mark, end)| &text[mark.end..end]).collect()))
}

/// The instruction, and the exercises that have a line or a sentence each.
fn lined(text: &str) -> (&str, Vec<&str>) {
    let (lead, rest) = text.split_at(LEAD.find(text).map_or(0, |lead| lead.end()));
    (lead, rest.split(';').filter(|item| !item.trim().is_empty()).collect())
}

fn several((lead, items): (&str, Vec<&str>), problem: &Problem) -> Option<Vec<Finding>> {
    if !(2..=MAX_QUESTIONS).contains(&items.len()) || !problem.question.options.is_empty() {
        return None;
    }
    let read = items.iter().map(|item| exercise(&format!("{lead}{}", item.trim()), problem));
    let (found, requests): (Vec<_>, Vec<_>) = read.collect::<Option<Vec<_>>>()?.into_iter().unzip();
    let found = found.concat();
    // Marks may also number the equations of one system.
    if found.iter().any(|one| one.letters.len() > 1 && one.outcome().is_err()) {
        return exercise(&format!("{lead}{}", items.join(";")), problem).map(|(system, _)| system);
    }
    // A request in one exercise may be meant for all, and a letter in one may stand for its value in another.
    let stand_alone = found.iter().all(|one| one.certain.refusal != Some(Reason::UnsupportedTask));
    (requests.iter().all_equal() && stand_alone).then_some(found)
}

/// One for each thing asked.
pub fn proposals(problem: &Problem) -> Option<Vec<Proposal>> {
    let text = typed::normalised(choice::stem(problem)?)?;
    let found = match marked(&text) {
        Some(exercises) => several(exercises, problem)?,
        None => exercise(&text, problem).map(|(found, _)| found).or_else(|| several(lined(&text), problem))?,
    };
    Some(found.into_iter().map(|finding| finding.proposal(problem)).collect())
}
