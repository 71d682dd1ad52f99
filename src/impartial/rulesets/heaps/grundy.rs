//! Grundy's game.

use super::take_and_break::take_and_break;
use crate::impartial::sequence::{NimSequence, Rule};

/// Grundy's game: a move splits one heap into two of different sizes.
///
/// Nobody knows whether its values ever repeat, so a heap needs the values of all smaller ones.
/// The ruleset keeps them.
///
/// ```
/// use winways::impartial::Solver;
/// use winways::impartial::rulesets::{Grundy, HeapMove};
///
/// let mut solver = Solver::new(Grundy::new());
/// assert_eq!(solver.winning_moves(&[8].into())?, [HeapMove::split(0, 1, 7)]);
/// # Ok::<(), winways::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Grundy {
    sequence: NimSequence,
}

impl Grundy {
    /// The game, with no values computed yet.
    #[must_use]
    pub fn new() -> Self {
        let sequence = NimSequence::new(Rule {
            split: vec![0],
            unequal: true,
            ..Rule::default()
        });
        Self { sequence }
    }
}

impl Default for Grundy {
    fn default() -> Self {
        Self::new()
    }
}

take_and_break!(Grundy);
