//! The handlers for facts about the service.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use serde_json::{Value, json};

use super::error::ApiError;
use super::{MAX_BODY_BYTES, Service};
use crate::formula::Formula;
use crate::language::Language;
use crate::math::Operator;
use crate::solver;
use crate::text::{self};

pub async fn formulas() -> Json<Value> {
    let formulas = Formula::all().iter().map(|formula| {
        json!({
            "id": formula.id,
            "intermwp_id": formula.intermwp_id,
            "operator": formula.operator().map(Operator::symbol),
            "text": {"zh": formula.text(Language::Zh), "en": formula.text(Language::En)},
        })
    });
    Json(json!({"formulas": formulas.collect::<Vec<_>>()}))
}

pub async fn info(State(service): State<Arc<Service>>) -> Result<Json<Value>, ApiError> {
    let loaded = service.loaded()?;
    let (bundle, models) = (&loaded.engines.bundle, loaded.engines.bundle.models.iter());
    Ok(Json(json!({
        "version": env!("CARGO_PKG_VERSION"),
        "model": bundle.id,
        "execution_provider": loaded.device.execution_provider(),
        "engines": loaded.engines.names(),
        "threshold": models.clone().map(|model| solver::threshold(model)).fold(0.0, f64::max),
        "limits": {
            "characters": text::MAX_CHARACTERS,
            "tokens": models.map(|model| model.manifest.max_tokens).min(),
            "quantities": text::MAX_QUANTITIES,
            "questions": text::MAX_QUESTIONS,
            "digits": text::MAX_DIGITS,
            "alternatives": solver::MAX_ALTERNATIVES,
            "working_lines": crate::tutor::MAX_LINES,
            "body_bytes": MAX_BODY_BYTES,
            "batch_problems": super::solving::MAX_BATCH,
            "queue_length": service.settings.queue_length,
            "deadline_ms": service.settings.deadline.as_millis() as u64,
            "threads": loaded.solvers,
        },
    })))
}

pub async fn live() -> Json<Value> {
    Json(json!({"status": "ok"}))
}

pub async fn ready(State(service): State<Arc<Service>>) -> Result<Json<Value>, ApiError> {
    service.readiness()?;
    Ok(live().await)
}

pub async fn metrics(State(service): State<Arc<Service>>) -> Result<impl IntoResponse, ApiError> {
    service.metrics.ready.set(service.readiness().is_ok().into());
    service.metrics.queue_depth.set(service.queue_depth() as i64);
    let text = service.metrics.text().map_err(ApiError::logged)?;
    Ok(([(CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], text))
}

pub async fn specification() -> impl IntoResponse {
    ([(CONTENT_TYPE, "application/yaml")], include_str!("../../openapi.yaml"))
}
