//! Best play, written out for every position that can arise.

use std::fmt;

use super::index::Index;
use super::verdict::Verdict;
use crate::game::{Player, Position};

/// The verdict on every pair of position and turn that play can reach from some start, whether
/// that play is good or bad. It comes from [`Solver::strategy`](super::Solver::strategy).
#[derive(Clone)]
pub struct Strategy<P, M> {
    pub(super) index: Index<P>,
    pub(super) pairs: Vec<(P, Player)>,
    pub(super) verdicts: Vec<Verdict<M>>,
}

impl<P: Position, M> Strategy<P, M> {
    /// The number of pairs of position and turn.
    #[must_use]
    pub fn len(&self) -> usize {
        self.pairs.len()
    }

    /// Whether there are no pairs, as there was no start.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.pairs.is_empty()
    }

    /// The verdict with `player` to move, unless play cannot come to that.
    #[must_use]
    pub fn get(&self, position: &P, player: Player) -> Option<&Verdict<M>> {
        self.verdicts
            .get(self.index.get(position, player)? as usize)
    }

    /// Each position, the player to move and the verdict, from those nearest to a start.
    #[must_use]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&P, Player, &Verdict<M>)> + Clone {
        (self.pairs.iter().zip(&self.verdicts))
            .map(|((position, player), verdict)| (position, *player, verdict))
    }
}

impl<P: Position, M: fmt::Debug> fmt::Debug for Strategy<P, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map()
            .entries(self.pairs.iter().zip(&self.verdicts))
            .finish()
    }
}
