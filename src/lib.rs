//! Solves maths word problems in Chinese and English, and names the formula behind every step.
//!
//! The product is the `showwork` binary and its HTTP API. This library only exposes its entry point.

mod cli;
mod corpus;
mod formula;
mod math;
mod text;

pub use cli::run;

/// Compiles one of the crate's own patterns.
fn compile(pattern: &str) -> regex::Regex {
    regex::Regex::new(pattern).expect("the tests compile every pattern")
}

/// A pattern for a `static`, compiled on first use.
macro_rules! pattern {
    ($pattern:expr) => {
        std::sync::LazyLock::new(|| $crate::compile($pattern))
    };
}
pub(crate) use pattern;
