mod results;
mod text;
mod workbooks;

use super::*;

fn events(name: &str, bytes: &[u8], request: &Request) -> Result<Vec<Event>, WorksheetError> {
    let mut events = Vec::new();
    read(bytes, Path::new(name), request, &mut |event| {
        events.push(event);
        Ok(())
    })?;
    Ok(events)
}

fn rows_for(name: &str, bytes: &[u8], request: &Request) -> Result<Vec<Row>, WorksheetError> {
    let row = |event| if let Event::Row(row) = event { Some(row) } else { None };
    Ok(events(name, bytes, request)?.into_iter().filter_map(row).collect())
}

/// Each row as `line:problem` or `line!fault`, or else the file's error.
fn listed(name: &str, bytes: &[u8], request: &Request) -> String {
    let show = |Row { line, problem, .. }| match problem {
        Ok(text) => format!("{line}:{text}"),
        Err(fault) => format!("{line}!{fault}"),
    };
    match rows_for(name, bytes, request) {
        Ok(rows) => rows.into_iter().map(show).collect::<Vec<_>>().join(" | "),
        Err(error) => error.to_string(),
    }
}

fn column(chosen: &str) -> Request {
    Request { problems: Column::problems(Some(chosen)), ..Request::default() }
}

#[track_caller]
fn check(name: &str, bytes: impl AsRef<[u8]>, expected: &str) {
    assert_eq!(listed(name, bytes.as_ref(), &Request::default()), expected);
}

#[track_caller]
fn check_says(name: &str, bytes: impl AsRef<[u8]>, part: &str) {
    let found = listed(name, bytes.as_ref(), &Request::default());
    assert!(found.contains(part), "{part:?} is not in {found:?}");
}
