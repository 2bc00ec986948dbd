//! Black-box tests of the real binary.
#![allow(clippy::unwrap_used)]

mod answers;
mod bundles;
mod command_line;
mod files;
mod http;
mod mark;
mod layout;
mod snapshots;
mod support;
mod templates;
mod tutoring;
