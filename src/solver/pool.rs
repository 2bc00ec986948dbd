//! Threads that each own a solver, fed from one bounded queue.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use tokio::sync::oneshot;

use super::Solver;

const QUEUE_LENGTH: usize = 256;

type Job = Box<dyn FnOnce(&mut Solver) + Send>;

#[derive(Debug)]
pub struct QueueFull;

/// A reply's channel closes without a value if its job panicked.
pub struct Pool {
    queue: Option<SyncSender<Job>>,
    threads: Vec<JoinHandle<()>>,
}

fn work(mut solver: Solver, jobs: &Mutex<Receiver<Job>>) {
    let next = || jobs.lock().ok()?.recv().ok();
    while let Some(job) = next() {
        // The panic has been printed, and its caller learns of it from the closed channel.
        let _ = catch_unwind(AssertUnwindSafe(|| job(&mut solver)));
    }
}

fn job<T: Send + 'static>(task: impl FnOnce(&mut Solver) -> T + Send + 'static) -> (Job, oneshot::Receiver<T>) {
    let (sender, reply) = oneshot::channel();
    let job = move |solver: &mut Solver| {
        if !sender.is_closed() {
            let _ = sender.send(task(solver));
        }
    };
    (Box::new(job), reply)
}

impl Pool {
    pub fn new(solvers: Vec<Solver>) -> Self {
        let (queue, jobs) = sync_channel(QUEUE_LENGTH);
        let jobs = Arc::new(Mutex::new(jobs));
        let start = |solver| {
            let jobs = Arc::clone(&jobs);
            thread::spawn(move || work(solver, &jobs))
        };
        Self { queue: Some(queue), threads: solvers.into_iter().map(start).collect() }
    }

    /// Queues a task unless the queue is full. A task whose reply is dropped before it starts is skipped.
    pub fn try_submit<T: Send + 'static>(
        &self,
        task: impl FnOnce(&mut Solver) -> T + Send + 'static,
    ) -> Result<oneshot::Receiver<T>, QueueFull> {
        let (job, reply) = job(task);
        self.queue.as_ref().and_then(|queue| queue.try_send(job).ok()).map(|()| reply).ok_or(QueueFull)
    }

    /// Queues a task, and waits for room to do so.
    pub fn submit<T: Send + 'static>(
        &self,
        task: impl FnOnce(&mut Solver) -> T + Send + 'static,
    ) -> oneshot::Receiver<T> {
        let (job, reply) = job(task);
        let _ = self.queue.as_ref().map(|queue| queue.send(job));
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
