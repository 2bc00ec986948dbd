//! The life cycle: live at once, ready after warm-up, reloaded on SIGHUP, and stopped without losing a request.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;
use std::time::Duration;

use tokio::net::TcpListener;
use tokio::sync::oneshot;

use super::connections::{Door, most_connections};
use super::{Server, Settings, routes};
use crate::runtime::Library;
use crate::service::{Launch, LaunchError, Service};

/// Time to write the last replies, after the last deadline.
const FAREWELL: Duration = Duration::from_secs(2);
const MAX_HTTP_THREADS: usize = 4;

/// Listens for the signals at once, so that none is missed. Resolves on one that stops the server.
#[cfg(unix)]
fn signals(reload: impl Fn()) -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    let mut hang_up = signal(SignalKind::hangup())?;
    Ok(async move {
        loop {
            tokio::select! {
                _ = hang_up.recv() => reload(),
                _ = terminate.recv() => break,
                _ = interrupt.recv() => break,
            }
        }
    })
}

#[cfg(windows)]
fn signals(reload: impl Fn()) -> io::Result<impl Future<Output = ()>> {
    let (mut close, mut interrupt) = (tokio::signal::windows::ctrl_close()?, tokio::signal::windows::ctrl_c()?);
    Ok(async move {
        let _kept_open = reload;
        tokio::select! {
            _ = close.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

/// Loads the model, and again for each message. Only the first load may fail the server.
fn keep_loaded(
    service: &Service,
    library: &Library,
    mut launch: Launch,
    address: &str,
    reloads: Receiver<()>,
) -> Result<(), LaunchError> {
    let runtime = library.start()?;
    let model = service.load(&runtime, &mut launch)?;
    let provider = service.loaded()?.device.execution_provider();
    tracing::info!(model, provider, "listening on http://{address} and ready");
    for () in reloads {
        service.reload(&runtime, &mut launch);
    }
    Ok(())
}

async fn run(server: &Arc<Server>, library: Library, launch: Launch) -> Result<(), LaunchError> {
    let Settings { host, port, deadline, timeouts, shutdown_delay, .. } = &server.settings;
    let (reload, reloads) = sync_channel(1);
    let stop = signals(move || {
        let _ = reload.try_send(());
    })?;
    let listener = TcpListener::bind((host.as_str(), *port))
        .await
        .map_err(|error| format!("cannot listen on {host}:{port}: {error}"))?;
    let address = listener.local_addr()?.to_string();
    let door = Door { listener, timeouts: *timeouts, most_connections: most_connections()? };
    tracing::info!("live on http://{address} and loading the model");

    let ((finished, mut loader), shared) = (oneshot::channel(), Arc::clone(server));
    thread::spawn(move || finished.send(keep_loaded(&shared.service, &library, launch, &address, reloads)));
    let mut ended_early = None;
    let stopped = async {
        tokio::select! {
            biased;
            () = stop => {
                server.stopping.cancel();
                tracing::info!("stopping: no longer ready, and finishing what was accepted");
                tokio::time::sleep(*shutdown_delay).await;
            }
            outcome = &mut loader => ended_early = Some(outcome),
        }
    };
    door.serve(routes::router(Arc::clone(server)), *deadline + FAREWELL, stopped).await;
    match ended_early {
        Some(outcome) => outcome.map_err(|_| "loading the model failed")?,
        // A load in progress must end before ONNX Runtime is unloaded, but a stalled download must not hold up the exit.
        None => {
            let _ = tokio::time::timeout(FAREWELL, loader).await;
            Ok(())
        }
    }
}

/// Serves until SIGTERM or Ctrl-C.
pub fn serve(settings: Settings, library: Library, launch: Launch) -> Result<(), LaunchError> {
    let server = Arc::new(Server::new(settings)?);
    let threads = thread::available_parallelism().map_or(1, usize::from).div_ceil(2).min(MAX_HTTP_THREADS);
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(threads).enable_all().build()?;
    let outcome = runtime.block_on(run(&server, library, launch));
    drop(runtime);
    server.service.unload();
    outcome
}
