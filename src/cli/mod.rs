//! The command line.

mod bank;
mod batch;
mod bench;
mod calibrate;
mod check_model;
mod data;
mod files;
mod mark;
mod model;
mod render;
mod serve;
mod solve;
mod solve_file;
mod templates;

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

type Failure = Box<dyn Error + Send + Sync>;
type Outcome = Result<(), Failure>;

/// A failure whose cause is already in the log.
#[derive(Debug, thiserror::Error)]
#[error("see the log")]
struct Reported;

/// Solves maths word problems in Chinese and English, and names the formula behind every step.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Solve one problem, or a file of them
    Solve(solve::Solve),
    /// Check a sheet of pupils' answers
    Mark(mark::Mark),
    /// Serve the HTTP API
    Serve(serve::Serve),
    /// Exit with 0 if the server at this address is ready
    Health(serve::Address),
    /// Teach the template engine new kinds of problem
    #[command(subcommand)]
    Templates(templates::Command),
    /// Check that a bundle can be served, and say what is wrong with it
    CheckModel(check_model::CheckModel),
    /// Print a device's speed by batch size, and check its answers against the CPU's
    Bench(bench::Bench),
    /// Print a model's accuracy on the public data sets
    Eval(data::Eval),
    /// Turn the public data sets into a training corpus
    Prepare(data::Prepare),
    /// Fit a bundle's confidence on the dev problems, and write it into the bundle
    Calibrate(calibrate::Calibrate),
}

/// Writes a line to standard error. If that is full or closed, the work goes on and the exit code still tells.
fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "{}", render::printable(message));
}

/// Runs the command that the process's arguments name. Call it once, before starting any thread.
pub fn run() -> ExitCode {
    crate::runtime::switch_off_telemetry();
    let outcome = match Arguments::parse().command {
        Command::Solve(command) => command.run(),
        Command::Mark(command) => command.run(),
        Command::Serve(command) => command.run(),
        Command::Health(address) => address.check_health(),
        Command::Templates(templates::Command::Train(command)) => command.run(),
        Command::CheckModel(command) => command.run(),
        Command::Bench(command) => command.run(),
        Command::Eval(command) => command.run(),
        Command::Prepare(command) => command.run(),
        Command::Calibrate(command) => command.run(),
    };
    match outcome {
        Err(error) if error.is::<Reported>() => ExitCode::FAILURE,
        // A closed pipe means that the reader, such as `head`, has all that it wants.
        Err(error)
            if error.downcast_ref::<io::Error>().is_none_or(|error| error.kind() != io::ErrorKind::BrokenPipe) =>
        {
            tell(&format!("error: {error}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
