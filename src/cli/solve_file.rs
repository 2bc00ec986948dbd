//! `showwork solve --file`

use std::path::Path;

use itertools::Itertools;

use super::batch::{Batch, Numbered, Output, Report, code};
use super::solve::Solve;
use super::{Outcome, render};
use crate::api::Solution;

const RESULT_COLUMNS: [&str; 8] =
    ["status", "answer", "value", "expression", "prefix", "steps", "confidence", "reason"];

fn result_cells(solution: &Solution) -> [String; RESULT_COLUMNS.len()] {
    let working = &solution.working;
    [
        code(solution.status),
        working.listed_answers(),
        working.answers.iter().map(|answer| answer.value).join("; "),
        working.infix.clone().unwrap_or_default(),
        working.prefix.join(" "),
        working.steps.iter().map(|step| &step.text).join("; "),
        solution.confidence.to_string(),
        code(solution.reason),
    ]
}

pub fn run(command: &Solve, path: &Path) -> Outcome {
    let output = Output { path: command.output.as_deref(), columns: &RESULT_COLUMNS, is_json: command.json };
    let mut batch = Batch::open(path, output)?;
    let (pool, engines) = command.model.pool(command.engine)?;
    batch.run(
        &command.reading.request(Vec::new()),
        |_, problem| pool.submit(command.task(problem.to_owned(), &engines.bundle.id)),
        |row, problem, reply| {
            let solution = reply.blocking_recv().map_err(|_| "the solver failed on this problem")??;
            let readable =
                || format!("[{}] {}\n{}\n", row.line, render::printable(problem.trim()), render::solution(&solution));
            let printed = if command.json {
                Some(serde_json::to_string(&Numbered { line: row.line, result: &solution })?)
            } else {
                command.output.is_none().then(readable)
            };
            Ok(Report { cells: result_cells(&solution).into(), printed })
        },
    )?;
    batch.close()
}
