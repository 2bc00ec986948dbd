//! One log line and one count per request. Neither holds a body, a key or a path as the client sent it.

use std::panic::PanicHookInfo;
use std::sync::{Arc, LazyLock};
use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::HeaderValue;
use axum::http::header::CONNECTION;
use axum::middleware::Next;
use axum::response::Response;
use regex::Regex;
use tracing::{Instrument, Span};

use super::Server;
use super::metrics::Metrics;

static TRACEPARENT: LazyLock<Regex> = crate::pattern!(r"^[0-9a-f]{2}-[0-9a-f]{32}-[0-9a-f]{16}-[0-9a-f]{2}$");
const MAX_LOGGED_ID: usize = 128;
/// As nginx counts a request whose client left before the reply.
const CLIENT_LEFT: u16 = 499;

/// Counts and logs a request when it is dropped, which also happens when its client leaves.
struct Record<'a> {
    metrics: &'a Metrics,
    route: &'a str,
    span: Span,
    started: Instant,
    status: u16,
}

impl Drop for Record<'_> {
    fn drop(&mut self) {
        let (status, time) = (self.status, self.started.elapsed());
        self.metrics.request(self.route, status, time);
        let (milliseconds, _entered) = (time.as_micros() as f64 / 1e3, self.span.enter());
        if status == CLIENT_LEFT {
            tracing::info!(status, milliseconds, "the client left");
        } else if self.route.starts_with("/health") || self.route == "/metrics" {
            tracing::debug!(status, milliseconds, "answered");
        } else {
            tracing::info!(status, milliseconds, "answered");
        }
    }
}

fn span(request: &Request, route: &str) -> Span {
    let header = |name| request.headers().get(name).and_then(|value| value.to_str().ok());
    let request_id = header("x-request-id").map(|id| &id[..id.len().min(MAX_LOGGED_ID)]);
    let traceparent = header("traceparent").filter(|value| TRACEPARENT.is_match(value));
    tracing::error_span!("request", route, request_id, traceparent)
}

pub async fn observe(State(server): State<Arc<Server>>, request: Request, next: Next) -> Response {
    let (started, matched) = (Instant::now(), request.extensions().get::<MatchedPath>().cloned());
    let route = matched.as_ref().map_or("unmatched", MatchedPath::as_str);
    let span = span(&request, route);
    let mut record = Record { metrics: &server.metrics, route, span: span.clone(), started, status: CLIENT_LEFT };
    let mut response = next.run(request).instrument(span).await;
    record.status = response.status().as_u16();
    // Clients that hold a connection move to another server before this one closes it.
    if server.stopping.is_cancelled() {
        response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
    }
    response
}

/// A panic hook that writes to the log. A formatted message may quote a request, so only a fixed one is kept.
pub fn log_panic(panic: &PanicHookInfo) {
    let cause = panic.payload().downcast_ref::<&str>().copied();
    tracing::error!(place = panic.location().map(tracing::field::display), cause, "panicked");
}

#[cfg(test)]
mod tests {
    use std::{fs, panic};

    use serde_json::Value;

    #[test]
    fn a_panic_is_a_json_line_that_quotes_no_request() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let log = tracing_subscriber::fmt().json().flatten_event(true).with_writer(file.reopen().unwrap()).finish();
        let usual = panic::take_hook();
        panic::set_hook(Box::new(super::log_panic));
        tracing::subscriber::with_default(log, || {
            let problem = String::from("Philippa");
            let _ = panic::catch_unwind(|| panic!("a fixed message"));
            let _ = panic::catch_unwind(|| panic!("cannot read {problem}"));
        });
        panic::set_hook(usual);

        let text = fs::read_to_string(file.path()).unwrap();
        let lines: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert_eq!((lines.len(), &lines[0]["cause"]), (2, &"a fixed message".into()));
        assert!(lines.iter().all(|line| line["place"].as_str().unwrap().contains("observe.rs")));
        assert!(!text.contains("Philippa"));
    }
}
