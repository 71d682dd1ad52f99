//! The subcommands for chance games.

use crate::failure::Failure;
use crate::session::Session;

#[derive(Debug, clap::Subcommand)]
pub enum Command {}

pub fn run(command: &Command, _: &Session) -> Result<(), Failure> {
    match *command {}
}
