//! What a request must pass on its way in: the deadline, and the API key.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Request, State};
use axum::http::header::AUTHORIZATION;
use axum::middleware::Next;
use axum::response::Response;
use sha2::{Digest, Sha256};
use subtle::{Choice, ConstantTimeEq};

use super::Server;
use super::error::ApiError;
use super::request::invalid;
use crate::api::Code;

pub const DEADLINE_HEADER: &str = "x-deadline-ms";

/// Only digests are kept and compared, so that neither a key's content nor its length shows in the time taken.
pub struct Keys(Vec<[u8; 32]>);

impl Keys {
    pub fn new<'a>(keys: impl Iterator<Item = &'a str>) -> Self {
        Self(keys.map(|key| Sha256::digest(key).into()).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn admit(&self, offered: &[u8]) -> bool {
        let offered = Sha256::digest(offered);
        self.0.iter().fold(Choice::from(0), |found, key| found | key.ct_eq(&offered[..])).into()
    }
}

/// A proxy sends one when its variable is unset.
pub async fn drop_empty_request_id(mut request: Request) -> Request {
    if request.headers().get("x-request-id").is_some_and(|id| id.is_empty()) {
        request.headers_mut().remove("x-request-id");
    }
    request
}

pub async fn authorise(State(server): State<Arc<Server>>, request: Request, next: Next) -> Result<Response, ApiError> {
    let credentials =
        request.headers().get(AUTHORIZATION).and_then(|value| value.as_bytes().split_at_checked("bearer ".len()));
    let offered =
        credentials.filter(|(scheme, _)| scheme.eq_ignore_ascii_case(b"bearer ")).map(|(_, key)| key.trim_ascii());
    let keys = &server.settings.keys;
    match offered {
        _ if keys.is_empty() => {}
        Some(key) if keys.admit(key) => {}
        Some(_) => return Err(ApiError::new(Code::Unauthorized, "the API key is not known")),
        None => return Err(ApiError::new(Code::Unauthorized, "send an API key, as authorization: Bearer KEY")),
    }
    Ok(next.run(request).await)
}

/// It covers reading the body too. A client may ask for an earlier deadline than the server's.
pub async fn keep_deadline(
    State(server): State<Arc<Server>>,
    request: Request,
    next: Next,
) -> Result<Response, ApiError> {
    let asked = request.headers().get(DEADLINE_HEADER).map(|value| {
        let digits = value
            .to_str()
            .ok()
            .filter(|text| text.bytes().all(|byte| byte.is_ascii_digit()) && text.contains(|digit| digit != '0'));
        let milliseconds =
            digits.ok_or_else(|| invalid(DEADLINE_HEADER, "must be a whole number of milliseconds above zero"));
        milliseconds.map(|digits| digits.parse().map_or(Duration::MAX, Duration::from_millis))
    });
    let deadline = asked.transpose()?.unwrap_or(Duration::MAX).min(server.settings.deadline);
    tokio::time::timeout(deadline, next.run(request)).await.map_err(|_| {
        if deadline < server.settings.deadline {
            server.metrics.client_deadlines.inc();
        }
        let detail = format!("the request was not read and answered within {} ms", deadline.as_millis());
        ApiError::new(Code::DeadlinePassed, detail)
    })
}
