//! Black-box tests of the real binary.
#![allow(clippy::unwrap_used)]

mod accuracy;
mod answers;
mod bank;
mod bundles;
mod command_line;
mod explanations;
mod files;
mod http;
mod layout;
mod mark;
mod snapshots;
mod support;
mod templates;
mod tutoring;
