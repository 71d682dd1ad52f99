//! The vocabulary that every solver shares.

mod forward;
mod from_fn;
mod goal;
mod heap_row;
mod heap_rule;
mod mixed;
mod mover;
mod notation;
mod rules;

pub(crate) use forward::{ValueOf, Viewpoint, forward_game, forward_notation};
pub use from_fn::FnGame;
pub use goal::Goal;
pub(crate) use goal::NimberSet;
pub use heap_row::HeapRow;
pub(crate) use heap_row::RowMove;
pub(crate) use heap_rule::Rule;
pub use mixed::Mixed;
pub use mover::{Actor, Chance, Either, Mover, Outcome, Player};
pub use notation::Notation;
pub use rules::{Game, Position, Ranking, Stochastic};
pub(crate) use rules::{Unranked, count_moves};
