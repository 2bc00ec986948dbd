//! Fractions whose denominator is an English word.

use std::sync::LazyLock;

use regex::Regex;

use super::cardinal::{cardinal, small};
use crate::language::{Numbers, Words, phrases, words};
use crate::math::integer;
use crate::text::Kind;
use crate::text::reading::{Place, Reading, magnitude};

static DENOMINATORS: LazyLock<Numbers> = LazyLock::new(|| Numbers::of("spelled.denominators"));
static LAST_ORDINALS: LazyLock<Numbers> = LazyLock::new(|| Numbers::of("spelled.last_ordinals"));
static NO_ORDINALS: LazyLock<Words> = words!("spelled.no_ordinals");
static ARTICLES: LazyLock<Words> = words!("spelled.articles");
static AFTER_POSITION: LazyLock<Words> = words!("spelled.after_position");
static COINS: LazyLock<Regex> = phrases!("spelled.coins");
static AFTER_SHARE: LazyLock<Words> = words!("spelled.after_share");
static AFTER_SHARE_OR_ORDINAL: LazyLock<Regex> = phrases!("spelled.after_share_or_ordinal");
static NEXT_CLAUSE: LazyLock<Regex> = phrases!("spelled.next_clause");
static COUNTING_OFF: LazyLock<Regex> = phrases!("spelled.counting_off");
static BEFORE_PIECES: LazyLock<Words> = words!("spelled.before_pieces");

struct Denominator<'a> {
    value: i64,
    /// Its last word.
    name: &'a str,
    is_compound: bool,
    end: Place<'a>,
}

impl<'a> Denominator<'a> {
    /// "thirds", "twenty-fourths" or "one-hundredths".
    fn at(place: Place<'a>) -> Option<Self> {
        let ordinal = |word: &str| DENOMINATORS.get(word.strip_suffix('s').unwrap_or(word));
        let (first, after_first) = place.next_word();
        if let Some(value) = ordinal(first) {
            return Some(Self { value, name: first, is_compound: false, end: after_first });
        }
        let (name, end) = after_first.next_word();
        let last = LAST_ORDINALS.get(name).or(ordinal(name).filter(|_| !NO_ORDINALS.has(name)))?;
        let value = match small(first)? {
            tens @ 20.. if last < 10 => tens + last,
            count @ (1 | 10) if last >= 100 => count * last,
            _ => return None,
        };
        Some(Self { value, name, is_compound: true, end })
    }

    fn agrees_with(&self, over: &Reading) -> bool {
        self.name.ends_with('s') == (over.value != integer(1))
    }

    fn under(&self, over: &Reading) -> Reading {
        Reading::fraction(self.end, &over.value / integer(self.value))
    }
}

/// "three quarters", "one-half", "a third" or "five twenty-fourths".
pub fn in_words(place: Place) -> Option<Reading> {
    let (first, after_first) = place.next_word();
    let is_article = ARTICLES.has(first);
    let over = if is_article { Reading::new(after_first, integer(1)) } else { cardinal(place)? };
    let under = Denominator::at(place.behind(&over))?;
    let next = under.end.next_word().0;
    let hyphenated = place.behind(&over).rest().starts_with('-');
    let is_share = match under.name {
        _ if AFTER_POSITION.has(next) => false,
        "quarter" | "quarters" if next != "of" && !hyphenated && COINS.is_match(place.text) => false,
        "half" => true,
        _ if is_article => {
            // "A third, smaller box" and "one boy took 4 and a third, 8" count things off.
            let may_be_ordinal = !NEXT_CLAUSE.is_match(under.end.rest()) || COUNTING_OFF.is_match(place.before());
            next.is_empty() && !(under.end.rest().starts_with(',') && may_be_ordinal)
                || AFTER_SHARE.has(next)
                || !NO_ORDINALS.has(under.name)
                    && AFTER_SHARE_OR_ORDINAL.is_match(under.end.rest())
                    && !COUNTING_OFF.is_match(place.before())
                || magnitude(next).is_some()
                || place.previous_word() == "and"
        }
        // "One thirty-second advert" is no share.
        "second" if under.is_compound => next == "of" || next.is_empty(),
        _ => hyphenated || next == "of" || under.agrees_with(&over),
    };
    is_share.then(|| under.under(&over))
}

/// "2 thirds", where `over` has been read from `place` on.
pub fn with_digits(place: Place, over: &Reading) -> Option<Reading> {
    let under = Denominator::at(place.behind(over)).filter(|_| over.kind == Kind::Whole)?;
    let next = under.end.next_word().0;
    // "Cut into 8 eighths", "2 halves" and "4 quarters" count pieces.
    let counts_pieces = BEFORE_PIECES.has(place.previous_word()) || NO_ORDINALS.has(under.name);
    let is_complete = under.name.ends_with('s') || next.is_empty() || AFTER_SHARE.has(next);
    (next == "of" || under.agrees_with(over) && is_complete && !counts_pieces).then(|| under.under(over))
}
