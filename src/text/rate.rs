//! What a quantity is counted for: the "hour" of "55 km an hour", or the 箱 of 每箱14个.

use std::sync::LazyLock;

use regex::Regex;

use super::units::chinese_unit;

static AFTER: LazyLock<Regex> = crate::pattern!(
    r"^ ?(?:[a-z]+ ){0,2}?(?:(?:per|each|every|(?:in|on|for|to|into) (?:each|every)) ([a-z]+)|an? (second|minute|hour|day|week|month|year|pound|kilo|kilogram|litre|liter|gallon|mile)\b|(each|apiece|mph)\b)|^ ?[\p{L}&&[^/]]{0,3}/(\p{L}+)"
);
static ENGLISH_BEFORE: LazyLock<Regex> = crate::pattern!(r"\b(?:each|every) ([a-z]+)[^.,;?0-9]*$");
static CHINESE_BEFORE: LazyLock<Regex> = crate::pattern!(r"每一?([^，,。.;?0-9每]+)$");

/// Empty where the text says "each" without saying of what.
pub fn per(before: &str, after: &str) -> Option<String> {
    if let Some(found) = AFTER.captures(after) {
        let word = found.iter().skip(1).flatten().next()?.as_str();
        return Some(
            match word {
                "mph" => "hour",
                "each" | "apiece" | "and" | "for" | "of" | "at" => "",
                _ => chinese_unit(word).unwrap_or(word),
            }
            .to_owned(),
        );
    }
    let english = ENGLISH_BEFORE
        .captures(before)
        .map(|found| if found[1].ends_with('s') || &found[1] == "of" { String::new() } else { found[1].to_owned() });
    english.or_else(|| {
        Some(chinese_unit(CHINESE_BEFORE.captures(before)?.get(1)?.as_str()).unwrap_or_default().to_owned())
    })
}
