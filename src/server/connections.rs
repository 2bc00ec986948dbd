//! Accepts connections, makes room for new ones, and lets every accepted one finish.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Notify;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::conversation::{Terms, Timeouts, converse};

/// Once the port is closed, a connection has this long to start a request that may already be on its way.
const LAST_CALL: Duration = Duration::from_millis(250);
/// A pause after a failed accept, which mostly means that file descriptors have run out.
const ACCEPT_PAUSE: Duration = Duration::from_millis(50);
const MAX_CONNECTIONS: u64 = 16_384;
/// Descriptors that connections leave for the log, the metrics and a reload.
const SPARE_DESCRIPTORS: u64 = 64;

/// Raises the process's limit on file descriptors as far as is needed and allowed.
pub fn most_connections() -> io::Result<usize> {
    let descriptors = rlimit::increase_nofile_limit(MAX_CONNECTIONS + SPARE_DESCRIPTORS)?;
    Ok(descriptors.saturating_sub(SPARE_DESCRIPTORS).max(descriptors / 2).min(MAX_CONNECTIONS) as usize)
}

pub struct Door {
    pub listener: TcpListener,
    pub timeouts: Timeouts,
    pub most_connections: usize,
}

impl Door {
    /// While there are too many connections, those that have waited longest for a request give way.
    async fn next(&self, open: &TaskTracker, crowded: &Notify) -> TcpStream {
        loop {
            if open.len() > self.most_connections {
                crowded.notify_one();
                sleep(Duration::from_millis(1)).await;
                continue;
            }
            match self.listener.accept().await {
                Ok((stream, _)) => return stream,
                Err(error) => tracing::warn!("cannot accept a connection: {error}"),
            }
            crowded.notify_one();
            sleep(ACCEPT_PAUSE).await;
        }
    }

    /// Serves until `stop`, and then for at most `grace` more.
    pub async fn serve(self, router: Router, grace: Duration, stop: impl Future<Output = ()>) {
        let terms =
            Terms { router, timeouts: self.timeouts, crowded: Notify::new(), closing: CancellationToken::new() };
        let (terms, open) = (Arc::new(terms), TaskTracker::new());
        let start = |stream| drop(open.spawn(converse(stream, Arc::clone(&terms))));
        let mut stop = std::pin::pin!(stop);
        loop {
            tokio::select! {
                stream = self.next(&open, &terms.crowded) => start(stream),
                () = &mut stop => break,
            }
        }
        // Closing the port would reset the connections that the kernel has already accepted.
        if let Ok(listener) = self.listener.into_std() {
            while let Ok((stream, _)) = listener.accept() {
                let _ = stream.set_nonblocking(true).and_then(|()| TcpStream::from_std(stream)).map(start);
            }
        }
        open.close();
        let _ = timeout(LAST_CALL, open.wait()).await;
        terms.closing.cancel();
        if timeout(grace, open.wait()).await.is_err() {
            tracing::warn!("closing {} connections whose clients have stalled", open.len());
        }
    }
}
