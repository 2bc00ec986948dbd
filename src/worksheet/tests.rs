use encoding_rs::{BIG5, GB18030, WINDOWS_1252};
use itertools::Itertools;

use super::*;

/// Each row as `line:problem` or `line!fault`, or else the file's error.
fn rows(name: &str, bytes: &[u8], column: Option<&str>) -> String {
    let mut found = Vec::new();
    let outcome = read(bytes, Path::new(name), Choice { column, sheet: None }, &mut |event| {
        if let Event::Row(Row { line, problem, .. }) = event {
            found.push(problem.map_or_else(|fault| format!("{line}!{fault}"), |text| format!("{line}:{text}")));
        }
        Ok(())
    });
    outcome.map_or_else(|error| error.to_string(), |()| found.join(" | "))
}

#[test]
fn layouts() {
    let cases = [
        ("a.txt", "Bo has 5, Al 2\r\n\r\n有3个\r有4个", "1:Bo has 5, Al 2 | 3:有3个 | 4:有4个"),
        ("", "Bo has 5, Al 2\nAl has 6, Bo 1\n", "1:Bo has 5, Al 2 | 2:Al has 6, Bo 1"),
        ("a.csv", "id,Problem\n1,\"Bo has 5,\nAl \"\"2\"\"\"\n,\n2,有3个\n", "2:Bo has 5,\nAl \"2\" | 5:有3个"),
        ("a.csv", "Week 3, class 2\n\nid; QUESTION ;mark\n1;Bo has 5, Al 2;1,5\n", "4:Bo has 5, Al 2"),
        ("a.csv", "Questions\nid,question\n1,Bo has 5\nid,question\n2,Al has 6", "3:Bo has 5 | 5:Al has 6"),
        ("", "序号\t題目\n1\t有3个，吃1个\n", "2:有3个，吃1个"),
        ("a.txt", "What is 5 and 2?\nQuestions\nWhat is 6?", "1:What is 5 and 2? | 2:Questions | 3:What is 6?"),
        ("", "```csv\nid,problem\n1,Bo has 5\n```\n", "3:Bo has 5"),
        ("a.csv", "problem\nBo has 5, Al 2\n\"Al has 1,200\"\n", "2:Bo has 5, Al 2 | 3:Al has 1,200"),
        ("a.csv", "\"Bo has 5, Al 2\"\nAl has 6\n", "1:Bo has 5, Al 2 | 2:Al has 6"),
        ("", "{\"id\":1,\"Question\":\"Bo has 5\"}\n\n\"有3个\"\n", "1:Bo has 5 | 3:有3个"),
        ("", "\"Bo has 5\"\n\"\\u67093\\u4e2a\"\n", "1:Bo has 5 | 2:有3个"),
    ];
    for (name, text, expected) in cases {
        assert_eq!(rows(name, text.as_bytes(), None), expected, "{text}");
    }
}

#[test]
fn encodings() {
    let text = "id,题目\r\n1,小明有3个苹果，吃了1个\r\n";
    let marked = format!("\u{feff}{text}");
    let wide = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect_vec();
    let files = [
        marked.clone().into_bytes(),
        GB18030.encode(text).0.into_owned(),
        wide(&marked, u16::to_le_bytes),
        wide(&marked, u16::to_be_bytes),
        wide(text, u16::to_le_bytes),
        wide(text, u16::to_be_bytes),
    ];
    for bytes in files {
        assert_eq!(rows("a.csv", &bytes, None), "2:小明有3个苹果，吃了1个");
    }
    for (encoding, text) in
        [(WINDOWS_1252, "A café sells ½ a pie for £3"), (BIG5, "小明有3個蘋果，吃了1個，還剩下多少個蘋果？")]
    {
        assert_eq!(rows("a.txt", &encoding.encode(text).0, None), format!("1:{text}"));
    }
    let late = [&b"Bo has 5\n".repeat(9000), &*GB18030.encode("小明有3个苹果").0].concat();
    assert!(rows("a.txt", &late, None).ends_with("9001:小明有3个苹果"));
}

