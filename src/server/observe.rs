//! One log line and one count per request. Neither holds a body, a key or a path as the client sent it.

use std::sync::{Arc, LazyLock};
use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::HeaderValue;
use axum::http::header::CONNECTION;
use axum::middleware::Next;
use axum::response::Response;
use regex::Regex;
use tracing::Instrument;

use super::Server;

static TRACEPARENT: LazyLock<Regex> = crate::pattern!(r"^[0-9a-f]{2}-[0-9a-f]{32}-[0-9a-f]{16}-[0-9a-f]{2}$");
const MAX_LOGGED_ID: usize = 128;

pub async fn observe(State(server): State<Arc<Server>>, request: Request, next: Next) -> Response {
    let (started, matched) = (Instant::now(), request.extensions().get::<MatchedPath>().cloned());
    let route = matched.as_ref().map_or("unmatched", MatchedPath::as_str);
    let span = {
        let header = |name| request.headers().get(name).and_then(|value| value.to_str().ok());
        let request_id = header("x-request-id").map(|id| &id[..id.len().min(MAX_LOGGED_ID)]);
        tracing::error_span!(
            "request",
            route,
            request_id,
            traceparent = header("traceparent").filter(|value| TRACEPARENT.is_match(value))
        )
    };
    let mut response = next.run(request).instrument(span.clone()).await;

    let (status, time) = (response.status(), started.elapsed());
    server.metrics.request(route, status.as_str(), time);
    let (status, milliseconds) = (status.as_u16(), time.as_micros() as f64 / 1e3);
    if route.starts_with("/health") || route == "/metrics" {
        span.in_scope(|| tracing::debug!(status, milliseconds, "answered"));
    } else {
        span.in_scope(|| tracing::info!(status, milliseconds, "answered"));
    }
    // Clients that hold a connection move to another server before this one closes it.
    if server.stopping.is_cancelled() {
        response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
    }
    response
}
