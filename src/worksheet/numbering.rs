//! The number or bullet in front of a problem.

use std::sync::LazyLock;

use regex::Regex;

use crate::language::phrases;

/// What follows the number is matched too, so that "2.5 kg" and "(3) × 4" are not numbering.
static NUMBER: LazyLock<Regex> =
    crate::pattern!(r"^(\d{1,4}(?:[.．](?:\s|$)|[)）\t]|、\s))|^(\d{1,4}[.．、])\s*[^\d\s]|^([•●▪◦]|[-*] )\s*\p{L}");
static NAMED_NUMBER: LazyLock<Regex> = phrases!("worksheet.numbering");
static BRACKETED: LazyLock<Regex> = crate::pattern!(r"^([(（]\d{1,2}[)）]|[①-⑳])\s*[\p{L}\d$£€¥]");
static FIRST_OF_SEVERAL: LazyLock<Regex> = crate::pattern!(r"^\d+、");

#[derive(Clone, Copy, PartialEq)]
pub enum Numbering {
    None,
    /// Such as "3.", "Question 3" or a bullet.
    Plain(Option<u32>),
    /// Such as "(3)", which also numbers the parts of a problem.
    Bracketed,
}

impl Numbering {
    /// A line's numbering, and the text after it. Only the `expected` number may have a digit straight after it.
    pub fn split<'a>(text: &'a str, expected: Option<&str>) -> (Self, &'a str) {
        let end_in = |pattern: &Regex| Some(pattern.captures(text)?.iter().flatten().last()?.end());
        let is_expected = |start: &&str| text.strip_prefix(start).is_some_and(|rest| !FIRST_OF_SEVERAL.is_match(rest));
        let end = end_in(&NUMBER).or_else(|| end_in(&NAMED_NUMBER)).or(expected.filter(is_expected).map(str::len));
        if let Some(end) = end {
            let number = text[..end].trim_matches(|c: char| !c.is_ascii_digit()).parse().ok();
            return (Self::Plain(number), text[end..].trim_start());
        }
        end_in(&BRACKETED).map_or((Self::None, text), |end| (Self::Bracketed, text[end..].trim_start()))
    }

    /// How the next problem starts, in a list like "1.Bo has" that leaves no space after its numbers.
    pub fn expected_after(self, text: &str) -> Option<String> {
        let Self::Plain(Some(number)) = self else { return None };
        let mut rest = text.strip_prefix(&number.to_string())?.chars();
        let (mark, first) = (rest.next()?, rest.next()?);
        (!first.is_whitespace()).then(|| format!("{}{mark}", number + 1))
    }
}

/// Whether a cell holds a problem's number and nothing else.
pub fn is_number_alone(cell: &str) -> bool {
    cell.parse::<f64>().is_ok() || Numbering::split(cell, None).1.is_empty()
}
