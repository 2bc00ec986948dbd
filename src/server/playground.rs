//! The playground's files, served from the binary.

use axum::extract::Path;
use axum::response::IntoResponse;

use super::error::ApiError;
use super::files::{PAGE, SCRIPT, STYLE, file};

macro_rules! files {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("playground/", $name)))),*] };
}

const ASSETS: &[(&str, &str)] = files![
    "figures.css",
    "style.css",
    "amounts.js",
    "answers.js",
    "app.js",
    "attempt.js",
    "bar-model.js",
    "bars.js",
    "curl.js",
    "dom.js",
    "en.js",
    "examples.js",
    "expression.js",
    "failures.js",
    "lesson.js",
    "practice.js",
    "problem.js",
    "requests.js",
    "state.js",
    "steps.js",
    "tree.js",
    "words.js",
    "zh.js",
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
    let found = name.ok().and_then(|Path(name)| ASSETS.iter().find(|(known, _)| *known == name));
    let (name, content) = found.ok_or_else(ApiError::not_found)?;
    Ok(file(if name.ends_with(".css") { STYLE } else { SCRIPT }, content))
}
