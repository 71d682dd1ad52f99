//! Chance games: absorbing Markov chains and Penney's game.

use std::convert::Infallible;

use crate::game::{Chance, Mover};

impl Mover for Chance {
    const ALL: &'static [Self] = &[Self];
    type Value = Infallible;
}
