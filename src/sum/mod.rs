//! Sums of games: several played side by side, with each move made in just one of them.
//!
//! The value of a sum is the sum of the values, so its winning moves come from the components'
//! values and no solver searches the product. A move wins when it leaves a component at least as
//! good for the mover as the negative of all the others.
//!
//! | type | the game |
//! | --- | --- |
//! | [`Sum`] | two games of any rules; it nests |
//! | [`Many`] | a list of positions of one game |
//! | [`Negative`] | a game with the players' roles swapped |
//! | [`Impartial`] | a partizan game in which either player may make either's moves |
//! | [`Bare`] | a [`Value`](crate::partizan::Value), played on its canonical form |
//! | [`AnyGame`] | a sum whose [`Ruleset`]s are chosen at run time |
//!
//! ```
//! use winways::impartial::rulesets::{HeapMove, Nim};
//! use winways::partizan::Solver;
//! use winways::sum::{Bare, Sum, SumMove, SumPosition};
//! use winways::Player;
//!
//! let mut solver = Solver::new(Sum::new(Nim, Bare));
//! let position = SumPosition::new([1_000_000_000_000_000_000].into(), "*5".parse()?);
//! let moves = solver.winning_moves(&position, Player::Left)?;
//! assert_eq!(moves, [SumMove::First(HeapMove::new(0, 5))]);
//! # Ok::<(), winways::Error>(())
//! ```

mod any;
mod bare;
mod component;
mod impartial;
mod many;
mod negative;
mod pair;
pub(crate) mod piece;
mod pieces;
mod solve;
pub(crate) mod terms;

pub use any::{AnyGame, AnyMove};
pub use bare::Bare;
pub use component::Ruleset;
pub use impartial::Impartial;
pub use many::{Many, ManyPosition};
pub use negative::Negative;
pub use pair::{Sum, SumMove, SumPosition};
