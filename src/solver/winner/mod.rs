//! Who or which wins a comparison: the name that goes with the operand that `min` or `max` picks.
//!
//! The text is cut into one passage per operand. A name counts only where every passage has its own, in the same place.

mod chinese;
mod english;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use crate::language::{Language, phrases};
use crate::math::{Expression, Operator};
use crate::text::Problem;

static SENTENCE_END: LazyLock<Regex> = phrases!("winner.sentence_end");
static CONJUNCTION: LazyLock<Regex> = phrases!("winner.conjunction");
static COMMA: LazyLock<Regex> = phrases!("winner.comma");

/// What the text says about one operand, as it was sent.
#[derive(Debug)]
struct Passage<'a> {
    /// All that stands before its first quantity and belongs to no other operand.
    lead: &'a str,
    /// The end of that, within the quantity's sentence.
    before: &'a str,
    /// From behind that quantity to the passage's end.
    after: &'a str,
    /// Both, with the quantity between them.
    whole: &'a str,
}

fn rivals(expression: &Expression, operator: Operator) -> Vec<&Expression> {
    match expression {
        Expression::Binary(own, left, right) if *own == operator => {
            [rivals(left, operator), rivals(right, operator)].concat()
        }
        other => vec![other],
    }
}

/// The bytes of the first and the last quantity that only this operand has.
fn ends(rival: &Expression, rivals: &[&Expression], problem: &Problem) -> Option<[Range<usize>; 2]> {
    let is_own = |index: &usize| rivals.iter().filter(|rival| rival.quantities().contains(index)).count() == 1;
    let own =
        rival.quantities().into_iter().filter(is_own).filter_map(|index| problem.quantities.get(index)).collect_vec();
    // Of two equal numbers, an expression may well point at the wrong one.
    let is_single = |value| problem.quantities.iter().filter(|other| other.value == value).count() == 1;
    let single = own.iter().copied().filter(|quantity| is_single(quantity.value.clone())).collect_vec();
    let spans = if single.is_empty() { own } else { single }.into_iter().map(|quantity| &quantity.span);
    let (first, last) = spans.minmax_by_key(|span| span.start).into_option()?;
    let byte = |place| problem.sent.char_indices().nth(place).map_or(problem.sent.len(), |(at, _)| at);
    Some([first, last].map(|span| byte(span.start)..byte(span.end)))
}

fn sentence_ends(text: &str) -> impl Iterator<Item = usize> {
    SENTENCE_END.captures_iter(text).filter_map(|found| {
        let end = found.iter().skip(1).flatten().next()?;
        Some(end.start() + end.as_str().chars().next()?.len_utf8())
    })
}

/// Where one operand's passage ends and the next begins, in the text between their quantities.
fn boundary(between: &str) -> Option<usize> {
    let conjunction = || CONJUNCTION.find_iter(between).last();
    let comma = || COMMA.find_iter(between).last();
    sentence_ends(between)
        .next()
        .or_else(|| conjunction().map(|word| word.end()))
        .or_else(|| comma().map(|mark| mark.start()))
}

/// `None` where the operands' quantities are mixed up in the text. `ends` are in the text's order.
fn passages<'a>(text: &'a str, ends: &[[Range<usize>; 2]]) -> Option<Vec<Passage<'a>>> {
    let mut cuts = vec![0];
    for ([_, last], [next, _]) in ends.iter().tuple_windows() {
        cuts.push(last.end + boundary(text.get(last.end..next.start)?)?);
    }
    let [_, last] = ends.last()?;
    cuts.push(sentence_ends(&text[last.end..]).next().map_or(text.len(), |end| last.end + end));
    let passage = |((start, end), [first, _]): ((usize, usize), &[Range<usize>; 2])| {
        let lead = &text[start..first.start];
        let opening = start + sentence_ends(lead).last().unwrap_or(0);
        Passage { lead, before: &text[opening..first.start], after: &text[first.end..end], whole: &text[opening..end] }
    };
    Some(cuts.into_iter().tuple_windows().zip(ends).map(passage).collect())
}

/// One name per passage, if each has one and no two are the same.
fn distinct<'a>(names: impl Iterator<Item = Option<&'a str>>) -> Option<Vec<&'a str>> {
    let names: Vec<&str> = names.collect::<Option<_>>()?;
    names.iter().map(|name| name.to_lowercase()).all_unique().then_some(names)
}

/// `None` for a tie, or where the text does not make the name clear.
pub fn name(expression: &Expression, problem: &Problem) -> Option<String> {
    let operator = expression.operator().filter(|operator| matches!(operator, Operator::Min | Operator::Max))?;
    let (values, rivals) = (problem.values(), rivals(expression, operator));
    let located: Vec<_> =
        rivals.iter().map(|rival| Some((*rival, ends(rival, &rivals, problem)?))).collect::<Option<_>>()?;
    let (rivals, ends): (Vec<_>, Vec<_>) = located.into_iter().sorted_by_key(|(_, [first, _])| first.start).unzip();
    let best = expression.evaluate(&values);
    let winner = rivals.iter().positions(|rival| rival.evaluate(&values) == best).exactly_one().ok()?;
    let (passages, question) = (passages(&problem.sent, &ends)?, problem.excerpt(problem.asking_span()));
    let names = match problem.language? {
        Language::Zh => chinese::names(&passages, &question),
        Language::En => english::names(&passages, &question.to_lowercase(), &problem.sent),
    };
    Some(names?[winner].to_owned())
}
