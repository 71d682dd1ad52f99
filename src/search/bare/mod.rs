//! The search of a game that has no parts and no theorems.
//!
//! Every solver begins with it. The first hook that it meets ends it for good, and the family's own
//! engine goes on from the same table. A move in such a game often takes a few instructions, and
//! calls through a trait object would double the time. So this recursion, unlike the engines, is
//! compiled for each game.

mod recursion;
mod skim;
mod wins;

pub(crate) use recursion::{Bare, Evaluate, Listed};
