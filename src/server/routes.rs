//! Which handler answers which path, and the layers around them. A route listed here is also in `openapi.yaml`.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::http::header::{AUTHORIZATION, CONTENT_TYPE, RETRY_AFTER};
use axum::http::{HeaderName, Method};
use axum::middleware::{from_fn, from_fn_with_state, map_request};
use axum::response::IntoResponse;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::compression::predicate::SizeAbove;
use tower_http::compression::{CompressionLayer, CompressionLevel};
use tower_http::cors::{AllowOrigin, CorsLayer};
use tower_http::request_id::{MakeRequestUuid, PropagateRequestIdLayer, SetRequestIdLayer};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::error::{self, ApiError};
use super::{MAX_BODY_BYTES, Server, facts, guards, observe, playground, practice, reference, solving, tutoring};
use crate::api::Code;

/// A smaller reply fits a few packets as it is.
const COMPRESSED_FROM: u16 = 2048;

type Routes = OpenApiRouter<Arc<Server>>;

/// They need a key, and have a deadline.
fn work() -> Routes {
    Routes::new()
        .routes(routes!(solving::solve))
        .routes(routes!(solving::batch))
        .routes(routes!(tutoring::explain))
        .routes(routes!(tutoring::check))
        .routes(routes!(tutoring::hint))
        .routes(routes!(practice::practice))
}

/// They need a key.
fn private() -> Routes {
    Routes::new().routes(routes!(facts::formulas)).routes(routes!(facts::info))
}

fn public() -> Routes {
    Routes::new()
        .routes(routes!(facts::live))
        .routes(routes!(facts::ready))
        .routes(routes!(facts::metrics))
        .routes(routes!(reference::specification))
        .routes(routes!(reference::page::page))
        .routes(routes!(reference::page::asset))
        .routes(routes!(playground::page))
        .routes(routes!(playground::asset))
}

/// The paths and schemas, as the handlers declare them.
pub fn declared() -> utoipa::openapi::OpenApi {
    work().merge(private()).merge(public()).into_openapi()
}

fn cors(origins: Vec<String>) -> CorsLayer {
    let request_id = HeaderName::from_static("x-request-id");
    let [traceparent, tracestate, baggage, deadline] =
        ["traceparent", "tracestate", "baggage", guards::DEADLINE_HEADER].map(HeaderName::from_static);
    CorsLayer::new()
        .allow_origin(match origins.iter().any(|origin| origin == "*") {
            true => AllowOrigin::any(),
            false => AllowOrigin::list(origins.iter().filter_map(|origin| origin.parse().ok())),
        })
        .allow_methods([Method::GET, Method::POST])
        .allow_headers([AUTHORIZATION, CONTENT_TYPE, request_id.clone(), traceparent, tracestate, baggage, deadline])
        .expose_headers([request_id, RETRY_AFTER])
        .max_age(Duration::from_secs(3600))
}

pub fn router(server: Arc<Server>) -> Router {
    let routes = work()
        .route_layer(from_fn_with_state(Arc::clone(&server), guards::keep_deadline))
        .merge(private())
        .route_layer(from_fn_with_state(Arc::clone(&server), guards::authorise))
        .merge(public());
    let mut router = Router::from(routes)
        .fallback(async || ApiError::not_found())
        .method_not_allowed_fallback(async || {
            ApiError::new(Code::MethodNotAllowed, "this route does not take that method")
        })
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(CatchPanicLayer::custom(|_| ApiError::internal().into_response()))
        .layer(from_fn(error::write_details));
    if !server.settings.origins.is_empty() {
        router = router.layer(cors(server.settings.origins.clone()));
    }
    router
        .layer(
            CompressionLayer::new()
                .quality(CompressionLevel::Fastest)
                .compress_when(SizeAbove::new(COMPRESSED_FROM.into())),
        )
        .layer(from_fn_with_state(Arc::clone(&server), observe::observe))
        .layer(PropagateRequestIdLayer::x_request_id())
        .layer(SetRequestIdLayer::x_request_id(MakeRequestUuid))
        .layer(map_request(guards::drop_empty_request_id))
        .with_state(server)
}
