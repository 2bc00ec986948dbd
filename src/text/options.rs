//! The options of a multiple-choice question. They are kept from the engines, which must not calculate with them.

use std::ops::Range;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::tracked::Tracked;
use super::{Problem, is_question};
use crate::language::Language;
use crate::math::Rational;
use crate::units::Unit;

const LONGEST: usize = 40;

static LETTER: LazyLock<Regex> = crate::pattern!(r"(?:^|[^a-z'.]|[^a-z]\.)(\(?([a-e])(?:[.。)、:] ?| ))");
static SUM: LazyLock<Regex> = crate::pattern!(r"[0-9)] ?[-+×÷*x=] ?[0-9(]");
static HAS_ASKED: LazyLock<Regex> = crate::pattern!(r"\?|\( ?\)|__");

#[derive(Debug, Clone, PartialEq)]
pub struct Choice {
    /// In upper case.
    pub letter: char,
    /// As it was sent.
    pub text: String,
    /// Its numbers, each with its unit.
    pub amounts: Vec<(Rational, Unit)>,
}

/// The bytes of each option's mark, for options that run from A to the end of the text.
fn marks(text: &Tracked, sent: &[char]) -> Option<Vec<Range<usize>>> {
    let clean = text.as_str();
    let letters = LETTER.captures_iter(clean).filter_map(|found| found.get(1).zip(found.get(2)));
    let is_mark = |(mark, letter): &(regex::Match, regex::Match)| {
        mark.as_str().trim_end().len() > 1 || sent[text.origin(letter.range()).start].is_uppercase()
    };
    let letters = letters.filter(is_mark).collect_vec();
    letters.iter().positions(|(mark, letter)| letter.as_str() == "a" && mark.start() > 0).rev().find_map(|first| {
        let mut rest = letters[first..].iter();
        let next = |wanted| rest.find(|(_, letter)| letter.as_str() == wanted).map(|(mark, _)| mark.range());
        let marks = ["a", "b", "c", "d", "e"].into_iter().map_while(next).collect_vec();
        let bodies = bodies(&marks, clean.len()).map(|body| clean[body].trim()).collect_vec();
        let is_short = |body: &&str| (1..=LONGEST).contains(&body.chars().count()) && !is_question(body);
        let is_number = |body: &&str| body.chars().take(5).any(char::is_numeric) && !SUM.is_match(body);
        let has_asked = HAS_ASKED.is_match(&clean[..marks[0].start]);
        let are_options = marks.len() > 2 && (has_asked || bodies.iter().all(is_number));
        (are_options && bodies.iter().all(is_short)).then_some(marks)
    })
}

fn bodies(marks: &[Range<usize>], end: usize) -> impl Iterator<Item = Range<usize>> {
    marks.iter().zip(marks.iter().skip(1).map(|mark| mark.start).chain([end])).map(|(mark, end)| mark.end..end)
}

/// Removes the options from clean text, and returns them.
pub fn take(text: &mut Tracked, raw: &str, language: Option<Language>) -> Vec<Choice> {
    let sent = raw.chars().collect_vec();
    let Some(marks) = marks(text, &sent) else { return Vec::new() };
    let end = text.as_str().len();
    let options = bodies(&marks, end).zip('A'..).map(|(body, letter)| {
        let written = String::from_iter(&sent[text.origin(body)]);
        let written = written.trim().trim_end_matches([',', ';', '.', '，', '；', '。']).to_owned();
        let quantities = Problem::read_fragment(&written, language).map(|read| read.quantities).unwrap_or_default();
        Choice { letter, text: written, amounts: quantities.into_iter().map(|one| (one.value, one.measure)).collect() }
    });
    let options = options.collect();
    text.splice(marks[0].start..end, "");
    super::clean::tidy_spaces(text);
    options
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_are_no_quantities() {
        let cases = [
            ("Bo has 9 figs and eats 4. How many are left?\nA. 4\nB. 5\nC. 13", vec!["4", "5", "13"]),
            ("9 pens cost £4. Each costs\nA £0.44\nB £0.45\nC £36", vec!["£0.44", "£0.45", "£36"]),
            ("有9个梨，吃了4个，还剩（　）个。A．4个　B．5个　C．13个", vec!["4个", "5个", "13个"]),
            ("A box is 9 cm by 4 cm. Find (a) its area (b) its perimeter (c) its diagonal.", vec![]),
            ("Shop A sells 9 pens, shop B sells 4, and shop C none. How many is that?", vec![]),
        ];
        for (text, expected) in cases {
            let problem = Problem::read(text).unwrap();
            assert_eq!(problem.question.options.iter().map(|option| &option.text).collect_vec(), expected);
            assert_eq!(problem.quantities.len(), 2, "{text}");
        }
    }
}
