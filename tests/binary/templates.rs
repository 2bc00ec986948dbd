use std::fs;
use std::path::Path;

use num_rational::BigRational;
use serde_json::{Value, json};

use crate::support::{Run, Server, exact_answers, fixture, run, solve_all};

/// Kinds of problem that only `lessons.csv` teaches.
const NEW_KINDS: [(&str, &str); 3] = [
    ("What is the glim score of 7 sparks and 11 flares?", "84"),
    ("Find the drift of a raft with 41 logs and 9 ropes.", "16"),
    ("一盏灯有9个火花和4个光环，它的亮度分是多少？", "45"),
];

fn train(input: &Path, output: &Path) -> Run {
    run(&["templates", "train", input.to_str().unwrap(), "--output", output.to_str().unwrap()])
}

fn assert_new_kinds_are_solved(file: &Path, flags: &[&str]) {
    let replies =
        solve_all(&NEW_KINDS.map(|(text, _)| text), &[&["--templates", file.to_str().unwrap()], flags].concat());
    for (reply, (text, answer)) in replies.iter().zip(NEW_KINDS) {
        assert_eq!((&reply["engine"], exact_answers(reply)), (&json!("template"), vec![answer]), "{text}");
    }
}

#[test]
fn a_schools_file_teaches_new_kinds_of_problem() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("school.templates");
    assert_eq!(train(&fixture("lessons.csv"), &file).out, "Learned 4 templates from 9 problems.\n");
    assert_new_kinds_are_solved(&file, &["--engine", "template"]);

    let server = Server::with(&["--templates", file.to_str().unwrap()]);
    let reply = server.post("/v1/solve", json!({"problem": NEW_KINDS[0].0, "engine": "template"})).body;
    assert_eq!(exact_answers(&reply), ["84"]);
    assert!(reply["templates"][0]["template"].is_string() && reply["steps"][1]["formula"]["id"].is_string(), "{reply}");
    assert_eq!(reply["retrieved_formulas"].as_array().unwrap().len(), 3);
}

/// The fixture must never be regenerated: it stands for the files that users already have.
#[test]
fn a_version_1_file_opens() {
    assert_new_kinds_are_solved(&fixture("templates-v1.bin"), &["--engine", "template"]);
}

#[test]
fn the_trained_file_holds_no_text() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("school.templates");
    train(&fixture("lessons.csv"), &file);
    let packed = fs::read(file).unwrap();
    let mut content = Vec::new();
    std::io::copy(&mut flate2::read::GzDecoder::new(&packed["showwork templates 1\n".len()..]), &mut content).unwrap();
    let content = String::from_utf8_lossy(&content);
    assert!(content.contains("N0") && !["zorp", "glim", "raft", "火"].iter().any(|word| content.contains(word)));
}

#[test]
fn a_bad_row_is_named_and_the_rest_are_learned() {
    let folder = tempfile::tempdir().unwrap();
    let (input, output) = (folder.path().join("lessons.jsonl"), folder.path().join("out"));
    let rows = [
        json!({"question": "Two numbers add up to 20 and differ by 6.", "equations": ["a + b = 20", "a - b = 6"]}),
        json!({"question": "Twice a number is 14.", "equations": "2x = = 14"}),
        json!({"question": "Add 4 and 9.", "equations": "4 + 9", "answer": 14}),
    ];
    fs::write(&input, rows.map(|row| format!("{row}\n")).concat()).unwrap();
    train(&input, &output).fails_saying(&["line 2: the equation cannot be used", "line 3", "2 of 3 rows"]);
    assert!(output.exists());
    train(&input, &input).fails_saying(&["would replace an input"]);
    fs::write(&input, "problem,notes\nAdd 4 and 9.,easy\n").unwrap();
    train(&input, &output).fails_saying(&["--equation-column"]);
}

#[test]
fn a_bad_file_names_its_fault() {
    let (whole, file) = (fs::read(fixture("templates-v1.bin")).unwrap(), tempfile::NamedTempFile::new().unwrap());
    let cases: [(&[u8], _); 3] = [
        (&whole[..whole.len() / 2], "damaged"),
        (b"showwork templates 99\n", "version 99 is newer"),
        (b"", "not a file from"),
    ];
    for (content, cause) in cases {
        fs::write(file.path(), content).unwrap();
        let (path, model) = (file.path().to_str().unwrap(), fixture("bundle-v1"));
        run(&["solve", "--model", model.to_str().unwrap(), "--templates", path, "1 and 2"])
            .fails_saying(&[path, cause]);
    }
}

/// Takes one subtree from `tokens`, and checks each equation in it. It shares no code with the solver.
fn substitute<'a>(tokens: &mut impl Iterator<Item = &'a str>, value_of: &impl Fn(&str) -> BigRational) -> BigRational {
    let token = tokens.next().unwrap();
    if !"+-*/^=;".contains(token) {
        return value_of(token);
    }
    let (left, right) = (substitute(tokens, value_of), substitute(tokens, value_of));
    match token {
        "+" => left + right,
        "-" => left - right,
        "*" => left * right,
        "/" => left / right,
        "^" => left.pow(right.to_string().parse().unwrap()),
        _ => {
            assert!(token == ";" || left == right, "{left} is not {right}");
            left
        }
    }
}

#[test]
fn every_solution_satisfies_its_equations_exactly() {
    let stories = [
        "Adult tickets cost $# and child tickets cost $#. # tickets were sold for $#. How many of each were sold?",
        "The sum of two numbers is #. One is # more than # times the other. Find the numbers.",
        "A #% solution is mixed with a #% solution to make # liters of #% solution. How much of each is used?",
        "A boat goes # km downstream in # hours and back in # hours. Find the speed of the boat and of the current.",
        "#支钢笔和#支铅笔共#元，#支钢笔和#支铅笔共#元。钢笔和铅笔每支各多少元？",
        "甲、乙、丙三个数的和是#，甲比乙多#，丙是乙的#倍，三个数各是多少？",
    ];
    let mut rng = fastrand::Rng::with_seed(4);
    let mut number = || if rng.u8(..5) == 0 { f64::from(rng.u16(1..999)) / 10.0 } else { rng.u8(2..99).into() };
    let mut fill =
        |story: &&str| story.chars().map(|c| if c == '#' { number().to_string() } else { c.into() }).collect();
    let problems: Vec<String> = stories.repeat(12).iter().map(&mut fill).collect();
    let is_rational_system = |reply: &&Value| {
        let unknowns = reply["unknowns"].as_array().unwrap();
        !unknowns.is_empty() && unknowns.iter().all(|unknown| unknown["exact"].is_string())
    };
    let mut systems = 0;
    for engine in ["template", "logic"] {
        for reply in solve_all(&problems, &["--engine", engine]).iter().filter(is_rational_system) {
            let listed = |list: &str, key: &str, name: &str, field: &str| -> Option<BigRational> {
                reply[list].as_array()?.iter().find(|entry| entry[key] == name)?[field].as_str()?.parse().ok()
            };
            let value_of = |name: &str| {
                let (whole, decimals) = name.split_once('.').unwrap_or((name, ""));
                let constant = format!("{whole}{decimals}/1{}", "0".repeat(decimals.len())).parse().ok();
                constant
                    .or(listed("quantities", "id", name, "value"))
                    .or(listed("unknowns", "name", name, "exact"))
                    .unwrap()
            };
            substitute(&mut reply["prefix"].as_array().unwrap().iter().filter_map(Value::as_str), &value_of);
            assert!(!reply["solving"].as_array().unwrap().is_empty());
            systems += 1;
        }
    }
    assert!(systems > 60, "only {systems} replies were systems");
}
