//! Times of day, and the half of the day that each lies in.

use std::ops::Range;
use std::sync::LazyLock;

use num_traits::Signed;
use regex::Regex;

use super::reading::Reading;
use super::{Asked, Kind, Quantity};
use crate::language::phrases;
use crate::math::integer;

static HOUR: LazyLock<Regex> = phrases!("clocks.hour");
static HOUR_OR_DURATION: LazyLock<Regex> = phrases!("clocks.hour_or_duration");
static AFTER_BARE_HOUR: LazyLock<Regex> = phrases!("clocks.after_bare_hour");
static TIME_BEFORE: LazyLock<Regex> = phrases!("clocks.time_before");
static DURATION_BEFORE: LazyLock<Regex> = phrases!("clocks.duration_before");
static MIDDAY_BEFORE: LazyLock<Regex> = phrases!("clocks.midday_before");
static HALF_PAST: LazyLock<Regex> = phrases!("clocks.half_past");
static AFTERNOON_BEFORE: LazyLock<Regex> = phrases!("clocks.afternoon_before");
static AFTERNOON_AFTER: LazyLock<Regex> = phrases!("clocks.afternoon_after");
static MORNING_BEFORE: LazyLock<Regex> = phrases!("clocks.morning_before");
static MORNING_AFTER: LazyLock<Regex> = phrases!("clocks.morning_after");
static ANY_CLOCK: LazyLock<Regex> = phrases!("clocks.any");

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum HalfDay {
    Morning,
    Afternoon,
}

/// A time of day. Its quantity counts hours.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Clock {
    /// It is twelve hours later than its value.
    pub is_afternoon: bool,
    /// Words beside it add half an hour.
    pub is_half_past: bool,
    /// As the words beside it tell it.
    pub half_day: Option<HalfDay>,
    /// A bare hour at which something ends: "closes at 5".
    pub is_closing: bool,
}

/// The time of day that a number tells, and where its words end. `before` is the last few words before it.
pub fn read(text: &str, before: &str, bytes: &Range<usize>, reading: &Reading, asked: Asked) -> Option<(Clock, usize)> {
    let (own, after) = (&text[bytes.start..], &text[bytes.end..]);
    let is_hour = reading.value <= integer(24) && reading.suffix.is_empty();
    let follows_cue = || reading.kind == Kind::Whole && TIME_BEFORE.is_match(before) && ANY_CLOCK.is_match(text);
    let tells_time = || if asked == Asked::Time { !DURATION_BEFORE.is_match(before) } else { follows_cue() };
    let word = HOUR.find(after).or_else(|| HOUR_OR_DURATION.find(after).filter(|_| tells_time()));
    let is_closing = is_hour && reading.value <= integer(12) && AFTER_BARE_HOUR.is_match(after) && follows_cue();
    let end = match word {
        _ if reading.is_clock => 0,
        Some(word) if is_hour => word.end(),
        None if is_closing => 0,
        _ => return None,
    };
    let behind_figures = own.trim_start_matches(|c: char| c.is_ascii_digit() || c == ':');
    let says = |words: &Regex| words.is_match(after) || words.is_match(behind_figures);
    let half_day = if AFTERNOON_BEFORE.is_match(before) || says(&AFTERNOON_AFTER) {
        Some(HalfDay::Afternoon)
    } else {
        (own.starts_with('0') || MORNING_BEFORE.is_match(before) || says(&MORNING_AFTER)).then_some(HalfDay::Morning)
    };
    let latest = integer(if MIDDAY_BEFORE.is_match(before) { 4 } else { 12 });
    let (is_afternoon, half) =
        (half_day == Some(HalfDay::Afternoon) && reading.value < latest, HALF_PAST.find(&after[end..]));
    let clock = Clock { is_afternoon, is_half_past: half.is_some(), half_day, is_closing };
    Some((clock, bytes.end + end + half.map_or(0, |half| half.end())))
}

/// Whether a time that names no half of the day lies in the afternoon, going by another that does.
/// It errs towards no: a shop that opens at 8:00 and closes at 9 pm opens in the morning.
fn follows(plain: &Quantity, told: &Quantity) -> bool {
    let Some((own, other)) = plain.clock.zip(told.clock) else { return false };
    let is_later = told.span.start < plain.span.start;
    let hours = &told.value + integer(if other.is_afternoon { 12 } else { 0 });
    let ahead = &plain.value + integer(12) - hours;
    match other.half_day {
        Some(HalfDay::Afternoon) if is_later => {
            ahead.is_positive() && ahead <= integer(if plain.value < integer(7) { 6 } else { 3 })
        }
        Some(HalfDay::Afternoon) => plain.value < integer(5) && (integer(-4)..integer(0)).contains(&ahead),
        Some(HalfDay::Morning) => own.is_closing && is_later && plain.value <= told.value,
        None => false,
    }
}

/// In "from 2:30 pm to 4:10", "from 2:30 to 4:10 pm" and "from 9 am until 5", the plain time is in the afternoon.
pub fn share_afternoon(quantities: &mut [Quantity]) {
    for index in 0..quantities.len() {
        let own = &quantities[index];
        let is_plain = own.clock.is_some_and(|clock| clock.half_day.is_none()) && own.value < integer(12);
        if is_plain
            && quantities.iter().any(|told| follows(own, told))
            && let Some(clock) = &mut quantities[index].clock
        {
            clock.is_afternoon = true;
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::math::integer;
    use crate::text::Problem;

    #[test]
    fn a_time_takes_the_afternoon_from_its_neighbour() {
        let cases = [
            ("A play starts at 2:30 pm and ends at 4:00. How long is it?", [29, 32]),
            ("A play runs from 2:30 to 4 pm. How long is it?", [29, 32]),
            ("A shop opens at 8:00 and closes at 9:00 pm. How long is it open?", [16, 42]),
            ("A train leaves at 9:30 pm and arrives at 10:00 the next morning. How long is that?", [43, 20]),
            ("A train leaves at 9:30 pm and arrives at 10:00 am. How long is that?", [43, 20]),
            ("A shop opens at 9 am and closes at 5. How long is it open?", [18, 34]),
            ("A shop opens at 6:00 and closes at 8:00 pm. How long is it open?", [12, 40]),
            ("Mia sleeps from 8:30 pm to 7:00. How long is that?", [41, 14]),
            ("School ends at 3:00 pm. It starts at 8:30. How long is it?", [30, 17]),
            ("电影下午2:30开始，4:00结束，放映了多久？", [29, 32]),
            ("晚上7时开始写作业，8时30分写完，用了多长时间？", [38, 41]),
            ("晚上9时睡觉，早上7时起床，睡了多长时间？", [42, 14]),
        ];
        for (text, half_hours) in cases {
            let problem = Problem::read(text).unwrap().simplified().problem;
            let clocks = problem.quantities.iter().filter(|quantity| quantity.clock.is_some());
            assert_eq!(Vec::from_iter(clocks.map(|one| &one.value * integer(2))), half_hours.map(integer), "{text}");
        }
    }

    #[test]
    fn a_score_or_a_number_of_hours_is_no_time_of_day() {
        for text in ["At 9 am the score was at 8. Double it.", "火车下午2:00出发，每小时行80千米，3时可以行多少千米？"]
        {
            assert!(Problem::read(text).unwrap().quantities.last().unwrap().clock.is_none(), "{text}");
        }
    }
}
