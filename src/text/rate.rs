//! What a quantity is counted for: the "hour" of "55 km an hour".

use std::sync::LazyLock;

use regex::Regex;

use super::units::chinese_unit;
use crate::language::{Words, phrases, words};

static NO_DIVISOR: LazyLock<Words> = words!("counting.no_divisor");
static RATE_AFTER: LazyLock<Regex> = phrases!("counting.rate_after");
static EACH_BEFORE: LazyLock<Regex> = phrases!("counting.each_before");
static CLASSIFIER_BEFORE: LazyLock<Regex> = phrases!("counting.classifier_before");

/// Empty where the text says "each" without saying of what.
pub fn per(before: &str, after: &str) -> Option<String> {
    if let Some(found) = RATE_AFTER.captures(after) {
        let word = found.iter().skip(1).flatten().next()?.as_str();
        return Some(
            match word {
                "mph" => "hour",
                _ if NO_DIVISOR.has(word) => "",
                _ => chinese_unit(word).unwrap_or(word),
            }
            .to_owned(),
        );
    }
    let english = EACH_BEFORE
        .captures(before)
        .map(|found| if found[1].ends_with('s') || &found[1] == "of" { String::new() } else { found[1].to_owned() });
    english.or_else(|| Some(chinese_unit(behind_each(before)?).unwrap_or_default().to_owned()))
}

/// What follows the Chinese "each" in a quantity's clause. It may start with a word that is a unit only there.
pub fn behind_each(before: &str) -> Option<&str> {
    Some(CLASSIFIER_BEFORE.captures(before)?.get(1)?.as_str())
}
