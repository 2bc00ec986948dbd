//! The model in use, and the bounded queue in front of it.

use std::sync::atomic::Ordering;
use std::sync::{Arc, PoisonError, RwLock};
use std::time::Instant;

use tokio::sync::{OwnedSemaphorePermit, Semaphore, SemaphorePermit};
use tokio_util::sync::CancellationToken;

use super::cache::Cache;
use super::worker::Shared;
use super::{Launched, Observer, Options, Pool, Worker};
use crate::engine::Engines;
use crate::runtime::Device;

/// Batch requests in progress at once.
const MAX_BATCHES: usize = 16;

#[derive(Debug, thiserror::Error)]
pub enum ServiceError {
    #[error("the model is still loading")]
    Loading,
    #[error("the model no longer runs on its device")]
    Broken,
    #[error("the queue is full")]
    QueueFull,
    #[error("too many batches are in progress")]
    TooManyBatches,
    #[error("{0}")]
    NoSuchEngine(String),
    #[error("the task panicked")]
    Panicked,
}

#[derive(Clone, Copy)]
pub struct Capacity {
    /// Tasks that may wait for a solver.
    pub queue_length: usize,
    /// Decisions that are kept. Zero switches the cache off.
    pub cache_size: usize,
}

/// One load of the model. Its cache ends with it.
pub struct Loaded {
    pool: Pool,
    shared: Arc<Shared>,
    pub device: Device,
    pub solvers: usize,
    /// Places in the queue for the problems of all batch requests. A single request never waits behind more of them.
    bulk_places: Arc<Semaphore>,
}

pub struct Service {
    capacity: Capacity,
    pub(super) observer: Arc<dyn Observer>,
    loaded: RwLock<Option<Arc<Loaded>>>,
    places: Arc<Semaphore>,
    batches: Semaphore,
}

/// A place in the queue of the model that is in use.
pub struct Ticket {
    loaded: Arc<Loaded>,
    place: OwnedSemaphorePermit,
}

impl Loaded {
    pub fn engines(&self) -> &Engines {
        &self.shared.engines
    }

    /// Waits its turn among the problems of batch requests.
    pub async fn bulk_ticket(self: &Arc<Self>) -> Ticket {
        let place = Arc::clone(&self.bulk_places).acquire_owned().await.expect("the semaphore is never closed");
        Ticket { loaded: Arc::clone(self), place }
    }
}

impl Ticket {
    pub fn for_options(self, options: &Options) -> Result<Self, ServiceError> {
        self.loaded.engines().check(options.solving.engine).map_err(ServiceError::NoSuchEngine)?;
        Ok(self)
    }

    /// Dropping the future, as a deadline or a client that leaves does, takes the task out of the queue. If it has
    /// begun, its solver stops at the next stage or decoder step.
    pub async fn run<T: Send + 'static>(
        self,
        task: impl FnOnce(Worker) -> T + Send + 'static,
    ) -> Result<T, ServiceError> {
        let (Self { loaded, place }, queued) = (self, Instant::now());
        let (shared, cancellation, span) =
            (Arc::clone(&loaded.shared), CancellationToken::new(), tracing::Span::current());
        let _cancels_when_dropped = cancellation.clone().drop_guard();
        let reply = loaded.pool.submit(move |solver| {
            drop(place);
            shared.observer.waited(queued.elapsed());
            solver.stop_on(Some(cancellation));
            span.in_scope(|| task(Worker { solver, shared: &shared }))
        });
        reply.await.map_err(|_| ServiceError::Panicked)
    }
}

impl Service {
    pub fn new(capacity: Capacity, observer: Arc<dyn Observer>) -> Self {
        Self {
            capacity,
            observer,
            loaded: RwLock::default(),
            places: Arc::new(Semaphore::new(capacity.queue_length)),
            batches: Semaphore::new(MAX_BATCHES),
        }
    }

    fn open(&self, Launched { solvers, engines, device }: Launched) -> Loaded {
        let Capacity { queue_length, cache_size } = self.capacity;
        self.observer.serving(&engines.bundle.id, device);
        let cache = (cache_size > 0).then(|| Cache::new(cache_size));
        let shared = Shared { engines, cache, observer: Arc::clone(&self.observer), is_broken: false.into() };
        let (count, bulk) = (solvers.len(), solvers.len() + 1);
        Loaded {
            // The pool has room for every ticket, so that submitting never blocks.
            pool: Pool::new(solvers, queue_length + bulk),
            shared: Arc::new(shared),
            device,
            solvers: count,
            bulk_places: Arc::new(Semaphore::new(bulk)),
        }
    }

    /// Puts a model in use, or none, and returns the one before it.
    pub(super) fn replace(&self, launched: Option<Launched>) -> Option<Arc<Loaded>> {
        let loaded = launched.map(|launched| Arc::new(self.open(launched)));
        std::mem::replace(&mut self.loaded.write().unwrap_or_else(PoisonError::into_inner), loaded)
    }

    pub fn loaded(&self) -> Result<Arc<Loaded>, ServiceError> {
        self.loaded.read().unwrap_or_else(PoisonError::into_inner).clone().ok_or(ServiceError::Loading)
    }

    /// Fails once a run and a fresh warm-up have both failed, as after a fatal CUDA error.
    pub fn check_device(&self) -> Result<(), ServiceError> {
        let is_broken = self.loaded().is_ok_and(|loaded| loaded.shared.is_broken.load(Ordering::Relaxed));
        if is_broken { Err(ServiceError::Broken) } else { Ok(()) }
    }

    pub fn queue_depth(&self) -> usize {
        self.capacity.queue_length - self.places.available_permits()
    }

    pub fn cached_decisions(&self) -> usize {
        self.loaded().map_or(0, |loaded| loaded.shared.cache.as_ref().map_or(0, Cache::len))
    }

    pub fn ticket(&self) -> Result<Ticket, ServiceError> {
        let loaded = self.loaded()?;
        let place = Arc::clone(&self.places).try_acquire_owned().map_err(|_| ServiceError::QueueFull)?;
        Ok(Ticket { loaded, place })
    }

    pub fn admit_batch(&self) -> Result<SemaphorePermit<'_>, ServiceError> {
        self.batches.try_acquire().map_err(|_| ServiceError::TooManyBatches)
    }
}
