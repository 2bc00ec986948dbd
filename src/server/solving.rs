//! The handlers for solving one problem, and a batch of them.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::HeaderMap;
use futures_util::{StreamExt, stream};

use super::Server;
use super::error::{ApiError, request_id};
use super::request::{Body, read, within_limit};
use crate::api::{BatchFailure, BatchRequest, BatchResult, BatchResults, Solution, SolveRequest};
use crate::service::Ticket;

pub const MAX_BATCH: usize = 256;

async fn run(ticket: Ticket, request: SolveRequest) -> Result<Solution, ApiError> {
    let options = request.options();
    let solution = ticket.for_options(&options)?.run(move |mut worker| {
        let decision = worker.solve(&request.problem.0, options)?;
        Ok(Solution::new(&decision, options.language, worker.model()))
    });
    solution.await?
}

/// Solve one problem
#[utoipa::path(post, path = "/v1/solve", tag = "solving", request_body = SolveRequest, responses(
    (status = 200, body = Solution, description = "A solution, a best guess or a refusal; see `status`.")
))]
pub async fn solve(
    State(server): State<Arc<Server>>,
    Body(request): Body<SolveRequest>,
) -> Result<Json<Solution>, ApiError> {
    run(server.service.ticket()?, request).await.map(Json)
}

/// Solve several problems
///
/// A bad item gets an error in its place and does not fail the rest. One deadline covers the whole batch.
#[utoipa::path(post, path = "/v1/solve/batch", operation_id = "solveBatch", tag = "solving", request_body = BatchRequest,
    responses((status = 200, body = BatchResults, description = "One result for each problem, in the same order."))
)]
pub async fn batch(
    State(server): State<Arc<Server>>,
    headers: HeaderMap,
    Body(request): Body<BatchRequest>,
) -> Result<Json<BatchResults>, ApiError> {
    within_limit("problems", "items", request.problems.len(), MAX_BATCH)?;
    let (loaded, _admitted) = (&server.service.loaded()?, server.service.admit_batch()?);
    let id = &request_id(&headers);
    let results = stream::iter(request.problems).map(|item| async move {
        let solved = async {
            let request = read(item, "an item of problems")?;
            run(loaded.bulk_ticket().await, request).await
        };
        match solved.await {
            Ok(solution) => BatchResult::Solution(solution.into()),
            Err(error) => BatchResult::Failure(BatchFailure { error: error.details(id) }),
        }
    });
    Ok(Json(BatchResults { results: results.buffered(2 * loaded.solvers).collect().await }))
}
