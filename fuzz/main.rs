//! The entry point for libFuzzer. `fuzz/run` builds and runs it.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| showwork::fuzz(text));
