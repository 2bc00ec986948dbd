use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::Command;

use crate::support::{Run, VAN, fixture, showwork};

fn solve_in(folder: &Path, flags: &[&str]) -> Command {
    let mut command = showwork(&["solve", "--threads", "1", "--model"]);
    command.arg(fixture("bundle-v1")).args(flags).current_dir(folder);
    command
}

#[test]
fn a_chosen_encoding_is_read_into_a_workbook() {
    let folder = tempfile::tempdir().unwrap();
    let flags = ["--file", "-", "--encoding", "iso-8859-15", "--output", "out.xlsx"];
    let solved = Run::of(&mut solve_in(folder.path(), &flags), b"id,problem\n007,A pen costs \xa42. What do 6 cost?\n");
    assert_eq!(solved.code, Some(0), "{}", solved.err);
    let again = Run::of(&mut solve_in(folder.path(), &["--file", "out.xlsx"]), b"");
    assert!(again.out.starts_with("[2] A pen costs €2."), "{}{}", again.out, again.err);
}

#[test]
fn the_file_on_standard_input_is_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("in.csv");
    fs::write(&path, VAN).unwrap();
    let mut command = solve_in(folder.path(), &["--file", "-", "--output", "in.csv"]);
    let refused = command.stdin(File::open(&path).unwrap()).output().unwrap();
    assert!(String::from_utf8_lossy(&refused.stderr).contains("would replace the input"));
    assert_eq!(fs::read_to_string(path).unwrap(), VAN);
}

#[test]
fn a_run_that_is_killed_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut child = solve_in(folder.path(), &["--file", "-", "--json", "--output", "out.csv"]).spawn().unwrap();
    let rows = format!("{VAN}\n{VAN}\n{}", "\n".repeat(70_000));
    child.stdin.as_mut().unwrap().write_all(rows.as_bytes()).unwrap();
    let first = BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(first.starts_with("{\"line\":1,"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_standard_error_stops_nothing() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in.csv"), format!("id,problem\n1,\n2,{VAN}\n")).unwrap();
    let mut command = solve_in(folder.path(), &["--file", "in.csv", "--output", "out.csv"]);
    assert_eq!(command.stderr(File::create("/dev/full").unwrap()).status().unwrap().code(), Some(1));
    assert!(fs::read_to_string(folder.path().join("out.csv")).unwrap().contains(VAN));
}
