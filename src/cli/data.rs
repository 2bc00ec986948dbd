//! The commands that read the public data sets: `prepare`, `eval` and `calibrate`.

use std::fs;
use std::io::{Write, stdout};
use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use itertools::Itertools;
use serde_json::json;

use super::Outcome;
use super::model::ModelFlags;
use crate::corpus::{self, Split};
use crate::eval::{self, Figures};
use crate::{runtime, solver};

#[derive(clap::Args)]
pub struct Prepare {
    /// The folder that holds one folder per data set
    data: PathBuf,
    /// Where to write the corpus
    output: PathBuf,
    /// Problems to generate per story question and language; 0 leaves the stories out
    #[arg(long, default_value_t = 6)]
    draws: u8,
    /// Seeds the generated and the damaged problems
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

impl Prepare {
    pub fn run(self) -> Outcome {
        let report =
            corpus::prepare(&self.data, &self.output, &corpus::Options { draws: self.draws.into(), seed: self.seed })?;
        Ok(write!(stdout(), "{report}")?)
    }
}

#[derive(clap::Args)]
pub struct Eval {
    /// The folder that holds one folder per data set
    data: PathBuf,
    /// The sets to score [default: all that have the split]
    #[arg(value_parser = PossibleValuesParser::new(corpus::source_names()))]
    sets: Vec<String>,
    /// Report on test; tune on dev
    #[arg(long, default_value = "test")]
    split: Split,
    /// Score only the first problems of each set
    #[arg(long)]
    limit: Option<usize>,
    /// Write every problem's outcome as JSON Lines
    #[arg(long, value_name = "FILE")]
    predictions: Option<PathBuf>,
    #[command(flatten)]
    model: ModelFlags,
}

impl Eval {
    pub fn run(self) -> Outcome {
        let (pool, _) = self.model.pool()?;
        let records = corpus::remove_overlap(corpus::import(&self.data)?, self.split);
        let mut predictions = String::new();
        for set in corpus::source_names() {
            let named = self.sets.iter().any(|name| name == set);
            let chosen = records.iter().filter(|record| record.source == set && !record.answers.is_empty());
            let chosen = chosen.take(self.limit.unwrap_or(usize::MAX)).collect_vec();
            if named && chosen.is_empty() {
                return Err(format!("{} has no problems of {set} in that split", self.data.display()).into());
            }
            if chosen.is_empty() || !named && !self.sets.is_empty() {
                continue;
            }
            let outcomes = eval::run(&pool, &chosen)?;
            writeln!(stdout(), "{set:12} {}", Figures(&outcomes))?;
            for eval::Outcome { record, solution, trace, verdict } in
                outcomes.iter().filter(|_| self.predictions.is_some())
            {
                let likeliest = trace.likeliest.iter().map(ToString::to_string).collect_vec();
                let row = json!({"source": set, "id": record.id, "text": record.text, "right": verdict.answer, "likeliest": likeliest, "reply": solution});
                predictions += &format!("{row}\n");
            }
        }
        let write = |path: PathBuf| {
            fs::write(&path, predictions).map_err(|error| format!("{}: {error}", path.display()).into())
        };
        self.predictions.map_or(Ok(()), write)
    }
}

#[derive(clap::Args)]
pub struct Calibrate {
    /// The folder that holds one folder per data set
    data: PathBuf,
    #[command(flatten)]
    model: ModelFlags,
}

impl Calibrate {
    pub fn run(self) -> Outcome {
        let folder = self.model.model.as_deref().ok_or("name the bundle to calibrate with --model")?;
        let (pool, _) = self.model.pool()?;
        let records = corpus::remove_overlap(corpus::import(&self.data)?, Split::Dev);
        let outcomes = eval::run(&pool, &records.iter().filter(|record| !record.answers.is_empty()).collect_vec())?;
        let observed = outcomes
            .into_iter()
            .filter_map(|outcome| Some((outcome.trace.evidence?, outcome.verdict.answer)))
            .collect_vec();
        if observed.is_empty() {
            return Err(format!("{} has no dev problem that the model answers", self.data.display()).into());
        }
        let calibration = solver::fit(&observed);
        runtime::store_calibration(folder, &calibration)?;
        writeln!(stdout(), "Fitted on {} dev problems.\nconfidence  problems  right", observed.len())?;
        for (low, high) in [0.0, 0.25, 0.5, 0.7, calibration.threshold, 0.95, 1.0].into_iter().tuple_windows() {
            let band = observed
                .iter()
                .filter(|(evidence, _)| (low..high).contains(&evidence.confidence(Some(&calibration))))
                .collect_vec();
            let right = 100.0 * band.iter().filter(|(_, right)| *right).count() as f64 / band.len().max(1) as f64;
            writeln!(stdout(), "{low:.2}-{high:.2}  {:>9}  {right:>4.1}%", band.len())?;
        }
        Ok(())
    }
}
