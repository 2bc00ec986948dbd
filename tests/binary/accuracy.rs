//! The shipped bundle: its files, and a floor on model-written problems that it was not trained on.

use std::fs;
use std::path::Path;

use crate::support::{Run, showwork};

/// A dev batch of each language, with the least answer accuracy and precision that a bundle may have on it.
const FLOORS: [(&str, f64, f64); 2] = [("en/commonwealth-10.txt", 70.0, 90.0), ("zh/primary-10.txt", 70.0, 90.0)];

/// The program does not verify the checksums of its own copy.
#[test]
fn the_built_in_bundle_is_whole() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/models/default");
    let run = Run::of(&mut showwork(&["check-model", folder]), b"");
    assert_eq!(run.code, Some(0), "{}", run.err);
}

#[test]
fn the_built_in_model_solves_ordinary_homework() {
    for (batch, answer, precision) in FLOORS {
        let folder = tempfile::tempdir().unwrap();
        let (problems, copy) = (folder.path().to_str().unwrap(), folder.path().join(batch));
        fs::create_dir(copy.parent().unwrap()).unwrap();
        fs::copy(Path::new(env!("CARGO_MANIFEST_DIR")).join("data/problems").join(batch), copy).unwrap();
        let mut command = showwork(&["eval", problems, "written", "--split", "dev", "--problems", problems]);
        let run = Run::of(command.env_remove("SHOWWORK_MODEL"), b"");
        let figure =
            |name| run.out.split_whitespace().skip_while(|word| *word != name).nth(1).unwrap().parse::<f64>().unwrap();
        assert!(
            figure("answer") >= answer && figure("precision") >= precision && figure("coverage") >= 20.0,
            "{}",
            run.out
        );
    }
}
