//! The HTTP API. The only module that names `axum`.

mod connections;
mod conversation;
mod error;
mod facts;
mod files;
mod guards;
mod life;
mod metrics;
mod observe;
mod playground;
mod practice;
mod reference;
mod request;
mod routes;
mod solving;
mod tutoring;

use std::sync::Arc;
use std::time::Duration;

use tokio_util::sync::CancellationToken;

pub use conversation::Timeouts;
use error::ApiError;
pub use guards::Keys;
pub use life::serve;
use metrics::Metrics;
pub use observe::log_panic;

use crate::api::Code;
use crate::service::{Capacity, Service};

/// Far above the longest problem, even with every character escaped.
const MAX_BODY_BYTES: usize = 256 * 1024;

pub struct Settings {
    pub host: String,
    pub port: u16,
    pub capacity: Capacity,
    pub deadline: Duration,
    pub timeouts: Timeouts,
    pub shutdown_delay: Duration,
    pub keys: Keys,
    /// `*` is any.
    pub origins: Vec<String>,
}

/// What the handlers share.
struct Server {
    settings: Settings,
    metrics: Arc<Metrics>,
    service: Service,
    stopping: CancellationToken,
}

impl Server {
    fn new(settings: Settings) -> prometheus::Result<Self> {
        let metrics = Arc::new(Metrics::new()?);
        metrics.queue_capacity.set(settings.capacity.queue_length as i64);
        let service = Service::new(settings.capacity, metrics.clone());
        Ok(Self { settings, metrics, service, stopping: CancellationToken::new() })
    }

    fn readiness(&self) -> Result<(), ApiError> {
        if self.stopping.is_cancelled() {
            return Err(ApiError::new(Code::NotReady, "the server is stopping"));
        }
        self.service.loaded()?;
        Ok(self.service.check_device()?)
    }
}
