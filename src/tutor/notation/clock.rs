//! Times of day, in digits or in words.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::spelling::{Rules, rewritten, rules_of};
use crate::language::phrases;
use crate::text::Problem;

const HALF_DAY: i32 = 12 * 60;

static NUMERAL: LazyLock<Regex> = phrases!("tutor.clock_numeral");
static SPELLINGS: LazyLock<Rules> = LazyLock::new(|| rules_of("tutor.clock_spellings"));
/// `5:00~10` is how the spellings write "ten to five".
static CLOCK: LazyLock<Regex> =
    crate::pattern!(r"^([01]?[0-9]|2[0-4]):([0-5][0-9])(?:~([0-5]?[0-9]))?(?: ?([ap])\.?m\b|\b)");

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Clock {
    /// After midnight.
    pub minutes: i32,
    /// It says which half of the day it is in.
    pub knows_half: bool,
}

impl Clock {
    /// The time that `text` starts with, and its length. Without `tells_time`, only "am" or "pm" makes one.
    pub(super) fn at(text: &str, tells_time: bool) -> Option<(Self, usize)> {
        let found = CLOCK.captures(text)?;
        let number = |group| found.get(group).and_then(|digits| digits.as_str().parse::<i32>().ok()).unwrap_or(0);
        let (hour, half) = (number(1), found.get(4).map(|letter| letter.as_str()));
        let hour_of_day = match half {
            Some("p") if hour < 12 => hour + 12,
            Some("a") if hour == 12 => 0,
            _ => hour,
        };
        let minutes = (hour_of_day * 60 + number(2) - number(3)).rem_euclid(2 * HALF_DAY);
        let knows_half = half.is_some() || !(1..=12).contains(&hour);
        (tells_time || half.is_some()).then_some((Self { minutes, knows_half }, found[0].len()))
    }

    pub fn agrees_with(self, other: Self) -> bool {
        let period = if self.knows_half && other.knows_half { 2 * HALF_DAY } else { HALF_DAY };
        (self.minutes - other.minutes) % period == 0
    }

    /// Writes each time of day in a clean text as [`Self::at`] reads it.
    pub fn respell(text: &str) -> String {
        let in_digits = NUMERAL.replace_all(text, |found: &Captures| {
            match Problem::read_fragment(&found[0], None).as_ref().map(|read| &read.quantities[..]) {
                Ok([only]) => only.value.to_string(),
                _ => found[0].to_owned(),
            }
        });
        rewritten(in_digits.into_owned(), &SPELLINGS)
    }
}
