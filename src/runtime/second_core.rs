//! An encoder on two threads, for a request that has the service to itself. Its results are those of one thread.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use ort::session::Session;

/// Under load a second thread would only take a core from another request.
const QUIET_FOR: Duration = Duration::from_millis(250);

#[derive(Default)]
struct Traffic {
    running: usize,
    crowded_at: Option<Instant>,
}

/// Watches the encoder runs of all solvers.
#[derive(Default)]
pub struct Crowd(Mutex<Traffic>);

/// One encoder run, for as long as it lasts.
struct Visit<'a> {
    crowd: &'a Crowd,
    is_alone: bool,
}

impl Crowd {
    fn join(&self, now: Instant) -> Visit<'_> {
        let mut traffic = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if traffic.running > 0 {
            traffic.crowded_at = Some(now);
        }
        traffic.running += 1;
        Visit { crowd: self, is_alone: traffic.crowded_at.is_none_or(|then| now - then >= QUIET_FOR) }
    }

    /// Gives `run` the `wide` session if no two runs have met lately, and otherwise the caller's `own`.
    pub(super) fn encode<T>(&self, wide: &Mutex<Session>, own: &mut Session, run: impl FnOnce(&mut Session) -> T) -> T {
        let visit = self.join(Instant::now());
        match visit.is_alone.then(|| wide.try_lock()) {
            Some(Ok(mut wide)) => run(&mut wide),
            _ => run(own),
        }
    }
}

impl Drop for Visit<'_> {
    fn drop(&mut self) {
        self.crowd.0.lock().unwrap_or_else(PoisonError::into_inner).running -= 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_is_alone_only_well_after_two_have_met() {
        let (crowd, start) = (Crowd::default(), Instant::now());
        let (first, second) = (crowd.join(start), crowd.join(start));
        assert!(first.is_alone && !second.is_alone);
        drop((first, second));
        assert!(!crowd.join(start + QUIET_FOR / 2).is_alone);
        assert!(crowd.join(start + QUIET_FOR).is_alone);
    }
}
