//! Request bodies, read so that every fault names its field.

use axum::body::{Bytes, HttpBody};
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use axum::http::header::{CONTENT_TYPE, EXPECT};
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_path_to_error::Segment;

use super::MAX_BODY_BYTES;
use super::conversation::BodyRead;
use super::error::ApiError;
use crate::api::Code;

/// One of the requests of [`crate::api`], from a JSON body.
pub struct Body<T>(pub T);

pub fn invalid(field: &str, cause: impl std::fmt::Display) -> ApiError {
    ApiError::new(Code::InvalidField, format!("{field}: {cause}"))
}

pub fn within_limit(field: &str, what: &str, found: usize, limit: usize) -> Result<(), ApiError> {
    let over = || ApiError::new(Code::OverLimit, format!("{field} has {found} {what}; the limit is {limit}"));
    if found > limit { Err(over()) } else { Ok(()) }
}

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Body<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, state: &S) -> Result<Self, ApiError> {
        let media_type = request.headers().get(CONTENT_TYPE).and_then(|value| value.to_str().ok()?.split(';').next());
        if !media_type.is_some_and(|name| name.trim().eq_ignore_ascii_case("application/json")) {
            return Err(ApiError::new(Code::UnsupportedMediaType, "send the body with content-type: application/json"));
        }
        let too_large = || ApiError::new(Code::BodyTooLarge, format!("the body is over {MAX_BODY_BYTES} bytes"));
        // A client that asks before it sends is spared the upload.
        if request.headers().contains_key(EXPECT) && request.body().size_hint().lower() > MAX_BODY_BYTES as u64 {
            return Err(too_large());
        }
        let is_read = request.extensions().get::<BodyRead>().cloned();
        let body = Bytes::from_request(request, state).await.map_err(|rejection| match rejection.status() {
            StatusCode::PAYLOAD_TOO_LARGE => too_large(),
            _ => ApiError::new(Code::MalformedJson, rejection.body_text()),
        })?;
        is_read.inspect(BodyRead::set);
        let text = str::from_utf8(&body).map_err(|error| ApiError::new(Code::InvalidUtf8, error))?;
        let parsed = serde_json::from_str(text.trim_start_matches('\u{feff}'));
        read(parsed.map_err(|error| ApiError::new(Code::MalformedJson, error))?, "the body").map(Self)
    }
}

/// `what` names the object itself.
pub fn read<T: DeserializeOwned>(mut object: Value, what: &str) -> Result<T, ApiError> {
    for (field, value) in object.as_object_mut().ok_or_else(|| invalid(what, "must be a JSON object"))? {
        // Serde would take {"en": null} for "en".
        if value.is_object() {
            return Err(invalid(field, "must not be an object"));
        }
        // JSON Schema counts 2.0 as an integer.
        if let Some(whole) = value.as_f64().filter(|number| value.is_f64() && f64::from(*number as i32) == *number) {
            *value = (whole as i32).into();
        }
    }
    serde_path_to_error::deserialize(&object).map_err(|error| {
        let cause = error.inner().to_string();
        let Some(Segment::Map { key: field }) = error.path().iter().next() else {
            return invalid(
                cause.strip_prefix("missing field ").map_or(what, |name| name.trim_matches('`')),
                "is required",
            );
        };
        if cause.starts_with("unknown field") {
            invalid(field, "is not a field of this request")
        } else if object[field].is_null() {
            invalid(field, "is required")
        } else {
            invalid(field, cause)
        }
    })
}
