use encoding_rs::{BIG5, GB18030, WINDOWS_1250, WINDOWS_1252};
use itertools::Itertools;
use proptest::prelude::*;

use super::*;

#[test]
fn layouts() {
    check("a.txt", "Bo has 5, Al 2\r\n\r\n有3个\r有4个", "1:Bo has 5, Al 2 | 3:有3个 | 4:有4个");
    check("", "Bo has 5, Al 2\nAl has 6, Bo 1\n", "1:Bo has 5, Al 2 | 2:Al has 6, Bo 1");
    check("", "有3个,吃1个,剩几个?\n有5个,吃2个,剩几个?", "1:有3个,吃1个,剩几个? | 2:有5个,吃2个,剩几个?");
    check("a.csv", "id,Problem\n1,\"Bo has 5,\nAl \"\"2\"\"\"\n,\n2,有3个\n", "2:Bo has 5,\nAl \"2\" | 5:有3个");
    check("a.csv", "Week 3, class 2\n\nid; QUESTION ;mark\n1;Bo has 5, Al 2;1,5\n", "4:Bo has 5, Al 2");
    check("a.csv", "Questions\nid,question\n1,Bo has 5\nid,question\n2,Al has 6", "3:Bo has 5 | 5:Al has 6");
    check(
        "a.csv",
        "id, problem, mark\n1, \"Bo has 5, Al 2\" , 3\n2, a 5\" nail, 1",
        "2:Bo has 5, Al 2 | 3: a 5\" nail",
    );
    check("", "序号\t題目\n1\t有3个，吃1个\n", "2:有3个，吃1个");
    check("", "序号，题目\n1，\"有3个，吃1个，剩几个？\"\n", "2:有3个，吃1个，剩几个？");
    check("", "|id|problem|\n|--|:--|\n|1|Bo has 5|", "3:Bo has 5");
    check("", "```csv\nid,problem\n1,Bo has 5\n```\n", "3:Bo has 5");
    check("a.csv", "problem\nBo has 5, Al 2\n\"Al has 1,200\"\n", "2:Bo has 5, Al 2 | 3:Al has 1,200");
    check("a.csv", "\"Bo has 5, Al 2\"\nAl has 6\n", "1:Bo has 5, Al 2 | 2:Al has 6");
    check("", "{\"id\":1,\"Question\":\"Bo has 5\"}\n\n\"有3个\"\n", "1:Bo has 5 | 3:有3个");
    check("", "\"Bo has 5\"\n\"\\u67093\\u4e2a\"\n", "1:Bo has 5 | 2:有3个");
}

#[test]
fn unicode_with_or_without_a_mark() {
    let text = "id,题目\r\n1,小明有3个苹果，吃了1个\r\n";
    let marked = format!("\u{feff}{text}");
    check("a.csv", &marked, "2:小明有3个苹果，吃了1个");
    for (text, bytes) in [text, &marked].into_iter().cartesian_product([u16::to_le_bytes, u16::to_be_bytes]) {
        check("a.csv", text.encode_utf16().flat_map(bytes).collect_vec(), "2:小明有3个苹果，吃了1个");
    }
}

#[test]
fn legacy_encodings() {
    let cases = [
        (WINDOWS_1252, "A café sells ½ a pie for £3"),
        (WINDOWS_1252, "A jug holds 1½ litres and costs £4"),
        (WINDOWS_1252, "What is 12 ÷ 4 × 2¼?"),
        (WINDOWS_1252, "Zoë’s tea is 80°C and costs €2"),
        (GB18030, "小明有3个苹果，吃了1个"),
        (GB18030, "每盒6支笔，4盒几支？"),
        (BIG5, "小明有3個蘋果，吃了1個，還剩下多少個蘋果？"),
    ];
    for (encoding, text) in cases {
        check("a.txt", encoding.encode(text).0, &format!("1:{text}"));
    }
    let late = [&b"\n".repeat(70_000), &*GB18030.encode("小明有3个苹果，吃了1个").0].concat();
    check("a.txt", late, "70001:小明有3个苹果，吃了1个");
}

#[test]
fn a_chosen_encoding_overrules_the_guess() {
    let chosen = |encoding| Request { encoding: Some(encoding), ..Request::default() };
    assert_eq!(listed("", &WINDOWS_1250.encode("Ań has 3").0, &chosen(WINDOWS_1250)), "1:Ań has 3");
    let mixed = b"2\xc2\xbd cups of caf\xc3\xa9\nBad \xff 5\n";
    check_says("", mixed, "1!the line is in UTF-8 and others are not");
    assert!(listed("", mixed, &chosen(encoding_rs::UTF_8)).starts_with("1:2½ cups of café | 2!the line is not valid"));
}

