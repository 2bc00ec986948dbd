//! The flags that choose a model and where it runs.

use std::error::Error;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use clap::builder::FalseyValueParser;

use crate::runtime::{Bundle, Device, Library, Network, Precision};
use crate::solver::{Options, Pool, Solver};

/// Solved at start-up, so that a model that breaks the graph interface fails then and not on a request.
const WARM_UP: &str = "A box holds 6 pens. How many pens are in 4 boxes and 3 more?";

#[derive(clap::Args)]
#[command(next_help_heading = "Model")]
pub struct ModelFlags {
    /// A bundle's folder, in place of the built-in model
    #[arg(long, env = "SHOWWORK_MODEL", value_name = "DIR")]
    pub model: Option<PathBuf>,
    /// Where the model runs
    #[arg(long, env = "SHOWWORK_DEVICE", default_value = "cpu")]
    pub device: Device,
    /// Which graphs to run [default: int8 on the CPU, float on CUDA]
    #[arg(long, env = "SHOWWORK_PRECISION")]
    precision: Option<Precision>,
    /// Expressions kept at each step of the search
    #[arg(long, env = "SHOWWORK_BEAM_WIDTH", default_value_t = 5, value_parser = clap::value_parser!(u8).range(1..=32))]
    beam_width: u8,
    /// Problems solved at once [default: one per core]
    #[arg(long, env = "SHOWWORK_THREADS")]
    threads: Option<NonZeroUsize>,
    /// The ONNX Runtime library, or a folder that holds it
    #[arg(long, env = "SHOWWORK_ONNXRUNTIME", value_name = "PATH")]
    onnxruntime: Option<PathBuf>,
    /// Never install ONNX Runtime; fail if it is not found
    #[arg(long, env = "SHOWWORK_NO_INSTALL", value_parser = FalseyValueParser::new())]
    no_install: bool,
}

impl ModelFlags {
    fn solvers(&self, count: usize) -> Result<(Vec<Solver>, Arc<Bundle>), Box<dyn Error>> {
        let runtime = Library { path: self.onnxruntime.clone(), may_install: !self.no_install }.start()?;
        let bundle = Arc::new(Bundle::open(self.model.as_deref())?);
        let precision =
            self.precision.unwrap_or(if self.device == Device::Cpu { Precision::Int8 } else { Precision::Float });
        let solver = |_| -> Result<Solver, Box<dyn Error>> {
            Ok(Solver::new(
                Network::new(&runtime, Arc::clone(&bundle), self.device, precision)?,
                self.beam_width.into(),
            ))
        };
        Ok(((0..count).map(solver).collect::<Result<_, _>>()?, bundle))
    }

    pub fn solver(&self) -> Result<Solver, Box<dyn Error>> {
        Ok(self.solvers(1)?.0.remove(0))
    }

    pub fn pool(&self) -> Result<(Pool, Arc<Bundle>), Box<dyn Error>> {
        let threads = self.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from);
        let (mut solvers, bundle) = self.solvers(threads)?;
        for solver in &mut solvers {
            solver.solve(WARM_UP, Options::default())?;
        }
        Ok((Pool::new(solvers), bundle))
    }
}
