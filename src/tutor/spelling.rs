//! Brings what a pupil writes to the spelling that the reader and the parser expect.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::text::{Doubt, Problem, clean_text};

static REWRITES: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
    let rules = [
        (r"^step ?[0-9]+[.:)]? ?", ""),
        // Chinese schools put a result's unit in brackets.
        (r"([0-9%]) ?\(((?:\p{Han}+|[a-z]{2,}|[ghlm])(?:/\p{L}+)?(?:\^?[23])?)\)", "${1}${2}"),
        (r"等于| equals | makes ", "="),
        (r"\btake away\b", "-"),
        (r"([0-9]) out of ([0-9])", "${1}÷${2}"),
        (r"([0-9])比([0-9])", "${1}:${2}"),
        (r"^([0-9]+) (pounds|dollars|euros) ([0-9]{2})$", "${1}.${3} ${2}"),
        (r"([a-z]+) squared\b", "square ${1}"),
        (r"([a-z]+) cubed\b", "cubic ${1}"),
        (r"\b([0-9]+) ?h ?([0-5][0-9])$", "${1} h ${2} min"),
        (r"([0-9]*\.[0-9]*?)([0-9])(?: recurring| repeating)", "${1}${2}${2}${2}${2}..."),
        (r"^(?:none|nothing)\.?$", "0"),
    ];
    rules.into_iter().map(|(pattern, template)| (crate::compile(pattern), template)).collect()
});
static RECURRING: LazyLock<Regex> = crate::pattern!(r"([0-9]+)\.([0-9]+)([0-9])\.\.\.([^0-9.]|$)");
static COLON: LazyLock<Regex> = crate::pattern!(r"\b([0-9]{1,4})(?::| : )([0-9]{1,4})\b(?: ?[ap]\.?m\b)?");

pub fn respell(text: &str, problem: &Problem) -> String {
    let text = REWRITES
        .iter()
        .fold(clean_text(text), |text, (pattern, template)| pattern.replace_all(&text, *template).into_owned());
    // The last digit shown goes on for ever, which rounds up from 5.
    let text = RECURRING.replace_all(&text, |found: &Captures| {
        let last = found[3].parse::<u8>().unwrap_or(0);
        format!("{}.{}{}{}", &found[1], &found[2], if (5..9).contains(&last) { last + 1 } else { last }, &found[4])
    });
    // A time of day becomes minutes on a twelve-hour clock, and a ratio a fraction, so that each is one number.
    let is_time = problem.doubts.contains(&Doubt::TimeOrDate);
    let joined =
        COLON.replace_all(&text, |found: &Captures| match (found[1].parse::<u32>(), found[2].parse::<u32>()) {
            (Ok(hours), Ok(minutes)) if is_time => (hours % 12 * 60 + minutes).to_string(),
            _ => format!("({}/{})", &found[1], &found[2]),
        });
    joined.into_owned()
}
