//! `winways sequence`.

use crate::failure::Failure;
use crate::session::Session;

#[derive(Debug, clap::Args)]
pub struct Arguments {}

pub fn run(_: &Arguments, _: &Session) -> Result<(), Failure> {
    Err(Failure::usage("no heap games yet"))
}
