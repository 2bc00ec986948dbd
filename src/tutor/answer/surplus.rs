//! Leaves out the numbers of an answer that are not answers: those of the problem, of the working, and repeats.

use super::{Given, Item};
use crate::math::integer;
use crate::text::{Problem, Quantity, stem};
use crate::tutor::notation::Amount;

/// "220 km (220,000 m)" and "24 (4 × 6)" say one thing twice.
fn repeats(item: &Item, earlier: &Item) -> bool {
    match (&item.given, &earlier.given, item.amount().zip(earlier.amount())) {
        (_, _, Some((second, first))) => {
            let factor = second.unit.as_ref().zip(first.unit.as_ref()).and_then(|(from, to)| from.factor_to(to));
            let converted = &first.value / factor.unwrap_or(integer(1));
            second.stands_for(&converted, 1) || first.stands_for(&second.value, 1)
        }
        (Given::Time(second), Given::Time(first), _) => second.agrees_with(*first),
        (Given::Ratio(second), Given::Ratio(first), _) => second == first,
        (Given::Remainder(second), Given::Remainder(first), _) => {
            second.iter().zip(&**first).all(|(one, other)| one.value == other.value)
        }
        _ => false,
    }
}

/// How surely the item is one of the problem's numbers: 2 with the same unit or noun, 1 within a sentence, else 0.
fn restates(item: &Item, amount: &Amount, problem: &Problem) -> usize {
    let likeness = |quantity: &Quantity| {
        let is_same_noun =
            quantity.unit.as_deref().is_some_and(|noun| item.words.iter().any(|word| stem(word) == stem(noun)));
        match &amount.unit {
            _ if quantity.value != amount.value => 0,
            Some(unit) if unit.over() == quantity.measure.over() => 2,
            Some(_) if !quantity.measure.is_none() => 0,
            _ if is_same_noun => 2,
            _ => usize::from(!item.words.is_empty()),
        }
    };
    // "One box holds 6" has a 1 that the problem need not state.
    let is_each = amount.value == integer(1) && (!item.words.is_empty() || amount.unit.is_some());
    problem.quantities.iter().map(likeness).max().unwrap_or(0).max(usize::from(is_each))
}

fn next_surplus(items: &[Item], problem: &Problem) -> Option<usize> {
    let is_worked_on = |at: &usize| {
        let is_operand = |amount: &Amount| items[at + 1..].iter().any(|later| later.operands.contains(&amount.value));
        !items[*at].operands.is_empty() && items[*at].amount().is_some_and(is_operand)
    };
    let repeated = (1..items.len()).find_map(|at| {
        let first = items[..at].iter().position(|earlier| repeats(&items[at], earlier))?;
        // Of a calculation and its result, the result stays.
        Some(
            if matches!(items[at].given, Given::Calculation(_))
                || items[first].operands.is_empty() && !matches!(items[first].given, Given::Calculation(_))
            {
                at
            } else {
                first
            },
        )
    });
    let restated = items.iter().enumerate().filter(|(_, item)| item.operands.is_empty()).filter_map(|(at, item)| {
        let Given::Number(amount) = &item.given else { return None };
        Some((restates(item, amount, problem), std::cmp::Reverse(at))).filter(|(likeness, _)| *likeness > 0)
    });
    (0..items.len()).find(is_worked_on).or_else(|| restated.max().map(|(_, at)| at.0)).or(repeated)
}

/// Leaves `count` items or fewer, or else `None`.
pub fn without_surplus(mut items: Vec<Item>, count: usize, problem: &Problem) -> Option<Vec<Item>> {
    /// No answer holds more, and the search is cubic in their number.
    const MAX_ITEMS: usize = 24;
    while items.len() > count {
        let at = (items.len() <= MAX_ITEMS).then(|| next_surplus(&items, problem)).flatten()?;
        items.remove(at);
    }
    Some(items)
}
