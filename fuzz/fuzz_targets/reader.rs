//! Any text gives valid spans and no panic. `fuzz/run` runs this.
#![no_main]
#![allow(dead_code, unused_imports)]

#[path = "../../src/math/mod.rs"]
mod math;
#[path = "../../src/patterns.rs"]
mod patterns;
#[path = "../../src/text/mod.rs"]
mod text;

use patterns::{compile, pattern};
use text::{Problem, QUANTITY_MARK};

libfuzzer_sys::fuzz_target!(|raw: &str| {
    let sent: Vec<char> = raw.chars().collect();
    for problem in [Problem::read(raw), Problem::read_fragment(raw, None)].into_iter().flatten() {
        assert_eq!(problem.masked.matches(QUANTITY_MARK).count(), problem.quantities.len());
        assert!(problem.quantities.is_sorted_by(|first, second| first.span.end <= second.span.start));
        for quantity in &problem.quantities {
            assert!(!quantity.span.is_empty());
            assert_eq!(quantity.text, String::from_iter(&sent[quantity.span.clone()]));
        }
    }
});
