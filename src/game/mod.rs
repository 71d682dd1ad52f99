//! The vocabulary that every solver shares.

mod footprint;
mod goal;
mod mover;
mod notation;
mod rules;

pub(crate) use footprint::allocated_bytes;
pub use goal::Goal;
pub(crate) use goal::NimberSet;
pub use mover::{Chance, Either, Mover, Outcome, Player};
pub use notation::Notation;
pub use rules::{Game, Position, Ranking, Stochastic};
