//! Compares a pupil's whole answer with the key.

mod items;
mod labels;
mod number;
mod surplus;
mod words;

use std::sync::LazyLock;

use itertools::Itertools;
use num_traits::{Signed, Zero};
use regex::Regex;

pub use items::{Given, Item, is_plain, items};
pub use number::{MAGNITUDES, Number};
pub use words::{key_in_words, key_option};

use super::key::{Expected, Key, Target};
use super::notation::{Amount, Clock, Reader, respell};
use super::{Finding, Verdict};
use crate::language::phrases;
use crate::math::{Operator, Rational, integer, ratio};
use crate::text::Kind;

static ANY_ORDER: LazyLock<Regex> = phrases!("tutor.any_order");
static LIMIT_ASKED: LazyLock<Regex> = phrases!("tutor.limit_asked");
static BELOW_ZERO: LazyLock<Regex> = phrases!("tutor.below_zero");
static RATIO_IN_WORDS: LazyLock<Regex> = phrases!("tutor.ratio_in_words");

fn verdict_of(is_right: bool) -> Finding {
    if is_right { Finding::Correct } else { Finding::Wrong }
}

/// What "7 r 2" could be the quotient of, with each of the problem's numbers as the divisor.
fn quotients(whole: &Rational, left_over: &Rational, reader: &Reader) -> Vec<Rational> {
    let divisors = reader.problem.values().into_iter().filter(|divisor| divisor.is_positive() && divisor > left_over);
    divisors.map(|divisor| whole + left_over / divisor).collect()
}

fn judge_number(item: &Item, number: &Number, expected: &Expected, reader: &Reader) -> Finding {
    let judge = |amount: &Amount| number.judge(amount, &expected.question, reader);
    let is_right = |amount: &Amount| matches!(judge(amount).verdict(), Verdict::Correct | Verdict::WrongForm);
    let value = &number.amount.value;
    let in_two_units = |larger: &Rational, smaller: &Rational| {
        expected.question.smaller_per_larger().is_some_and(|factor| {
            is_right(&Amount { unit: expected.question.measure.clone(), ..Amount::bare(larger + smaller / factor) })
        })
    };
    match &item.given {
        // 3:45 and "3 r 45" are 3 hours 45 minutes.
        Given::Ratio(terms) if terms.len() == 2 && in_two_units(&terms[0], &terms[1]) => Finding::Correct,
        Given::Remainder(pair) if in_two_units(&pair[0].value, &pair[1].value) => Finding::Correct,
        Given::Number(_) if item.exact.as_ref().is_some_and(|exact| judge(exact) == Finding::Correct) => {
            Finding::Correct
        }
        // "A loss of $5" is -5.
        Given::Number(amount)
            if value.is_negative()
                && amount.value.is_positive()
                && BELOW_ZERO.is_match(&item.words.join(if item.words.iter().all(|word| word.is_ascii()) {
                    " "
                } else {
                    ""
                })) =>
        {
            judge(&Amount { value: -&amount.value, ..amount.clone() })
        }
        Given::Number(amount) => judge(amount),
        Given::Calculation(amount) if is_right(&Amount { unit: None, ..amount.clone() }) => Finding::NeedsWorkingOut,
        Given::Equation(solutions) if solutions.iter().any(is_right) => Finding::NeedsSolving,
        Given::Ratio(terms) if terms.len() == 2 => verdict_of(ratio(&terms[0], &terms[1]).as_ref() == Some(value)),
        // "At least 5" answers "how many are needed at least?".
        Given::Range(bounds) if LIMIT_ASKED.is_match(&expected.question.clause) => match &bounds[..] {
            [(Operator::AtLeast | Operator::AtMost, bound)] => judge(&Amount::bare(bound.clone())),
            _ => Finding::Wrong,
        },
        Given::Remainder(pair) => {
            let (whole, left_over) = (&pair[0].value, &pair[1].value);
            let exact = quotients(whole, left_over, reader);
            if number.unrounded.as_ref().is_some_and(|own| own != value && exact.contains(own)) {
                return Finding::NeedsRounding;
            }
            verdict_of(left_over.is_zero() && whole == value || !value.is_integer() && exact.contains(value))
        }
        _ => Finding::Wrong,
    }
}

fn judge_ratio(item: &Item, wanted: &[Rational], expected: &Expected) -> Finding {
    let terms = match &item.given {
        Given::Ratio(terms) => terms.clone(),
        Given::Number(amount) => match amount.as_division() {
            Some((over, under)) => vec![over.clone(), under.clone()],
            None if matches!(wanted, [a, b] if ratio(a, b).is_some_and(|exact| amount.stands_for(&exact, 2))) => {
                return Finding::NeedsRatio;
            }
            None => return Finding::Wrong,
        },
        _ => return Finding::Wrong,
    };
    let Some(scale) = ratio(&terms[0], &wanted[0]).filter(|scale| !scale.is_zero()) else {
        return verdict_of(terms == wanted);
    };
    if terms != wanted.iter().map(|term| term * &scale).collect_vec() {
        return Finding::Wrong;
    }
    let is_lowest = terms.iter().all(Rational::is_integer) && scale <= integer(1);
    if expected.question.wants_lowest_terms && !is_lowest { Finding::NeedsLowestTerms } else { Finding::Correct }
}

