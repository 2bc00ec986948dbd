//! Request bodies, read so that every fault names its field.

use axum::body::{Bytes, HttpBody};
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use axum::http::header::{CONTENT_TYPE, EXPECT};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::MAX_BODY_BYTES;
use super::error::{ApiError, Code};
use crate::language::Language;
use crate::solver::{self, MAX_ALTERNATIVES};

/// A JSON object, whose fields are taken out one by one.
pub struct Fields(Map<String, Value>);

pub fn invalid(field: &str, cause: impl std::fmt::Display) -> ApiError {
    ApiError::new(Code::InvalidField, format!("{field}: {cause}"))
}

pub fn within_limit(field: &str, what: &str, found: usize, limit: usize) -> Result<(), ApiError> {
    let over = || ApiError::new(Code::OverLimit, format!("{field} has {found} {what}; the limit is {limit}"));
    if found > limit { Err(over()) } else { Ok(()) }
}

impl<S: Send + Sync> FromRequest<S> for Fields {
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
        let body = Bytes::from_request(request, state).await.map_err(|rejection| match rejection.status() {
            StatusCode::PAYLOAD_TOO_LARGE => too_large(),
            _ => ApiError::new(Code::MalformedJson, rejection.body_text()),
        })?;
        let text = str::from_utf8(&body).map_err(|error| ApiError::new(Code::InvalidUtf8, error))?;
        let parsed = serde_json::from_str(text.trim_start_matches('\u{feff}'));
        Self::of(parsed.map_err(|error| ApiError::new(Code::MalformedJson, error))?, "the body")
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum LanguageChoice {
    Auto,
    Zh,
    En,
}

#[derive(Clone, Copy)]
pub struct Options {
    pub solving: solver::Options,
    /// Of the wording. `None` is the problem's own.
    pub language: Option<Language>,
    pub min_confidence: Option<f64>,
}

impl Fields {
    pub fn of(value: Value, what: &str) -> Result<Self, ApiError> {
        if let Value::Object(fields) = value { Ok(Self(fields)) } else { Err(invalid(what, "must be a JSON object")) }
    }

    /// `null` counts as absent.
    pub fn optional<T: DeserializeOwned>(&mut self, field: &str) -> Result<Option<T>, ApiError> {
        let value = self.0.remove(field).unwrap_or_default();
        // Serde would take {"logic": null} for "logic".
        if value.is_object() {
            return Err(invalid(field, "must not be an object"));
        }
        // JSON Schema counts 2.0 as an integer.
        let whole = value.as_f64().filter(|number| value.is_f64() && f64::from(*number as i32) == *number);
        serde_json::from_value(whole.map_or(value, |number| (number as i32).into()))
            .map_err(|error| invalid(field, error))
    }

    pub fn required<T: DeserializeOwned>(&mut self, field: &str) -> Result<T, ApiError> {
        self.optional(field)?.ok_or_else(|| invalid(field, "is required"))
    }

    pub fn language(&mut self) -> Result<Option<Language>, ApiError> {
        Ok(match self.optional("language")? {
            Some(LanguageChoice::Zh) => Some(Language::Zh),
            Some(LanguageChoice::En) => Some(Language::En),
            Some(LanguageChoice::Auto) | None => None,
        })
    }

    pub fn options(&mut self) -> Result<Options, ApiError> {
        let (engine, language) = (self.optional("engine")?.unwrap_or_default(), self.language()?);
        let min_confidence: Option<f64> = self.optional("min_confidence")?;
        if min_confidence.is_some_and(|confidence| !(0.0..=1.0).contains(&confidence)) {
            return Err(invalid("min_confidence", "must be from 0 to 1"));
        }
        let alternatives = self.optional("alternatives")?.unwrap_or(0);
        if alternatives > MAX_ALTERNATIVES {
            return Err(invalid("alternatives", format!("must be from 0 to {MAX_ALTERNATIVES}")));
        }
        Ok(Options { solving: solver::Options { engine, alternatives }, language, min_confidence })
    }

    /// A misspelt `min_confidence` must not pass as the default.
    pub fn finish(self) -> Result<(), ApiError> {
        self.0.keys().next().map_or(Ok(()), |field| Err(invalid(field, "is not a field of this request")))
    }
}
