//! One front door for every caller: devices, threads and their queue, deadlines, the cache, and reloads.

mod cache;
mod launch;
mod loading;
mod pool;
mod queue;
#[cfg(test)]
pub mod rig;
#[cfg(test)]
mod tests;
mod worker;

use std::time::Duration;

pub use launch::{Launch, LaunchError, Launched, warm_up};
pub use pool::Pool;
pub use queue::{Capacity, Service, ServiceError, Ticket};
pub use worker::{Options, Worker};

use crate::runtime::{Device, Graph};
use crate::solver::{Decision, Trace};

/// What a service tells its metrics.
pub trait Observer: Send + Sync {
    /// A task reached a solver after this time in the queue.
    fn waited(&self, time: Duration);
    /// The trace of a decision from the cache is empty.
    fn decided(&self, decision: &Decision, trace: &Trace);
    fn looked_up(&self, is_hit: bool);
    fn ran(&self, graph: Graph, problems: usize);
    fn serving(&self, model: &str, device: Device);
    fn reloaded(&self, is_ok: bool);
}
