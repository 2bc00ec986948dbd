//! Brings the many ways to write one thing to the spelling that the tokens are read from.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::language::{Language, phrases, rules};
use crate::text::{Problem, clean_text};

pub type Rules = Vec<(Regex, &'static str)>;

static IN_WORDS: LazyLock<Rules> = LazyLock::new(|| rules_of("tutor.spellings"));
static ASKS_WORTH: LazyLock<Regex> = phrases!("tutor.asks_worth");
static COUNTED_PLACE: LazyLock<Regex> = phrases!("tutor.counted_place");
static WORTH: LazyLock<Rules> = LazyLock::new(|| rules_of("tutor.worth_spellings"));
static IN_SIGNS: LazyLock<Rules> = LazyLock::new(|| {
    let rules = [
        // Chinese schools put a result's unit in brackets.
        (r"([0-9%π)]) ?\(((?:\p{Han}+|[a-z]{2,}|[ghlm])(?:/\p{L}+)?(?:\^?[23])?)\)", "${1}${2}"),
        (r"([0-9 π][cdkm]?m|[0-9 ](?:ft|in|yd))([23])\b", "${1}^${2}"),
        // What is left of \frac{-3}{4}.
        (r"\(\((-?[0-9]+)\)/\(([0-9]+)\)\)", "(${1}/${2})"),
        (r"^(-?[0-9]+) ?/ ?([0-9]+)((?: ?\p{L}+)?\.?)$", "${1}/${2}${3}"),
        (r"^([0-9]+): ([0-9]+)$", "${1}:${2}"),
        (r"([0-9])e([-+]?[0-9]+)\b", "${1}×10^${2}"),
        (r"\b([0-9]+) ?h ?([0-5][0-9])$", "${1} h ${2} min"),
        (r"(^|= ?)± ?([0-9./√]+)$", "${1}${2}, ${1}-${2}"),
        (r"(= ?-?[0-9./]+) ([a-z] ?= ?-?[0-9./]+)(?: ([a-z] ?=))", "${1}, ${2}, ${3}"),
        (r"(= ?-?[0-9./]+) ([a-z] ?=)", "${1}, ${2}"),
        (r"\b([a-z])[12] ?=", "${1}="),
    ];
    rules.into_iter().map(|(pattern, template)| (crate::compile(pattern), template)).collect()
});
static RECURRING: LazyLock<Regex> = crate::pattern!(r"([0-9]+\.[0-9]+)([0-9])\.\.\.+([^0-9.]|$)");
static SPACED_THOUSANDS: LazyLock<Regex> =
    crate::pattern!(r"^([^0-9]*)([1-9][0-9]{0,2}(?: [0-9]{3})+)((?:\.[0-9]+)?[^0-9]*)$");
static PROPORTION: LazyLock<Regex> =
    crate::pattern!(r"^([-+0-9x./() ]+):([-+0-9x./() ]+)=([-+0-9x./() ]+):([-+0-9x./() ]+)$");

/// Both languages' rules, since a pupil may answer in either.
pub(super) fn rules_of(key: &str) -> Rules {
    Language::ALL.into_iter().flat_map(|language| rules(language, key)).collect()
}

pub(super) fn rewritten(mut text: String, rules: &Rules) -> String {
    for (pattern, template) in rules {
        if let Cow::Owned(changed) = pattern.replace_all(&text, *template) {
            text = changed;
        }
    }
    text
}

pub fn respell(raw: &str) -> String {
    // Cleaning takes a raised dot for a bullet, and a line break for a space.
    let text = clean_text(&raw.trim().replace("···", "...").replace(" · ", " × ").replace('\n', "; "));
    let text = rewritten(rewritten(text, &IN_WORDS), &IN_SIGNS);
    // The last digit shown goes on for ever, which rounds up from 5.
    let text = RECURRING.replace_all(&text, |found: &Captures| {
        let last = found[2].parse::<u8>().unwrap_or(0);
        format!("{}{}{}", &found[1], if (5..9).contains(&last) { last + 1 } else { last }, &found[3])
    });
    if text.contains('x') { PROPORTION.replace(&text, "(${1})/(${2})=(${3})/(${4})") } else { text.clone() }
        .into_owned()
}

/// "7 hundreds" is 700 where a digit's value is asked for, and 7 where the question is how many hundreds.
pub fn respell_answer(raw: &str, problem: &Problem) -> String {
    let (text, story) = (respell(raw), clean_text(&problem.sent));
    let place = COUNTED_PLACE.captures(&story).and_then(|found| found.iter().skip(1).flatten().next());
    if let Some(count) = place.and_then(|place| text.strip_suffix(place.as_str())) {
        return count.to_owned();
    }
    if ASKS_WORTH.is_match(&problem.masked) { rewritten(text, &WORTH) } else { text }
}

/// For respelled text that is meant as one number, in which `2 100` is not two.
pub fn as_one_number(text: &str) -> String {
    let joined = |found: &Captures| format!("{}{}{}", &found[1], found[2].replace(' ', ""), &found[3]);
    SPACED_THOUSANDS.replace(text, joined).into_owned()
}
