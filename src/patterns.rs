//! The crate's own regular expressions.

/// Compiles one of the crate's own patterns.
pub fn compile(pattern: &str) -> regex::Regex {
    // A Unicode word boundary sends every Chinese text to the slowest matcher, and finds none between a character and a digit.
    let pieces: Vec<_> = pattern.split(r"\\").map(|piece| piece.replace(r"\b", r"(?-u:\b)")).collect();
    regex::Regex::new(&pieces.join(r"\\")).expect("the tests compile every pattern")
}

/// A pattern for a `static`, compiled on first use.
macro_rules! pattern {
    ($pattern:expr) => {
        std::sync::LazyLock::new(|| $crate::compile($pattern))
    };
}
pub(crate) use pattern;
