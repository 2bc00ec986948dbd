//! Threads that each own a solver, fed from one bounded queue.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread::{self, JoinHandle};

use crossbeam_channel::{Receiver, Sender, bounded};
use tokio::sync::oneshot;

use crate::solver::Solver;

type Job = Box<dyn FnOnce(&mut Solver) + Send>;

/// A reply's channel closes without a value if its job panicked.
pub struct Pool {
    queue: Option<Sender<Job>>,
    threads: Vec<JoinHandle<()>>,
}

fn work(mut solver: Solver, jobs: Receiver<Job>) {
    for job in jobs {
        // The panic has been printed, and its caller learns of it from the closed channel.
        let _ = catch_unwind(AssertUnwindSafe(|| job(&mut solver)));
    }
}

impl Pool {
    pub fn new(solvers: Vec<Solver>, queue_length: usize) -> Self {
        let (queue, jobs) = bounded(queue_length);
        let start = |solver| {
            let jobs = jobs.clone();
            thread::spawn(move || work(solver, jobs))
        };
        Self { queue: Some(queue), threads: solvers.into_iter().map(start).collect() }
    }

    /// Queues a task, and waits for room to do so. A task whose reply is dropped before it starts is skipped.
    pub fn submit<T: Send + 'static>(
        &self,
        task: impl FnOnce(&mut Solver) -> T + Send + 'static,
    ) -> oneshot::Receiver<T> {
        let (sender, reply) = oneshot::channel();
        let job = move |solver: &mut Solver| {
            if !sender.is_closed() {
                let _ = sender.send(task(solver));
            }
        };
        let _ = self.queue.as_ref().map(|queue| queue.send(Box::new(job)));
        reply
    }
}

impl Drop for Pool {
    /// Sessions must be gone before the process unloads ONNX Runtime.
    fn drop(&mut self) {
        self.queue = None;
        for thread in self.threads.drain(..) {
            let _ = thread.join();
        }
    }
}
