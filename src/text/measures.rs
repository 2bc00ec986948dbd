//! Resolves the unit of each quantity, and of the answer, in the unit table.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::clock::{self, Clock};
use super::reading::Reading;
use super::{Asked, Kind, Problem, Question, rate};
use crate::language::phrases;
use crate::units::{Dimension, Unit, Units, Vocabulary};

static COUNTED: LazyLock<Regex> = phrases!("questions.counted");
static UNIT_FOLLOWS: LazyLock<Regex> = phrases!("questions.unit_follows");
static PER: LazyLock<Regex> = phrases!("questions.per");
static CONDITION: LazyLock<Regex> = phrases!("questions.condition");
static TIMES_ASKED: LazyLock<Regex> = phrases!("questions.times_asked");
static SIGN: LazyLock<Regex> = crate::pattern!(r"(?:([$£€¥₹])|\b(rs)\.?) ?$");

pub struct Measured {
    pub unit: Unit,
    pub clock: Option<Clock>,
    /// The number with its sign and unit.
    pub bytes: Range<usize>,
}

/// The last words before a place, since a pattern that ends in `$` would otherwise read the whole text each time.
fn just_before(text: &str, at: usize) -> &str {
    &text[text.floor_char_boundary(at.saturating_sub(16))..at]
}

/// `per` is what the quantity is counted for.
pub fn of_quantity(
    text: &str,
    bytes: Range<usize>,
    reading: &Reading,
    per: Option<&str>,
    context: (&Vocabulary, &Question),
) -> Measured {
    let (vocabulary, question) = context;
    if let Some((clock, end)) = clock::read(text, just_before(text, bytes.start), &bytes, reading, question.asked) {
        return Measured { unit: Unit::by_id("hour"), clock: Some(clock), bytes: bytes.start..end };
    }
    let plain = Measured { unit: Unit::default(), clock: None, bytes: bytes.clone() };
    if reading.kind == Kind::Percent || reading.is_unitless() {
        return plain;
    }
    let sign = SIGN.find(just_before(text, bytes.start));
    let signed =
        sign.and_then(|sign| Some((vocabulary.unit_at(sign.as_str())?.0, bytes.start - sign.len()..bytes.end)));
    let inside = || Some((vocabulary.unit_at(&reading.suffix)?.0, bytes.clone()));
    let behind =
        || vocabulary.unit_at(&text[bytes.end..]).map(|(unit, length)| (unit, bytes.start..bytes.end + length));
    let (unit, bytes) = signed.or_else(inside).or_else(behind).unwrap_or((Unit::default(), bytes.clone()));
    let wants_money = question.measure.as_ref().is_none_or(|asked| asked.dimensions().contains_key(&Dimension::Money));
    if unit.simple().is_some_and(|measure| measure.coin) && !wants_money {
        return plain;
    }
    let per = per.and_then(|per| if per.is_empty() { rate::behind_each(&text[..bytes.start]) } else { Some(per) });
    let divisor = per.filter(|_| unit.under().is_none()).and_then(|per| vocabulary.divisor_at(per));
    // In "each day he works 8 hours and walks for 2 days", the last is no rate.
    let divisor = divisor.filter(|divisor| *divisor != unit).unwrap_or_default();
    Measured { unit: unit.times(&divisor, -1), clock: None, bytes }
}

/// What the answer is measured in. `text` runs from the question to the end. No unit means a count or a share.
pub fn asked(text: &str, question: &Question, vocabulary: &Vocabulary) -> Option<Unit> {
    if question.asked == Asked::Time {
        return Some(Unit::by_id("hour"));
    }
    if question.asked == Asked::Ratio || question.form == Some(super::Form::Percent) || TIMES_ASKED.is_match(text) {
        return Some(Unit::default());
    }
    let counted = COUNTED.find_iter(text).last().map(|found| &text[found.end()..]);
    let mut stated = UNIT_FOLLOWS.find_iter(text).map(|found| &text[found.end()..]);
    let named = counted.and_then(|rest| vocabulary.unit_at(rest));
    let named = named.or_else(|| stated.find_map(|rest| vocabulary.divisor_at(rest).and(vocabulary.unit_at(rest))));
    let unit = match named.map(|(unit, _)| unit) {
        Some(unit) if unit.simple().is_some_and(|measure| measure.coin) => return Some(Unit::default()),
        Some(unit) => unit,
        None if counted.is_some() && question.unit.is_some() => Unit::default(),
        None => return None,
    };
    let clause = CONDITION.split(&question.clause).next().unwrap_or_default();
    let divisor = PER.find_iter(clause).find_map(|per| vocabulary.divisor_at(&clause[per.end()..]));
    Some(
        divisor
            .filter(|divisor| unit.under().is_none() && *divisor != unit)
            .map_or(unit.clone(), |by| unit.times(&by, -1)),
    )
}

impl Problem {
    pub fn units(&self) -> Units {
        let has_clock = self.quantities.iter().any(|quantity| quantity.clock.is_some());
        let minute = crate::units::Measure::by_id("minute").filter(|_| has_clock);
        Units {
            values: self.values(),
            of_quantities: self.quantities.iter().map(|quantity| quantity.measure.clone()).collect(),
            asked: self.question.measure.clone(),
            named: self.vocabulary.measures().iter().copied().chain(minute).collect(),
        }
    }
}
