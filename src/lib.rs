//! Solves maths word problems in Chinese and English, and names the formula behind every step.
//!
//! The product is the `showwork` binary and its HTTP API. This library only exposes its entry point.

mod cli;
mod corpus;
mod eval;
mod formula;
mod logic;
mod math;
mod runtime;
mod server;
mod solver;
mod text;
mod worksheet;

pub use cli::run;

/// Compiles one of the crate's own patterns.
fn compile(pattern: &str) -> regex::Regex {
    // A Unicode word boundary sends every Chinese text to the slowest matcher, and finds none between 第 and 5.
    regex::Regex::new(&pattern.replace(r"\b", r"(?-u:\b)")).expect("the tests compile every pattern")
}

/// A pattern for a `static`, compiled on first use.
macro_rules! pattern {
    ($pattern:expr) => {
        std::sync::LazyLock::new(|| $crate::compile($pattern))
    };
}
pub(crate) use pattern;

/// Property tests repeat exactly. `PROPTEST_CASES` makes them longer.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Config::default() }
}
