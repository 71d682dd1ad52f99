//! Impartial games on grids.

mod chomp;
mod cram;
mod dictionary;
mod staircase;

pub use chomp::Chomp;
pub use cram::Cram;
pub use staircase::Staircase;
