//! JSON Lines: an object, or a bare string, on each line.

use itertools::Itertools;
use serde_json::{Map, Value};

use super::header::{ambiguous, is_wanted};
use super::lines::{Line, Lines};
use super::{Event, Row, Sink, TITLE_ROWS, WorksheetError};

/// The column for fields that the first lines do not have.
const OTHER_FIELDS: &str = "other_fields";

pub fn is_json(head: &[Line], extension: &str) -> bool {
    let first = head.iter().map(|line| line.text.trim()).find(|text| !text.is_empty()).unwrap_or_default();
    let is_object = |line: &Line| serde_json::from_str::<Map<_, _>>(&line.text).is_ok();
    // A quoted CSV cell is a JSON string too, but only JSON has escapes, whose digits must not become quantities.
    let is_escaped_string = |line: &Line| {
        ["\\u", "\\\""].iter().any(|escape| line.text.contains(escape))
            && serde_json::from_str::<String>(&line.text).is_ok()
    };
    ["jsonl", "ndjson", "json"].contains(&extension)
        || first == "["
        || first.starts_with("[{")
        || head.iter().take(3).any(is_object)
        || first.starts_with('"') && head.iter().any(is_escaped_string)
}

fn fields(line: &Line) -> Result<Map<String, Value>, String> {
    if let Some(fault) = &line.fault {
        return Err(fault.clone());
    }
    // An array with one element a line is read the same way.
    match serde_json::from_str(line.text.trim().trim_end_matches(',')) {
        Ok(Value::Object(fields)) => Ok(fields),
        Ok(text @ Value::String(_)) => Ok(Map::from_iter([("problem".to_owned(), text)])),
        Ok(_) => Err("the line is neither a JSON object nor a string".into()),
        Err(error) => Err(format!("the line is not valid JSON (column {})", error.column())),
    }
}

fn problem(fields: &Map<String, Value>, column: Option<&str>) -> Result<String, String> {
    match fields.iter().filter(|(name, _)| is_wanted(name, column)).collect_vec()[..] {
        [(_, Value::String(text))] => Ok(text.clone()),
        [(name, _)] => Err(format!("the field {name:?} is not a string")),
        [] => Err(format!(
            "no field is named {}; choose one with --column",
            column.unwrap_or("problem, question or 题目")
        )),
        ref several => Err(ambiguous(several.iter().map(|(name, _)| *name))),
    }
}

pub fn read(mut lines: Lines, column: Option<&str>, sink: Sink) -> Result<(), WorksheetError> {
    let is_row = |line: &Line| !["", "[", "]"].contains(&line.text.trim());
    let head = lines.peek(TITLE_ROWS)?.iter().filter(|line| is_row(line)).collect_vec();
    if head.first().is_some_and(|line| line.text.trim() == "{" || line.text.trim_start().starts_with("[{")) {
        return Err(WorksheetError::Layout(
            "this is one JSON document, not JSON Lines; `jq -c '.[]'` converts an array".into(),
        ));
    }
    let names = head.into_iter().flat_map(fields).flatten().map(|(name, _)| name).unique().collect_vec();
    sink(Event::Header([&names[..], &[OTHER_FIELDS.to_owned()]].concat()))?;
    while let Some(line) = lines.take()? {
        if !is_row(&line) {
            continue;
        }
        let parsed = fields(&line);
        let problem = parsed.as_ref().map_err(String::clone).and_then(|fields| problem(fields, column));
        let (mut fields, unparsed) = parsed.map_or_else(|_| (Map::new(), line.text), |fields| (fields, String::new()));
        let cell = |value| match value {
            Some(Value::String(text)) => text,
            Some(Value::Null) | None => String::new(),
            Some(other) => other.to_string(),
        };
        let mut cells = names.iter().map(|name| cell(fields.shift_remove(name))).collect_vec();
        cells.push(if fields.is_empty() { unparsed } else { Value::Object(fields).to_string() });
        sink(Event::Row(Row { line: line.number, cells, problem }))?;
    }
    Ok(())
}
