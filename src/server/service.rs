//! What the handlers share: the model in use, and the bounded queue in front of it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, PoisonError, RwLock};
use std::time::Instant;

use tokio::sync::{OwnedSemaphorePermit, Semaphore, SemaphorePermit};

use super::Settings;
use super::error::{ApiError, Code};
use super::metrics::Metrics;
use super::request::{Options, invalid};
use crate::engine::EngineError;
use crate::engine::Engines;
use crate::runtime::Device;
use crate::service::{Launched, Pool};
use crate::solver::{Decision, Solver, Trace};

/// Batch requests in progress at once.
const MAX_BATCHES: usize = 16;

pub struct Loaded {
    pool: Pool,
    pub engines: Arc<Engines>,
    pub device: Device,
    pub solvers: usize,
    /// Places in the queue for the problems of all batch requests. A single request never waits behind more of them.
    bulk_places: Arc<Semaphore>,
}

pub struct Service {
    pub settings: Settings,
    pub metrics: Arc<Metrics>,
    loaded: RwLock<Option<Arc<Loaded>>>,
    stopping: AtomicBool,
    places: Arc<Semaphore>,
    batches: Semaphore,
}

/// A solver, for the length of one task.
pub struct Worker<'a> {
    pub solver: &'a mut Solver,
    pub model: &'a str,
    metrics: &'a Metrics,
}

impl Worker<'_> {
    pub fn solve(&mut self, text: &str, options: Options) -> Result<Decision, EngineError> {
        let mut trace = Trace::default();
        let decision = self.solver.solve(text, options.solving, &mut trace)?.with_threshold(options.min_confidence);
        self.metrics.result(&decision, &trace);
        Ok(decision)
    }
}

/// A place in the queue of the model that is in use.
pub struct Ticket {
    loaded: Arc<Loaded>,
    place: OwnedSemaphorePermit,
    metrics: Arc<Metrics>,
}

impl Ticket {
    pub fn for_options(self, options: &Options) -> Result<Self, ApiError> {
        let unserved = |cause| invalid("engine", format!("{cause}; /v1/info lists its engines"));
        self.loaded.engines.check(options.solving.engine).map_err(unserved)?;
        Ok(self)
    }

    /// Dropping the future, as a deadline or a client that leaves does, takes the task out of the queue unworked.
    pub async fn run<T: Send + 'static>(self, task: impl FnOnce(Worker) -> T + Send + 'static) -> Result<T, ApiError> {
        let (Self { loaded, place, metrics }, queued) = (self, Instant::now());
        let engines = Arc::clone(&loaded.engines);
        let reply = loaded.pool.submit(move |solver| {
            drop(place);
            metrics.waited(queued.elapsed());
            task(Worker { solver, model: &engines.bundle.id, metrics: &metrics })
        });
        reply.await.map_err(|_| ApiError::internal())
    }
}

fn full(what: &str) -> ApiError {
    ApiError::new(Code::QueueFull, format!("{what}; try again shortly"))
}

impl Service {
    pub fn new(settings: Settings, metrics: Metrics) -> Self {
        metrics.queue_capacity.set(settings.queue_length as i64);
        Self {
            places: Arc::new(Semaphore::new(settings.queue_length)),
            batches: Semaphore::new(MAX_BATCHES),
            loaded: RwLock::default(),
            stopping: AtomicBool::new(false),
            metrics: Arc::new(metrics),
            settings,
        }
    }

    /// Puts a model in use, or none, and returns the one before it.
    pub fn replace(&self, launched: Option<Launched>) -> Option<Arc<Loaded>> {
        let loaded = launched.map(|Launched { solvers, engines, device }| {
            self.metrics.serving(&engines.bundle.id, device.execution_provider());
            let (count, bulk) = (solvers.len(), solvers.len() + 1);
            // The pool has room for every ticket, so that submitting never blocks.
            let pool = Pool::new(solvers, self.settings.queue_length + bulk);
            Arc::new(Loaded { pool, engines, device, solvers: count, bulk_places: Arc::new(Semaphore::new(bulk)) })
        });
        std::mem::replace(&mut self.loaded.write().unwrap_or_else(PoisonError::into_inner), loaded)
    }

    pub fn loaded(&self) -> Result<Arc<Loaded>, ApiError> {
        let loaded = self.loaded.read().unwrap_or_else(PoisonError::into_inner).clone();
        loaded.ok_or_else(|| ApiError::new(Code::NotReady, "the model is still loading"))
    }

    pub fn begin_stopping(&self) {
        self.stopping.store(true, Ordering::Relaxed);
    }

    pub fn is_stopping(&self) -> bool {
        self.stopping.load(Ordering::Relaxed)
    }

    pub fn readiness(&self) -> Result<(), ApiError> {
        if self.is_stopping() {
            Err(ApiError::new(Code::NotReady, "the server is stopping"))
        } else {
            self.loaded().map(drop)
        }
    }

    pub fn queue_depth(&self) -> usize {
        self.settings.queue_length - self.places.available_permits()
    }

    pub fn ticket(&self) -> Result<Ticket, ApiError> {
        let loaded = self.loaded()?;
        let place = Arc::clone(&self.places).try_acquire_owned().map_err(|_| full("the queue is full"))?;
        Ok(Ticket { loaded, place, metrics: Arc::clone(&self.metrics) })
    }

    pub fn admit_batch(&self) -> Result<SemaphorePermit<'_>, ApiError> {
        self.batches.try_acquire().map_err(|_| full("too many batches are in progress"))
    }

    /// Waits its turn among the problems of batch requests.
    pub async fn bulk_ticket(&self, loaded: Arc<Loaded>) -> Result<Ticket, ApiError> {
        let place = Arc::clone(&loaded.bulk_places).acquire_owned().await.map_err(|_| ApiError::internal())?;
        Ok(Ticket { loaded, place, metrics: Arc::clone(&self.metrics) })
    }
}
