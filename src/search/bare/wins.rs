//! Who wins a bare game: the search with cut-offs, and nothing else.

use std::ops::Range;

use hashbrown::HashMap;

use super::recursion::{Bare, Listed};
use crate::game::{Game, Player, count_moves};
use crate::search::batch::Listing;
use crate::search::candidate::{Candidate, Waiting};
use crate::search::query::mover;
use crate::search::record::Record;
use crate::search::terms::{COUNTED_PER_STEP, MOST_REPLIES, Order};
use crate::store::{Entry, Id};

/// What a trial has found. It is kept out of the loops, which are seldom in a trial.
#[cold]
fn recall(results: &HashMap<(Id, Player), bool>, id: Id, turn: Player) -> Option<bool> {
    results.get(&(id, turn)).copied()
}

impl<'a, G: Game, R: Record> Bare<'_, 'a, G, R> {
    #[inline(always)]
    fn known(&self, node: Entry<'a, G::Position, R>, turn: Player) -> Option<bool> {
        match &self.terms.apart {
            None => node.record().wins(turn),
            Some(results) => recall(results, node.id, turn),
        }
    }

    /// A whole run of [`wins`](Self::wins), which takes up the bet on skims where the last left it.
    pub(in crate::search) fn decide(
        &mut self,
        node: Entry<'a, G::Position, R>,
        turn: Player,
    ) -> Option<bool> {
        self.skims = self.terms.killers.skims().clone();
        self.skims.resume();
        let wins = self.wins(node, turn);
        *self.terms.killers.skims() = std::mem::take(&mut self.skims);
        wins
    }

    /// Whether the player whose `turn` it is wins.
    fn wins(&mut self, node: Entry<'a, G::Position, R>, turn: Player) -> Option<bool> {
        if let Some(wins) = self.known(node, turn) {
            return Some(wins);
        }
        let Listing { stride, window, .. } = self.terms.order.listing();
        let listed = self.visit(node, turn, |bare| {
            if bare.skims.is_due() && bare.skim(node.key(), turn)? {
                return Some(Listed::SeenEnough);
            }
            bare.skims.listings += 1;
            bare.list(node.key(), turn, stride.max(window), |bare, places| {
                bare.some_option_wins(places, node, turn)
            })
        })?;
        let won = self.known(node, turn).unwrap_or(match listed {
            Listed::NoMoves => self.is_misere(),
            Listed::AllMoves => false,
            Listed::SeenEnough => true,
        });
        match &mut self.terms.apart {
            None => node.record().set_wins(turn, won),
            Some(results) => _ = results.insert((node.id, turn), won),
        }
        Some(won)
    }

    /// Also says so if another thread has settled the position meanwhile.
    #[inline(never)]
    fn some_option_wins(
        &mut self,
        places: Range<usize>,
        node: Entry<'a, G::Position, R>,
        turn: Player,
    ) -> Option<bool> {
        let (next, first) = (Self::after(turn), self.candidates.len());
        // An option that is known to win spares the rest (the enhanced transposition cut-off).
        for place in places {
            match self.find(place).and_then(|option| self.known(option, next)) {
                Some(false) => {
                    self.terms.killers.insert(&self.options[place].0, next);
                    return Some(true);
                }
                Some(true) => self.skims.in_vain += 1,
                None => self.candidates.push(Candidate::new(place)),
            }
        }
        if self.terms.order == Order::FewestReplies && self.candidates.len() > first + 1 {
            self.sort_by_replies(first, next)?;
        }
        let mut waiting = Waiting::new(first, &self.candidates);
        while let Some((candidate, may_wait)) = waiting.next(&self.candidates) {
            let option = self.enter(candidate.option())?;
            if may_wait && option.record().activity().is_busy() {
                self.candidates.push(candidate);
            } else if !self.wins(option, next)? {
                self.terms.killers.insert(option.key(), next);
                return Some(true);
            } else if self.known(node, turn).is_some() {
                return Some(true);
            }
        }
        Some(false)
    }

    /// Sorts the candidates from `first` on by the moves that they leave to `next`.
    fn sort_by_replies(&mut self, first: usize, next: Player) -> Option<()> {
        for at in first..self.candidates.len() {
            let candidate = self.candidates[at];
            let (option, _) = &self.options[candidate.option()];
            let replies = count_moves(self.query.game, option, mover(next), MOST_REPLIES);
            self.candidates[at] = candidate.with_promise(false, 0, -(replies as i64));
            if replies == 0 && !self.is_misere() {
                // It wins, so the others need no counting.
                self.candidates.swap(first, at);
                return Some(());
            }
            self.work(replies as u64 / COUNTED_PER_STEP)?;
            let watched = self.meter().watch();
            self.check(watched)?;
        }
        self.candidates[first..].sort_unstable();
        Some(())
    }
}
