//! The wording of teachers' expressions, so that no test depends on what a model would propose.

use serde_json::{Value, json};

use crate::support::Server;

fn explained(server: &Server, problem: &str, expression: &str) -> Value {
    server.post("/v1/explain", json!({"problem": problem, "expression": expression})).body
}

/// What a pupil reads.
fn lines(reply: &Value) -> String {
    let all = ["steps", "solving"].into_iter().filter_map(|key| reply[key].as_array()).flatten();
    let texts: Vec<&str> = all.filter(|step| step["aside"] != true).filter_map(|step| step["text"].as_str()).collect();
    texts.join("\n")
}

/// Each case is a problem, its expression, and passages that its explanation has.
fn check(cases: &[(&str, &str, &[&str])]) {
    let (server, mut faults) = (Server::start(), Vec::new());
    for (problem, expression, passages) in cases {
        let text = lines(&explained(&server, problem, expression));
        faults
            .extend(passages.iter().filter(|own| !text.contains(**own)).map(|own| format!("{own} is not in: {text}")));
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn a_step_says_what_it_finds_in_the_problems_words() {
    check(&[
        (
            "Ada has 24 plums. She eats 9 at lunch and buys 4 more. How many plums are left?",
            "24 - 9 + 4",
            &["Plums left after eating 9 at lunch: 24 - 9 = 15 plums", "Plums left: 15 + 4 = 19 plums"],
        ),
        (
            "A wire has 24 birds. Then 9 fly away and 3 come. How many now?",
            "24 - 9 + 3",
            &["Birds left after 9 fly away"],
        ),
        ("Ann has 16 shells. Bea has 5 fewer than Ann. How many have both?", "16 - 5 + 16", &["Bea's shells: 16 - 5"]),
        (
            "有3箱梨，每箱14个，吃了5个。还剩几个？",
            "14 × 3 - 5",
            &["每箱14个，3箱一共：14 × 3 = 42（个）", "还剩几个？42 - 5"],
        ),
        ("店里有60本笔记本，卖出18本，又运来7本。现在有几本？", "60 - 18 + 7", &["卖出18本后还剩：60 - 18 = 42（本）"]),
    ]);
}

#[test]
fn rounding_remainders_conversions_and_denominators_have_their_reasons() {
    check(&[
        (
            "A lift takes 9 people. How many trips get 50 people up?",
            "ceil(50/9)",
            &["5 remainder 5", "round up to 6 trips"],
        ),
        ("每盒装8个，有30个，能装满几盒？", "floor(30/8)", &["30 ÷ 8 = 3……6", "去尾法，取3盒"]),
        (
            "Bo shares 29 figs among 6. How many figs are over?",
            "mod(29, 6)",
            &["29 ÷ 6 = 4 remainder 5, which leaves 5 figs"],
        ),
        (
            "A walk takes 150 minutes. How many hours is that?",
            "150 / 60",
            &["inutes ÷ 60 = hours", "2 hours 30 minutes"],
        ),
        (
            "Bo eats 1/3 of a pie and Al eats 1/4. What fraction is eaten?",
            "1/3 + 1/4",
            &["denominator 12", "4/12 + 3/12 = 7/12"],
        ),
        (
            "A rope is 30 m. Is it long enough for 4 swings of 7 m each?",
            "7*4 <= 30",
            &["28 < 30. So the answer is yes."],
        ),
    ]);
}

#[test]
fn a_step_claims_no_more_than_the_text_does() {
    check(&[
        (
            "A list has 18 pop songs and 12 country songs. Half are new. How many are new?",
            "(18 + 12) / 2",
            &["18 and 12 together"],
        ),
        (
            "A pail has 27 clams and 45 mussels. Write the ratio of clams to mussels.",
            "27 / 45",
            &["The ratio of 27 clams to 45"],
        ),
    ]);
}

#[test]
fn times_surds_and_money_keep_their_form() {
    check(&[
        (
            "A cake goes in at 2:35 pm and bakes for 50 minutes. When is it done?",
            "14:35 + 50/60",
            &["14:35 + 50 minutes = 15:25"],
        ),
        ("A square has sides of 6 cm. How long is its diagonal?", "(6*6 + 6*6)^0.5", &["√72 = 6√2 ≈ 8.49"]),
        ("A circle has a radius of 5 cm. Find its area.", "π * 5^2", &["π × 25 = 25π ≈ 78.54"]),
        ("A pen costs $1.25. What do 2 pens cost?", "1.25 * 2", &["$1.25 × 2 = $2.50"]),
    ]);
}

#[test]
fn equations_are_named_numbered_and_traced_to_their_sentences() {
    let server = Server::start();
    let problem = "Two numbers add to 31. They differ by 7. Find both.";
    let reply = explained(&server, problem, "x + y = 31; x - y = 7");
    let second = &reply["solving"][2];
    let [start, end] = ["start", "end"].map(|key| second[key].as_u64().unwrap() as usize);
    assert_eq!(&problem[start..end], "They differ by 7");
    assert_eq!(second["text"], "(2) From “They differ by 7”: x - y = 7");
    assert_eq!(reply["steps"][0]["text"], "In (1), x and y together: x + y");
    check(&[(
        "A rug is 3 m longer than it is wide, and covers 40 square metres. Find the width of the rug.",
        "x * (x + 3) = 40",
        &["Let x be the width of the rug.", "x = -8 does not fit the story"],
    )]);
}

#[test]
fn a_later_question_does_not_explain_an_earlier_answer_again() {
    let problem = "Bo bakes 5 trays of 8 buns. (a) How many buns is that? (b) He sells 27. How many buns remain?";
    let reply = explained(&Server::start(), problem, "8 × 5; 40 - 27");
    assert_eq!((reply["steps"].as_array().unwrap().len(), lines(&reply).matches("8 × 5").count()), (3, 1));
}

#[test]
fn a_teacher_would_query_these() {
    let server = Server::start();
    let plank =
        "A plank is 3 m long and weighs 8 kg. Another is 45 cm long. How many centimetres long are they together?";
    let figs = "Bo has 14 figs and eats 5. How many figs are left?";
    let cases = [
        (figs, "14 - 5", json!([])),
        (figs, "14 - 6", json!(["number_not_in_text", "unused_quantity"])),
        (figs, "5 - 14", json!(["negative_result"])),
        ("A shelf has 14 books. Ann takes 5. How many books stay?", "14 / 5", json!(["fractional_count"])),
        (plank, "3 × 100 + 45", json!(["unused_quantity"])),
        (plank, "3 + 8 + 45", json!(["unlike_units"])),
        ("A walk takes 40 minutes. How many hours do 6 walks take?", "40 × 6", json!(["wrong_unit"])),
    ];
    for (problem, expression, concerns) in cases {
        assert_eq!(explained(&server, problem, expression)["concerns"], concerns, "{expression}");
    }
}
