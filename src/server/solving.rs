//! The handlers for solving one problem, and a batch of them.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::HeaderMap;
use futures_util::{StreamExt, stream};
use serde::Serialize;
use serde_json::Value;

use super::error::{ApiError, request_id};
use super::request::{Fields, Options, within_limit};
use super::service::{Service, Ticket};
use crate::api::Solution;

pub const MAX_BATCH: usize = 256;

#[derive(Serialize)]
#[serde(untagged)]
enum Outcome {
    Solution(Box<Solution>),
    Failure { error: Value },
}

#[derive(Serialize)]
pub struct Results {
    results: Vec<Outcome>,
}

fn read(mut fields: Fields) -> Result<(String, Options), ApiError> {
    let request = (fields.required("problem")?, fields.options()?);
    fields.finish().map(|()| request)
}

async fn run(ticket: Ticket, (problem, options): (String, Options)) -> Result<Solution, ApiError> {
    Ok(ticket
        .for_options(&options)?
        .run(move |mut worker| {
            worker.solve(&problem, options).map(|decision| Solution::new(&decision, options.language, worker.model))
        })
        .await??)
}

pub async fn solve(State(service): State<Arc<Service>>, fields: Fields) -> Result<Json<Solution>, ApiError> {
    let request = read(fields)?;
    run(service.ticket()?, request).await.map(Json)
}

pub async fn batch(
    State(service): State<Arc<Service>>,
    headers: HeaderMap,
    mut fields: Fields,
) -> Result<Json<Results>, ApiError> {
    let problems: Vec<Value> = fields.required("problems")?;
    fields.finish()?;
    within_limit("problems", "items", problems.len(), MAX_BATCH)?;
    let (loaded, _admitted) = (service.loaded()?, service.admit_batch()?);
    let (service, loaded, id) = (&service, &loaded, &request_id(&headers));
    let outcomes = stream::iter(problems).map(|item| async move {
        let solved = async {
            let request = read(Fields::of(item, "an item of problems")?)?;
            run(service.bulk_ticket(Arc::clone(loaded)).await?, request).await
        };
        solved.await.map_or_else(
            |error| Outcome::Failure { error: error.details(id) },
            |solution| Outcome::Solution(solution.into()),
        )
    });
    Ok(Json(Results { results: outcomes.buffered(2 * loaded.solvers).collect().await }))
}
