//! Exact combinatorial game theory.

pub mod board;
pub mod draw;
mod error;
mod game;
pub mod impartial;
mod limits;
pub mod markov;
pub mod number;
pub mod partizan;
mod records;
pub mod retrograde;
pub mod sum;
mod text;
mod walk;

pub use error::{Error, ErrorKind, Limit};
pub use game::{
    Chance, Either, Game, Goal, Mover, Notation, Outcome, Player, Position, Ranking, Stochastic,
};
pub use limits::{CancelToken, Limits, Progress};
pub use num_bigint::{BigInt, BigUint};
pub use num_rational::BigRational;
pub use number::{Nimber, Surreal};
pub use partizan::mover::TwoPlayer;
