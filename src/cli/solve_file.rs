//! `showwork solve --file`: one thread reads, the pool solves, and this one writes in the input's order.

use std::fs::File;
use std::io::{self, Read, Write, stdout};
use std::path::Path;
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;

use indicatif::{ProgressBar, ProgressStyle};
use itertools::Itertools;
use serde::Serialize;
use serde_json::json;
use tokio::sync::oneshot;

use super::solve::Solve;
use super::{Outcome, render};
use crate::api::Solution;
use crate::engine::EngineError;
use crate::worksheet::{self, Choice, Event, ResultsFile, Row, WorksheetError};

/// Rows between the reader and the writer. This is all of the file that is ever in memory.
const IN_FLIGHT: usize = 128;
const RESULT_COLUMNS: [&str; 9] =
    ["status", "answer", "value", "expression", "prefix", "steps", "confidence", "reason", "error"];

/// An event of the file, with the reply to come if it is a problem.
type Pending = (Event, Option<oneshot::Receiver<Result<Solution, EngineError>>>);

#[derive(Serialize)]
struct Numbered<'a> {
    line: usize,
    #[serde(flatten)]
    solution: &'a Solution,
}

fn result_cells(result: &Result<Solution, String>) -> [String; RESULT_COLUMNS.len()] {
    let solution = match result {
        Ok(solution) => solution,
        Err(cause) => return ["error", "", "", "", "", "", "", "", cause].map(String::from),
    };
    let word = |value: serde_json::Value| value.as_str().unwrap_or_default().to_owned();
    // A spreadsheet would take a bare 3/4 for a date.
    let undated = |text: String| {
        if text.contains('/') && !text.contains(char::is_alphabetic) { format!("'{text}") } else { text }
    };
    let working = &solution.working;
    [
        word(json!(solution.status)),
        undated(working.listed_answers()),
        working.answers.iter().map(|answer| answer.value).join("; "),
        working.infix.clone().unwrap_or_default(),
        working.prefix.join(" "),
        working.steps.iter().map(|step| &step.text).join("; "),
        solution.confidence.to_string(),
        word(json!(solution.reason)),
        String::new(),
    ]
}

fn printed(row: &Row, result: &Result<Solution, String>, command: &Solve) -> serde_json::Result<Option<String>> {
    Ok(match (result, &row.problem) {
        (Ok(solution), _) if command.json => Some(serde_json::to_string(&Numbered { line: row.line, solution })?),
        (Err(cause), _) if command.json => Some(json!({"line": row.line, "error": {"detail": cause}}).to_string()),
        (Ok(solution), Ok(problem)) if command.output.is_none() => {
            Some(format!("[{}] {}\n{}\n", row.line, render::printable(problem.trim()), render::solution(solution)))
        }
        _ => None,
    })
}

/// Returns the finished results file, the number of rows, and how many of them were bad.
fn write(
    pending: Receiver<Pending>,
    command: &Solve,
    name: &Path,
    bar: &ProgressBar,
) -> io::Result<(Option<ResultsFile>, usize, usize)> {
    let (mut results, mut rows, mut bad) = (None, 0, 0);
    let tell = |message: String| bar.suspend(|| eprintln!("{}: {}", name.display(), render::printable(&message)));
    for (event, reply) in pending {
        let row = match event {
            Event::Row(row) => row,
            Event::Note(note) => {
                tell(note);
                continue;
            }
            Event::Header(names) => {
                let create = |path: &Path| {
                    ResultsFile::create(path, &names, &RESULT_COLUMNS)
                        .map_err(|error| io::Error::other(format!("cannot write {}: {}", path.display(), error.kind())))
                };
                results = command.output.as_deref().map(create).transpose()?;
                continue;
            }
        };
        let result = row.problem.clone().and_then(|_| match reply.map(oneshot::Receiver::blocking_recv) {
            Some(Ok(result)) => result.map_err(|error| error.to_string()),
            _ => Err("the solver failed on this problem".into()),
        });
        rows += 1;
        bar.set_message(format!("{rows} rows"));
        if let Err(cause) = &result {
            bad += 1;
            tell(format!("line {}: {cause}", row.line));
        }
        if let Some(text) = printed(&row, &result, command)? {
            bar.suspend(|| writeln!(stdout(), "{text}"))?;
        }
        if let Some(results) = &mut results {
            results.write(&row.cells, &result_cells(&result))?;
        }
    }
    Ok((results, rows, bad))
}

fn check_output(output: &Path, input: Option<&Path>) -> Outcome {
    if !output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv")) {
        return Err(format!("--output writes CSV, so {} must end in .csv", output.display()).into());
    }
    if input.is_some_and(|input| {
        input.canonicalize().is_ok_and(|input| output.canonicalize().is_ok_and(|output| input == output))
    }) {
        return Err("--output would replace the input file; choose another name".into());
    }
    Ok(())
}

/// `path` is `None` for standard input.
pub fn run(command: &Solve, path: Option<&Path>) -> Outcome {
    let name = path.unwrap_or(Path::new("standard input"));
    let named = |error: &dyn std::error::Error| format!("{}: {error}", name.display());
    command.output.as_deref().map_or(Ok(()), |output| check_output(output, path))?;
    let file = path.map(File::open).transpose().map_err(|error| named(&error))?;
    let (pool, engines) = command.model.pool(command.engine)?;

    let size = file.as_ref().and_then(|file| file.metadata().ok()).map(|about| about.len());
    let bar = size.map_or_else(ProgressBar::no_length, ProgressBar::new);
    bar.set_style(ProgressStyle::with_template("{spinner} {wide_bar} {msg}, {elapsed}")?);
    let input: Box<dyn Read + Send> =
        file.map_or_else(|| Box::new(io::stdin()) as Box<dyn Read + Send>, |file| Box::new(file));
    let choice = Choice { column: command.column.as_deref(), sheet: command.sheet.as_deref() };
    let (queue, pending) = sync_channel(IN_FLIGHT);
    let (read, written) = thread::scope(|scope| {
        let (pool, engines, input) = (&pool, &engines, bar.wrap_read(input));
        let reader = scope.spawn(move || {
            worksheet::read(input, name, choice, &mut |event| {
                let problem = if let Event::Row(row) = &event { row.problem.clone().ok() } else { None };
                let reply = problem.map(|text| pool.submit(command.task(text, &engines.bundle.id)));
                queue.send((event, reply)).map_err(|_| WorksheetError::Stopped)
            })
        });
        let written = write(pending, command, name, &bar);
        (reader.join(), written)
    });
    bar.finish_and_clear();

    let (results, rows, bad) = written?;
    read.unwrap_or_else(|_| Err(WorksheetError::Layout("the file is damaged".into())))
        .map_err(|error| named(&error))?;
    if rows == 0 {
        return Err(format!("{}: there are no problems in it", name.display()).into());
    }
    if let (Some(results), Some(output)) = (results, &command.output) {
        results.finish().map_err(|error| format!("cannot write {}: {error}", output.display()))?;
        eprintln!("Wrote {rows} rows to {}", output.display());
    }
    if bad > 0 { Err(format!("{bad} of {rows} rows could not be read").into()) } else { Ok(()) }
}
