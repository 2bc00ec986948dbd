//! One connection: how long it may wait for a request, and how it ends without losing a reply.

use std::convert::Infallible;
use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::Router;
use axum::http::HeaderValue;
use axum::http::header::CONNECTION;
use axum::response::Response;
use hyper::Request;
use hyper::body::{Body, Incoming};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpStream;
use tokio::sync::{Notify, watch};
use tokio::time::{sleep, timeout};
use tokio_io_timeout::TimeoutStream;
use tokio_util::io::InspectReader;
use tokio_util::sync::CancellationToken;

/// A connection that has waited less than this is in use, and does not give way to a new one.
const IN_USE: Duration = Duration::from_millis(250);
/// How long the rest of a refused body is taken in.
const LINGER: Duration = Duration::from_secs(5);
const MAX_HEAD_BYTES: usize = 64 * 1024;

#[derive(Clone, Copy)]
pub struct Timeouts {
    /// For a request's headers to arrive, and for a client to go on reading its reply.
    pub headers: Duration,
    /// Between a reply and the next request.
    pub idle: Duration,
}

/// What all connections share.
pub struct Terms {
    pub router: Router,
    pub timeouts: Timeouts,
    /// Each notice closes the connection that has waited longest for a request.
    pub crowded: Notify,
    pub closing: CancellationToken,
}

/// An extension of each request, which the handler sets once it has read the whole body.
#[derive(Clone)]
pub struct BodyRead(Arc<AtomicBool>);

impl BodyRead {
    pub fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Heading,
    Answering,
    Idle,
    /// The reply came before the end of the body, so the connection cannot carry another request.
    Refused,
}

async fn answer(
    mut request: Request<Incoming>,
    router: Router,
    phase: &watch::Sender<Phase>,
) -> Result<Response, Infallible> {
    phase.send_replace(Phase::Answering);
    let is_read = Arc::new(AtomicBool::new(request.body().is_end_stream()));
    request.extensions_mut().insert(BodyRead(Arc::clone(&is_read)));
    let mut response = TowerToHyperService::new(router).call(request).await?;
    if is_read.load(Ordering::Relaxed) {
        phase.send_replace(Phase::Idle);
    } else {
        phase.send_replace(Phase::Refused);
        response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
    }
    Ok(response)
}

/// Resolves once the connection has waited too long for a request, or must give way.
async fn outstays(mut phases: watch::Receiver<Phase>, terms: &Terms) {
    loop {
        let phase = *phases.borrow_and_update();
        let limit = if phase == Phase::Idle { terms.timeouts.idle } else { terms.timeouts.headers };
        let gives_way = async {
            sleep(IN_USE).await;
            terms.crowded.notified().await;
        };
        tokio::select! {
            biased;
            _ = phases.changed() => {}
            _ = timeout(limit, gives_way), if matches!(phase, Phase::Heading | Phase::Idle) => return,
        }
    }
}

async fn exchange(stream: &mut TcpStream, phase: &watch::Sender<Phase>, terms: &Terms) {
    // A client that stops reading must not hold its replies in memory for ever.
    let mut stream = pin!(TimeoutStream::new(stream));
    stream.as_mut().set_write_timeout_pinned(Some(terms.timeouts.headers));
    let stream = InspectReader::new(stream, |bytes: &[u8]| {
        if !bytes.is_empty() && *phase.borrow() == Phase::Idle {
            phase.send_replace(Phase::Heading);
        }
    });
    let service = service_fn(|request| answer(request, terms.router.clone(), phase));
    let mut builder = http1::Builder::new();
    builder.header_read_timeout(None).max_buf_size(MAX_HEAD_BYTES);
    let mut connection = pin!(builder.serve_connection(TokioIo::new(stream), service));
    tokio::select! {
        biased;
        _ = connection.as_mut() => return,
        () = outstays(phase.subscribe(), terms) => if *phase.borrow() == Phase::Heading { return },
        () = terms.closing.cancelled() => {}
    }
    connection.as_mut().graceful_shutdown();
    let _ = connection.await;
}

async fn discard_input(stream: &TcpStream) {
    let mut buffer = vec![0; MAX_HEAD_BYTES];
    while stream.readable().await.is_ok() {
        match stream.try_read(&mut buffer) {
            Ok(1..) => tokio::task::yield_now().await,
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
            _ => return,
        }
    }
}

pub async fn converse(mut stream: TcpStream, terms: Arc<Terms>) {
    let _ = stream.set_nodelay(true);
    let phase = watch::Sender::new(Phase::Heading);
    exchange(&mut stream, &phase, &terms).await;
    // Closing a socket that has unread input resets it, and a client that is still sending would lose its reply.
    if *phase.borrow() == Phase::Refused {
        let _ = timeout(LINGER, discard_input(&stream)).await;
    }
}
