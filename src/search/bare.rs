//! Who wins a game that has no parts and no theorems: the search with cut-offs, and nothing else.
//!
//! Every solver begins with it. The first sum or theorem that it meets ends it for good, and the
//! family's own engine goes on from the same table.

use hashbrown::HashMap;

use super::agenda::Stack;
use super::candidate::{Candidate, Waiting};
use super::explore::{Batch, Explore, Listing, Node, OPTION_STEPS, Part, Priorities, Record, Step};
use super::hints::Flag;
use crate::error::Error;
use crate::game::Player;
use crate::limits::{Limits, Meter};
use crate::store::Id;

/// Replies are counted no further.
pub(crate) const MOST_REPLIES: usize = 254;

/// Storing a position costs about so many steps, and counting so many moves one step.
const NODE_STEPS: u64 = 4 * OPTION_STEPS;
const COUNTED_PER_STEP: u64 = 2;

/// The order in which a search with cut-offs tries moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    /// That of [`Game::moves`](crate::Game::moves).
    Own,
    FewestReplies,
    /// That of [`Game::priority`](crate::Game::priority).
    Priority,
}

impl Order {
    /// Options are looked up a few at a time, and before any of them is searched: one that is known
    /// to win spares the rest (enhanced transposition cut-offs).
    #[inline]
    pub(crate) fn listing(self) -> Listing {
        match self {
            Self::Own => Listing::by(4, 1),
            Self::FewestReplies => Listing::by(16, 512),
            Self::Priority => Listing {
                priorities: Priorities::Followed,
                ..Listing::by(2, 12)
            },
        }
    }
}

pub(crate) struct Bare<'s, 'a, R: Record, T> {
    pub(crate) rules: &'s dyn Explore<'a, R>,
    pub(crate) order: Order,
    /// It is raised, and the turn ends, on meeting what this search does not deal with.
    pub(crate) has_hooks: &'s Flag,
    pub(crate) hook_limits: &'s Limits,
    pub(crate) meter: &'s mut Meter,
    pub(crate) stack: &'s mut Stack<T>,
    /// The family's task for a position and the player to move.
    pub(crate) task: &'s dyn Fn(Id, Player) -> T,
    /// Those of the positions being searched, innermost last.
    pub(crate) candidates: &'s mut Vec<Candidate>,
    /// Where a trial keeps its results, in place of the table.
    pub(crate) apart: Option<&'s mut HashMap<(Id, Player), bool>>,
}

impl<'a, R: Record, T> Bare<'_, 'a, R, T> {
    #[inline]
    fn known(&self, part: Part<'a, R>, turn: Player) -> Option<bool> {
        match &self.apart {
            None => part.record?.wins(turn),
            Some(results) => results.get(&(part.node()?.id, turn)).copied(),
        }
    }

    #[cold]
    fn stop(&self) -> Step<bool> {
        self.has_hooks.raise();
        Err(Error::over_budget().into())
    }

    /// Whether the player whose `turn` it is wins.
    pub(crate) fn wins(&mut self, node: Node<'a, R>, turn: Player) -> Step<bool> {
        if let Some(wins) = self.known(node.into(), turn) {
            return Ok(wins);
        }
        let (rules, activity) = (self.rules, node.record.activity());
        let (first, before) = (self.candidates.len(), self.meter.steps());
        self.meter.work(NODE_STEPS)?;
        self.meter.set_progress(before, None);
        activity.enter();
        let won = self.stack.enter().and_then(|()| {
            rules.options(node.id, turn, self.order.listing(), &mut |batch| {
                self.some_option_wins(batch, node, turn, first)
            })
        });
        activity.leave(self.meter.steps() - before);
        self.candidates.truncate(first);
        let won = self.stack.leave(won, || (self.task)(node.id, turn))?;
        let won = self.known(node.into(), turn).unwrap_or(won);
        match &mut self.apart {
            None => node.record.set_wins(turn, won),
            Some(results) => _ = results.insert((node.id, turn), won),
        }
        Ok(won)
    }

    /// Also says so if another thread has settled the position meanwhile.
    fn some_option_wins(
        &mut self,
        batch: &Batch<'a, R>,
        node: Node<'a, R>,
        turn: Player,
        first: usize,
    ) -> Step<bool> {
        // In an impartial game one player's moves stand for both.
        let next = if self.rules.is_impartial() {
            turn
        } else {
            turn.opponent()
        };
        self.meter.work(batch.steps)?;
        if batch.has_sums() || batch.has_priorities() {
            return self.stop();
        } else if batch.is_ending() {
            return Ok(self.rules.is_misere());
        }
        for option in batch.fresh.clone() {
            match self.known(batch.parts[option], next) {
                Some(false) => return Ok(true),
                Some(true) => {}
                None => self.candidates.push(Candidate::new(option)),
            }
        }
        if !batch.is_complete {
            return Ok(false);
        }
        if self.order == Order::FewestReplies && self.candidates.len() > first + 1 {
            for at in first..self.candidates.len() {
                let candidate = self.candidates[at];
                let part = batch.parts[candidate.option()];
                let replies = self.rules.count_moves(part, next, MOST_REPLIES);
                if replies == 0 && !self.rules.is_misere() {
                    // It wins, so the others need no counting.
                    self.candidates.truncate(first);
                    self.candidates.push(candidate);
                    break;
                }
                self.meter.work(replies as u64 / COUNTED_PER_STEP)?;
                self.candidates[at] = candidate.with_promise(false, 0, -(replies as i64));
            }
            self.candidates[first..].sort_unstable();
        }
        let mut waiting = Waiting::new(first, self.candidates);
        while let Some((candidate, may_wait)) = waiting.next(self.candidates) {
            let part = batch.parts[candidate.option()];
            if self.rules.has_hooks(part, self.hook_limits) {
                return self.stop();
            }
            let option = self.rules.enter(part)?;
            if may_wait && option.record.activity().is_busy() {
                self.candidates.push(candidate);
            } else if !self.wins(option, next)? || self.known(node.into(), turn).is_some() {
                return Ok(true);
            }
        }
        self.candidates.truncate(first);
        Ok(false)
    }
}
