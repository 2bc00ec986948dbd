//! JSON Lines: an object, or a bare string, on each line.

use itertools::Itertools;
use serde_json::{Map, Value};

use super::lines::{Line, Lines};
use super::{Event, MAX_COLUMNS, Request, Row, Sink, TITLE_ROWS, WorksheetError};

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

fn cell(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

/// A line's problem, and its other wanted fields.
fn wanted(fields: &Map<String, Value>, request: &Request) -> Result<(String, Vec<String>), String> {
    let names = fields.keys().cloned().collect_vec();
    let name = &names[request.problems.position(&names)?];
    let problem = fields[name].as_str().ok_or_else(|| format!("the field {name:?} is not a string"))?;
    let places = request.places_of_others(&names)?;
    let others = places.iter().map(|place| place.map(|place| cell(&fields[&names[place]])).unwrap_or_default());
    Ok((problem.to_owned(), others.collect()))
}

fn row(line: Line, names: &[String], request: &Request) -> Row {
    let parsed = fields(&line);
    let (problem, others) = match parsed.as_ref().map_err(String::clone).and_then(|fields| wanted(fields, request)) {
        Ok((problem, others)) => (Ok(problem), others),
        Err(fault) => (Err(fault), vec![String::new(); request.others.len()]),
    };
    let (mut fields, unparsed) = parsed.map_or_else(|_| (Map::new(), line.text), |fields| (fields, String::new()));
    let mut cells = names.iter().map(|name| cell(&fields.shift_remove(name).unwrap_or_default())).collect_vec();
    cells.push(if fields.is_empty() { unparsed } else { Value::Object(fields).to_string() });
    Row { line: line.number, cells, problem, others }
}

pub fn read(lines: &mut Lines, request: &Request, sink: Sink) -> Result<(), WorksheetError> {
    let is_row = |line: &Line| !["", "[", "]"].contains(&line.text.trim());
    let head = lines.peek(TITLE_ROWS)?.iter().filter(|line| is_row(line)).collect_vec();
    if head.first().is_some_and(|line| line.text.trim() == "{" || line.text.trim_start().starts_with("[{")) {
        return Err(WorksheetError::Refused(
            "this is one JSON document, not JSON Lines; `jq -c '.[]'` converts an array".into(),
        ));
    }
    let names = head.into_iter().flat_map(fields).flatten().map(|(name, _)| name);
    let names = names.unique().take(MAX_COLUMNS).collect_vec();
    request.places_of_others(&names).map_err(WorksheetError::Refused)?;
    sink(Event::Header([&names[..], &[OTHER_FIELDS.to_owned()]].concat()))?;
    while let Some(line) = lines.take()? {
        if is_row(&line) {
            sink(Event::Row(row(line, &names, request)))?;
        }
    }
    Ok(())
}
