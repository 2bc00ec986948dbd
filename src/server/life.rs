//! The life cycle: live at once, ready after warm-up, reloaded on SIGHUP, and stopped without losing a request.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;
use std::time::Duration;

use tokio::net::TcpListener;
use tokio::sync::oneshot;

use super::metrics::Metrics;
use super::service::{Loaded, Service};
use super::{Settings, connections, router};
use crate::runtime::{BatchObserver, Library};
use crate::service::{Launch, LaunchError, Launched};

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

/// Waits for the requests that still use a model, so that its threads are joined here and not by a request.
fn retire(mut old: Option<Arc<Loaded>>) {
    while let Some(Err(shared)) = old.map(Arc::try_unwrap) {
        thread::sleep(Duration::from_millis(20));
        old = Some(shared);
    }
}

/// Loads the model, and again for each message. Only the first load may fail the server.
fn keep_loaded(
    service: &Service,
    library: &Library,
    mut launch: Launch,
    address: &str,
    reloads: Receiver<()>,
) -> Result<(), LaunchError> {
    let (runtime, metrics) = (library.start()?, Arc::clone(&service.metrics));
    let observe: BatchObserver = Arc::new(move |graph, size| metrics.batch(graph, size));
    let first = launch.start(&runtime, &observe)?.warmed_up()?;
    let (model, provider) = (first.engines.bundle.id.clone(), first.device.execution_provider());
    // A reload must not move the model to another device.
    launch.device = Some(first.device);
    service.replace(Some(first));
    tracing::info!(model, provider, "listening on http://{address} and ready");
    for () in reloads {
        let reloaded = launch.start(&runtime, &observe).and_then(Launched::warmed_up).map(|launched| {
            let model = launched.engines.bundle.id.clone();
            retire(service.replace(Some(launched)));
            model
        });
        service.metrics.reloaded(reloaded.is_ok());
        match reloaded {
            Ok(model) => tracing::info!(model, "reloaded the model"),
            Err(cause) => tracing::error!("kept the model in use, since the new one is bad: {cause}"),
        }
    }
    Ok(())
}

async fn run(service: &Arc<Service>, library: Library, launch: Launch) -> Result<(), LaunchError> {
    let Settings { host, port, deadline, header_timeout, shutdown_delay, .. } = &service.settings;
    let (reload, reloads) = sync_channel(1);
    let stop = signals(move || {
        let _ = reload.try_send(());
    })?;
    let listener = TcpListener::bind((host.as_str(), *port))
        .await
        .map_err(|error| format!("cannot listen on {host}:{port}: {error}"))?;
    let address = listener.local_addr()?.to_string();
    tracing::info!("live on http://{address} and loading the model");

    let ((finished, mut loader), shared) = (oneshot::channel(), Arc::clone(service));
    thread::spawn(move || finished.send(keep_loaded(&shared, &library, launch, &address, reloads)));
    let mut ended_early = None;
    let stopped = async {
        tokio::select! {
            biased;
            () = stop => {
                service.begin_stopping();
                tracing::info!("stopping: no longer ready, and finishing what was accepted");
                tokio::time::sleep(*shutdown_delay).await;
            }
            outcome = &mut loader => ended_early = Some(outcome),
        }
    };
    connections::accept(listener, router(Arc::clone(service)), *header_timeout, *deadline + FAREWELL, stopped).await;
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
    let service = Arc::new(Service::new(settings, Metrics::new()?));
    let threads = thread::available_parallelism().map_or(1, usize::from).div_ceil(2).min(MAX_HTTP_THREADS);
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(threads).enable_all().build()?;
    let outcome = runtime.block_on(run(&service, library, launch));
    drop(runtime);
    retire(service.replace(None));
    outcome
}
