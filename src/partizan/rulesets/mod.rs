//! The bundled partizan games.
//!
//! Each is an ordinary [`Game`](crate::Game) with a [`Notation`](crate::Notation). Its moves name
//! the cells and vertices of the position that you passed, while the solver works on components
//! that are cropped, turned and stripped of whatever can no longer matter.
//!
//! ```
//! use winways::partizan::{Solver, rulesets::Domineering};
//! use winways::Player;
//!
//! let mut solver = Solver::new(Domineering);
//! let board = "2x2".parse()?;
//! assert_eq!(solver.value(&board)?, "{1|-1}".parse()?);
//! let domino = solver.winning_move(&board, Player::Left)?;
//! assert!(domino.is_some_and(|domino| domino.is_vertical()));
//! # Ok::<(), winways::Error>(())
//! ```

/// Implements `Notation` by the `Display` and `FromStr` of a game's positions and moves.
macro_rules! plain_notation {
    ($game:ty) => {
        impl $crate::game::Notation for $game {
            fn parse_position(&self, text: &str) -> Result<Self::Position, Error> {
                text.parse()
            }

            fn format_position(&self, position: &Self::Position) -> String {
                position.to_string()
            }

            fn parse_move(&self, _: &Self::Position, text: &str) -> Result<Self::Move, Error> {
                text.parse()
            }

            fn format_move(&self, _: &Self::Position, mv: &Self::Move) -> String {
                mv.to_string()
            }

            fn diagram(&self, position: &Self::Position) -> String {
                position.diagram()
            }
        }
    };
}

mod amazons;
mod clobber;
mod colouring;
mod domineering;
mod forest;
mod hackenbush;
mod konane;
mod procrastination;
mod toads_and_frogs;

pub use amazons::{Amazons, Shot};
pub use clobber::Clobber;
pub use colouring::{Col, Snort};
pub use domineering::Domineering;
pub use hackenbush::Hackenbush;
pub use konane::Konane;
pub use procrastination::{Cube, Procrastination, Towers};
pub use toads_and_frogs::{Strip, ToadsAndFrogs};
