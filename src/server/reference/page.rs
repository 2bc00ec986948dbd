//! The browsable reference. It is Swagger UI, served from the binary.

use std::io::{Cursor, Read};
use std::sync::LazyLock;

use axum::extract::Path;
use axum::extract::rejection::PathRejection;
use axum::response::IntoResponse;
use utoipa_swagger_ui_vendored::SWAGGER_UI_VENDORED;

use crate::server::error::ApiError;
use crate::server::files::{PAGE, SCRIPT, STYLE, file};

static SWAGGER_SCRIPT: LazyLock<Option<String>> = LazyLock::new(|| unpacked("/dist/swagger-ui-bundle.js"));
static SWAGGER_STYLE: LazyLock<Option<String>> = LazyLock::new(|| unpacked("/dist/swagger-ui.css"));

fn unpacked(path: &str) -> Option<String> {
    let (mut archive, mut text) = (zip::ZipArchive::new(Cursor::new(SWAGGER_UI_VENDORED)).ok()?, String::new());
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index).ok()?;
        if entry.name_raw().ends_with(path.as_bytes()) {
            return entry.read_to_string(&mut text).ok().map(|_| text);
        }
    }
    None
}

/// This reference, as a page
#[utoipa::path(get, path = "/docs", operation_id = "reference", tag = "playground", responses(
    (status = 200, description = "The page.", content(("text/html")))
))]
pub async fn page() -> impl IntoResponse {
    file(PAGE, include_str!("page.html"))
}

/// A script or style sheet of the reference
#[utoipa::path(get, path = "/docs/{name}", operation_id = "referenceFile", tag = "playground",
    params(("name" = String, Path, description = "The names are the page's own, and may change.", example = "start.js")),
    responses((status = 200, description = "The file.", content(("text/css"), ("text/javascript"))), (status = 404))
)]
pub async fn asset(name: Result<Path<String>, PathRejection>) -> Result<impl IntoResponse, ApiError> {
    let found = match name.as_deref().map(String::as_str) {
        Ok("start.js") => Some(file(SCRIPT, include_str!("start.js"))),
        Ok("swagger-ui-bundle.js") => SWAGGER_SCRIPT.as_deref().map(|script| file(SCRIPT, script)),
        Ok("swagger-ui.css") => SWAGGER_STYLE.as_deref().map(|style| file(STYLE, style)),
        _ => None,
    };
    found.ok_or_else(ApiError::not_found)
}
