use std::fs;

use crate::support::{Run, VAN, fixture, showwork};

fn mark(flags: &[&str], sheet: &str) -> Run {
    let mut command = showwork(&["mark", "--file", "-", "--threads", "2", "--model"]);
    Run::of(command.arg(fixture("bundle-v1")).args(flags), sheet.as_bytes())
}

#[test]
fn a_class_is_marked_and_summed_up() {
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("marked.csv");
    let sheet = format!(
        "Name,Question,Pupil's answer,Correct answer,Working\n\
         Al,{VAN},220 km,220,\nBo,{VAN},210,,55 × 4 = 210\nCy,{VAN},,,\nDi,{VAN},dunno,,\n"
    );
    let marked = mark(&["--output", output.to_str().unwrap()], &sheet);
    assert_eq!(marked.code, Some(0), "{}", marked.err);
    for line in
        [&format!("1/3  {VAN}  (1 to mark by hand)"), "1/1  Al", "0/1  Bo", "1  arithmetic_slip", "1  unanswered"]
    {
        assert!(marked.out.contains(line), "{line} is not in {}", marked.out);
    }
    let written = fs::read_to_string(output).unwrap();
    assert!(written.contains("Working,showwork_verdict,showwork_feedback,"), "{written}");
    assert!(written.contains("= 210,incorrect,") && written.contains(",arithmetic_slip,1,220,"), "{written}");
}

#[test]
fn a_bad_key_spoils_only_its_own_problem() {
    let marked = mark(&["--json"], &format!("题目,答案,标准答案\n有9支笔用了2支还剩几支？,7,@@\n{VAN},200,220\n"));
    marked.fails_saying(&["line 2: the key \"@@\" cannot be read"]);
    let second = &marked.json_lines()[1];
    assert_eq!((&second["line"], &second["verdict"], &second["key"]), (&3.into(), &"incorrect".into(), &"220".into()));
}

#[test]
fn two_columns_of_answers_need_a_flag() {
    let sheet = format!("problem,answer,response\n{VAN},220,200\n");
    mark(&[], &sheet).fails_saying(&["\"answer\" and \"response\"", "--answer-column"]);
    assert_eq!(mark(&["--json", "--key-column", "answer"], &sheet).json_lines()[0]["verdict"], "incorrect");
}
