//! Answers that need a form or an order, on the frozen bundle.

use crate::support::{exact_answers, solve_all};

fn check(cases: &[(&str, &[&str])]) {
    let replies = solve_all(&cases.iter().map(|(text, _)| text).collect::<Vec<_>>(), &[]);
    let faults = cases.iter().zip(&replies).filter(|((_, answers), reply)| exact_answers(reply) != *answers);
    let faults: Vec<_> = faults.map(|((text, _), reply)| format!("{text} {:?}", exact_answers(reply))).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn an_answer_is_rounded_as_the_story_needs() {
    check(&[("130 pupils go on a trip. Each bus holds 40 pupils. How many buses are needed?", &["4"])]);
}

#[test]
fn answers_come_in_the_order_asked() {
    check(&[
        ("笼子里有鸡和兔，共有20个头，56只脚。鸡和兔各有多少只？", &["12", "8"]),
        ("笼子里有鸡和兔，共有20个头，56只脚。兔和鸡各有多少只？", &["8", "12"]),
        ("The sum of two numbers is 50 and their difference is 8. Find the smaller number.", &["21"]),
        (
            "Adult tickets cost $8 and child tickets cost $5. 30 tickets were sold for $186. \
             How many child tickets and how many adult tickets were sold?",
            &["18", "12"],
        ),
    ]);
}

#[test]
fn two_questions_are_both_answered() {
    let texts = [
        "Bo has 12 red pens and 5 blue pens. How many pens has he in all? How many more are red than blue?",
        "果园有苹果树12棵，梨树5棵。一共有多少棵？苹果树比梨树多多少棵？",
    ];
    for reply in solve_all(&texts, &[]) {
        assert_eq!((reply["status"].as_str(), exact_answers(&reply)), (Some("solved"), vec!["17", "7"]));
        assert_eq!(reply["prefix"], serde_json::json!([";", "+", "N0", "N1", "-", "N0", "N1"]));
        assert_eq!([&reply["parts"][1]["answers"][0], &reply["steps"][1]["node"]], [1, 4]);
    }
}
