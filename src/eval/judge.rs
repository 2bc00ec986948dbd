//! The paper's three metrics for one problem (its section 5.1), and the retriever's recall.

use itertools::Itertools;

use crate::corpus::{GoldTree, Record};
use crate::math::{Rational, Token, Value, parse_number};
use crate::solver::{Answer, Solution};

/// These sets keep few decimals of their answers, and state several.
const SYSTEM_SETS: [&str; 7] = ["mawps", "alg514", "draw", "hmwp", "cm17k", "dolphin18k", "dolphin1878"];

#[derive(Debug, Default)]
pub struct Verdict {
    pub answer: bool,
    /// Every stated answer was found, whether or not it was given as the answer.
    pub unknowns: bool,
    /// The expression is one of the accepted trees.
    pub formula: bool,
    /// So is the expression together with the formula on every operator.
    pub logic: bool,
    pub retrieved: usize,
    pub to_retrieve: usize,
}

/// Some sets write 25% as 25, and some state the value before the story rounds it.
fn readings(answer: &Answer) -> Vec<f64> {
    let unrounded = answer.unrounded.as_deref().and_then(parse_number).map(|value| Value::Exact(value).to_f64());
    let scales: &[f64] = if answer.display.ends_with('%') { &[1.0, 100.0] } else { &[1.0] };
    itertools::iproduct!([answer.value].into_iter().chain(unrounded), scales)
        .map(|(value, scale)| value * scale)
        .collect()
}

fn gives(record: &Record, values: &[f64], wanted: &Rational) -> bool {
    let wanted = Value::Exact(wanted.clone()).to_f64();
    let tolerance = if SYSTEM_SETS.contains(&record.source) { 1e-3 * wanted.abs().max(1.0) } else { 1e-4 };
    values.iter().any(|value| (value - wanted).abs() <= tolerance)
}

/// The template paper's metric: every stated answer is among the values.
pub fn finds(record: &Record, values: &[f64]) -> bool {
    record.answers.iter().all(|wanted| gives(record, values, wanted))
}

/// Every stated answer was found, if only as an unknown, and every answer given is a stated one.
pub fn is_right(record: &Record, answers: &[Answer], unknowns: &[f64]) -> bool {
    let is_stated = |answer| record.answers.iter().any(|wanted| gives(record, &readings(answer), wanted));
    let found = answers.iter().flat_map(readings).chain(unknowns.iter().copied()).collect_vec();
    !answers.is_empty() && finds(record, &found) && answers.iter().all(is_stated)
}

/// The solution's tree in InterMWP's terms: quantities are matched to its numbers by their place in the text.
fn as_gold(record: &Record, solution: &Solution) -> GoldTree {
    let spans = record.spelled_numbers.iter().scan(0, |from, spelled| {
        let start = *from + record.text[*from..].find(spelled)?;
        *from = start + spelled.len();
        Some(record.text[..start].chars().count()..record.text[..*from].chars().count())
    });
    let spans = spans.collect_vec();
    let nodes = solution.working.prefix.iter().enumerate().map(|(node, token)| {
        let name = solution.quantities.iter().find(|quantity| quantity.id == *token).map(|quantity| {
            let same = spans.iter().position(|span| span.start < quantity.end && quantity.start < span.end);
            same.map(Token::Quantity)
                .or(parse_number(&quantity.value).map(Token::Constant))
                .map(|token| token.to_string())
        });
        // A formula outside InterMWP's inventory counts as a common-sense step.
        let step = solution.working.steps.iter().find(|step| step.node == node);
        (name.flatten().unwrap_or_else(|| token.clone()), step.map(|step| step.formula.intermwp_id.unwrap_or(0)))
    });
    nodes.collect()
}

pub fn judge(record: &Record, solution: Option<&Solution>) -> Verdict {
    let tree = solution.map(|solution| as_gold(record, solution)).unwrap_or_default();
    let prompts = solution
        .iter()
        .flat_map(|solution| &solution.retrieved_formulas)
        .map(|prompt| prompt.formula.intermwp_id)
        .collect_vec();
    // Accepted trees differ in their formulas, so recall is taken on the tree that the prompts serve best.
    let recalls = record.gold_trees.iter().map(|gold| {
        let named = gold
            .iter()
            .map(|(_, label)| *label)
            .filter(|label| label.is_some_and(|label| label > 0))
            .unique()
            .collect_vec();
        (named.iter().filter(|label| prompts.contains(label)).count(), named.len())
    });
    let (retrieved, to_retrieve) = recalls.min_by_key(|(found, named)| (named - found, *named)).unwrap_or_default();
    let answers = solution.map_or(&[][..], |solution| &solution.working.answers);
    let unknowns =
        solution.iter().flat_map(|solution| &solution.working.unknowns).map(|unknown| unknown.value).collect_vec();
    Verdict {
        answer: is_right(record, answers, &unknowns),
        unknowns: finds(record, &answers.iter().flat_map(readings).chain(unknowns.iter().copied()).collect_vec()),
        formula: record
            .gold_trees
            .iter()
            .any(|gold| gold.iter().map(|(token, _)| token).eq(tree.iter().map(|(token, _)| token))),
        logic: record.gold_trees.contains(&tree),
        retrieved,
        to_retrieve,
    }
}
