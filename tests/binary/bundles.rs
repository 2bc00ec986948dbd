use std::fs;
use std::path::Path;

use serde_json::json;
use sha2::{Digest, Sha256};
use tempfile::TempDir;

use crate::support::{Run, Server, fixture, run};

const PROBLEM: &str = "Bo has 9 figs and eats 4. How many are left?";

fn solve_with(bundle: &Path, precision: &str) -> Run {
    run(&["solve", "--json", "--precision", precision, "--model", bundle.to_str().unwrap(), PROBLEM])
}

fn copy_of_fixture() -> TempDir {
    let copy = tempfile::tempdir().unwrap();
    for entry in fixture("bundle-v1").read_dir().unwrap().flatten() {
        fs::copy(entry.path(), copy.path().join(entry.file_name())).unwrap();
    }
    copy
}

fn check_model(bundle: &Path) -> Run {
    run(&["check-model", bundle.to_str().unwrap()])
}

/// The fixture must never be regenerated: it stands for the bundles that users already have.
#[test]
fn a_version_1_bundle_opens() {
    for precision in ["int8", "float"] {
        let reply = &solve_with(&fixture("bundle-v1"), precision).json_lines()[0];
        assert_eq!((reply["infix"].as_str(), reply["answers"][0]["exact"].as_str()), (Some("9 - 4"), Some("5")));
    }
}

#[test]
fn a_bad_bundle_names_the_file_and_the_cause() {
    enum Damage {
        Remove,
        Halve,
        Replace(&'static str, &'static str),
    }
    use Damage::{Halve, Remove, Replace};
    let cases = [
        ("manifest.json", Remove, "missing"),
        ("manifest.json", Halve, "not valid JSON"),
        ("manifest.json", Replace("\"format_version\": 1", "\"format_version\": 99"), "version 99 is newer"),
        ("manifest.json", Replace("\"reader_version\": 1", "\"reader_version\": 99"), "reader version 99"),
        ("manifest.json", Replace("travel.distance\"", "warp.factor\""), "warp.factor"),
        ("manifest.json", Replace("\"symbols\"", "\"signs\""), "symbols"),
        ("manifest.json", Replace("\"merge.float.onnx\"", "\"../merge.float.onnx\""), "plain file name"),
        ("step.int8.onnx", Remove, "missing"),
        ("weights.safetensors", Halve, "checksum"),
        ("tokenizer.json", Replace("Unigram", "Unigrum"), "checksum"),
    ];
    for (file, damage, cause) in cases {
        let copy = copy_of_fixture();
        let path = copy.path().join(file);
        let bytes = fs::read(&path).unwrap();
        match damage {
            Remove => fs::remove_file(path),
            Halve => fs::write(path, &bytes[..bytes.len() / 2]),
            Replace(old, new) => fs::write(path, String::from_utf8(bytes).unwrap().replace(old, new)),
        }
        .unwrap();
        solve_with(copy.path(), "int8").fails_saying(&[file, cause]);
        check_model(copy.path()).fails_saying(&[file, cause]);
    }
}

#[test]
fn a_bundle_without_templates_is_sound_and_says_what_it_lacks() {
    let bundle = fixture("bundle-v1");
    let checked = check_model(&bundle);
    assert!(checked.out.contains("is sound") && checked.out.contains("no templates"), "{}", checked.err);
    let server = Server::with(&["--model", bundle.to_str().unwrap()]);
    assert_eq!(server.get("/v1/info").body["engines"], json!(["direct", "logic"]));
    assert_eq!(server.post("/v1/solve", json!({"problem": PROBLEM, "engine": "template"})).status, 422);
}

#[test]
fn a_calibration_that_weighs_unknown_evidence_is_refused() {
    let copy = copy_of_fixture();
    let file = copy.path().join("manifest.json");
    let mut manifest: serde_json::Value = serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
    manifest["calibration"] = json!({"weights": {"moon_phase": 1.0}, "threshold": 0.75});
    fs::write(file, manifest.to_string()).unwrap();
    solve_with(copy.path(), "int8").fails_saying(&["moon_phase"]);
}

#[test]
fn check_model_fails_a_model_that_declines_everything() {
    let copy = copy_of_fixture();
    let file = copy.path().join("manifest.json");
    let mut manifest: serde_json::Value = serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
    // With no operator left in its vocabulary, the decoder finds no expression.
    manifest["symbols"].as_array_mut().unwrap()[..7].fill(json!("1"));
    fs::write(file, manifest.to_string()).unwrap();
    check_model(copy.path()).fails_saying(&["declines"]);
}

#[test]
fn check_model_finds_a_graph_that_breaks_the_interface() {
    let copy = copy_of_fixture();
    let (step, manifest) = (copy.path().join("step.float.onnx"), copy.path().join("manifest.json"));
    let checksum = |file: &Path| {
        Sha256::digest(fs::read(file).unwrap()).iter().map(|byte| format!("{byte:02x}")).collect::<String>()
    };
    let before = checksum(&step);
    fs::copy(copy.path().join("merge.float.onnx"), &step).unwrap();
    fs::write(&manifest, fs::read_to_string(&manifest).unwrap().replace(&before, &checksum(&step))).unwrap();
    check_model(copy.path()).fails_saying(&["step.float.onnx", "no input \"parent\""]);
}
