//! Solves maths word problems in Chinese and English, and names the formula behind every step.
//!
//! The product is the `showwork` binary and its HTTP API. This library only exposes its entry point.

mod api;
mod cli;
mod engine;
mod explain;
mod formula;
#[cfg(feature = "fuzz")]
mod fuzzing;
mod lab;
mod language;
mod math;
mod patterns;
mod runtime;
mod server;
mod service;
mod solver;
mod text;
mod tutor;
mod units;
mod worksheet;

pub use cli::run;
#[cfg(feature = "fuzz")]
#[doc(hidden)]
pub use fuzzing::fuzz;

use patterns::{compile, pattern};

/// Property tests repeat exactly. `PROPTEST_CASES` makes them longer.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Config::default() }
}
