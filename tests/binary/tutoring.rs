use serde_json::json;

use crate::support::{Server, VAN};

#[test]
fn an_answer_is_judged_by_the_key_or_a_solved_problem_and_never_on_a_guess() {
    let server = Server::start();
    let cases = [
        (json!({"problem": VAN, "answer": "220,000 m"}), "correct"),
        (json!({"problem": VAN, "answer": "59"}), "incorrect"),
        (json!({"problem": VAN, "working": ["55 + 55 = 110", "110 × 2 = 220"]}), "correct"),
        (json!({"problem": VAN, "answer": "59", "min_confidence": 1}), "cannot_judge"),
        (json!({"problem": "Think of two numbers.", "answer": "3 and 4"}), "cannot_judge"),
        (json!({"problem": "Think of two numbers.", "answer": "3 and 4", "key": ["3", 4]}), "correct"),
    ];
    for (request, verdict) in cases {
        assert_eq!(server.post("/v1/check", request.clone()).body["verdict"], verdict, "{request}");
    }
    assert_eq!(
        server.post("/v1/check", json!({"problem": VAN, "working": ["55 × 4 = 210"]})).body["first_wrong_line"],
        0
    );
}

#[test]
fn hints_keep_the_answer_back_until_the_last() {
    let server = Server::start();
    let hint = |level: u8, min_confidence: f64| {
        server.post("/v1/hint", json!({"problem": VAN, "level": level, "min_confidence": min_confidence})).body
    };
    for (level, part) in [(1, "55 km, 4 hours"), (2, "speed × time"), (3, "55 × 4 = ?"), (4, "The answer is 220 km.")]
    {
        let text = hint(level, 0.5)["text"].as_str().unwrap().to_owned();
        assert!(text.contains(part) && text.contains("220") == (level == 4), "{text}");
    }
    let unsure = hint(4, 1.0);
    assert!(unsure["status"] == "uncertain" && !unsure["text"].as_str().unwrap().contains(char::is_numeric));
}

#[test]
fn a_teachers_expression_is_explained() {
    let server = Server::start();
    let explain = |expression| server.post("/v1/explain", json!({"problem": VAN, "expression": expression})).body;
    let reply = explain("55 × 4 + 17.5");
    assert_eq!(
        (&reply["prefix"], &reply["answers"][0]["exact"]),
        (&json!(["+", "*", "N0", "N1", "17.5"]), &json!("475/2"))
    );
    assert_eq!(reply["steps"][0]["formula"]["id"], "travel.distance");
    assert_eq!(explain("d / 4 = 55")["unknowns"][0]["exact"], "220");
    assert_eq!(explain("d = d + 4")["reason"], "no_solution");
    assert_eq!(
        server.post("/v1/explain", json!({"problem": "No numbers.", "expression": "1 + 2"})).body["answers"][0]["exact"],
        "3"
    );
}

#[test]
fn a_teacher_may_work_in_either_of_two_units() {
    let (server, problem) =
        (Server::start(), "A break lasts 30 days and then 15 days. How many weeks and days is that?");
    let cases = [
        ("(30+15)/7", json!(["6 weeks 3 days"])),
        ("30+15", json!(["45 days"])),
        ("div(30+15,7); mod(30+15,7)", json!(["6 weeks", "3 days"])),
    ];
    for (expression, expected) in cases {
        let reply = server.post("/v1/explain", json!({"problem": problem, "expression": expression})).body;
        let shown: Vec<_> = reply["answers"].as_array().unwrap().iter().map(|answer| &answer["display"]).collect();
        assert_eq!(json!(shown), expected, "{expression}");
    }
}

#[test]
fn bad_requests_name_their_field() {
    let server = Server::start();
    let cases = [
        (
            "/v1/explain",
            json!({"problem": VAN, "expression": "55 ÷ (4 - 4)"}),
            "expression: cannot be worked out: division by zero",
        ),
        (
            "/v1/explain",
            json!({"problem": VAN, "expression": "55 ×"}),
            "expression: cannot be worked out: not well formed",
        ),
        ("/v1/hint", json!({"problem": VAN, "level": 5}), "level: must be from 1 to 4"),
        ("/v1/check", json!({"problem": VAN}), "answer: is required, unless there is working"),
        ("/v1/check", json!({"problem": VAN, "answer": "1", "key": "far"}), "key: holds no number that can be read"),
        ("/v1/check", json!({"problem": VAN, "working": vec!["1"; 41]}), "working has 41 lines; the limit is 40"),
    ];
    for (path, request, detail) in cases {
        let reply = server.post(path, request);
        assert_eq!((reply.status, reply.body["detail"].as_str()), (422, Some(detail)));
    }
}
