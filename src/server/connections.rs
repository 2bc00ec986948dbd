//! Accepts connections, and lets every accepted one finish.

use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::time::sleep;
use tokio_io_timeout::TimeoutStream;

/// Once the port is closed, a connection has this long to start a request that may already be on its way.
const LAST_CALL: Duration = Duration::from_millis(250);
/// A pause after a failed accept, which mostly means that file descriptors have run out.
const ACCEPT_PAUSE: Duration = Duration::from_millis(50);

async fn converse(stream: TcpStream, router: Router, header_timeout: Duration, mut closing: watch::Receiver<()>) {
    let _ = stream.set_nodelay(true);
    // A client that stops reading must not hold its replies in memory for ever.
    let mut stream = Box::pin(TimeoutStream::new(stream));
    stream.as_mut().set_write_timeout_pinned(Some(header_timeout));
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(header_timeout).max_buf_size(64 * 1024);
    let mut connection =
        std::pin::pin!(builder.serve_connection(TokioIo::new(stream), TowerToHyperService::new(router)));
    tokio::select! {
        _ = connection.as_mut() => return,
        _ = closing.changed() => connection.as_mut().graceful_shutdown(),
    }
    let _ = connection.await;
}

/// Serves until `stop`, and then for at most `grace` more.
pub async fn accept(
    listener: TcpListener,
    router: Router,
    header_timeout: Duration,
    grace: Duration,
    stop: impl Future<Output = ()>,
) {
    let (closing, _) = watch::channel(());
    let start = |stream| drop(tokio::spawn(converse(stream, router.clone(), header_timeout, closing.subscribe())));
    let mut stop = std::pin::pin!(stop);
    loop {
        tokio::select! {
            accepted = listener.accept() => match accepted {
                Ok((stream, _)) => start(stream),
                Err(error) => {
                    tracing::warn!("cannot accept a connection: {error}");
                    sleep(ACCEPT_PAUSE).await;
                }
            },
            () = &mut stop => break,
        }
    }
    // Closing the port would reset the connections that the kernel has already accepted.
    if let Ok(listener) = listener.into_std() {
        let backlog =
            std::iter::from_fn(|| listener.accept().ok()).filter(|(stream, _)| stream.set_nonblocking(true).is_ok());
        backlog.filter_map(|(stream, _)| TcpStream::from_std(stream).ok()).for_each(start);
    }
    let _ = tokio::time::timeout(LAST_CALL, closing.closed()).await;
    closing.send_replace(());
    if tokio::time::timeout(grace, closing.closed()).await.is_err() {
        tracing::warn!("closing {} connections whose clients have stalled", closing.receiver_count());
    }
}
