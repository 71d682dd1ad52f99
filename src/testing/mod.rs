//! Property tests for your own games (feature `proptest`).
//!
//! Every speed hook of a [`Game`](crate::Game) promises to change no answer. [`check_game`] holds a
//! game to those promises: it plays out small positions with `moves` and `play` alone, works out
//! every answer from the definitions, and compares. A failure names the broken [`Law`] and a
//! smallest position that breaks it. The functions in [`strategy`] generate inputs, for this and for
//! property tests of your own. [`Checker::report`] also says how much was checked.
//!
//! A panic in the game is a failure too. It is not printed: the failure names the method, what it
//! was given and the line. For this the kit wraps the process's panic hook once, and passes on
//! every panic but those that it catches.
//!
//! ```
//! use winways::testing::{Law, check_game};
//! use winways::{Either, Game, Nimber};
//!
//! /// Take 1 or 2 tokens, with a closed form that should be `heap % 3`.
//! struct Take12;
//!
//! impl Game for Take12 {
//!     type Position = u64;
//!     type Move = u64;
//!     type Mover = Either;
//!
//!     fn moves(&self, &heap: &u64, _: Either) -> impl Iterator<Item = u64> {
//!         1..=heap.min(2)
//!     }
//!
//!     fn play(&self, heap: &u64, take: &u64) -> u64 {
//!         heap - take
//!     }
//!
//!     fn known_value(&self, heap: &u64) -> Option<Nimber> {
//!         Some(Nimber::new(heap % 4))
//!     }
//! }
//!
//! let violation = check_game(Take12, 0..100u64).unwrap_err();
//! assert_eq!((violation.law(), violation.position()), (Law::KnownValue, Some(&3)));
//! ```

mod chance;
mod checker;
mod cycles;
mod decomposition;
mod erased;
mod hooks;
mod mixed;
mod panics;
mod report;
mod rules;
mod scored;
mod solvers;
mod start;
pub mod strategy;
mod survey;
mod violation;
mod watched;
#[cfg(test)]
mod wrappers;

pub use checker::{Checkable, Checker, check_game};
pub use report::Report;
pub use scored::check_scored;
pub use violation::{Law, Violation};
