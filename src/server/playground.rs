//! The playground's files, served from the binary.

use axum::extract::Path;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS};
use axum::response::IntoResponse;

use super::error::ApiError;

const SCRIPT: &str = "text/javascript; charset=utf-8";
const ASSETS: &[(&str, &str, &str)] = &[
    ("style.css", "text/css; charset=utf-8", include_str!("playground/style.css")),
    ("app.js", SCRIPT, include_str!("playground/app.js")),
    ("tree.js", SCRIPT, include_str!("playground/tree.js")),
    ("words.js", SCRIPT, include_str!("playground/words.js")),
];

fn file(media_type: &'static str, content: &'static str) -> impl IntoResponse {
    let policy = "default-src 'self'; img-src 'self' data:";
    (
        [
            (CONTENT_TYPE, media_type),
            (CONTENT_SECURITY_POLICY, policy),
            (X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (CACHE_CONTROL, "no-cache"),
        ],
        content,
    )
}

/// The playground
#[utoipa::path(get, path = "/", operation_id = "playground", tag = "playground", responses(
    (status = 200, description = "The page.", content(("text/html")))
))]
pub async fn page() -> impl IntoResponse {
    file("text/html; charset=utf-8", include_str!("playground/index.html"))
}

/// A script or style sheet of the playground
#[utoipa::path(get, path = "/playground/{name}", operation_id = "playgroundFile", tag = "playground",
    params(("name" = String, Path, description = "The names are the page's own, and may change.", example = "style.css")),
    responses((status = 200, description = "The file.", content(("text/css"), ("text/javascript"))), (status = 404))
)]
pub async fn asset(
    name: Result<Path<String>, axum::extract::rejection::PathRejection>,
) -> Result<impl IntoResponse, ApiError> {
    let found = name.ok().and_then(|Path(name)| ASSETS.iter().find(|(known, ..)| *known == name));
    found.map(|(_, media_type, content)| file(media_type, content)).ok_or_else(ApiError::not_found)
}
