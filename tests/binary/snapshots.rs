//! Every route's replies to a fixed list of problems, on a frozen bundle.
//!
//! After a change that is meant to alter them, run `INSTA_UPDATE=always cargo test snapshots` and read the diff.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::{Server, Written, fixture, written};

/// Their last digits depend on the processor.
const FITTED: [&str; 3] = ["confidence", "score", "retrieved_formulas"];

fn steady(value: Value) -> Value {
    match value {
        Value::Object(fields) => {
            let kept = fields.into_iter().filter(|(name, _)| !FITTED.contains(&name.as_str()) && name != "request_id");
            Value::Object(kept.map(|(name, value)| (name, steady(value))).collect())
        }
        Value::Array(items) => items.into_iter().map(steady).collect(),
        other => other,
    }
}

/// Posts a request for every `step`th problem. Each line of the snapshot is a problem or one field of its reply.
fn check(name: &str, route: &str, step: usize, request: impl Fn(usize, &Written) -> Value) {
    // In int8, the last bits of a processor's arithmetic can move a confidence across the threshold.
    let server = Server::with(&["--precision", "float"]);
    let problems = written(&fixture("problems.txt"));
    let replies = problems.iter().step_by(step).enumerate().map(|(index, problem)| {
        let body = request(index, problem);
        let Value::Object(reply) = steady(server.post(route, body.clone()).body) else { panic!("{body}") };
        let filled = reply.iter().filter(|(_, value)| !value.is_null() && **value != json!([]));
        format!("{body}\n{}", filled.map(|(field, value)| format!("  {field}: {value}\n")).join(""))
    });
    insta::assert_snapshot!(name, replies.collect_vec().join("\n"));
}

#[test]
fn solve() {
    check("solve", "/v1/solve", 1, |_, problem| json!({"problem": problem.text}));
}

#[test]
fn batch() {
    check("batch", "/v1/solve/batch", 25, |index, problem| {
        let (language, engine) = (["zh", "en"][index % 2], ["logic", "template", "auto"][index % 3]);
        json!({"problems": [{"problem": problem.text, "language": language, "engine": engine}, {"problem": " "}]})
    });
}

#[test]
fn explain() {
    check(
        "explain",
        "/v1/explain",
        5,
        |_, problem| json!({"problem": problem.text, "expression": problem.expression.replace('[', "(").replace(']', ")").replace("&&", ";")}),
    );
}

#[test]
fn check_answers_and_working() {
    check("check", "/v1/check", 2, |index, Written { text, expression, answer }| match index % 4 {
        0 => json!({"problem": text, "answer": answer}),
        1 => json!({"problem": text, "answer": "17", "key": answer}),
        2 => json!({"problem": text, "working": [format!("{expression} = {answer}")], "key": answer}),
        _ => json!({"problem": text, "working": [format!("{expression} = 17")], "min_confidence": 0}),
    });
}

#[test]
fn hint() {
    check(
        "hint",
        "/v1/hint",
        3,
        |index, problem| json!({"problem": problem.text, "level": 1 + index % 4, "min_confidence": 0}),
    );
}
