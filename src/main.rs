//! The `showwork` binary.

fn main() -> std::process::ExitCode {
    showwork::run()
}