#[test]
fn a_bad_row_is_named_and_the_rest_are_read() {
    let uncut = "a cell that holds ',' needs quotes | 3:ok";
    check("a.csv", "id,problem\n1,Bo has 5, Al 2\n2,ok", &format!("2!the row has 3 cells and the header 2; {uncut}"));
    check_says("a.csv", "id,problem,\n1,Bo has 5, Al 2,\n2,ok,", uncut);
    check_says("a.csv", "id,problem,mark\n1,Bo has 5, and eats 2. How many are left?\n2,ok", uncut);
    check_says("a.csv", "kind,question\nproblem,Bo has 5, and eats 2. How many are left?\nsum,ok", uncut);
    check("a.csv", "id,problem\n1,\"open\n2,\"ok\"\n3,fine", "2!a quoted cell is not closed properly | 3:ok | 4:fine");
    check("a.csv", "id,problem\n1,\"open\n2,ok", "2!a quoted cell is not closed properly | 3:ok");
    check("a.csv", "id,problem\n1,#REF!\n2,ok", "2!the problem is the spreadsheet's error #REF! | 3:ok");
    check("a.csv", "id,problem\n1,\n2,ok", "2!the row has nothing in the column \"problem\" | 3:ok");
    check(
        "a.jsonl",
        "{\"problem\":\n{\"problem\":5}\n{\"problem\":\"ok\"}",
        "1!the line is not valid JSON (column 11) | 2!the field \"problem\" is not a string | 3:ok",
    );
}

#[test]
fn a_row_beyond_a_limit_is_named() {
    let long = format!("id,problem\n1,{}\n2,ok", "a".repeat(MAX_ROW_BYTES));
    check("a.csv", long, "2!the line is longer than the limit of 1 MiB | 3:ok");
    let wide = format!("id,problem\n1,ok{0}x\n2,ok{0}", ",".repeat(MAX_COLUMNS));
    check_says("a.csv", wide, "2!the row is wider than the limit of 1024 columns | 3:ok");
}

#[test]
fn an_unclear_column_needs_the_flag() {
    let unclear = [
        ("problem,question\nBo has 5,Al has 6\n", "Question", "2:Al has 6"),
        ("problem,question\nBo has 5,Al has 6\n", "1", "2:Bo has 5"),
        ("id,story\n1,Bo has 5\n2,Al has 6\n", "story", "2:Bo has 5 | 3:Al has 6"),
        ("Question,Sum\nQuestion 1,3 × 9\n", "sum", "2:3 × 9"),
        ("Question,Wording\nQ1,What is 3 times 9?\n", "wording", "2:What is 3 times 9?"),
        ("类别,文字\n问题,3盒笔每盒6支共几支？\n问题,8的2倍是多少？", "2", "2:3盒笔每盒6支共几支？ | 3:8的2倍是多少？"),
        ("Autumn\n\n1,What is 3 times 9?,27\n2,What is 8 less 1?,7", "2", "3:What is 3 times 9? | 4:What is 8 less 1?"),
        ("Autumn\nWhat is 3 times 9?;27\nWhat is 8 less 1?;7", "1", "2:What is 3 times 9? | 3:What is 8 less 1?"),
    ];
    for ((text, chosen, expected), name) in unclear.into_iter().cartesian_product(["a.csv", ""]) {
        check_says(name, text, "--column");
        assert!(rows_for(name, text.as_bytes(), &Request::default()).is_err(), "{text}");
        assert_eq!(listed(name, text.as_bytes(), &column(chosen)), expected);
    }
}

#[test]
fn every_table_of_a_sheet_is_read_under_one_header() {
    let text = "no,problem\n1,Bo has 5\n\nHarder ones\nquestion,Answer,no\nAl has 6,six,2\n";
    let answers = Column::new("worksheet.answer_column", Need::Optional, "--answer-column", None);
    let request = Request { others: vec![answers], ..Request::default() };
    let Event::Header(names) = events("a.csv", text.as_bytes(), &request).unwrap().remove(0) else { panic!() };
    assert_eq!(names, ["no", "problem", "Answer"]);
    let rows = rows_for("a.csv", text.as_bytes(), &request).unwrap();
    let (first, last) = (&rows[0], &rows[rows.len() - 1]);
    assert_eq!((first.cells.join("/"), first.others.join("/")), ("1/Bo has 5/".into(), String::new()));
    assert_eq!((last.cells.join("/"), last.others.join("/")), ("2/Al has 6/six".into(), "six".into()));
    assert_eq!(rows.len(), 2);

    check("a.csv", "1,What is 2 times 3?\nno,problem\n2,Al has 6", "1:What is 2 times 3? | 3:Al has 6");
    check("a.csv", "problem\nWhat is 2 times 3?\nno,problem\n2,Al has 6", "2:What is 2 times 3? | 4:Al has 6");
}

