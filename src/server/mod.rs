//! The HTTP API. The only module that names `axum`.

mod connections;
mod error;
mod guards;
mod life;
mod metrics;
mod observe;
mod playground;
mod request;
mod routes;
mod service;
mod solving;
mod tutoring;

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::http::header::{AUTHORIZATION, CONTENT_TYPE, RETRY_AFTER};
use axum::http::{HeaderName, Method};
use axum::middleware::{from_fn, from_fn_with_state, map_request};
use axum::response::IntoResponse;
use axum::routing::{get, post};
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::compression::predicate::SizeAbove;
use tower_http::compression::{CompressionLayer, CompressionLevel};
use tower_http::cors::{AllowOrigin, CorsLayer};
use tower_http::request_id::{MakeRequestUuid, PropagateRequestIdLayer, SetRequestIdLayer};

use error::{ApiError, Code};
pub use guards::Keys;
pub use life::serve;
use service::Service;

/// Far above the longest problem, even with every character escaped.
const MAX_BODY_BYTES: usize = 256 * 1024;
/// A smaller reply fits a few packets as it is.
const COMPRESSED_FROM: u16 = 2048;

pub struct Settings {
    pub host: String,
    pub port: u16,
    pub queue_length: usize,
    pub deadline: Duration,
    pub header_timeout: Duration,
    pub shutdown_delay: Duration,
    pub keys: Keys,
    /// `*` is any.
    pub origins: Vec<String>,
}

fn cors(origins: Vec<String>) -> CorsLayer {
    let [request_id, traceparent, deadline] =
        ["x-request-id", "traceparent", guards::DEADLINE_HEADER].map(HeaderName::from_static);
    CorsLayer::new()
        .allow_origin(match origins.iter().any(|origin| origin == "*") {
            true => AllowOrigin::any(),
            false => AllowOrigin::list(origins.iter().filter_map(|origin| origin.parse().ok())),
        })
        .allow_methods([Method::GET, Method::POST])
        .allow_headers([AUTHORIZATION, CONTENT_TYPE, request_id.clone(), traceparent, deadline])
        .expose_headers([request_id, RETRY_AFTER])
        .max_age(Duration::from_secs(3600))
}

fn router(service: Arc<Service>) -> Router {
    let mut router = Router::new()
        .route("/v1/solve", post(solving::solve))
        .route("/v1/solve/batch", post(solving::batch))
        .route("/v1/explain", post(tutoring::explain))
        .route("/v1/check", post(tutoring::check))
        .route("/v1/hint", post(tutoring::hint))
        .route_layer(from_fn_with_state(Arc::clone(&service), guards::keep_deadline))
        .route("/v1/formulas", get(routes::formulas))
        .route("/v1/info", get(routes::info))
        .route_layer(from_fn_with_state(Arc::clone(&service), guards::authorise))
        .route("/", get(playground::page))
        .route("/playground/{name}", get(playground::asset))
        .route("/health/live", get(routes::live))
        .route("/health/ready", get(routes::ready))
        .route("/metrics", get(routes::metrics))
        .route("/openapi.yaml", get(routes::specification))
        .fallback(async || ApiError::not_found())
        .method_not_allowed_fallback(async || {
            ApiError::new(Code::MethodNotAllowed, "this route does not take that method")
        })
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(CatchPanicLayer::custom(|_| ApiError::internal().into_response()))
        .layer(from_fn(error::write_details));
    if !service.settings.origins.is_empty() {
        router = router.layer(cors(service.settings.origins.clone()));
    }
    router
        .layer(
            CompressionLayer::new()
                .quality(CompressionLevel::Fastest)
                .compress_when(SizeAbove::new(COMPRESSED_FROM.into())),
        )
        .layer(from_fn_with_state(Arc::clone(&service), observe::observe))
        .layer(PropagateRequestIdLayer::x_request_id())
        .layer(SetRequestIdLayer::x_request_id(MakeRequestUuid))
        .layer(map_request(guards::drop_empty_request_id))
        .with_state(service)
}
