//! The API's description of itself.

mod document;
pub mod page;

use std::sync::LazyLock;

use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;

static SPECIFICATION: LazyLock<String> = LazyLock::new(document::yaml);

/// This document
#[utoipa::path(get, path = "/openapi.yaml", tag = "operations", responses(
    (status = 200, description = "The document, as of this server's release.", content(("application/yaml")))
))]
pub async fn specification() -> impl IntoResponse {
    ([(CONTENT_TYPE, "application/yaml")], SPECIFICATION.as_str())
}

#[cfg(test)]
mod tests {
    use std::{env, fs};

    use super::SPECIFICATION;

    #[test]
    fn openapi_yaml_is_current() {
        let file = concat!(env!("CARGO_MANIFEST_DIR"), "/openapi.yaml");
        if env::var_os("UPDATE_OPENAPI").is_some() {
            fs::write(file, &*SPECIFICATION).unwrap();
        }
        assert!(
            fs::read_to_string(file).unwrap() == *SPECIFICATION,
            "openapi.yaml is out of date. It is generated from src/api and the handlers, with the examples of \
             src/server/reference/examples.yaml. To write it anew, also after a merge conflict, run:\n\n    \
             UPDATE_OPENAPI=1 cargo test --lib openapi_yaml\n"
        );
    }
}
