//! Errors as RFC 9457 problem details.

use axum::Extension;
use axum::extract::Request;
use axum::http::header::{CONTENT_LENGTH, CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::request::invalid;
use crate::api::{Code, ErrorDetails};
use crate::engine::EngineError;
use crate::runtime::NetworkError;
use crate::service::ServiceError;
use crate::solver::ExplainError;
use crate::text::ReadError;

impl Code {
    fn status(self) -> StatusCode {
        match self {
            Self::MalformedJson | Self::InvalidUtf8 => StatusCode::BAD_REQUEST,
            Self::Unauthorized => StatusCode::UNAUTHORIZED,
            Self::NotReady => StatusCode::SERVICE_UNAVAILABLE,
            Self::DeadlinePassed => StatusCode::GATEWAY_TIMEOUT,
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
            Self::BodyTooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::UnsupportedMediaType => StatusCode::UNSUPPORTED_MEDIA_TYPE,
            Self::InvalidField | Self::EmptyProblem | Self::OverLimit => StatusCode::UNPROCESSABLE_ENTITY,
            Self::QueueFull => StatusCode::TOO_MANY_REQUESTS,
            Self::Internal => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }
}

#[derive(Debug, Clone)]
pub struct ApiError {
    code: Code,
    detail: String,
}

impl ApiError {
    pub fn new(code: Code, detail: impl ToString) -> Self {
        Self { code, detail: detail.to_string() }
    }

    pub fn not_found() -> Self {
        Self::new(Code::NotFound, "there is no such route")
    }

    pub fn internal() -> Self {
        Self::new(Code::Internal, "the server failed on this request; its log has the cause")
    }

    pub fn logged(cause: impl std::fmt::Display) -> Self {
        tracing::error!("{cause}");
        Self::internal()
    }

    pub fn details(&self, request_id: &str) -> ErrorDetails {
        let status = self.code.status();
        ErrorDetails {
            r#type: "about:blank",
            title: status.canonical_reason().unwrap_or_default(),
            status: status.as_u16(),
            code: self.code,
            detail: self.detail.clone(),
            request_id: request_id.to_owned(),
        }
    }
}

impl From<EngineError> for ApiError {
    fn from(error: EngineError) -> Self {
        match error {
            EngineError::Text(ReadError::Empty) => Self::new(Code::EmptyProblem, error),
            EngineError::Text(ReadError::OverLimit { .. }) => Self::new(Code::OverLimit, error),
            EngineError::Network(NetworkError::Cancelled) => Self::new(Code::DeadlinePassed, error),
            EngineError::Network(_) => Self::logged(error),
        }
    }
}

impl From<ExplainError> for ApiError {
    fn from(error: ExplainError) -> Self {
        match error {
            ExplainError::Engine(error) => error.into(),
            error => invalid("expression", error),
        }
    }
}

impl From<ServiceError> for ApiError {
    fn from(error: ServiceError) -> Self {
        match error {
            ServiceError::Loading | ServiceError::Broken => Self::new(Code::NotReady, error),
            ServiceError::QueueFull | ServiceError::TooManyBatches => {
                Self::new(Code::QueueFull, format!("{error}; try again shortly"))
            }
            ServiceError::NoSuchEngine(cause) => invalid("engine", format!("{cause}; /v1/info lists its engines")),
            ServiceError::Panicked => Self::internal(),
        }
    }
}

impl IntoResponse for ApiError {
    /// The body is left to [`write_details`], which knows the request's id.
    fn into_response(self) -> Response {
        (self.code.status(), Extension(self)).into_response()
    }
}

pub fn request_id(headers: &HeaderMap) -> String {
    headers.get("x-request-id").map(|id| String::from_utf8_lossy(id.as_bytes()).into_owned()).unwrap_or_default()
}

pub async fn write_details(request: Request, next: Next) -> Response {
    let id = request_id(request.headers());
    let mut response = next.run(request).await;
    if let Some(error) = response.extensions_mut().remove::<ApiError>() {
        *response.body_mut() = serde_json::json!(error.details(&id)).to_string().into();
        let headers = response.headers_mut();
        headers.remove(CONTENT_LENGTH);
        headers.insert(CONTENT_TYPE, HeaderValue::from_static("application/problem+json"));
        match error.code {
            Code::QueueFull | Code::NotReady => headers.insert(RETRY_AFTER, HeaderValue::from_static("1")),
            Code::Unauthorized => headers.insert(WWW_AUTHENTICATE, HeaderValue::from_static("Bearer")),
            _ => None,
        };
    }
    response
}
