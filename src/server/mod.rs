//! The HTTP API. The only module that names `axum`.

mod error;
mod playground;
mod request;
mod routes;
mod tutoring;

use std::io;
use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
use tokio::net::TcpListener;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::request_id::{MakeRequestUuid, PropagateRequestIdLayer, SetRequestIdLayer};

use crate::runtime::{Bundle, Device};
use crate::solver::{Pool, Solver};
use error::{ApiError, Code};

/// Far above the longest problem, even with every character escaped.
const MAX_BODY_BYTES: usize = 256 * 1024;

pub struct Service {
    pub pool: Pool,
    pub bundle: Arc<Bundle>,
    pub device: Device,
}

impl Service {
    async fn run<T: Send + 'static>(
        &self,
        task: impl FnOnce(&mut Solver) -> T + Send + 'static,
    ) -> Result<T, ApiError> {
        self.pool.try_submit(task)?.await.map_err(|_| ApiError::internal())
    }
}

fn router(service: Arc<Service>) -> Router {
    Router::new()
        .route("/v1/solve", post(routes::solve))
        .route("/v1/explain", post(tutoring::explain))
        .route("/v1/check", post(tutoring::check))
        .route("/v1/hint", post(tutoring::hint))
        .route("/", get(playground::page))
        .route("/playground/{name}", get(playground::asset))
        .route("/v1/formulas", get(routes::formulas))
        .route("/v1/info", get(routes::info))
        .route("/health/live", get(routes::health))
        .route("/health/ready", get(routes::health))
        .fallback(async || ApiError::not_found())
        .method_not_allowed_fallback(async || {
            ApiError::new(Code::MethodNotAllowed, "this route does not take that method")
        })
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(CatchPanicLayer::custom(|_| axum::response::IntoResponse::into_response(ApiError::internal())))
        .layer(axum::middleware::from_fn(error::write_details))
        .layer(PropagateRequestIdLayer::x_request_id())
        .layer(SetRequestIdLayer::x_request_id(MakeRequestUuid))
        .with_state(service)
}

/// Listens for the signals at once, so that none is missed, and resolves when one comes.
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    #[cfg(unix)]
    let (mut first, mut second) = {
        use tokio::signal::unix::{SignalKind, signal};
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?)
    };
    #[cfg(windows)]
    let (mut first, mut second) = (tokio::signal::windows::ctrl_close()?, tokio::signal::windows::ctrl_c()?);
    Ok(async move {
        tokio::select! {
            _ = first.recv() => {}
            _ = second.recv() => {}
        }
    })
}

/// Serves until SIGTERM or Ctrl-C, then finishes the requests that it has accepted.
pub fn serve(service: Service, host: &str, port: u16) -> io::Result<()> {
    tokio::runtime::Runtime::new()?.block_on(async {
        let stop = stop_signal()?;
        let listener = TcpListener::bind((host, port)).await;
        let listener = listener
            .map_err(|error| io::Error::new(error.kind(), format!("cannot listen on {host}:{port}: {error}")))?;
        tracing::info!(
            model = service.bundle.manifest.id,
            provider = service.device.execution_provider(),
            "listening on http://{}",
            listener.local_addr()?
        );
        axum::serve(listener, router(Arc::new(service))).with_graceful_shutdown(stop).await
    })
}
