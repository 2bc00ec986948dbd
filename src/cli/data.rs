//! The commands that read the public data sets: `prepare` and `eval`.

use std::fs;
use std::io::{Write, stdout};
use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use itertools::Itertools;
use serde_json::json;

use super::Outcome;
use super::model::ModelFlags;
use crate::api::Solution;
use crate::engine::EngineChoice;
use crate::lab::corpus::{self, Record, Split};
use crate::lab::eval::{self, Figures};
use crate::solver::Options;

#[derive(clap::Args)]
pub struct DataFlags {
    /// The folder that holds one folder per data set
    #[arg(value_name = "DATA")]
    folder: PathBuf,
    /// The model-written problems, such as the project's data/problems
    #[arg(long, env = "SHOWWORK_PROBLEMS", value_name = "DIR")]
    problems: Option<PathBuf>,
}

impl DataFlags {
    pub fn import(&self) -> Result<Vec<Record>, corpus::CorpusError> {
        corpus::import_all(&self.folder, self.problems.as_deref())
    }
}

#[derive(clap::Args)]
pub struct Prepare {
    #[command(flatten)]
    data: DataFlags,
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
        let report = corpus::prepare(
            &self.data.folder,
            self.data.problems.as_deref(),
            &self.output,
            &corpus::Options { draws: self.draws.into(), seed: self.seed },
        )?;
        Ok(write!(stdout(), "{report}")?)
    }
}

#[derive(clap::Args)]
pub struct Eval {
    #[command(flatten)]
    data: DataFlags,
    /// The sets to score [default: all that have the split]
    #[arg(value_parser = PossibleValuesParser::new(corpus::source_names().chain([corpus::QUESTIONS, corpus::WRITTEN])))]
    sets: Vec<String>,
    /// Report on test; tune on dev
    #[arg(long, default_value = "test")]
    split: Split,
    /// Which engines propose solutions
    #[arg(long, default_value = "auto", value_parser = super::model::engine_choice())]
    engine: EngineChoice,
    /// Score only the first problems of each set
    #[arg(long)]
    limit: Option<usize>,
    /// Cross-validate the template engine on sets that have folds, and print its paper's tables; `--split dev` leaves out fold 0
    #[arg(long, conflicts_with_all = ["limit", "predictions"])]
    folds: bool,
    /// Add InterMWP's figures for each of its ten commonest formulas
    #[arg(long, conflicts_with = "folds")]
    by_formula: bool,
    /// Write every problem's outcome as JSON Lines
    #[arg(long, value_name = "FILE")]
    predictions: Option<PathBuf>,
    #[command(flatten)]
    model: ModelFlags,
}

impl Eval {
    fn cross_validate(&self) -> Outcome {
        let records = self.data.import()?;
        let is_chosen = |record: &&Record| {
            record.fold.is_some()
                && (record.split != Split::Test || self.split == Split::Test)
                && (self.sets.is_empty() || self.sets.iter().any(|set| set == record.source))
        };
        let sets = records.iter().filter(is_chosen).chunk_by(|record| record.source);
        let sets = sets.into_iter().map(|(set, records)| (set, records.collect_vec())).collect_vec();
        if sets.is_empty() {
            return Err("--folds needs alg514 or dolphin18k".into());
        }
        for (set, records) in sets {
            write!(stdout(), "# {set}\n\n{}", eval::cross_validate(&records))?;
        }
        Ok(())
    }

    pub fn run(self) -> Outcome {
        if self.folds {
            return self.cross_validate();
        }
        let (pool, engines) = self.model.pool(self.engine)?;
        let records = eval::records(self.data.import()?, self.split);
        let mut predictions = String::new();
        for set in corpus::source_names().chain([corpus::QUESTIONS, corpus::WRITTEN]) {
            let named = self.sets.iter().any(|name| name == set);
            let chosen = records.iter().filter(|record| record.source == set);
            let chosen = chosen.take(self.limit.unwrap_or(usize::MAX)).collect_vec();
            if named && chosen.is_empty() {
                return Err(format!("{} has no problems of {set} in that split", self.data.folder.display()).into());
            }
            if chosen.is_empty() || !named && !self.sets.is_empty() {
                continue;
            }
            let outcomes = eval::run(&pool, &chosen, Options { engine: self.engine, ..Options::default() })?;
            writeln!(stdout(), "{set:12} {}", Figures(&outcomes))?;
            if self.by_formula {
                write!(stdout(), "{}", eval::ByFormula(&outcomes))?;
            }
            for eval::Outcome { record, decision, trace, verdict } in
                outcomes.iter().filter(|_| self.predictions.is_some())
            {
                let likeliest = trace
                    .likeliest
                    .iter()
                    .flat_map(|first| first.prefix())
                    .map(|token| token.to_string())
                    .collect_vec();
                let solution = decision.as_ref().map(|decision| Solution::new(decision, None, &engines.bundle.id));
                let row = json!({"source": set, "id": record.id, "text": record.text, "right": verdict.answer, "likeliest": likeliest, "answerable": trace.answerable, "reply": solution});
                predictions += &format!("{row}\n");
            }
        }
        let write = |path: PathBuf| {
            fs::write(&path, predictions).map_err(|error| format!("{}: {error}", path.display()).into())
        };
        self.predictions.map_or(Ok(()), write)
    }
}