#[test]
fn a_bad_row_is_named_and_the_rest_are_read() {
    let cases: [(&str, &[u8], &str); 5] = [
        (
            "a.csv",
            b"id,problem\n1,Bo has 5, Al 2\n2,ok",
            "2!the row has 3 cells and the header 2; a cell that holds ',' needs quotes | 3:ok",
        ),
        ("a.csv", b"id,problem\n1,\"open\n2,\"ok\"\n3,fine", "2!a quoted cell is not closed properly | 3:ok | 4:fine"),
        ("a.csv", b"id,problem\n1,\n2,ok", "2!the row has nothing in the column \"problem\" | 3:ok"),
        (
            "a.jsonl",
            b"{\"problem\":\n{\"problem\":5}\n{\"problem\":\"ok\"}",
            "1!the line is not valid JSON (column 11) | 2!the field \"problem\" is not a string | 3:ok",
        ),
        (
            "a.txt",
            b"caf\xc3\xa9\nbad \xff 5\n",
            "1:café | 2!the line is not valid UTF-8, which the rest of the file is",
        ),
    ];
    for (name, bytes, expected) in cases {
        assert_eq!(rows(name, bytes, None), expected);
    }
}

#[test]
fn an_unclear_column_needs_the_flag() {
    let (two, none) = (b"problem,question\nBo has 5,Al has 6\n", b"id,story\n1,Bo has 5\n2,Al has 6\n");
    assert!(rows("a.csv", two, None).starts_with("line 1: \"problem\" and \"question\" could each hold"));
    assert_eq!(rows("a.csv", two, Some("Question")), "2:Al has 6");
    assert_eq!(rows("a.csv", two, Some("1")), "2:Bo has 5");
    for name in ["a.csv", ""] {
        assert!(
            rows(name, none, None)
                .starts_with("no column is named problem, question or 题目 (line 1 has \"id\", \"story\")")
        );
    }
    assert_eq!(rows("a.csv", none, Some("story")), "2:Bo has 5 | 3:Al has 6");
    assert_eq!(rows("a.csv", b"1,Bo has 5\n2,Al has 6\n", Some("2")), "1:Bo has 5 | 2:Al has 6");
}

#[test]
fn a_workbook_is_read_from_the_sheet_with_the_problems() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().write(0, 0, "Read me first").unwrap();
    let sheet = workbook.add_worksheet();
    sheet.write(0, 0, "Week 3").unwrap().write_row(2, 1, ["No", "题目"]).unwrap();
    sheet.write(3, 1, 1).unwrap().write(3, 2, "有3个").unwrap().write(6, 2, "Bo has 5").unwrap();
    let bytes = workbook.save_to_buffer().unwrap();
    assert_eq!(rows("", &bytes, None), "4:有3个 | 7:Bo has 5");
    assert!(rows("", &bytes[..200], None).starts_with("not a readable xlsx workbook"));
    assert!(rows("a.xls", b"\xd0\xcf\x11\xe0", None).contains("save it as xlsx"));
}

#[test]
fn results_keep_text_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.csv");
    let cells = |cells: &[&str]| cells.iter().map(ToString::to_string).collect_vec();
    let mut file = ResultsFile::create(&path, &cells(&["=id", "题目"]), &["answer"]).unwrap();
    file.write(&cells(&["@a", "-1+2, so", "extra"]), &cells(&["-2.5"])).unwrap();
    file.write(&cells(&["+1"]), &cells(&["3"])).unwrap();
    file.finish().unwrap();
    let expected = "\u{feff}'=id,题目,showwork_answer\r\n'@a,\"'-1+2, so\",-2.5,extra\r\n'+1,,3\r\n";
    assert_eq!(std::fs::read_to_string(path).unwrap(), expected);
}