fn judge_item(item: &Item, expected: &Expected, reader: &Reader) -> Finding {
    match (&expected.target, &item.given) {
        (Target::Number(number), _) => judge_number(item, number, expected, reader),
        (Target::Ratio(wanted), _) => judge_ratio(item, wanted, expected),
        (Target::Time(wanted), Given::Time(clock)) => verdict_of(wanted.agrees_with(*clock)),
        (Target::Time(wanted), Given::Number(hour))
            if hour.kind == Kind::Whole && hour.value <= integer(24) && hour.unit.is_none() =>
        {
            let minutes = hour.to_f64() as i32 * 60;
            verdict_of(wanted.agrees_with(Clock { minutes, knows_half: hour.value > integer(12) }))
        }
        (Target::Range(wanted), Given::Range(bounds)) => {
            verdict_of(wanted.len() == bounds.len() && wanted.iter().all(|bound| bounds.contains(bound)))
        }
        (Target::Range(_), _) => Finding::Wrong,
        _ => Finding::Unreadable,
    }
}

/// The finding that matters most.
fn worst(findings: impl IntoIterator<Item = Finding>) -> Finding {
    let rank = |finding: &Finding| (finding.verdict() == Verdict::Incorrect, *finding != Finding::Correct);
    findings.into_iter().max_by_key(rank).unwrap_or(Finding::Correct)
}

/// Takes as many items as parts, and more than one.
fn judge_several(items: &[Item], parts: &[&Expected], key: &Key, reader: &Reader) -> Finding {
    /// Every order of more parts than this takes too long to try.
    const MAX_REORDERED: usize = 4;
    let in_order =
        |order: &[usize]| worst(order.iter().zip(parts).map(|(at, part)| judge_item(&items[*at], part, reader)));
    let as_written = (0..items.len()).collect_vec();
    let pairing = labels::pair(items, parts, reader).filter(|_| !key.is_unordered);
    let finding = in_order(pairing.as_ref().map_or(&as_written, |pairing| &pairing.order));
    if finding == Finding::Correct
        || pairing.as_ref().is_some_and(|pairing| pairing.is_certain)
        || items.len() > MAX_REORDERED
    {
        return finding;
    }
    let Some(order) = (0..items.len()).permutations(items.len()).find(|order| in_order(order) == Finding::Correct)
    else {
        return finding;
    };
    let units = order
        .iter()
        .map(|at| items[*at].amount().and_then(|amount| amount.unit.as_ref()).map(|unit| unit.dimensions()));
    let has_telling_units = units.array_combinations().all(|[first, second]| first != second)
        && parts.iter().filter_map(|part| part.number()).all(|number| number.amount.unit.is_some());
    let are_roots = items
        .iter()
        .map(|item| item.words.first())
        .all_equal_value()
        .is_ok_and(|name| name.is_some_and(|name| name.len() == 1));
    match (labels::has_labels(items), pairing) {
        (_, None) if key.is_unordered || has_telling_units || are_roots => Finding::Correct,
        (false, _) if ANY_ORDER.is_match(&reader.problem.question.clause) => Finding::Correct,
        (false, _) if key.is_division => finding,
        (false, _) => Finding::NeedsOrder,
        (true, _) => Finding::UnclearLabels,
    }
}

