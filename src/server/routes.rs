//! The handlers for solving, and for facts about the service.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use serde_json::{Value, json};

use super::error::ApiError;
use super::request::Fields;
use super::{MAX_BODY_BYTES, Service};
use crate::formula::Formula;
use crate::math::Operator;
use crate::solver::{self, Solution};
use crate::text::{self, Language};

pub async fn solve(State(service): State<Arc<Service>>, mut fields: Fields) -> Result<Json<Solution>, ApiError> {
    let (problem, options) = (fields.required::<String>("problem")?, fields.options()?);
    fields.finish()?;
    Ok(Json(service.run(move |solver| solver.solve(&problem, options)).await??))
}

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

pub async fn info(State(service): State<Arc<Service>>) -> Json<Value> {
    Json(json!({
        "version": env!("CARGO_PKG_VERSION"),
        "model": service.bundle.manifest.id,
        "execution_provider": service.device.execution_provider(),
        "engines": [solver::ENGINE],
        "threshold": solver::threshold(&service.bundle),
        "limits": {
            "characters": text::MAX_CHARACTERS,
            "tokens": service.bundle.manifest.max_tokens,
            "quantities": text::MAX_QUANTITIES,
            "digits": text::MAX_DIGITS,
            "alternatives": solver::MAX_ALTERNATIVES,
            "working_lines": crate::tutor::MAX_LINES,
            "body_bytes": MAX_BODY_BYTES,
        },
    }))
}

/// The port opens only once the model has solved a problem, so a server that is live is also ready.
pub async fn health() -> Json<Value> {
    Json(json!({"status": "ok"}))
}
