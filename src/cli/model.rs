//! The flags that choose a model and where it runs.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use clap::builder::{FalseyValueParser, PossibleValuesParser, TypedValueParser};

use super::Failure;
use crate::engine::{Additions, EngineChoice, Engines};
use crate::language::Language;
use crate::runtime::{BatchObserver, DeviceChoice, Library, Precision};
use crate::service::{Launch, Launched, Pool};
use crate::solver::Solver;
use crate::text::Problem;

/// Problems that a command keeps ahead of its solvers.
const QUEUE_LENGTH: usize = 256;

#[derive(clap::Args)]
pub struct LibraryFlags {
    /// The ONNX Runtime library, or a folder that holds it
    #[arg(long, env = "SHOWWORK_ONNXRUNTIME", value_name = "PATH")]
    onnxruntime: Option<PathBuf>,
    /// Never install ONNX Runtime; fail if it is not found
    #[arg(long, env = "SHOWWORK_NO_INSTALL", value_parser = FalseyValueParser::new())]
    no_install: bool,
}

impl LibraryFlags {
    pub fn library(&self) -> Library {
        Library { path: self.onnxruntime.clone(), may_install: !self.no_install }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Model")]
pub struct ModelFlags {
    /// A bundle's folder, in place of the built-in model
    #[arg(long, env = "SHOWWORK_MODEL", value_name = "DIR")]
    pub model: Option<PathBuf>,
    /// A file from `showwork templates train`, used beside the bundle's templates; may be repeated
    #[arg(long, env = "SHOWWORK_TEMPLATES", value_name = "FILE")]
    templates: Vec<PathBuf>,
    /// A file of problems and their expressions, each of which then solves its story with any numbers
    #[arg(long, env = "SHOWWORK_BANK", value_name = "FILE")]
    bank: Option<PathBuf>,
    /// Where the model runs: auto, cpu, cuda or cuda:N
    #[arg(long, env = "SHOWWORK_DEVICE", default_value = "auto")]
    device: DeviceChoice,
    /// Which graphs to run [default: int8 on the CPU, float on CUDA and in batches]
    #[arg(long, env = "SHOWWORK_PRECISION")]
    precision: Option<Precision>,
    /// Expressions kept at each step of the search
    #[arg(long, env = "SHOWWORK_BEAM_WIDTH", default_value_t = 5, value_parser = clap::value_parser!(u8).range(1..=32))]
    beam_width: u8,
    /// Problems solved at once [default: one per core of the CPU quota; 32 in batches]
    #[arg(long, env = "SHOWWORK_THREADS")]
    threads: Option<NonZeroUsize>,
    /// Batch across problems, up to this many tokens a run; 0 is off [default: 8192 on CUDA, 0 on the CPU]
    #[arg(long, env = "SHOWWORK_BATCH_TOKENS", value_name = "TOKENS")]
    batch_tokens: Option<usize>,
    #[command(flatten)]
    pub runtime: LibraryFlags,
}

pub fn engine_choice() -> impl TypedValueParser<Value = EngineChoice> {
    PossibleValuesParser::new(EngineChoice::names()).try_map(|name| name.parse::<EngineChoice>())
}

pub fn unobserved() -> BatchObserver {
    Arc::new(|_, _| {})
}

impl ModelFlags {
    pub fn launch(&self) -> Launch {
        Launch {
            model: self.model.clone(),
            language: None,
            additions: Additions {
                bank: self.bank.clone().map(super::bank::source),
                templates: self.templates.clone(),
            },
            device: self.device.0,
            precision: self.precision,
            beam_width: self.beam_width.into(),
            threads: self.threads.map(usize::from),
            batch_tokens: self.batch_tokens,
        }
    }

    fn start(&self, launch: Launch, engine: EngineChoice) -> Result<Launched, Failure> {
        let launched = launch.start(&self.runtime.library().start()?, &unobserved())?;
        launched.engines.check(engine).map_err(|cause| format!("{cause}; see --help for the flag that adds one"))?;
        Ok(launched)
    }

    /// For one problem, so only its language is loaded.
    pub fn solver(&self, engine: EngineChoice, text: &str) -> Result<(Solver, Arc<Engines>), Failure> {
        let language = Some(Problem::read(text)?.language.unwrap_or(Language::En));
        let Launched { mut solvers, engines, .. } =
            self.start(Launch { threads: Some(1), language, ..self.launch() }, engine)?;
        Ok((solvers.remove(0), engines))
    }

    pub fn pool(&self, engine: EngineChoice) -> Result<(Pool, Arc<Engines>), Failure> {
        let Launched { solvers, engines, .. } = self.start(self.launch(), engine)?.warmed_up()?;
        Ok((Pool::new(solvers, QUEUE_LENGTH), engines))
    }
}
