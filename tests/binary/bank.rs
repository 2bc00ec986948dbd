//! A school's own items, a teacher's expression, and practice.

use std::fs;

use serde_json::json;

use crate::support::{Server, exact_answers, run, solve_all};

const BANK: &str = "problem,expression,answer
A zorp has 14 horns and 9 tails. What is its grade?,14 * 9 - 1,125
37 zorps board rafts of 5. How many rafts sail?,37 / 5,7
一只咕咕有6个角和6条尾巴，它的等级是多少？,N0 * 10 + N1,66
A blip has 7 fins and 7 gills. What is its rank?,7 * 10 + 7,77
";

#[test]
fn an_item_solves_its_story_with_any_numbers() {
    let folder = tempfile::tempdir().unwrap();
    let bank = folder.path().join("bank.csv");
    fs::write(&bank, BANK).unwrap();
    let cases = [
        ("a zorp has  20 horns and 3 tails. what is its grade", Some("59")),
        ("44 zorps board rafts of 9. How many rafts sail?", Some("4")),
        ("一只咕咕有3个角和8条尾巴，它的等级是多少？", Some("38")),
        ("A blip has 7 fins and 7 gills. What is its rank?", Some("77")),
        ("A blip has 3 fins and 8 gills. What is its rank?", None),
        ("A zorp has 20 horns and 3 tails. What is its age?", None),
    ];
    let replies = solve_all(&cases.map(|(text, _)| text), &["--bank", bank.to_str().unwrap()]);
    for ((text, expected), reply) in cases.iter().zip(&replies) {
        let from_bank = (reply["engine"] == "bank" && reply["status"] == "solved").then(|| exact_answers(reply)[0]);
        assert_eq!(from_bank, *expected, "{text}");
    }
    fs::write(&bank, BANK.replace(",125", ",126")).unwrap();
    run(&["solve", "--bank", bank.to_str().unwrap(), "1 + 1"]).fails_saying(&[
        "bank.csv",
        "line 2",
        "does not give the answer",
    ]);
}

#[cfg(unix)]
#[test]
fn a_reload_reads_the_bank_again() {
    let folder = tempfile::tempdir().unwrap();
    let bank = folder.path().join("bank.csv");
    fs::write(&bank, BANK).unwrap();
    let server = Server::with(&["--bank", bank.to_str().unwrap()]);
    let grade = || {
        server.post("/v1/solve", json!({"problem": "A zorp has 5 horns and 8 tails. What is its grade?"})).body["answers"][0]["exact"].clone()
    };
    assert_eq!(grade(), "39");
    fs::write(&bank, format!("{BANK}A zorp has 14 horns and 9 tails. What is its grade?,14 + 9,23\n")).unwrap();
    assert!(
        std::process::Command::new("kill").args(["-HUP", &server.process.id().to_string()]).status().unwrap().success()
    );
    let mut tries = (0..600).inspect(|_| std::thread::sleep(std::time::Duration::from_millis(100)));
    assert!(tries.any(|_| grade() == "13"));
}

#[test]
fn a_teachers_expression_stands_in_for_the_solver() {
    let server = Server::start();
    let with = |route, field: &str, value| {
        let mut body =
            json!({"problem": "A zorp has 14 horns and 9 tails. What is its grade?", "expression": "14 * 9 - 1"});
        body[field] = value;
        server.post(route, body).body
    };
    assert_eq!(
        ["125", "126"].map(|answer| with("/v1/check", "answer", json!(answer))["verdict"].clone()),
        ["correct", "incorrect"]
    );
    assert!(with("/v1/hint", "level", json!(4))["text"].as_str().unwrap().contains("125"));
    assert_eq!(with("/v1/practice", "count", json!(21))["code"], "invalid_field");
    let practice = with("/v1/practice", "count", json!(4));
    assert_eq!(practice["problems"].as_array().unwrap().len(), 4);
    for made in practice["problems"].as_array().unwrap() {
        let numbers: Vec<i64> =
            made["problem"].as_str().unwrap().split(' ').filter_map(|word| word.parse().ok()).collect();
        assert_eq!(exact_answers(made), [(numbers[0] * numbers[1] - 1).to_string()]);
    }
}
