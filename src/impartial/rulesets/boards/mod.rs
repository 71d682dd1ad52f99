//! Impartial games on grids.

mod chomp;
mod cram;
mod staircase;

pub use chomp::Chomp;
pub use cram::Cram;
pub use staircase::Staircase;
