//! The handler for practice problems.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;

use super::Server;
use super::error::ApiError;
use super::request::Body;
use crate::api::{Practice, PracticeRequest};
use crate::tutor;

/// Give the same story with other numbers
#[utoipa::path(post, path = "/v1/practice", tag = "tutoring", request_body = PracticeRequest, responses(
    (status = 200, body = Practice, description = "The problems, each with its answers.")
))]
pub async fn practice(
    State(server): State<Arc<Server>>,
    Body(request): Body<PracticeRequest>,
) -> Result<Json<Practice>, ApiError> {
    let options = request.options();
    let practice = server.service.ticket()?.for_options(&options)?.run(move |mut worker| {
        let decision = worker.decide(&request.problem.0, request.expression.as_deref(), options)?;
        let made = tutor::practice(&decision, request.count.unwrap_or_default().0, request.seed.unwrap_or_default());
        Ok(Json(Practice::new(&decision, &made, options.language)))
    });
    practice.await?
}
