//! The handlers for explaining, checking and hints.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use serde_json::Value;

use super::error::ApiError;
use super::request::{Fields, Options, invalid, within_limit};
use super::service::{Service, Worker};
use crate::api::Solution;
use crate::engine::EngineError;
use crate::language::Language;
use crate::solver::ExplainError;
use crate::text::{MAX_CHARACTERS, Problem, ReadError};
use crate::tutor::{self, Hint, Judgement, Key, LEVELS, MAX_LINES, Work};

const MAX_KEY_PARTS: usize = 4;

pub async fn explain(State(service): State<Arc<Service>>, mut fields: Fields) -> Result<Json<Solution>, ApiError> {
    let (problem, expression) = (fields.required::<String>("problem")?, fields.required::<String>("expression")?);
    let language = fields.language()?;
    fields.finish()?;
    within_limit("expression", "characters", expression.chars().count(), MAX_CHARACTERS)?;
    match service
        .ticket()?
        .run(move |worker| {
            worker
                .solver
                .explain(&problem, &expression)
                .map(|decision| Solution::new(&decision, language, worker.model))
        })
        .await?
    {
        Ok(solution) => Ok(Json(solution)),
        Err(ExplainError::Engine(error)) => Err(error.into()),
        Err(error) => Err(invalid("expression", error)),
    }
}

pub async fn hint(State(service): State<Arc<Service>>, mut fields: Fields) -> Result<Json<Hint>, ApiError> {
    let (problem, level, options) =
        (fields.required::<String>("problem")?, fields.required::<u8>("level")?, fields.options()?);
    fields.finish()?;
    if !LEVELS.contains(&level) {
        return Err(invalid("level", format!("must be from {} to {}", LEVELS.start(), LEVELS.end())));
    }
    let ticket = service.ticket()?.for_options(&options)?;
    let decision = ticket.run(move |mut worker| worker.solve(&problem, options)).await??;
    Ok(Json(tutor::hint(&decision, level, options.language.or(decision.problem.language).unwrap_or(Language::En))))
}

/// A string or a number, or an array of them.
fn texts(field: &str, value: Value) -> Result<Vec<String>, ApiError> {
    let text = |value| match value {
        Value::String(text) => Ok(text),
        Value::Number(number) => Ok(number.to_string()),
        _ => Err(invalid(field, "must be text, or an array of texts")),
    };
    match value {
        Value::Array(items) => items.into_iter().map(text).collect(),
        single => Ok(vec![text(single)?]),
    }
}

fn judge(
    mut worker: Worker,
    text: &str,
    work: &Work,
    key: Option<&[String]>,
    options: Options,
) -> Result<Judgement, ApiError> {
    let problem = Problem::read(text).map_err(|error: ReadError| EngineError::from(error))?;
    let key = match key {
        Some(texts) => {
            Some(Key::read(texts, &problem).ok_or_else(|| invalid("key", "holds no number that can be read"))?)
        }
        None => Key::of(&worker.solve(text, options)?),
    };
    Ok(tutor::check(&problem, work, key.as_ref(), options.language.or(problem.language).unwrap_or(Language::En)))
}

pub async fn check(State(service): State<Arc<Service>>, mut fields: Fields) -> Result<Json<Judgement>, ApiError> {
    let (problem, options) = (fields.required::<String>("problem")?, fields.options()?);
    let answer =
        fields.optional("answer")?.map(|value| texts("answer", value)).transpose()?.map(|parts| parts.join("; "));
    let working = fields.optional::<Vec<String>>("working")?.unwrap_or_default();
    let key = fields.optional("key")?.map(|value| texts("key", value)).transpose()?;
    fields.finish()?;
    if answer.is_none() && working.is_empty() {
        return Err(invalid("answer", "is required, unless there is working"));
    }
    within_limit("working", "lines", working.len(), MAX_LINES)?;
    within_limit("key", "parts", key.as_ref().map_or(0, Vec::len), MAX_KEY_PARTS)?;
    let written = working.iter().chain(&answer).chain(key.iter().flatten()).map(|text| text.chars().count()).sum();
    within_limit("the answer, working and key together", "characters", written, MAX_CHARACTERS)?;
    let work = Work { answer, working };
    let ticket = service.ticket()?.for_options(&options)?;
    Ok(Json(ticket.run(move |worker| judge(worker, &problem, &work, key.as_deref(), options)).await??))
}
