//! The paper's three metrics for one problem (its section 5.1), and the retriever's recall.

use itertools::Itertools;

use crate::lab::corpus::{GoldTree, Record, WRITTEN};
use crate::math::{Expression, Rational, Token, Value};
use crate::solver::{self, Answer, AnswerKind, Decision, Working};
use crate::text::{Form, Problem};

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

/// Some sets write 25% as 25, and the public ones may state the value before the story rounds it.
fn readings(record: &Record, answer: &Answer) -> Vec<f64> {
    let scales: &[f64] = if answer.form == Form::Percent { &[1.0, 100.0] } else { &[1.0] };
    let values = [&answer.value].into_iter().chain(answer.unrounded.iter().filter(|_| record.source != WRITTEN));
    itertools::iproduct!(values, scales).map(|(value, scale)| value.to_f64() * scale).collect()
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

fn found(record: &Record, workings: &[&Working]) -> Vec<f64> {
    let answers = workings.iter().flat_map(|working| &working.answers).flat_map(|answer| readings(record, answer));
    answers.chain(workings.iter().flat_map(|working| &working.unknowns).map(|unknown| unknown.value.to_f64())).collect()
}

/// Every stated answer was found, if only as an unknown, and every answer given is a stated one.
pub fn is_right(record: &Record, workings: &[&Working]) -> bool {
    let is_stated = |answer: &Answer| match (&record.winner, &answer.kind) {
        (Some(winner), AnswerKind::Name(name)) => name.contains(winner) || winner.contains(name),
        (Some(winner), AnswerKind::Letter(letter)) => winner.eq_ignore_ascii_case(&letter.to_string()),
        (Some(_), _) => false,
        (None, _) => record.answers.iter().any(|wanted| gives(record, &readings(record, answer), wanted)),
    };
    let mut answers = workings.iter().flat_map(|working| &working.answers);
    !workings.is_empty()
        && (record.winner.is_some() || finds(record, &found(record, workings)))
        && answers.all(is_stated)
}

/// Whether the decoder's first choice gives the answer before the unit pass, and after it.
pub fn around_unit_pass(record: &Record, likeliest: &Expression) -> Option<[bool; 2]> {
    let problem = Problem::read(&record.text).ok().filter(|problem| problem.questions.len() < 2)?.simplified().problem;
    let (mended, _) = solver::mended(likeliest.clone(), &problem, &problem.units());
    let is_right = |expression: &Expression| {
        let value = expression.evaluate(&problem.values()).map_or(f64::NAN, |value| value.to_f64());
        finds(
            record,
            &[
                value,
                value.floor(),
                value.ceil(),
                if problem.question.asked == crate::text::Asked::Time { value * 60.0 } else { value },
            ],
        )
    };
    Some([is_right(likeliest), is_right(&mended)])
}

/// The working's tree in InterMWP's terms: quantities are matched to its numbers by their place in the text.
fn as_gold(record: &Record, problem: &Problem, working: &Working) -> GoldTree {
    let spans = record.spelled_numbers.iter().scan(0, |from, spelled| {
        let start = *from + record.text[*from..].find(spelled)?;
        *from = start + spelled.len();
        Some(record.text[..start].chars().count()..record.text[..*from].chars().count())
    });
    let (spans, steps) = (spans.collect_vec(), working.expression.operations());
    let nodes = working.expression.prefix().into_iter().enumerate().map(|(node, token)| {
        let token = match token {
            Token::Quantity(index) => {
                let quantity = &problem.quantities[index];
                let same =
                    spans.iter().position(|span| span.start < quantity.span.end && quantity.span.start < span.end);
                same.map_or(Token::Constant(quantity.value.clone()), Token::Quantity)
            }
            other => other,
        };
        // A formula outside InterMWP's inventory counts as a common-sense step.
        let formula = steps.iter().zip(&working.formulas).find(|(step, _)| step.node == node);
        (token.to_string(), formula.map(|(_, formula)| formula.intermwp_id.unwrap_or(0)))
    });
    nodes.collect()
}

pub fn judge(record: &Record, decision: &Decision) -> Verdict {
    let workings = decision.workings().collect_vec();
    let tree = workings.first().map(|working| as_gold(record, &decision.problem, working)).unwrap_or_default();
    let prompts = decision.retrieved.iter().map(|(formula, _)| formula.intermwp_id).collect_vec();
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
    Verdict {
        answer: is_right(record, &workings),
        unknowns: finds(record, &found(record, &workings)),
        formula: record
            .gold_trees
            .iter()
            .any(|gold| gold.iter().map(|(token, _)| token).eq(tree.iter().map(|(token, _)| token))),
        logic: record.gold_trees.contains(&tree),
        retrieved,
        to_retrieve,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formula::Formula;
    use crate::lab::corpus::Split;
    use crate::math::{integer, parse_number};
    use crate::solver::{Part, Unknown};

    /// A decision on "3 km an hour for 4 hours" by `N0 × N1`, which gives `answer` and also finds 7.
    fn decision(answer: &str, formula: &str) -> Decision {
        let problem = Problem::read("3 km an hour for 4 hours").unwrap();
        let value = Value::Exact(parse_number(answer).unwrap());
        let form = if answer.ends_with('%') { Form::Percent } else { Form::Decimal };
        let working = Working {
            engine: "logic",
            confidence: 1.0,
            expression: Expression::from_prefix(&["*", "N0", "N1"].map(|token| token.parse().unwrap())).unwrap(),
            formulas: vec![Formula::by_id(formula).unwrap()],
            answers: vec![Answer {
                smaller_unit: None,
                kind: AnswerKind::Number,
                value,
                unrounded: None,
                unknown: None,
                form,
                unit: None,
                measure: None,
            }],
            unknowns: vec![Unknown { label: None, value: Value::Exact(integer(7)) }],
            dropped: Vec::new(),
            moves: Vec::new(),
            templates: None,
        };
        let (question, objection) = (problem.question.clone(), crate::engine::Reason::LowConfidence);
        let part = Part {
            span: 0..0,
            question,
            workings: vec![working],
            threshold: 0.5,
            objection,
            is_barred: false,
            doubts: Vec::new(),
        };
        Decision { problem, parts: vec![part], retrieved: Vec::new() }
    }

    fn record(answers: &[i32]) -> Record {
        Record {
            spelled_numbers: vec!["3".into(), "4".into()],
            gold_trees: vec![vec![("*".into(), Some(83)), ("N0".into(), None), ("N1".into(), None)]],
            ..Record::new(
                0,
                Split::Test,
                "3 km an hour for 4 hours",
                None,
                answers.iter().map(|value| integer(*value)).collect(),
            )
        }
    }

    #[test]
    fn an_answer_must_be_stated_and_each_stated_one_found() {
        let cases = [
            (&[12][..], "12", [true, true]),
            (&[12], "13", [false, false]),
            (&[25], "25%", [true, true]),
            (&[12, 7], "12", [true, true]),
            (&[7], "12", [false, true]),
        ];
        for (stated, answer, expected) in cases {
            let verdict = judge(&record(stated), &decision(answer, "travel.distance"));
            assert_eq!([verdict.answer, verdict.unknowns], expected, "{answer} for {stated:?}");
        }
    }

    #[test]
    fn logic_needs_the_formula_as_well_as_the_tree() {
        let verdicts =
            ["travel.distance", "shopping.total"].map(|formula| judge(&record(&[12]), &decision("12", formula)));
        assert_eq!(verdicts.map(|verdict| (verdict.formula, verdict.logic)), [(true, true), (true, false)]);
    }
}