/// Judges the parts of the key that are written with numbers.
fn judge_numbers(text: &str, parts: &[&Expected], key: &Key, reader: &Reader) -> Option<Finding> {
    let wants_ratio = parts.iter().any(|part| matches!(part.target, Target::Ratio(_)));
    let text = if wants_ratio { RATIO_IN_WORDS.replace_all(text, ":") } else { text.into() };
    let mut found =
        items(reader, &text, parts.len()).filter(|found| !found.is_empty() && is_plain(reader, &text, parts.len()))?;
    if let Some(at) =
        found.iter().position(|item| matches!(item.given, Given::Remainder(_))).filter(|_| parts.len() > 1)
        && let Given::Remainder(pair) = found[at].given.clone()
    {
        let plain = |amount| Item { given: Given::Number(amount), words: Vec::new(), ..found[at].clone() };
        let both = pair.map(plain);
        found.splice(at..=at, both);
    }
    // The shares of a ratio may be written as one: 36:48.
    if let [item @ Item { given: Given::Ratio(terms), .. }] = &found[..]
        && parts.len() == terms.len()
        && parts.iter().all(|part| part.number().is_some())
    {
        let share = |term: &Rational| Item {
            given: Given::Number(Amount::bare(term.clone())),
            words: Vec::new(),
            ..item.clone()
        };
        found = terms.iter().map(share).collect();
    }
    // "x > 2 and x < 5" is one range.
    found.dedup_by(|second, first| match (&mut first.given, &second.given) {
        (Given::Range(bounds), Given::Range(more)) if parts.len() == 1 => {
            bounds.extend(more.iter().filter(|bound| !bounds.contains(bound)).cloned().collect_vec());
            true
        }
        _ => false,
    });
    let found = surplus::without_surplus(found, parts.len(), reader.problem)?;
    Some(match (&found[..], parts) {
        ([item], [part]) => judge_item(item, part, reader),
        ([item], [whole, left_over]) if key.is_division => {
            let exact = quotients(&whole.number()?.amount.value, &left_over.number()?.amount.value, reader);
            let is_quotient = item.amount().is_some_and(|amount| exact.iter().any(|exact| amount.stands_for(exact, 2)));
            if is_quotient { Finding::NeedsRemainder } else { Finding::MissingAnswers }
        }
        _ if found.len() < parts.len() => Finding::MissingAnswers,
        _ => judge_several(&found, parts, key, reader),
    })
}

/// Judges an answer that starts with an option's letter. What follows the letter must not say otherwise.
fn judge_option(text: &str, expected: &Expected, key: &Key, reader: &Reader) -> Option<Finding> {
    let options = &expected.question.options;
    let (letter, rest) = words::option(text).filter(|_| expected.option.is_some() || !options.is_empty())?;
    let chosen = options.iter().find(|option| option.letter == letter).map(|option| respell(&option.text));
    let finding = match (expected.option, &chosen) {
        (Some(right), _) => verdict_of(letter == right),
        (None, Some(chosen)) => match judge_part(chosen, expected, key, reader).verdict() {
            Verdict::Correct | Verdict::WrongForm => Finding::Correct,
            Verdict::Unreadable => Finding::Unreadable,
            _ => Finding::Wrong,
        },
        (None, None) => Finding::Unreadable,
    };
    let is_quoted = rest.is_empty() || Some(rest.trim_matches(['(', ')'])) == chosen.as_deref();
    let agrees = || judge_part(rest, expected, key, reader).verdict() == finding.verdict();
    Some(if is_quoted || agrees() { finding } else { Finding::Unreadable })
}

fn judge_part(text: &str, expected: &Expected, key: &Key, reader: &Reader) -> Finding {
    let finding = match &expected.target {
        Target::YesOrNo(holds) => words::yes_or_no(text).map(|said| verdict_of(said == *holds)),
        Target::Name(name) => Some(words::judge_name(text, name, &expected.question, reader)),
        Target::Letter => {
            let chosen = expected.question.options.iter().find(|option| respell(&option.text) == text);
            chosen.map(|option| verdict_of(Some(option.letter) == expected.option))
        }
        _ => judge_numbers(text, &[expected], key, reader),
    };
    finding.unwrap_or(Finding::Unreadable)
}

/// Takes respelled text.
pub fn judge(text: &str, key: &Key, reader: &Reader) -> Finding {
    let whole =
        |text: &str, part| judge_option(text, part, key, reader).unwrap_or_else(|| judge_part(text, part, key, reader));
    if let [only] = &key.parts[..] {
        return whole(text, only);
    }
    let is_word =
        |part: &&Expected| part.option.is_some() || matches!(part.target, Target::YesOrNo(_) | Target::Name(_));
    let (in_words, in_numbers): (Vec<_>, Vec<_>) = key.parts.iter().partition(is_word);
    if in_words.is_empty() {
        return judge_numbers(text, &in_numbers, key, reader).unwrap_or(Finding::Unreadable);
    }
    // Each part in words takes the first clause that reads as one, and the numbers are in the others.
    let mut clauses = text
        .split_inclusive([';', '\u{ff0c}'])
        .flat_map(|part| part.split(", "))
        .map(|clause| clause.trim_matches([' ', ';', '\u{ff0c}']))
        .collect_vec();
    let mut findings = Vec::new();
    for part in in_words {
        let read =
            clauses.iter().map(|clause| whole(clause, part)).find_position(|finding| *finding != Finding::Unreadable);
        let Some((at, finding)) = read else { return Finding::Unreadable };
        findings.push(finding);
        if in_numbers.is_empty() || !clauses[at].contains(|c: char| c.is_ascii_digit()) {
            clauses.remove(at);
        }
    }
    if !in_numbers.is_empty() {
        let missing = if clauses.is_empty() { Finding::MissingAnswers } else { Finding::Unreadable };
        findings.push(judge_numbers(&clauses.join("; "), &in_numbers, key, reader).unwrap_or(missing));
    }
    worst(findings)
}
