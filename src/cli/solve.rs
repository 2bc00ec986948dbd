//! `showwork solve`

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use super::files::FileFlags;
use super::model::ModelFlags;
use super::{Outcome, render, solve_file};
use crate::api::Solution;
use crate::engine::{EngineChoice, EngineError};
use crate::language::Language;
use crate::solver::{MAX_ALTERNATIVES, Options, Solver, Trace};

#[derive(clap::Args)]
pub struct Solve {
    /// The problem, in Chinese or English; `-` reads a file from standard input
    #[arg(required_unless_present = "file", conflicts_with = "file", value_name = "TEXT", allow_hyphen_values = true)]
    problem: Option<String>,
    /// Solve every problem of a text, CSV, TSV, JSON Lines, xlsx, xls or ods file; `-` is standard input
    #[arg(long, value_name = "PATH")]
    file: Option<PathBuf>,
    #[command(flatten)]
    pub reading: FileFlags,
    /// Write the file's own columns and the results to a .csv or .xlsx file
    #[arg(long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Print the API's reply, one a line
    #[arg(long)]
    pub json: bool,
    /// Which engines propose solutions
    #[arg(long, default_value = "auto", value_parser = super::model::engine_choice())]
    pub engine: EngineChoice,
    /// The language of the explanation [default: the problem's]
    #[arg(long)]
    language: Option<Language>,
    /// The confidence from which an answer counts as solved [default: the model's]
    #[arg(long, value_name = "0..1", value_parser = probability)]
    min_confidence: Option<f64>,
    /// Runners-up to show
    #[arg(long, default_value_t = 0, value_parser = clap::value_parser!(u8).range(..=MAX_ALTERNATIVES as i64))]
    alternatives: u8,
    #[command(flatten)]
    pub model: ModelFlags,
}

fn probability(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|value| (0.0..=1.0).contains(value)).ok_or("must be a number from 0 to 1")
}

impl Solve {
    /// Solves one problem as the flags say.
    pub fn task(
        &self,
        problem: String,
        model: &str,
    ) -> impl FnOnce(&mut Solver) -> Result<Solution, EngineError> + Send + use<> {
        let Self { engine, language, min_confidence, .. } = *self;
        let model = model.to_owned();
        let options = Options { engine, alternatives: self.alternatives.into() };
        move |solver| {
            let decision = solver.solve(&problem, options, &mut Trace::default())?;
            Ok(Solution::new(&decision.with_threshold(min_confidence), language, &model))
        }
    }

    pub fn run(self) -> Outcome {
        let Some(problem) = self.problem.as_deref().filter(|text| *text != "-") else {
            return solve_file::run(&self, self.file.as_deref().unwrap_or(Path::new("-")));
        };
        // A problem may start with a minus sign, so a misspelt flag arrives here.
        if problem.starts_with("--") && !problem.contains(' ') {
            return Err(format!("there is no flag {problem}; see `showwork solve --help`").into());
        }
        if self.output.is_some() || self.reading != FileFlags::default() {
            return Err("--output, --column, --sheet and --encoding need --file".into());
        }
        let (mut solver, engines) = self.model.solver(self.engine, problem)?;
        let solution = self.task(problem.to_owned(), &engines.bundle.id)(&mut solver)?;
        // The process ends next, and freeing a model piece by piece takes a tenth as long as loading it.
        std::mem::forget(solver);
        Ok(writeln!(
            stdout(),
            "{}",
            if self.json { serde_json::to_string(&solution)? } else { render::solution(&solution) }
        )?)
    }
}
