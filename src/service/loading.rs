//! Loads the model, and replaces it without losing a request.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use super::{Launch, LaunchError, Launched, Service};
use crate::runtime::{BatchObserver, Runtime};

/// glibc would keep what the old model freed, in pieces that the next one does not fit.
fn return_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[allow(unsafe_code)]
    // SAFETY: it has no preconditions, and takes the allocator's own locks.
    unsafe {
        libc::malloc_trim(0);
    }
}

/// A model's matrices are mapped one by one, or the next model would be scattered over the heap.
const MAPPED_IN_LOADING: i32 = 128 << 10;
/// A request's tensors are not, since each mapping is faulted in anew.
const MAPPED_IN_SERVING: i32 = 1 << 20;

/// Has glibc map each block of this size by itself.
#[allow(unused_variables)]
fn map_blocks_from(bytes: i32) {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[allow(unsafe_code)]
    // SAFETY: they only set parameters, under the allocator's own lock.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, bytes);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 4 * bytes);
    }
}

impl Service {
    /// Puts `launched` in use. Waits for the requests that still use the model before it, so that its threads are
    /// joined here and not by a request.
    fn switch_to(&self, launched: Option<Launched>) {
        let mut old = self.replace(launched);
        while let Some(Err(shared)) = old.map(Arc::try_unwrap) {
            thread::sleep(Duration::from_millis(20));
            old = Some(shared);
        }
    }

    /// Returns the model's id. A model that fails its warm-up is not put in use.
    pub fn load(&self, runtime: &Runtime, launch: &mut Launch) -> Result<String, LaunchError> {
        let observer = Arc::clone(&self.observer);
        let observe: BatchObserver = Arc::new(move |graph, problems| observer.ran(graph, problems));
        map_blocks_from(MAPPED_IN_LOADING);
        let launched = launch.start(runtime, &observe);
        map_blocks_from(MAPPED_IN_SERVING);
        let launched = launched?.warmed_up()?;
        let model = launched.engines.bundle.id.clone();
        // A reload must not move the model to another device.
        launch.device = Some(launched.device);
        self.switch_to(Some(launched));
        return_freed_memory();
        Ok(model)
    }

    pub fn reload(&self, runtime: &Runtime, launch: &mut Launch) {
        let outcome = self.load(runtime, launch);
        return_freed_memory();
        self.observer.reloaded(outcome.is_ok());
        match outcome {
            Ok(model) => tracing::info!(model, "reloaded the model"),
            Err(cause) => tracing::error!("kept the model in use, since the new one is bad: {cause}"),
        }
    }

    pub fn unload(&self) {
        self.switch_to(None);
    }
}
