//! Works through a worksheet: one thread reads and starts each row's work, and this one writes in the input's order.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Write, stdout};
use std::path::Path;
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;

use indicatif::{ProgressBar, ProgressStyle};
use same_file::Handle;
use serde_json::json;

use super::{Failure, Outcome, tell};
use crate::worksheet::{self, Event, Request, ResultsFile, Row, WorksheetError};

/// Rows between the reader and the writer. This is all of the file that is ever in memory.
const IN_FLIGHT: usize = 128;

/// Where the results go.
pub struct Output<'a> {
    pub path: Option<&'a Path>,
    /// The names of a [`Report`]'s cells. The first is "error" for a bad row, and a column for the cause follows them.
    pub columns: &'a [&'a str],
    /// A bad row is printed as a line of JSON too.
    pub is_json: bool,
}

/// The result of one row.
pub struct Report {
    pub cells: Vec<String>,
    pub printed: Option<String>,
}

pub struct Batch<'a> {
    name: &'a Path,
    /// `None` for standard input.
    file: Option<File>,
    output: Output<'a>,
    bar: ProgressBar,
    results: Option<ResultsFile>,
    rows: usize,
    bad_rows: usize,
}

fn check_output(output: &Path, input: Option<&File>) -> Outcome {
    if !ResultsFile::can_write(output) || output.is_dir() {
        return Err(format!("--output must name a file that ends in .csv or .xlsx, unlike {}", output.display()).into());
    }
    let input = input.map_or_else(Handle::stdin, |file| Handle::from_file(file.try_clone()?));
    if output.is_file() && input.is_ok_and(|input| Handle::from_path(output).is_ok_and(|output| input == output)) {
        return Err("--output would replace the input file; choose another name".into());
    }
    Ok(())
}

impl Output<'_> {
    fn cannot_write(&self, error: io::Error) -> Failure {
        // The whole error would name a temporary file.
        let cause = if error.kind() == io::ErrorKind::Other { error.to_string() } else { error.kind().to_string() };
        format!("cannot write {}: {cause}", self.path.unwrap_or(Path::new("")).display()).into()
    }

    fn bad_row(&self, line: usize, cause: &str) -> Report {
        let mut cells = vec![String::new(); self.columns.len()];
        cells[0] = "error".into();
        cells.push(cause.into());
        Report { cells, printed: self.is_json.then(|| json!({"line": line, "error": {"detail": cause}}).to_string()) }
    }
}

impl<'a> Batch<'a> {
    /// A `path` of `-` is standard input.
    pub fn open(path: &'a Path, output: Output<'a>) -> Result<Self, Failure> {
        let file = (path != "-").then(|| File::open(path)).transpose();
        let file = file.map_err(|error| format!("{}: {error}", path.display()))?;
        output.path.map_or(Ok(()), |output| check_output(output, file.as_ref()))?;
        let size = file.as_ref().and_then(|file| file.metadata().ok()).map(|about| about.len());
        let bar = size.map_or_else(ProgressBar::no_length, ProgressBar::new);
        bar.set_style(ProgressStyle::with_template("{spinner} {wide_bar} {msg}, {elapsed}")?);
        let name = if file.is_some() { path } else { Path::new("standard input") };
        Ok(Self { name, file, output, bar, results: None, rows: 0, bad_rows: 0 })
    }

    fn named(&self, message: impl Display) -> String {
        format!("{}: {message}", self.name.display())
    }

    fn write_row(&mut self, row: &Row, result: Result<Report, Failure>) -> Outcome {
        self.rows += 1;
        self.bar.set_message(format!("{} rows", self.rows));
        let mut report = result.unwrap_or_else(|cause| {
            self.bad_rows += 1;
            self.bar.suspend(|| tell(&self.named(format_args!("line {}: {cause}", row.line))));
            self.output.bad_row(row.line, &cause.to_string())
        });
        if let Some(text) = &report.printed {
            self.bar.suspend(|| writeln!(stdout(), "{text}"))?;
        }
        if let Some(results) = &mut self.results {
            report.cells.resize(self.output.columns.len() + 1, String::new());
            results.write(&row.cells, &report.cells).map_err(|error| self.output.cannot_write(error))?;
        }
        Ok(())
    }

    fn write<Work>(
        &mut self,
        events: Receiver<(Event, Option<Work>)>,
        mut finish: impl FnMut(&Row, &str, Work) -> Result<Report, Failure>,
    ) -> Outcome {
        for (event, work) in events {
            match event {
                Event::Note(note) => self.bar.suspend(|| tell(&self.named(note))),
                Event::Header(names) => {
                    let added = [self.output.columns, &["error"]].concat();
                    let created = self.output.path.map(|path| ResultsFile::create(path, &names, &added));
                    self.results = created.transpose().map_err(|error| self.output.cannot_write(error))?;
                }
                Event::Row(row) => {
                    let result = match row.problem.as_ref().ok().zip(work) {
                        Some((problem, work)) => finish(&row, problem, work),
                        None => Err(row.problem.clone().err().unwrap_or_default().into()),
                    };
                    self.write_row(&row, result)?;
                }
            }
        }
        Ok(())
    }

    /// `start` and `finish` get each good row and its problem, `start` some way ahead of `finish`.
    pub fn run<Work: Send>(
        &mut self,
        request: &Request,
        mut start: impl FnMut(&Row, &str) -> Work + Send,
        finish: impl FnMut(&Row, &str, Work) -> Result<Report, Failure>,
    ) -> Outcome {
        let input: Box<dyn Read + Send> = match self.file.take() {
            Some(file) => Box::new(file),
            None => Box::new(io::stdin()),
        };
        let (name, input) = (self.name, self.bar.wrap_read(input));
        let (queue, events) = sync_channel(IN_FLIGHT);
        let (written, read) = thread::scope(|scope| {
            let reader = scope.spawn(move || {
                worksheet::read(input, name, request, &mut |event| {
                    let work = match &event {
                        Event::Row(row @ Row { problem: Ok(problem), .. }) => Some(start(row, problem)),
                        _ => None,
                    };
                    queue.send((event, work)).map_err(|_| WorksheetError::Stopped)
                })
            });
            (self.write(events, finish), reader.join())
        });
        self.bar.finish_and_clear();
        written?;
        read.map_err(|_| self.named("the file is damaged"))?.map_err(|error| self.named(error))?;
        if self.rows == 0 { Err(self.named("there are no problems in it").into()) } else { Ok(()) }
    }

    /// Gives the results file its name, and fails if a row was bad.
    pub fn close(self) -> Outcome {
        let Self { rows, bad_rows, .. } = self;
        if let Some((results, path)) = self.results.zip(self.output.path) {
            results.finish().map_err(|error| self.output.cannot_write(error))?;
            tell(&format!("Wrote {rows} rows to {}", path.display()));
        }
        if bad_rows > 0 { Err(format!("{bad_rows} of {rows} rows could not be read").into()) } else { Ok(()) }
    }
}

/// A result with the line of its row, for `--json`.
#[derive(serde::Serialize)]
pub struct Numbered<'a, T> {
    pub line: usize,
    #[serde(flatten)]
    pub result: &'a T,
}

/// The name that the API gives a status or a verdict, or nothing for `None`.
pub fn code(value: impl serde::Serialize) -> String {
    json!(value).as_str().unwrap_or_default().to_owned()
}
