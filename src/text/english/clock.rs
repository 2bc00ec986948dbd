//! Times of day that are not written with a colon: "5.15 pm" and "quarter past four".

use std::sync::LazyLock;

use regex::Regex;

use super::cardinal::small;
use crate::language::phrases;
use crate::text::tracked::{Found, Tracked};

static DOTTED: LazyLock<Regex> = phrases!("clocks.dotted");
static DOTTED_START: LazyLock<Regex> = phrases!("clocks.dotted_start");
static SPOKEN: LazyLock<Regex> = phrases!("clocks.spoken");

fn with_colon(spoken: &Found) -> Option<String> {
    let number = |word: &str| word.parse().ok().or_else(|| small(word));
    let has = |name: &str| spoken.groups.name(name).is_some();
    let minutes = match spoken.groups.name("minutes") {
        Some(words) => words.as_str().split([' ', '-']).map(number).sum::<Option<i64>>()?,
        None if has("half") => 30,
        None => 15,
    };
    let hour = number(&spoken.groups["hour"]).filter(|hour| (1..=12).contains(hour) && minutes < 60)?;
    match has("to") {
        // The hour before twelve is in the other half of the day.
        true => (hour < 12).then(|| format!("{}:{:02}", (hour + 10) % 12 + 1, 60 - minutes)),
        false => Some(format!("{hour}:{minutes:02}")),
    }
}

pub fn respell(text: &mut Tracked) {
    text.replace(&DOTTED, ":");
    text.replace(&DOTTED_START, ":");
    text.rewrite(&SPOKEN, with_colon);
}
