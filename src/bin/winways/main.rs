//! The `winways` command: argument parsing and printing only.

mod chance;
mod failure;
mod field;
mod report;
mod sequence;
mod session;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use failure::Failure;
use session::{Options, Session};

/// Exact answers for combinatorial games: the value, who wins, and the winning move.
#[derive(Debug, Parser)]
#[command(name = "winways", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: Options,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// The nim-values of a heap game, and their period once it is proved
    Sequence(sequence::Arguments),
    #[command(flatten)]
    Chance(chance::Command),
}

fn run(command: Command, session: &Session) -> Result<(), Failure> {
    match command {
        Command::Sequence(arguments) => sequence::run(&arguments, session),
        Command::Chance(command) => chance::run(&command, session),
    }
}

fn main() -> ExitCode {
    let Arguments { command, options } = Arguments::parse();
    let session = Session::new(options);
    let result = run(command, &session);
    session.hide_progress();
    result.map_or_else(|failure| failure.report(), |()| ExitCode::SUCCESS)
}
