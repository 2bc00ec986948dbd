use serde_json::{Value, json};

use crate::support::{BOOK, Server, VAN, fixture};

/// On the frozen bundle, so that new weights change nothing here. Every request is solved anew.
fn server() -> Server {
    Server::with(&["--model", fixture("bundle-v1").to_str().unwrap(), "--cache-size", "0"])
}

#[test]
fn an_expression_gets_its_answer_and_steps() {
    let server = server();
    let van = server.post("/v1/explain", json!({"problem": VAN, "expression": "55*4"})).body;
    assert_eq!((&van["status"], &van["reason"], &van["engine"]), (&json!("solved"), &Value::Null, &json!("logic")));
    assert_eq!(
        (&van["prefix"], &van["infix"], &van["latex"]),
        (&json!(["*", "N0", "N1"]), &json!("55 × 4"), &json!("55 \\times 4"))
    );
    assert_eq!(
        van["quantities"][0],
        json!({"id": "N0", "text": "55", "start": 13, "end": 15, "value": "55", "unit": "km", "used": true})
    );
    let answer = &van["answers"][0];
    assert_eq!(
        (&answer["kind"], &answer["exact"], &answer["value"], &answer["display"]),
        (&json!("number"), &json!("220"), &json!(220.0), &json!("220 km"))
    );
    assert!(van["steps"][0]["text"].as_str().unwrap().contains("55 × 4 = 220"));

    let book = server.post("/v1/explain", json!({"problem": BOOK, "expression": "240×(1-3/4)"})).body;
    assert_eq!((&book["language"], &book["answers"][0]["display"]), (&json!("zh"), &json!("60页")));
}

#[test]
fn options_change_the_reply() {
    let server = server();
    let reply = server.post("/v1/solve", json!({"problem": VAN, "language": "zh", "min_confidence": 1})).body;
    assert_eq!((&reply["language"], &reply["problem_language"]), (&json!("zh"), &json!("en")));
    assert_eq!((&reply["status"], &reply["alternatives"]), (&json!("uncertain"), &json!([])));

    let unfamiliar = "A hall has 12 rows of 9 seats, and 31 are taken. How many are free?";
    let reply = server.post("/v1/solve", json!({"problem": unfamiliar, "alternatives": 2})).body;
    let others = reply["alternatives"].as_array().unwrap();
    assert!((1..=2).contains(&others.len()) && others.iter().all(|other| other["answers"] != reply["answers"]));
}

#[test]
fn what_cannot_be_trusted_is_not_marked_solved() {
    let server = server();
    let declined = server.post("/v1/solve", json!({"problem": "У Оли 9 книг, она отдала 4. Сколько осталось?"})).body;
    assert_eq!((&declined["status"], &declined["reason"]), (&json!("declined"), &json!("unsupported_language")));
    for (field, value) in [
        ("engine", Value::Null),
        ("infix", Value::Null),
        ("prefix", json!([])),
        ("answers", json!([])),
        ("confidence", json!(0.0)),
    ] {
        assert_eq!(declined.get(field), Some(&value), "{field}");
    }
    assert_eq!(server.post("/v1/solve", json!({"problem": "Good morning, how are you?"})).body["status"], "declined");
    let misread = server.post("/v1/solve", json!({"problem": VAN.replace("55", "5,5")})).body;
    assert_ne!(misread["status"], "solved");
    assert_eq!(misread["doubts"], json!(["ambiguous_number"]));
}

#[test]
fn a_problem_gets_the_same_reply_alone_and_in_a_crowd() {
    let server = server();
    let solve = |problem| server.post("/v1/solve", json!({"problem": problem})).body;
    let alone = [VAN, BOOK].map(solve);
    std::thread::scope(|scope| {
        for index in (0..16).map(|client| client % 2) {
            let (alone, solve) = (&alone, &solve);
            scope.spawn(move || assert_eq!(solve([VAN, BOOK][index]), alone[index]));
        }
    });
}

#[test]
fn the_service_describes_itself() {
    let server = server();
    assert_eq!(["/health/live", "/health/ready"].map(|path| server.get(path).status), [200, 200]);
    let info = server.get("/v1/info").body;
    assert_eq!(info["execution_provider"], "CPUExecutionProvider");
    assert!(info["engines"].as_array().unwrap().contains(&json!("logic")));
    assert_eq!(info["model"], server.post("/v1/solve", json!({"problem": VAN})).body["model"]);
    let formulas = server.get("/v1/formulas").body;
    let labelled = formulas["formulas"].as_array().unwrap().iter().filter(|formula| !formula["intermwp_id"].is_null());
    assert_eq!(labelled.count(), 210);
}

#[test]
fn errors_name_their_cause() {
    let server = server();
    let raw = |body: &[u8]| server.send("POST", "/v1/solve", "application/json", body);
    let solve = |body| server.post("/v1/solve", body);
    let cases = [
        (raw(b"{"), 400, "malformed_json", "EOF"),
        (raw(b"{\"problem\": \"\xff\"}"), 400, "invalid_utf8", "index 13"),
        (server.get("/v1/nothing"), 404, "not_found", "route"),
        (server.get("/playground/nothing.js"), 404, "not_found", "route"),
        (server.get("/v1/solve"), 405, "method_not_allowed", "method"),
        (server.send("POST", "/v1/solve", "text/plain", b"{}"), 415, "unsupported_media_type", "application/json"),
        (solve(json!({})), 422, "invalid_field", "problem"),
        (solve(json!({"problem": 5})), 422, "invalid_field", "problem"),
        (solve(json!({"problem": VAN, "alternatives": 6})), 422, "invalid_field", "alternatives"),
        (solve(json!({"problem": VAN, "min_confidense": 0.5})), 422, "invalid_field", "min_confidense"),
        (solve(json!({"problem": VAN, "engine": "abacus"})), 422, "invalid_field", "engine"),
        (solve(json!({"problem": " \n"})), 422, "empty_problem", "empty"),
        (solve(json!({"problem": "很".repeat(600) + "3个"})), 422, "over_limit", "tokens"),
        (raw(&vec![b' '; 256 * 1024 + 1]), 413, "body_too_large", "bytes"),
    ];
    for (reply, status, code, cause) in cases {
        assert_eq!((reply.status, reply.body["code"].as_str()), (status, Some(code)));
        assert!(reply.body["detail"].as_str().unwrap().contains(cause), "{}", reply.body);
        assert_eq!(reply.headers["content-type"], "application/problem+json");
        assert_eq!(reply.headers["x-request-id"], reply.body["request_id"].as_str().unwrap());
    }
}

#[cfg(unix)]
#[test]
fn sigterm_ends_it_cleanly() {
    let mut server = server();
    std::process::Command::new("sh").args(["-c", &format!("kill -TERM {}", server.process.id())]).status().unwrap();
    assert_eq!(server.process.wait().unwrap().code(), Some(0));
}
