use std::io::Write;

use rust_xlsxwriter::{Format, FormatScript, Workbook, Worksheet};
use zip::write::SimpleFileOptions;

use super::*;

/// A workbook with "problem" in A1.
fn xlsx(fill: impl FnOnce(&mut Worksheet)) -> Vec<u8> {
    let mut workbook = Workbook::new();
    fill(workbook.add_worksheet().write(0, 0, "problem").unwrap());
    workbook.save_to_buffer().unwrap()
}

fn zipped(part: &str, content: &str) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file(part, SimpleFileOptions::default()).unwrap();
    archive.write_all(content.as_bytes()).unwrap();
    archive.finish().unwrap().into_inner()
}

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)).unwrap()
}

fn cells_of(bytes: &[u8]) -> Vec<String> {
    rows_for("", bytes, &Request::default()).unwrap().iter().map(|row| row.cells.join("|")).collect()
}

#[test]
fn the_first_visible_sheet_with_problems_is_read() {
    let mut workbook = Workbook::new();
    workbook
        .add_worksheet()
        .set_name("Old")
        .unwrap()
        .write_column(0, 0, ["problem", "Al has 1"])
        .unwrap()
        .set_hidden(true);
    workbook.add_worksheet().set_active(true).write(0, 0, "Read me first").unwrap();
    let sheet = workbook.add_worksheet();
    sheet.write(0, 0, "Week 3").unwrap().write_row(2, 1, ["No", "题目"]).unwrap();
    sheet.write(3, 1, 1).unwrap().write(3, 2, "有3个").unwrap().write(5, 1, "Harder").unwrap();
    sheet.write_row(6, 1, ["No", "题目", "Marks"]).unwrap().write(7, 2, "Bo has 5").unwrap();
    let bytes = workbook.save_to_buffer().unwrap();
    check("", &bytes, "4:有3个 | 8:Bo has 5");
    assert_eq!(listed("", &bytes, &Request { sheet: Some("old".into()), ..Request::default() }), "2:Al has 1");
    check_says("", &bytes[..200], "not a readable workbook");
}

#[test]
fn fonts_change_what_text_says() {
    let (plain, struck) = (Format::new(), Format::new().set_font_strikethrough());
    let (bold, raised) = (Format::new().set_bold(), Format::new().set_font_script(FormatScript::Superscript));
    let bytes = xlsx(|sheet| {
        sheet.write_rich_string(1, 0, &[(&plain, "3"), (&raised, "4"), (&plain, " & 2"), (&raised, "-1")]).unwrap();
        sheet.write_rich_string(2, 0, &[(&plain, "The 2"), (&raised, "nd"), (&struck, " 70"), (&bold, " 75")]).unwrap();
        sheet.write_rich_string_with_format(3, 0, &[(&plain, "10"), (&bold, "12 figs")], &struck).unwrap();
        sheet.write_with_format(4, 0, "Bo has 5", &struck).unwrap();
        sheet.write_with_format(5, 0, "Al has 6", &struck).unwrap().write(5, 1, "kept").unwrap();
    });
    let reported = "6!the row has nothing that is not struck out in the column \"problem\"";
    check("", &bytes, &format!("2:3⁴ & 2^(-1) | 3:The 2nd 75 | 4:12 figs | {reported}"));
    assert!(events("", &bytes, &Request::default()).unwrap().contains(&Event::Note("line 5 is struck out".into())));
}

#[test]
fn numbers_read_as_their_formats_show_them() {
    let values = [(42.0, "00000"), (0.125, "0.0%"), (0.625, "h:mm"), (1.5, "[h]:mm"), (1.75, "# ?/?"), (3.5, "£0.00")];
    let bytes = xlsx(|sheet| {
        for (column, (value, code)) in (1..).zip(values) {
            sheet.write_with_format(1, column, value, &Format::new().set_num_format(code)).unwrap();
        }
        sheet.write_with_format(1, 7, 45_658, &Format::new().set_num_format_index(14)).unwrap();
        sheet.write(1, 8, 0.1 + 0.2).unwrap().write(1, 9, 8_613_800_138_000.0).unwrap();
    });
    assert_eq!(cells_of(&bytes), ["|00042|12.5%|15:00|36:00|1 3/4|£3.50|2025-01-01|0.3|8613800138000"]);
}

