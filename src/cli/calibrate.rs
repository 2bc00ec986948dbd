//! `showwork calibrate`

use std::io::{Write, stdout};
use std::path::PathBuf;

use itertools::Itertools;

use super::model::ModelFlags;
use super::{Failure, Outcome};
use crate::corpus::{Record, Split};
use crate::eval;
use crate::runtime::{self, Calibration, Weights};
use crate::solver::{self, Engine, EngineChoice, Options, Pool, THRESHOLD};

#[derive(clap::Args)]
pub struct Calibrate {
    /// The folder that holds one folder per data set
    data: PathBuf,
    #[command(flatten)]
    model: ModelFlags,
}

/// Fits on every candidate of every problem, and prints how often the winners are right.
fn fit(pool: &Pool, records: &[&Record], engine: EngineChoice) -> Result<Weights, Failure> {
    let outcomes = eval::run(pool, records, Options { engine, consider_all: true, ..Options::default() })?;
    let judged = outcomes.iter().map(|outcome| {
        let candidates = outcome.trace.considered.iter();
        candidates.map(|one| (&one.evidence, eval::is_right(outcome.record, &one.answers, &one.values))).collect_vec()
    });
    let judged = judged.filter(|candidates| !candidates.is_empty()).collect_vec();
    if judged.is_empty() {
        return Err("there is no dev problem that the model answers".into());
    }
    let weights = solver::fit(&judged.concat());
    let winners = judged.iter().filter_map(|candidates| {
        candidates
            .iter()
            .map(|(evidence, right)| (evidence.weighed(&weights), *right))
            .max_by(|a, b| a.0.total_cmp(&b.0))
    });
    let winners = winners.collect_vec();
    writeln!(stdout(), "{engine:?}: fitted on {} dev problems.\nconfidence  problems  right", winners.len())?;
    for (low, high) in [0.0, 0.25, 0.5, 0.7, THRESHOLD, 0.9, 0.95, 1.0].into_iter().tuple_windows() {
        let band = winners.iter().filter(|(confidence, _)| (low..high).contains(confidence)).collect_vec();
        let right = 100.0 * band.iter().filter(|(_, right)| *right).count() as f64 / band.len().max(1) as f64;
        writeln!(stdout(), "{low:.2}-{high:.2}  {:>9}  {right:>4.1}%", band.len())?;
    }
    Ok(weights)
}

impl Calibrate {
    pub fn run(self) -> Outcome {
        let folder = self.model.model.as_deref().ok_or("name the bundle to calibrate with --model")?;
        let (pool, engines) = self.model.pool(EngineChoice::Auto)?;
        let records = eval::records(&self.data, Split::Dev)?;
        let fit = |engine| fit(&pool, &records.iter().collect_vec(), engine);
        let if_templates = |engine| engines.available().contains(&Engine::Template).then(|| fit(engine)).transpose();
        let calibration = Calibration {
            weights: fit(EngineChoice::Logic)?,
            template_weights: if_templates(EngineChoice::Template)?,
            auto_weights: if_templates(EngineChoice::Auto)?,
            threshold: THRESHOLD,
        };
        Ok(runtime::store_calibration(folder, &calibration)?)
    }
}
