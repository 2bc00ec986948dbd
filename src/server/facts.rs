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
