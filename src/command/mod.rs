//! The `winways` command, for any rulesets (feature `cli`).
//!
//! One call gives a game of your own `solve`, `compare`, `play` and `draw`, with JSON, batches and
//! limits. With only one ruleset, its name may be left out, as in `solve 3x4`.
//!
//! ```no_run
//! use winways::catalogue::{Entry, Rules};
//! # use winways::partizan::rulesets::Domineering as MyGame;
//!
//! fn main() -> std::process::ExitCode {
//!     winways::command::run(Entry::new("my-game", Rules::partizan(MyGame)))
//! }
//! ```
//!
//! To add it to sums with the bundled games, pass `Catalogue::bundled().with(entry)`.

mod chain;
mod chance;
mod compare;
mod decision;
mod draw;
mod failure;
mod field;
mod games;
mod graphs;
mod input;
mod json;
mod loopy;
mod measures;
mod misere;
mod moves;
mod play;
mod report;
mod rulesets;
mod scored;
mod sequence;
mod session;
mod short;
mod solve;
mod source;
mod survey;
mod terminal;
mod value;
mod verdicts;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::catalogue::Catalogue;
use failure::Failure;
use session::{Options, Session};

/// Exact answers for combinatorial games: the value, who wins, and the winning move.
#[derive(Debug, Parser)]
#[command(
    name = "winways",
    version,
    after_help = "\
Examples:
  winways solve nim 3,4,5
  winways solve domineering 4x4
  winways value '{2|1} + ^*'
  winways penney HHT HTT
  winways play clobber 'xoxo|oxox'

Exit status: 0 answered, 2 bad input, 3 a limit was hit."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: Options,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// The canonical form of an expression, who wins it, and its measures
    Value(value::Arguments),
    /// The value of a position or a sum of positions, who wins, and the winning moves
    Solve(solve::Arguments),
    /// Which of two positions is better for Left
    Compare(compare::Arguments),
    /// The rulesets, each with its family, its rules and an example
    Rulesets,
    /// The nim-values of a heap game, and their period once it is proved
    Sequence(sequence::Arguments),
    /// The distinct values of all positions up to a size, and the hottest
    Survey(survey::Arguments),
    #[command(flatten)]
    Chance(chance::Command),
    /// The exact value of a decision file, and an optimal move
    Decide(decision::Arguments),
    /// The misère quotient of a heap game, and its period once it is proved
    Quotient(misere::Arguments),
    /// Play a game against perfect play
    Play(play::Arguments),
    /// A picture of a position, a thermograph, a sequence, Penney's table or a game's graph
    Draw(draw::Arguments),
}

fn dispatch(command: Command, session: &Session) -> Result<(), Failure> {
    match command {
        Command::Value(arguments) => value::run(&arguments, session),
        Command::Solve(arguments) => solve::run(&arguments, session),
        Command::Compare(arguments) => compare::run(&arguments, session),
        Command::Rulesets => rulesets::run(session),
        Command::Sequence(arguments) => sequence::run(&arguments, session),
        Command::Survey(arguments) => survey::run(&arguments, session),
        Command::Chance(command) => chance::run(&command, session),
        Command::Decide(arguments) => decision::run(&arguments, session),
        Command::Quotient(arguments) => misere::quotient(&arguments, session),
        Command::Play(arguments) => play::run(&arguments, session),
        Command::Draw(arguments) => draw::run(&arguments, session),
    }
}

/// Runs the command on the program's arguments, with the rulesets of `catalogue`. Return its exit
/// status from `main`.
#[must_use]
pub fn run(catalogue: impl Into<Catalogue>) -> ExitCode {
    run_with(catalogue.into())
}

fn run_with(catalogue: Catalogue) -> ExitCode {
    let mut parser = rulesets::fit_help(Arguments::command(), &catalogue);
    let arguments = std::env::args_os().map(|argument| argument.to_string_lossy().into_owned());
    let arguments = input::separate_flags(&parser, arguments.collect());
    let mut parse = |arguments: Vec<String>| {
        Arguments::from_arg_matches(&parser.try_get_matches_from_mut(arguments)?)
    };
    // clap's complaint quotes an argument, so it gets the arguments as a terminal may see them.
    let shown = Vec::from_iter(
        arguments
            .iter()
            .map(|it| terminal::printable(it).into_owned()),
    );
    let Arguments { command, options } =
        parse(arguments).unwrap_or_else(|error| parse(shown).err().unwrap_or(error).exit());
    let session = Session::new(options, catalogue);
    let result = dispatch(command, &session);
    session.hide_progress();
    result.map_or_else(|failure| failure.report(), |()| ExitCode::SUCCESS)
}
