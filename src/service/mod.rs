//! One front door for every caller: devices, threads and their queue.

mod launch;
mod pool;

pub use launch::{Launch, LaunchError, Launched, warm_up};
pub use pool::Pool;
