//! Impartial games: both players have the same moves.

pub mod rulesets;
pub mod sequence;

use crate::game::{Either, Mover};
use crate::number::Nimber;

impl Mover for Either {
    const ALL: &'static [Self] = &[Self];
    type Value = Nimber;
}
