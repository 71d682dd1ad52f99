//! What one thread's recursion works with, and what it can ask about a part without searching it.

use smallvec::SmallVec;

use super::knowledge::Knowledge;
use crate::game::Player;
use crate::limits::Meter;
use crate::search::{self, Candidate, Explore, MOST_REPLIES, MoveOrder, Order, Stack, Step};
use crate::store::Id;

pub(super) type Node<'a> = search::Node<'a, Knowledge>;
pub(super) type Part<'a> = search::Part<'a, Knowledge>;
pub(super) type Batch<'a> = search::Batch<'a, Knowledge>;

/// Both players have the same moves, so the engines list these.
pub(super) const MOVER: Player = Player::Left;

/// What the threads of a solver share, beside the table of parts.
#[derive(Clone, Default)]
pub(crate) struct Nimbers {
    pub(super) order: MoveOrder,
}

/// A call that was too deep for the stack.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Task {
    /// A part's nimber, by the mex rule.
    Mex(Id),
    /// Whether a part is worth this nimber, or with `None` its own, by pruning.
    Prune(Id, Option<u8>),
    /// Whether the player to move wins.
    Wins(Id),
}

impl search::Task for Task {}

/// A position as a nimber, plus some parts whose nimbers are unknown.
pub(super) struct Sum<'a> {
    pub(super) nimber: u64,
    pub(super) parts: SmallVec<[Node<'a>; 2]>,
}

pub(super) struct Search<'a, 's> {
    pub(super) rules: &'s dyn Explore<'a, Knowledge>,
    pub(super) shared: &'a Nimbers,
    pub(super) meter: &'s mut Meter,
    /// That of moves, while the game shows no hooks.
    pub(super) bare_order: Order,
    pub(super) stack: Stack<Task>,
    /// Those of the positions being searched, innermost last.
    pub(super) candidates: Vec<Candidate>,
    /// The steps that pruning has shown the mex rule to need.
    pub(super) steps_shown: u64,
}

impl<'a> Search<'a, '_> {
    /// Counts the steps that listing a stride of options took.
    #[inline]
    pub(super) fn count(&mut self, batch: &Batch<'a>) -> Step<()> {
        self.meter.set_progress(self.meter.steps(), None);
        Ok(self.meter.work(batch.steps)?)
    }

    /// The nimber that the table or a theorem gives.
    #[inline]
    pub(super) fn known(&self, part: Part<'a>) -> Step<Option<u64>> {
        if let Some(nimber) = part.record.and_then(Knowledge::nimber) {
            return Ok(Some(nimber));
        }
        let known = self.rules.known_value(part, self.meter.limits())?;
        if known.is_some() {
            self.shared.order.has_hooks.raise();
        }
        Ok(known)
    }

    /// The xor of the nimbers of `parts`, if all are known.
    #[inline]
    pub(super) fn known_sum(&self, parts: &[Part<'a>]) -> Step<Option<u64>> {
        let mut total = 0;
        for &part in parts {
            let Some(nimber) = self.known(part)? else {
                return Ok(None);
            };
            total ^= nimber;
        }
        Ok(Some(total))
    }

    #[inline]
    pub(super) fn has_hooks(&self) -> bool {
        self.shared.order.has_hooks.get()
    }

    /// Puts the unknown parts in the table, the hardest last. An impartial game is its own negative,
    /// so equal parts cancel.
    #[inline]
    pub(super) fn sum(&mut self, parts: &[Part<'a>]) -> Step<Sum<'a>> {
        let mut sum = Sum {
            nimber: 0,
            parts: SmallVec::new(),
        };
        for &part in parts {
            if let Some(nimber) = self.known(part)? {
                sum.nimber ^= nimber;
                continue;
            }
            let node = self.rules.enter(part)?;
            match node.record.nimber() {
                Some(nimber) => sum.nimber ^= nimber,
                None => sum.parts.push(node),
            }
        }
        if parts.len() != 1 {
            self.shared.order.has_hooks.raise();
        }
        if sum.parts.len() > 1 {
            sum.parts.sort_unstable_by_key(|node| node.id);
            let odd = sum
                .parts
                .chunk_by(|a, b| a.id == b.id)
                .filter(|run| run.len() % 2 == 1);
            sum.parts = odd.map(|run| run[0]).collect();
            sum.parts
                .sort_by_cached_key(|&node| match self.rules.difficulty(node.into()) {
                    0 => self.moves(node.into()),
                    difficulty => difficulty,
                });
        }
        Ok(sum)
    }

    /// The number of moves, as far as they are counted.
    #[inline]
    pub(super) fn moves(&self, part: Part<'a>) -> u64 {
        if let Some(moves) = part.record.and_then(Knowledge::moves) {
            return moves.into();
        }
        let moves = self.rules.count_moves(part, MOVER, MOST_REPLIES);
        part.record.inspect(|record| record.set_moves(moves as u8));
        moves as u64
    }

    /// Runs `work` as one call of the recursion, inside `node`.
    #[inline]
    pub(super) fn visit<T>(
        &mut self,
        node: Node<'a>,
        task: Task,
        work: impl FnOnce(&mut Self) -> Step<T>,
    ) -> Step<T> {
        let first = self.candidates.len();
        node.record.activity.enter();
        let result = self.stack.enter().and_then(|()| work(self));
        node.record.activity.leave(0);
        self.candidates.truncate(first);
        self.stack.leave(result, || task)
    }
}
