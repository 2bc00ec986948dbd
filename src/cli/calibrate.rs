//! `showwork calibrate`

use std::io::{Write, stdout};

use itertools::Itertools;

use super::data::DataFlags;
use super::model::ModelFlags;
use super::{Failure, Outcome};
use crate::engine::{EngineChoice, logic, template};
use crate::lab::calibration::{self, Judged};
use crate::lab::corpus::{Record, Split};
use crate::lab::eval;
use crate::language::Language;
use crate::runtime::{self, Calibration};
use crate::service::Pool;
use crate::solver::{Options, Sources};
use crate::text::Problem;

/// An engine on its own is seldom asked for, so it is fitted on one problem in this many.
const SAMPLE: usize = 3;

#[derive(clap::Args)]
pub struct Calibrate {
    #[command(flatten)]
    data: DataFlags,
    /// Fit only the network for this language [default: each]
    #[arg(long)]
    language: Option<Language>,
    #[command(flatten)]
    model: ModelFlags,
}

fn judged(pool: &Pool, records: &[&Record], engine: EngineChoice) -> Result<Vec<Judged>, Failure> {
    let step = if engine == EngineChoice::Auto { 1 } else { SAMPLE };
    let outcomes =
        eval::run(pool, &records.iter().copied().step_by(step).collect_vec(), Options { engine, alternatives: 0 })?;
    Ok(outcomes.iter().filter_map(Judged::of).collect())
}

impl Calibrate {
    pub fn run(self) -> Outcome {
        let folder = self.model.model.as_deref().ok_or("name the bundle to calibrate with --model")?;
        let (pool, engines) = self.model.pool(EngineChoice::Auto)?;
        let records = eval::records(self.data.import()?, Split::Dev);
        for (index, model) in engines.bundle.models.iter().enumerate() {
            let languages = &model.manifest.languages;
            if self.language.is_some_and(|language| !languages.contains(&language)) {
                continue;
            }
            let is_own = |record: &&Record| {
                Problem::read(&record.text)
                    .is_ok_and(|problem| problem.language.is_some_and(|own| languages.contains(&own)))
            };
            let own = records.iter().filter(is_own).collect_vec();
            let served = judged(&pool, &own, EngineChoice::Auto)?;
            if served.is_empty() {
                return Err("there is no dev problem that the model answers".into());
            }
            let alone = |name| judged(&pool, &own, EngineChoice::Only(name));
            let has_templates = engines.names().contains(&template::NAME);
            let decoded = has_templates.then(|| alone(logic::NAME)).transpose()?;
            let decoded = decoded.as_ref().unwrap_or(&served);
            let (threshold, table) = calibration::leave_each_source_out(&served, decoded);
            let retrieved = has_templates.then(|| alone(template::NAME)).transpose()?;
            let both = served.iter().filter(|problem| problem.support == Sources::Both);
            let calibration = Calibration {
                weights: calibration::fit(decoded),
                template_weights: retrieved.as_ref().map(calibration::fit),
                auto_weights: has_templates.then(|| calibration::fit(both)),
                threshold,
            };
            runtime::store_calibration(folder, index, &calibration)?;
            write!(
                stdout(),
                "{}: fitted on {} dev problems. {table}",
                languages.iter().map(|language| language.code()).join(", "),
                served.len()
            )?;
        }
        Ok(())
    }
}
