//! The playground's files, served from the binary.

use axum::extract::Path;
use axum::response::IntoResponse;

use super::error::ApiError;
use super::files::{PAGE, SCRIPT, STYLE, file};

const ASSETS: &[(&str, &str, &str)] = &[
    ("style.css", STYLE, include_str!("playground/style.css")),
    ("app.js", SCRIPT, include_str!("playground/app.js")),
    ("tree.js", SCRIPT, include_str!("playground/tree.js")),
    ("words.js", SCRIPT, include_str!("playground/words.js")),
];

/// The playground
#[utoipa::path(get, path = "/", operation_id = "playground", tag = "playground", responses(
    (status = 200, description = "The page.", content(("text/html")))
))]
pub async fn page() -> impl IntoResponse {
    file(PAGE, include_str!("playground/index.html"))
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