#[test]
fn a_heading_is_neither_a_header_nor_a_problem() {
    check("a.txt", "What is 5 and 2?\nQuestions\nWhat is 6?", "1:What is 5 and 2? | 3:What is 6?");
    check("a.txt", "一，问题\n有9支笔，用了2支还剩几支？", "2:有9支笔，用了2支还剩几支？");
    check(
        "a.txt",
        "有9支，用2支剩几支？\n提高，应用题\n有8支，用1支剩几支？",
        "1:有9支，用2支剩几支？ | 2:提高，应用题 | 3:有8支，用1支剩几支？",
    );
    check_says(
        "a.txt",
        "Maths, Questions\nBo has 5 figs, and eats 2. How many now?\nWhat is 6?",
        "2:Bo has 5 figs, and eats 2.",
    );
    let notes = events("a.txt", "Part B\nWhat is 6?".as_bytes(), &Request::default()).unwrap();
    assert!(notes.contains(&Event::Note("line 1 is taken for a heading: \"Part B\"".into())));
}

#[test]
fn a_problem_can_run_over_several_lines() {
    let cases = [
        (
            "Mrs Li's class\n1) Bo has 5.\nAl has 2 and Cy 3. How many in all?\n2) What is 3 + 4?",
            "2:Bo has 5. Al has 2 and Cy 3. How many in all? | 4:What is 3 + 4?",
        ),
        (
            "Question 1\n\nBo has 5.\n\nHe eats 2. How many now?\nFractions\nQ2: Half of 8?",
            "1:Bo has 5. He eats 2. How many now? | 7:Half of 8?",
        ),
        (
            "1. Bo has 5 and Al has\n12. How many in all?\n2. What is 6?",
            "1:Bo has 5 and Al has 12. How many in all? | 3:What is 6?",
        ),
        (
            "1、有9支笔，\n用了2支。\n(1)还剩几支？\n(2)用了几支？\n二、计算题\n2、3+4=",
            "1:有9支笔， 用了2支。 (1)还剩几支？ (2)用了几支？ | 6:3+4=",
        ),
        ("(1) Bo has 5.\nHow many?\n(2) Al has 6. How many?", "1:Bo has 5. How many? | 3:Al has 6. How many?"),
        ("1. What is 3 times 4?\nA. 7\nB. 12\nName: ____", "1:What is 3 times 4? A. 7 B. 12"),
        (
            "Bo has 5 figs and\neats 2.\nHow many are left?\nWhat is 6?",
            "1:Bo has 5 figs and eats 2. How many are left? | 4:What is 6?",
        ),
        (
            "1. What is 3 times 4?\nBo has 5 and eats 2. How many now?",
            "1:What is 3 times 4? | 2:Bo has 5 and eats 2. How many now?",
        ),
        ("1.有9支，用2支剩几支？\n2.24支笔分3盒，\n每盒几支？", "1:有9支，用2支剩几支？ | 2:24支笔分3盒， 每盒几支？"),
        (
            "• Bo has 5.\n  Al has 2 and Cy 3. How many?\n• What is 6?",
            "1:Bo has 5. Al has 2 and Cy 3. How many? | 3:What is 6?",
        ),
        (
            "Bo has 5.\nAl has 2 and Cy 3. How many?\n\nWhat is 6?",
            "1:Bo has 5. Al has 2 and Cy 3. How many? | 4:What is 6?",
        ),
        ("2.5 + 4\n2、3、5的和是几？\n(3) × 4\n7 - 1", "1:2.5 + 4 | 2:2、3、5的和是几？ | 3:(3) × 4 | 4:7 - 1"),
    ];
    for (text, expected) in cases {
        check("a.txt", text, expected);
    }
}

#[test]
fn other_kinds_of_file_are_refused_by_name() {
    check_says("a.csv", b"\x89PNG\r\n\x1a\n", "this is a picture");
    check_says("", b"\xff\xd8\xff\xe0\0\x10JFIF", "this is a picture");
    check_says("", "%PDF-1.7", "this is a PDF file");
    check_says("a.xls", "<html><table>", "this is a web page");
    check("", "BMX bikes cost 90", "1:BMX bikes cost 90");
}

proptest! {
    #![proptest_config(crate::seeded(150))]

    #[test]
    fn no_problem_is_lost_among_other_lines(
        lines in prop::collection::vec(prop::sample::select(&[
            "", "Part A", "Questions", "no,problem", "problem,no,mark", "题型，题目", "Bo", "4,", "3,\"open", ",,x", "1.",
            "What is 8 times 9?", "7,What is 8 times 9?", "problem,What is 8 times 9?,72", "2. What is 8 times 9?",
        ][..]), 0..10),
        name in prop::sample::select(&["a.csv", "a.txt"][..]),
    ) {
        if let Ok(rows) = rows_for(name, lines.join("\n").as_bytes(), &Request::default()) {
            let kept = rows.iter().flat_map(|row| &row.cells).join(" ");
            prop_assert_eq!(kept.matches("8 times 9").count(), lines.concat().matches("8 times 9").count());
        }
    }
}
