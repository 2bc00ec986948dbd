//! The body of every error.

use serde::Serialize;
use utoipa::ToSchema;

/// The kind of error. Branch on this, and not on `detail`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    MalformedJson,
    InvalidUtf8,
    Unauthorized,
    NotFound,
    MethodNotAllowed,
    BodyTooLarge,
    UnsupportedMediaType,
    InvalidField,
    EmptyProblem,
    OverLimit,
    QueueFull,
    Internal,
    NotReady,
    DeadlinePassed,
}

/// Problem details, as in RFC 9457.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Error)]
pub struct ErrorDetails {
    /// Always `about:blank`.
    pub r#type: &'static str,
    /// The HTTP status in words.
    pub title: &'static str,
    #[schema(minimum = 400, maximum = 599)]
    pub status: u16,
    pub code: Code,
    /// The cause, for a person to read. It may quote the request.
    pub detail: String,
    /// The reply's `x-request-id`.
    pub request_id: String,
}
