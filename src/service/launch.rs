//! Starts solvers on a device.

use std::error::Error;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use crate::engine::{Additions, Engines};
use crate::language::{self, Language};
use crate::runtime::{
    Backend, BatchObserver, Batcher, Bundle, Crowd, Device, Model, Network, Opener, Precision, Runtime, cuda_fault,
};
use crate::solver::{self, Options, Solver, Trace};

/// Solved at start-up, so that a model that breaks the graph interface fails then and not on a request.
pub fn warm_up() -> [&'static str; 2] {
    Language::ALL.map(|language| language::entry(language, "service.warm_up"))
}

const CUDA_BATCH_TOKENS: usize = 8192;
/// Problems in flight when calls are batched. Their threads mostly wait for the device.
const BATCHED_SOLVERS: usize = 32;

pub type LaunchError = Box<dyn Error + Send + Sync>;

/// `None` leaves a choice to the device.
#[derive(Clone)]
pub struct Launch {
    pub model: Option<PathBuf>,
    /// Set where every problem is in this language.
    pub language: Option<Language>,
    pub additions: Additions,
    pub device: Option<Device>,
    pub precision: Option<Precision>,
    pub beam_width: usize,
    pub threads: Option<usize>,
    /// Zero switches batching off.
    pub batch_tokens: Option<usize>,
}

pub struct Launched {
    pub solvers: Vec<Solver>,
    pub engines: Arc<Engines>,
    pub device: Device,
}

impl Launch {
    /// Each solver's networks.
    fn networks(
        &self,
        device: Device,
        runtime: &Runtime,
        models: &[Arc<Model>],
        observe: &BatchObserver,
    ) -> Result<Vec<Vec<Network>>, LaunchError> {
        let wants_batches = self.batch_tokens.is_some_and(|tokens| tokens > 0);
        let precision = self.precision.unwrap_or(if device == Device::Cpu && !wants_batches {
            Precision::Int8
        } else {
            Precision::Float
        });
        if wants_batches && precision == Precision::Int8 {
            return Err(
                "--batch-tokens needs the float graphs: in int8, a reply would depend on the rest of its batch".into(),
            );
        }
        let batches_by_default = device != Device::Cpu && precision == Precision::Float;
        let budget = self.batch_tokens.unwrap_or(if batches_by_default { CUDA_BATCH_TOKENS } else { 0 });
        // The standard library heeds a container's CPU quota.
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let count = self.threads.unwrap_or(if budget > 0 { BATCHED_SOLVERS } else { cores });
        let crowd = (cores > 1).then(Arc::<Crowd>::default);
        let mut networks = Vec::from_iter((0..count).map(|_| Vec::new()));
        for model in models {
            let opener = Opener::new(runtime, model, device, precision);
            let opener = if count > 1 { opener.shared(crowd.as_ref())? } else { opener };
            let batcher = (budget > 0).then(|| opener.open()).transpose()?;
            let batcher = batcher.map(|sessions| Arc::new(Batcher::start(sessions, budget, Arc::clone(observe))));
            for own in &mut networks {
                let backend = match &batcher {
                    Some(batcher) => Backend::Shared(Arc::clone(batcher)),
                    None => Backend::Own(opener.open()?, Arc::clone(observe)),
                };
                own.push(Network::new(Arc::clone(model), backend));
            }
        }
        Ok(networks)
    }

    /// Reads the model's files anew on every call.
    pub fn start(&self, runtime: &Runtime, observe: &BatchObserver) -> Result<Launched, LaunchError> {
        let bundle = Bundle::open(self.model.as_deref(), self.language)?;
        let models = bundle.models.clone();
        for model in &models {
            solver::check_calibration(model).map_err(|cause| format!("cannot use the model: {cause}"))?;
        }
        let opened =
            LazyLock::new(|| Engines::open(bundle, &self.additions).map(Arc::new).map_err(|cause| cause.to_string()));
        let start = |device| {
            if device != Device::Cpu {
                runtime.check_cuda()?;
            }
            let (networks, engines) = (self.networks(device, runtime, &models, observe)?, (*opened).clone()?);
            let solvers = networks.into_iter().map(|own| Solver::new(own, Arc::clone(&engines), self.beam_width));
            Ok(Launched { solvers: solvers.collect(), engines, device })
        };
        // The templates take about as long to open as the graphs, so another core does that meanwhile.
        let launched = std::thread::scope(|scope| {
            scope.spawn(|| LazyLock::force(&opened));
            self.on_chosen_device(start)
        });
        // A fault in the engines' files is not the device's.
        (*opened).clone()?;
        launched
    }

    pub(super) fn on_chosen_device(
        &self,
        start: impl Fn(Device) -> Result<Launched, LaunchError>,
    ) -> Result<Launched, LaunchError> {
        // Graphs can load on a GPU for which the library has no kernels, so only a run shows that it works.
        let on_gpu =
            |device| start(device).and_then(Launched::warmed_up).map_err(|cause| cuda_fault(&cause.to_string()));
        let gpu = match (self.device, self.precision) {
            (Some(Device::Cpu), _) => return start(Device::Cpu),
            (Some(device), _) => {
                return on_gpu(device).map_err(|cause| format!("cannot use --device {device}: {cause}").into());
            }
            (None, Some(Precision::Int8)) => Err("the int8 graphs are for the CPU".into()),
            (None, _) => on_gpu(Device::Cuda(0)),
        };
        gpu.inspect(|launched| tracing::info!("--device auto chose {}", launched.device)).or_else(|cause| {
            tracing::info!("--device auto chose cpu, since CUDA cannot be had: {cause}");
            start(Device::Cpu)
        })
    }
}

/// Runs every graph of a solver's networks.
pub(super) fn try_out(solver: &mut Solver) -> Result<(), LaunchError> {
    for text in warm_up() {
        solver.solve(text, Options::default(), &mut Trace::default())?;
        solver.explain(text, "(N0 + N1) * N1")?;
    }
    Ok(())
}

impl Launched {
    pub fn warmed_up(mut self) -> Result<Self, LaunchError> {
        self.solvers.iter_mut().try_for_each(try_out)?;
        Ok(self)
    }
}
