//! Tells amounts from numbers that only name something, and from those that give no exact amount.

use std::sync::LazyLock;

use regex::Regex;

use super::scan::Located;
use super::{Asked, Kind, Question, units};
use crate::language::phrases;

static LABEL_NOUN: LazyLock<Regex> = phrases!("roles.label_noun");
static COUNTED_NOUN: LazyLock<Regex> = phrases!("roles.counted_noun");
static AFTER_LABEL: LazyLock<Regex> = phrases!("roles.after_label");
static LABEL_FOLLOWS: LazyLock<Regex> = phrases!("roles.label_follows");
static COMPARED: LazyLock<Regex> = phrases!("roles.compared");
static BOUND_BEFORE: LazyLock<Regex> = phrases!("roles.bound_before");
static NO_BOUND_BEFORE: LazyLock<Regex> = phrases!("roles.no_bound_before");
static BOUND_AFTER: LazyLock<Regex> = phrases!("roles.bound_after");
static NO_RANGE_BEFORE: LazyLock<Regex> = phrases!("roles.no_range_before");
static NO_RANGE_AFTER: LazyLock<Regex> = phrases!("roles.no_range_after");
static STATES_AMOUNT: LazyLock<Regex> = phrases!("roles.states_amount");
static BETWEEN: LazyLock<Regex> = phrases!("roles.between");
static BETWEEN_JOINER: LazyLock<Regex> = phrases!("roles.between_joiner");
static RANGE_DASH: LazyLock<Regex> = phrases!("roles.range_dash");
static RANGE_WORD: LazyLock<Regex> = phrases!("roles.range_word");
static ASKS_FOR_BOUND: LazyLock<Regex> = phrases!("roles.asks_for_bound");

/// The patterns look no further than this from a number.
const NEARBY_BYTES: usize = 48;

/// Each stays a quantity, so that the numbering of the others does not depend on this judgement.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Amount,
    /// The 4 of "Room 4".
    Label,
    /// An end of a range, or a bound such as "more than 30".
    Vague,
}

fn before<'a>(text: &'a str, (bytes, _): &Located) -> &'a str {
    &text[text.floor_char_boundary(bytes.start.saturating_sub(NEARBY_BYTES))..bytes.start]
}

fn after<'a>(text: &'a str, (bytes, _): &Located) -> &'a str {
    &text[bytes.end..text.floor_char_boundary(bytes.end + NEARBY_BYTES)]
}

fn is_label(text: &str, number: &Located) -> bool {
    let (before, after) = (before(text, number), after(text, number));
    let is_in_digits = text[number.0.clone()].bytes().all(|byte| byte.is_ascii_digit());
    let follows_noun = LABEL_NOUN.is_match(before) && !COUNTED_NOUN.is_match(before) && AFTER_LABEL.is_match(after);
    is_in_digits && (follows_noun || LABEL_FOLLOWS.is_match(after))
}

fn is_bound(text: &str, number: &Located) -> bool {
    let (before, after) = (before(text, number), after(text, number));
    let is_compared = COMPARED.is_match(before);
    BOUND_BEFORE.is_match(before) && !NO_BOUND_BEFORE.is_match(before) || !is_compared && BOUND_AFTER.is_match(after)
}

fn is_range(text: &str, low: &Located, high: &Located) -> bool {
    let (lead, joiner, tail) = (before(text, low), &text[low.0.end..high.0.start], after(text, high));
    let is_measured = units::unit_at(tail).is_some()
        || high.1.kind == Kind::Percent
        || high.1.has_magnitude
        || lead.ends_with(['$', '£', '€']);
    let is_ordered = low.1.value < high.1.value && !low.1.is_clock;
    if !is_ordered || !is_measured || NO_RANGE_BEFORE.is_match(lead) || NO_RANGE_AFTER.is_match(tail) {
        return false;
    }
    let states_amount = STATES_AMOUNT.is_match(lead);
    let is_between = BETWEEN.is_match(lead) && BETWEEN_JOINER.is_match(joiner);
    RANGE_DASH.is_match(joiner) || states_amount && (is_between || RANGE_WORD.is_match(joiner))
}

/// One role per number.
pub fn roles(text: &str, numbers: &[Located], question: &Question) -> Vec<Role> {
    // A question about the least, the most or what is possible has its answer in a bound.
    let wants_exact = question.asked == Asked::Number && !ASKS_FOR_BOUND.is_match(&question.clause);
    let role = |(index, number): (usize, &Located)| {
        let is_low_end = || numbers.get(index + 1).is_some_and(|high| is_range(text, number, high));
        let is_high_end = || index > 0 && is_range(text, &numbers[index - 1], number);
        if is_label(text, number) {
            Role::Label
        } else if wants_exact && (is_bound(text, number) || is_low_end() || is_high_end()) {
            Role::Vague
        } else {
            Role::Amount
        }
    };
    numbers.iter().enumerate().map(role).collect()
}
