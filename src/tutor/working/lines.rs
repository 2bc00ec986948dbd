//! Reads the lines of working into phrases, without list marks.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use crate::language::phrases;
use crate::text::Problem;
use crate::tutor::notation::{Link, Phrase, Reader, join_measures, phrases, respell};

/// A line that starts with a sign goes on from no more than this many bytes of the line above.
const LONGEST_CARRIED: usize = 100;

static STEP: LazyLock<Regex> = phrases!("tutor.step");
static STEP_NUMBER: LazyLock<Regex> =
    crate::pattern!(r"^(?:\([0-9a-f]{1,2}\) ?([0-9\p{L}$£])|[0-9a-f]{1,2}\)|[0-9]{1,2}(?:\u{3001}|\. ))");
/// The number by which an equation is known: `x + y = 20 (1)`.
static EQUATION_NUMBER: LazyLock<Regex> = crate::pattern!(r"(=.*[0-9a-z])[ .]*\([1-9]\)$");
static GOES_ON: LazyLock<Regex> = crate::pattern!(r"^(?:[+×÷*]|- |x [0-9]+ ?(?:=|$))");

/// Without "1." and "2." or bullets, where every line has them.
fn unlisted(texts: &[String], problem: &Problem) -> Option<Vec<String>> {
    let numbered = |(index, text): (usize, &String)| text.strip_prefix(&format!("{}.", index + 1)).map(String::from);
    let bulleted = |text: &String| text.strip_prefix("- ").or(text.strip_prefix("* ")).map(String::from);
    // "1.5 + 1 = 2.5" above "2.5 × 2 = 5" only looks numbered.
    let starts_with_stated = |text: &String| {
        problem.quantities.iter().any(|quantity| quantity.text.contains('.') && text.starts_with(&quantity.text))
    };
    let without_numbers: Option<Vec<_>> = texts.iter().enumerate().map(numbered).collect();
    without_numbers.filter(|_| !texts.iter().any(starts_with_stated)).or_else(|| texts.iter().map(bulleted).collect())
}

fn without_marks(texts: &[String]) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for text in texts {
        let text = EQUATION_NUMBER.replace(&STEP_NUMBER.replace(&STEP.replace(text, ""), "${1}"), "${1}").into_owned();
        let above = lines.last().and_then(|above| above.rsplit(['=', '≈']).next());
        let carried = above.filter(|above| GOES_ON.is_match(&text) && above.len() <= LONGEST_CARRIED);
        lines.push(carried.map_or(text.clone(), |above| format!("{above} {text}")));
    }
    lines
}

/// The ways to take the lines: as they are, and then as a list if they may be one.
pub fn readings(raw: &[String], problem: &Problem) -> Vec<Vec<String>> {
    let texts = raw.iter().map(|text| respell(text)).collect_vec();
    let as_list = unlisted(&texts, problem);
    let is_bulleted = texts.iter().all(|text| text.starts_with(['-', '*'])) && texts.len() > 1;
    let as_they_are = (as_list.is_none() || !is_bulleted).then_some(texts);
    as_they_are.into_iter().chain(as_list).map(|texts| without_marks(&texts)).collect()
}

/// A line that starts with an equals sign goes on from the phrase above it.
pub fn read(lines: &[String], reader: &Reader) -> Vec<Phrase> {
    let mut all: Vec<Phrase> = Vec::new();
    for (line, text) in lines.iter().enumerate() {
        let mut own = phrases(line, join_measures(&reader.tokens(text)));
        let is_blank =
            |phrase: &Phrase| phrase.link == Link::Break && phrase.maths.is_empty() && phrase.lead.is_empty();
        own.pop_if(|last| is_blank(last));
        if !all.is_empty() && text.starts_with(['=', '≈']) {
            own.remove(0);
        }
        all.extend(own);
    }
    all
}