#[test]
fn a_merged_cell_belongs_to_each_of_its_rows() {
    let bytes = xlsx(|sheet| {
        sheet.merge_range(1, 0, 3, 0, "Bo has 5", &Format::new()).unwrap();
        sheet.write_column(0, 1, ["pupil", "Al", "Cy"]).unwrap().write(4, 1, "Di").unwrap();
    });
    assert_eq!(cells_of(&bytes), ["Bo has 5|Al", "Bo has 5|Cy", "|Di"]);
}

#[test]
fn only_filled_cells_count_towards_the_width() {
    let bytes = xlsx(|sheet| {
        sheet.write_column(1, 0, ["Bo has 5", "Al has 6"]).unwrap();
        sheet.write_blank(1, 16_000, &Format::new().set_bold()).unwrap().write(2, 16_000, "x").unwrap();
    });
    check("", bytes, "2:Bo has 5 | 3!the row is wider than the limit of 1024 columns");
}

fn ods(tables: &str) -> Vec<u8> {
    let styles = r#"<style:style style:name="up"><style:text-properties style:text-position="super 58%"/></style:style>
        <style:style style:name="out"><style:text-properties style:text-line-through-style="solid"/></style:style>
        <style:style style:name="hid"><style:table-properties table:display="false"/></style:style>"#;
    let tables = tables.replace("row", "table:table-row").replace("<cell", "<table:table-cell");
    let tables = tables.replace("</cell", "</table:table-cell").replace("ROW", "row");
    zipped("content.xml", &format!("<doc>{styles}<office:spreadsheet>{tables}</office:spreadsheet></doc>"))
}

#[test]
fn an_ods_workbook_reads_as_it_looks() {
    let bytes = ods(r#"<table:table table:style-name="hid"><row><cell><p>problem</p></cell></row></table:table>
        <table:table><row table:number-ROWs-repeated="2"/>
        <row><cell><p>problem</p></cell><cell><p>score</p></cell><cell table:number-columns-repeated="16000"/></row>
        <row><cell table:number-ROWs-spanned="2"><office:annotation><p>hard</p></office:annotation>
            <p>3<span text:style-name="up">2</span> &amp;<s/><span text:style-name="out">7</span>8</p></cell>
            <cell office:value="0.4"><p>40%</p></cell></row>
        <row><table:covered-table-cell/><cell office:value="2"/></row></table:table>"#);
    check("", &bytes, "4:3² & 8 | 5:3² & 8");
    assert_eq!(cells_of(&bytes), ["3² & 8|40%", "3² & 8|2"]);
}

#[test]
fn an_xls_workbook_reads_as_it_looks_or_is_refused() {
    assert_eq!(cells_of(&fixture("worksheet.xls")), ["042|有3个|40%|9:30", "043|有3个|12.5%|"]);
    check_says("", fixture("superscript.xls"), "raised, lowered or struck-out text");
}

#[test]
fn a_workbook_beyond_a_limit_is_refused() {
    let repeated = r#"<table:table><row table:number-ROWs-repeated="1000000">
        <cell table:number-columns-repeated="900"><p>x</p></cell></row></table:table>"#;
    check_says("", ods(repeated), "beyond the limits");
    let long = format!("<si><t>{}</t></si>", "a".repeat(2 * MAX_ROW_BYTES));
    check_says("", zipped("xl/workbook/sharedStrings.xml", &long), "a cell is longer than the limit of 1 MiB");

    let mut inflated = zipped("xl/workbook.xml", "<workbook/>");
    let entry = inflated.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    inflated[entry + 24..entry + 28].copy_from_slice(&500_000_000_u32.to_le_bytes());
    check_says("", inflated, "200 MiB unpacked");
}

#[test]
fn other_documents_are_refused_by_name() {
    check_says("", zipped("word/document.xml", ""), "this is a Word document");
    check_says("", zipped("content.xml", "<office:text/>"), "not a spreadsheet");
    let mut old = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    old.create_stream("WordDocument").unwrap();
    old.flush().unwrap();
    check_says("", old.into_inner().into_inner(), "this is a Word document");
}
