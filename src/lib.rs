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
#[cfg(feature = "serde")]
mod stored;
pub mod sum;
#[cfg(feature = "proptest")]
pub mod testing;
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

/// The manual's code runs as tests.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../README.md")]
    struct Readme;
    #[doc = include_str!("../docs/chance.md")]
    struct Chance;
    #[doc = include_str!("../docs/cycles.md")]
    struct Cycles;
    #[doc = include_str!("../docs/heaps.md")]
    struct Heaps;
    #[doc = include_str!("../docs/pictures.md")]
    struct Pictures;
    #[doc = include_str!("../docs/rulesets.md")]
    struct Rulesets;
    #[doc = include_str!("../docs/search.md")]
    struct Search;
    #[cfg(feature = "proptest")]
    #[doc = include_str!("../docs/own-game.md")]
    struct OwnGame;
}
