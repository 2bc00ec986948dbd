use std::fs;

use crate::support::{BOOK, Run, VAN, run, showwork};

#[test]
fn solve_prints_steps_or_the_reply() {
    let readable = run(&["solve", VAN]);
    assert!(
        readable.out.contains("* N0 N1") && readable.out.contains("Distance = speed × time = 55 × 4 = 220"),
        "{}",
        readable.out
    );
    assert_eq!(run(&["solve", "--json", "--precision", "float", BOOK]).json_lines()[0]["answers"][0]["exact"], "60");
    run(&["solve", " "]).fails_saying(&["the problem is empty"]);
}

#[test]
fn a_file_keeps_its_order_and_a_bad_row_stops_nothing() {
    let lines: Vec<String> = (11..51)
        .map(|speed| if speed == 13 { "9".repeat(40) } else { VAN.replace("55", &speed.to_string()) })
        .collect();
    let solved = Run::of(&mut showwork(&["solve", "--json", "--file", "-"]), lines.join("\n").as_bytes());
    solved.fails_saying(&["line 3: the problem has 40 digits", "1 of 40 rows"]);
    let replies = solved.json_lines();
    assert_eq!(replies.len(), 40);
    for (reply, line) in replies.iter().zip(1..) {
        let expected = (line != 3).then(|| (4 * (line + 10)).to_string());
        assert_eq!((reply["line"].as_i64(), reply["answers"][0]["exact"].as_str()), (Some(line), expected.as_deref()));
    }
}

#[test]
fn results_are_added_to_the_users_columns() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in.csv"), format!("pupil;Question\n=Bo;{VAN}\n")).unwrap();
    let solve =
        |output| Run::of(showwork(&["solve", "--file", "in.csv", "--output", output]).current_dir(folder.path()), b"");
    assert_eq!(solve("out.csv").code, Some(0));
    let written = fs::read_to_string(folder.path().join("out.csv")).unwrap();
    assert!(written.starts_with("\u{feff}pupil,Question,showwork_status,showwork_answer,"), "{written}");
    assert!(written.contains(&format!("\r\n'=Bo,{VAN},solved,220 km,220,")), "{written}");
    solve("./in.csv").fails_saying(&["would replace the input"]);
}

#[test]
fn a_missing_runtime_says_how_to_supply_it() {
    run(&["solve", "--onnxruntime", "no-such-library", VAN]).fails_saying(&["no-such-library", "SHOWWORK_ONNXRUNTIME"]);
    run(&["solve", "--onnxruntime", "Cargo.toml", VAN]).fails_saying(&[
        "cannot load",
        "Cargo.toml",
        "SHOWWORK_ONNXRUNTIME",
    ]);
}

#[cfg(target_os = "linux")]
#[test]
fn installing_can_be_switched_off_and_checks_what_it_gets() {
    use std::os::unix::fs::PermissionsExt;

    let home = tempfile::tempdir().unwrap();
    let solve = |flags: &[&str]| {
        let mut command = showwork(&["solve", VAN]);
        Run::of(
            command
                .args(flags)
                .env_remove("SHOWWORK_ONNXRUNTIME")
                .env("XDG_CACHE_HOME", home.path())
                .env("PATH", home.path()),
            b"",
        )
    };
    solve(&["--no-install"]).fails_saying(&["switched off", "--onnxruntime"]);
    solve(&[]).fails_saying(&["pip was not found", "--onnxruntime"]);
    let pip = home.path().join("pip");
    fs::write(&pip, "#!/bin/sh\necho tampered > onnxruntime.whl\n").unwrap();
    fs::set_permissions(pip, fs::Permissions::from_mode(0o755)).unwrap();
    solve(&[]).fails_saying(&["checksum", "not the pinned"]);
    solve(&["--no-install"]).fails_saying(&["was not found"]);
}

#[test]
fn data_commands_name_what_is_missing() {
    let data = tempfile::tempdir().unwrap();
    let prepare = || Run::of(showwork(&["prepare", ".", "corpus"]).current_dir(data.path()), b"");
    prepare().fails_saying(&["no data set found", "intermwp"]);
    fs::create_dir(data.path().join("svamp")).unwrap();
    fs::write(data.path().join("svamp/SVAMP.json"), "[{\"ID\": 1").unwrap();
    prepare().fails_saying(&["SVAMP.json", "line 1"]);
}

#[test]
fn eval_counts_the_three_metrics() {
    let problem = |answer: &str, operator: &str, label: u16| {
        let leaf = |name| serde_json::json!({"op": name, "logic": -1});
        let tree = serde_json::json!({"op": operator, "logic": label, "left": leaf("N0"), "right": leaf("N1")});
        serde_json::json!({"id": 1, "original_text": VAN, "nums": "55 4", "output_prefix": answer, "interpretation": [tree]})
    };
    let problems = [
        problem("* N0 N1", "*", 83),
        problem("* N0 N1", "*", 0),
        problem("* N0 N1", "+", 0),
        problem("+ N0 N1", "+", 0),
    ];
    let data = tempfile::tempdir().unwrap();
    fs::create_dir(data.path().join("intermwp")).unwrap();
    fs::write(data.path().join("intermwp/valid.json"), "[]").unwrap();
    fs::write(data.path().join("intermwp/test_full.json"), serde_json::to_string(&problems).unwrap()).unwrap();
    let figures = run(&["eval", data.path().to_str().unwrap(), "--by-formula"]).out;
    assert!(figures.contains("problems   1  formula 100.0  logic 100.0  distance = speed × time"), "{figures}");
    assert!(
        figures.contains("answer 75.0") && figures.contains("formula 50.0  logic 25.0  recall@3 1.000"),
        "{figures}"
    );
}

#[test]
fn bench_prints_a_row_for_each_batch_size() {
    let run = run(&["bench", "--problems", "12", "--batch-sizes", "1,4", "--batch-tokens", "2048"]);
    let rows: Vec<Vec<&str>> = run.out.lines().skip(1).map(|row| row.split_whitespace().collect()).collect();
    let told: Vec<_> = rows.iter().map(|row| (row[0], row[1], row[5])).collect();
    assert_eq!(told, [("cpu", "1", "100.0%"), ("cpu", "4", "100.0%")], "{}", run.err);
}
