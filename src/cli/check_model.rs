//! `showwork check-model`

use std::io::{Write, stdout};
use std::path::PathBuf;

use itertools::Itertools;

use super::model::{LibraryFlags, unobserved};
use super::{Failure, Outcome};
use crate::engine::{Additions, EngineChoice, logic, template};
use crate::runtime::{Device, Precision, Runtime};
use crate::service::{Launch, Launched, Pool, warm_up};
use crate::solver::{Options, Status, Trace};

/// Copies of each problem that are solved at once, so that batches form and need padding.
const CROWD: usize = 8;
const BATCH_TOLERANCE: f64 = 0.02;

#[derive(clap::Args)]
pub struct CheckModel {
    /// The bundle's folder
    #[arg(value_name = "DIR")]
    model: PathBuf,
    #[command(flatten)]
    runtime: LibraryFlags,
}

fn confidences(launched: Launched) -> Result<Vec<f64>, Failure> {
    let pool = Pool::new(launched.solvers, CROWD * warm_up().len());
    let options = Options { engine: EngineChoice::Only(logic::NAME), alternatives: 0 };
    let submit = |text: &'static str| pool.submit(move |solver| solver.solve(text, options, &mut Trace::default()));
    let replies = warm_up().repeat(CROWD).into_iter().map(submit).collect_vec();
    let decisions =
        replies.into_iter().map(|reply| Ok(reply.blocking_recv()??)).collect::<Result<Vec<_>, Failure>>()?;
    if decisions.iter().all(|decision| decision.status() == Status::Declined) {
        return Err("the model declines even the plain problems that it is tried on".into());
    }
    Ok(decisions.iter().map(|decision| decision.confidence()).collect())
}

impl CheckModel {
    fn start(&self, runtime: &Runtime, precision: Precision, batch_tokens: usize) -> Result<Launched, Failure> {
        let launch = Launch {
            model: Some(self.model.clone()),
            language: None,
            additions: Additions::default(),
            device: Some(Device::Cpu),
            precision: Some(precision),
            beam_width: 5,
            threads: Some(if batch_tokens > 0 { CROWD } else { 1 }),
            batch_tokens: Some(batch_tokens),
        };
        let named = |error| format!("the {} graphs do not run: {error}", precision.name()).into();
        launch.start(runtime, &unobserved())?.warmed_up().map_err(named)
    }

    pub fn run(self) -> Outcome {
        let runtime = self.runtime.library().start()?;
        let engines = self.start(&runtime, Precision::Int8, 0)?.engines;
        let alone = confidences(self.start(&runtime, Precision::Float, 0)?)?;
        let batched = confidences(self.start(&runtime, Precision::Float, 4096)?)?;
        if alone.iter().zip(&batched).any(|(alone, batched)| (alone - batched).abs() > BATCH_TOLERANCE) {
            return Err(
                "the float graphs answer differently in a batch; they must ignore what the masks mark as padding"
                    .into(),
            );
        }
        writeln!(
            stdout(),
            "{} is sound: its checksums hold, and its graphs run in int8, in float and in batches.",
            engines.bundle.id
        )?;
        if !engines.names().contains(&template::NAME) {
            writeln!(stdout(), "It has no templates; `showwork templates train --bundle` adds them.")?;
        }
        if engines.bundle.models.iter().any(|model| model.manifest.calibration.is_none()) {
            writeln!(
                stdout(),
                "Its confidence is not calibrated, so `solved` cannot be trusted; run `showwork calibrate`."
            )?;
        }
        Ok(())
    }
}
