//! The handlers for explaining, checking and hints. Each checks its limits, and leaves all other work to a solver's thread.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;

use super::Server;
use super::error::ApiError;
use super::request::{Body, invalid, within_limit};
use crate::api::{CheckRequest, ExplainRequest, Hint, HintRequest, Judgement, Solution, Texts};
use crate::engine::EngineError;
use crate::language::Language;
use crate::service::{Options, Worker};
use crate::text::{MAX_CHARACTERS, Problem};
use crate::tutor::{self, Key, MAX_LINES, Work};

const MAX_KEY_PARTS: usize = 4;

/// Give the steps and formulas of your own expression
#[utoipa::path(post, path = "/v1/explain", tag = "tutoring", request_body = ExplainRequest, responses(
    (status = 200, body = Solution, description = "The expression is taken as right, so the solution is `solved` with a \
        confidence of 1. Equations without a single solution are `declined`.")
))]
pub async fn explain(
    State(server): State<Arc<Server>>,
    Body(request): Body<ExplainRequest>,
) -> Result<Json<Solution>, ApiError> {
    within_limit("expression", "characters", request.expression.chars().count(), MAX_CHARACTERS)?;
    let solution = server.service.ticket()?.run(move |mut worker| {
        let decision = worker.explain(&request.problem.0, &request.expression)?;
        Ok(Json(Solution::of_given(&decision, request.language(), worker.model())))
    });
    solution.await?
}

/// Give a hint that keeps the answer back
#[utoipa::path(post, path = "/v1/hint", tag = "tutoring", request_body = HintRequest, responses(
    (status = 200, body = Hint, description = "The hint, or why there is none.")
))]
pub async fn hint(State(server): State<Arc<Server>>, Body(request): Body<HintRequest>) -> Result<Json<Hint>, ApiError> {
    let options = request.options();
    let working = request.working.clone().unwrap_or_default();
    within_limit("working", "lines", working.len(), MAX_LINES)?;
    within_limit("working", "characters", working.iter().map(|line| line.chars().count()).sum(), MAX_CHARACTERS)?;
    let hint = server.service.ticket()?.for_options(&options)?.run(move |mut worker| {
        let decision = worker.decide(&request.problem.0, request.expression.as_deref(), options)?;
        let language = options.language.or(decision.problem.language).unwrap_or(Language::En);
        Ok(Json(tutor::hint(&decision, request.level.0, &working, language).into()))
    });
    hint.await?
}

fn judge(
    mut worker: Worker,
    text: &str,
    work: &Work,
    key: Option<&[String]>,
    expression: Option<&str>,
    options: Options,
) -> Result<Judgement, ApiError> {
    let problem = Problem::read(text).map_err(EngineError::from)?;
    let key = match key {
        Some(texts) => {
            Some(Key::read(texts, &problem).ok_or_else(|| invalid("key", "holds no number that can be read"))?)
        }
        None => Key::of(&worker.decide(text, expression, options)?),
    };
    let language = options.language.or(problem.language).unwrap_or(Language::En);
    Ok(tutor::check(&problem, work, key.as_ref(), language).into())
}

/// Judge a pupil's answer or working
#[utoipa::path(post, path = "/v1/check", tag = "tutoring", request_body = CheckRequest, responses(
    (status = 200, body = Judgement, description = "The verdict.")
))]
pub async fn check(
    State(server): State<Arc<Server>>,
    Body(request): Body<CheckRequest>,
) -> Result<Json<Judgement>, ApiError> {
    let options = request.options();
    let answer = request.answer.map(|answer| answer.into_strings().join("; "));
    let (working, key) = (request.working.unwrap_or_default(), request.key.map(Texts::into_strings));
    if answer.is_none() && working.is_empty() {
        return Err(invalid("answer", "is required, unless there is working"));
    }
    within_limit("working", "lines", working.len(), MAX_LINES)?;
    within_limit("key", "parts", key.as_ref().map_or(0, Vec::len), MAX_KEY_PARTS)?;
    let written = working.iter().chain(&answer).chain(key.iter().flatten()).map(|text| text.chars().count()).sum();
    within_limit("the answer, working and key together", "characters", written, MAX_CHARACTERS)?;
    let work = Work { answer, working, is_partial: request.partial.unwrap_or(false) };
    let ticket = server.service.ticket()?.for_options(&options)?;
    ticket
        .run(move |worker| {
            judge(worker, &request.problem.0, &work, key.as_deref(), request.expression.as_deref(), options).map(Json)
        })
        .await?
}
