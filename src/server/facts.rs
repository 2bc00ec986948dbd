//! The handlers for facts about the service: the catalogue, the limits, the probes and the metrics.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;

use super::error::ApiError;
use super::{MAX_BODY_BYTES, Server};
use crate::api::{Catalogue, Health, Info, Limits};
use crate::{solver, text, tutor};

/// List the formulas that a step can name
#[utoipa::path(get, path = "/v1/formulas", tag = "facts", responses(
    (status = 200, body = Catalogue, description = "The whole catalogue.")
))]
pub async fn formulas() -> Json<Catalogue> {
    Json(Catalogue::whole())
}

/// Describe the release, the model and the limits
#[utoipa::path(get, path = "/v1/info", tag = "facts", responses(
    (status = 200, body = Info, description = "What is in use now. A reload can change it."),
    (status = 503)
))]
pub async fn info(State(server): State<Arc<Server>>) -> Result<Json<Info>, ApiError> {
    let loaded = server.service.loaded()?;
    let bundle = &loaded.engines().bundle;
    Ok(Json(Info {
        version: env!("CARGO_PKG_VERSION"),
        model: bundle.id.clone(),
        execution_provider: loaded.device.execution_provider(),
        engines: loaded.engines().names(),
        threshold: bundle.models.iter().map(|model| solver::threshold(model)).fold(0.0, f64::max),
        limits: Limits {
            characters: text::MAX_CHARACTERS,
            tokens: bundle.models.iter().map(|model| model.manifest.max_tokens).min().unwrap_or(0),
            quantities: text::MAX_QUANTITIES,
            questions: text::MAX_QUESTIONS,
            digits: text::MAX_DIGITS,
            alternatives: solver::MAX_ALTERNATIVES,
            working_lines: tutor::MAX_LINES,
            body_bytes: MAX_BODY_BYTES,
            batch_problems: super::solving::MAX_BATCH,
            queue_length: server.settings.capacity.queue_length,
            deadline_ms: server.settings.deadline.as_millis() as u64,
            threads: loaded.solvers,
        },
    }))
}

/// Liveness probe
///
/// It fails only when the model no longer runs, as after a fatal CUDA error. Restart the process then.
#[utoipa::path(get, path = "/health/live", tag = "operations", responses(
    (status = 200, body = Health, description = "The probe passed."),
    (status = 503)
))]
pub async fn live(State(server): State<Arc<Server>>) -> Result<Json<Health>, ApiError> {
    server.service.check_device()?;
    Ok(Json(Health::OK))
}

/// Readiness probe
///
/// Ready from the end of the model's warm-up until SIGTERM, as long as it is live. A full queue or a reload does not
/// change it.
#[utoipa::path(get, path = "/health/ready", tag = "operations", responses(
    (status = 200, body = Health, description = "The probe passed."),
    (status = 503)
))]
pub async fn ready(State(server): State<Arc<Server>>) -> Result<Json<Health>, ApiError> {
    server.readiness()?;
    Ok(Json(Health::OK))
}

/// Prometheus metrics
#[utoipa::path(get, path = "/metrics", tag = "operations", responses(
    (status = 200, body = String, description = "Prometheus's text format, version 0.0.4. Every name starts with `showwork_`."),
    (status = 500)
))]
pub async fn metrics(State(server): State<Arc<Server>>) -> Result<impl IntoResponse, ApiError> {
    server.metrics.ready.set(server.readiness().is_ok().into());
    server.metrics.queue_depth.set(server.service.queue_depth() as i64);
    server.metrics.cache_entries.set(server.service.cached_decisions() as i64);
    let text = server.metrics.text().map_err(ApiError::logged)?;
    Ok(([(CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], text))
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::time::Duration;

    use super::*;
    use crate::runtime::Device;
    use crate::server::{Keys, Settings, Timeouts};
    use crate::service::{Capacity, Options, rig};

    async fn probes(server: &Arc<Server>) -> [u16; 2] {
        let replies = [live(State(Arc::clone(server))).await, ready(State(Arc::clone(server))).await];
        replies.map(|reply| reply.into_response().status().as_u16())
    }

    #[tokio::test]
    async fn both_probes_fail_for_as_long_as_the_device_does() {
        let time = Duration::from_secs(60);
        let settings = Settings {
            host: String::new(),
            port: 0,
            capacity: Capacity { queue_length: 1, cache_size: 0 },
            deadline: time,
            timeouts: Timeouts { headers: time, idle: time },
            shutdown_delay: time,
            keys: Keys::new([].into_iter()),
            origins: Vec::new(),
        };
        let (server, has_failed) = (Arc::new(Server::new(settings).unwrap()), Arc::new(AtomicBool::new(false)));
        let fails = Arc::clone(&has_failed);
        server.service.serve(rig::launched(Device::Cuda(0), 1, move |_| fails.load(Ordering::SeqCst)));
        let solves = async || {
            let problem = "Ann has 12 figs and eats 5. How many are left?";
            let ticket = server.service.ticket().unwrap();
            ticket.run(|mut worker| worker.solve(problem, Options::default()).is_ok()).await.unwrap()
        };
        assert_eq!((solves().await, probes(&server).await), (true, [200, 200]));
        has_failed.store(true, Ordering::SeqCst);
        assert_eq!((solves().await, probes(&server).await), (false, [503, 503]));
        has_failed.store(false, Ordering::SeqCst);
        assert_eq!((solves().await, probes(&server).await), (true, [200, 200]));
    }
}
