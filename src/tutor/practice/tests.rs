use proptest::prelude::*;

use super::*;
use crate::engine::Reason;
use crate::formula::Formula;
use crate::math::{Rounding, Value, integer};
use crate::solver::{Answer, AnswerKind, Working, bind};
use crate::text::Form;

/// Model-written stories, each with its expression and rounding.
const STORIES: [(&str, &str, Rounding); 8] = [
    ("Jo shares 84 beads equally among 7 friends. How many does each get?", "84 / 7", Rounding::None),
    ("A coat costs $80 and is cut by 25%. What is the new price?", "80 * (1 - 25%)", Rounding::None),
    ("50 guests sit at tables of 8. How many tables are needed?", "50 / 8", Rounding::Up),
    ("A pen costs $1.25. Al buys 6 and pays with $20. What is his change?", "20 - 1.25 * 6", Rounding::None),
    ("A ramp rises 6 m over 8 m. How long is it?", "(6 * 6 + 8 * 8) ^ 0.5", Rounding::None),
    ("一本书240页，看了3/4，还剩多少页？", "240 * (1 - 3/4)", Rounding::None),
    ("甲、乙两数的和是46，差是8，甲是多少？", "x + (x - 8) = 46", Rounding::None),
    ("Her 3 scores are 70, 82 and 91. What is the mean?", "(70 + 82 + 91) / 3", Rounding::None),
];

fn decided(text: &str, infix: &str, rounding: Rounding) -> Decision {
    let problem = Problem::read(text).unwrap();
    let expression = bind(infix, &problem).unwrap();
    let exact = expression.solve(&problem.values()).unwrap().remove(0);
    let (value, unrounded) =
        (Value::Exact(rounding.apply(&exact.nearest())), (rounding != Rounding::None).then_some(exact));
    let working = Working {
        engine: "logic",
        confidence: 1.0,
        formulas: vec![Formula::common_sense(); expression.operations().len()],
        answers: vec![Answer {
            smaller_unit: None,
            kind: AnswerKind::Number,
            value,
            unrounded,
            unknown: None,
            form: Form::Decimal,
            unit: None,
            measure: None,
        }],
        unknowns: Vec::new(),
        dropped: Vec::new(),
        moves: Vec::new(),
        templates: None,
        expression,
    };
    let (question, objection) = (problem.question.clone(), Reason::LowConfidence);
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

fn texts(decisions: &[Decision]) -> Vec<&str> {
    decisions.iter().map(|decision| decision.problem.sent.as_str()).collect()
}

proptest! {
    #![proptest_config(crate::seeded(24))]

    #[test]
    fn each_answer_is_its_expressions_value_on_its_own_numbers(story in prop::sample::select(&STORIES[..]), seed in any::<u64>()) {
        let original = decided(story.0, story.1, story.2);
        let found = practice(&original, 2, seed);
        prop_assert_eq!(texts(&found).into_iter().chain([story.0]).unique().count(), 3);
        for decision in &found {
            let own = Problem::read(&decision.problem.sent).unwrap().values();
            let value = story.2.apply(&original.parts[0].workings[0].expression.solve(&own).unwrap()[0].nearest());
            prop_assert_eq!(decision.answers().next().unwrap().value.exact(), Some(&value));
            prop_assert!(value > integer(0) && value.is_integer() == original.answers().all(|answer| answer.value.nearest().is_integer()));
        }
    }
}

#[test]
fn a_seed_repeats_and_a_count_of_terms_stays() {
    let mean = decided(STORIES[7].0, STORIES[7].1, Rounding::None);
    let [first, again, other] = [1, 1, 2].map(|seed| practice(&mean, 3, seed));
    assert_eq!(texts(&first), texts(&again));
    assert_ne!(texts(&first), texts(&other));
    assert!(texts(&first).iter().all(|text| text.starts_with("Her 3 scores")));
}

#[test]
fn there_is_none_where_the_expression_may_not_hold_for_other_numbers() {
    let done_in_the_head = decided("Bo has 6 bags of 7 nuts and eats 5. How many are left?", "42 - 5", Rounding::None);
    assert!(practice(&done_in_the_head, 3, 0).is_empty());
    assert!(practice(&decided(STORIES[0].0, STORIES[0].1, Rounding::None).with_threshold(Some(2.0)), 3, 0).is_empty());
}
