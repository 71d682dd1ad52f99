//! Listing a position's options, and putting them in order.

use std::cmp::Reverse;
use std::mem::needs_drop;

use super::{Pending, RuledOut, Search, Sum};
use crate::error::Error;
use crate::game::{Either, Game, Ranking};

impl<G, R> Search<'_, G, R>
where
    G: Game<Mover = Either>,
    R: Ranking<G::Position>,
{
    /// Replaces the top frame's pending options by those of its next moves.
    ///
    /// Options that the table knows rule out their nimbers at once, before any is searched
    /// (enhanced transposition cut-offs).
    pub(super) fn list_more(&mut self, top: usize) -> Result<(), Error> {
        const ROOMY_STACK: usize = 1 << 16;
        const CHECK_EVERY: usize = 256;

        let (game, frame) = (self.game, &mut self.frames[top]);
        let (first_pending, start) = (frame.first_pending, frame.listed.end);
        self.parts.truncate(frame.first_part);
        self.pending.truncate(first_pending);
        self.allocated = frame.allocated;
        let position = self.parts[frame.part].position.clone();
        let mut ruled_out = std::mem::take(&mut frame.ruled_out);
        let asked = frame.asked.map_or(0, |n| 1 << n);
        // Deep in a wide game, listing every option at every level would take quadratic memory.
        let window = start.max(if first_pending < ROOMY_STACK { 1024 } else { 8 });

        let sifted = self.sift_ranked(&position, &mut ruled_out)?;
        let mut unsifted = self.unsifted.partition_point(|&place| place < start);

        let mut moves = game.moves(&position, Either);
        let (mut taken, mut end, mut more) = (0, start, false);
        while ruled_out.mask() & asked == 0 {
            let mut rank = None;
            if sifted {
                let Some(&place) = self.unsifted.get(unsifted) else {
                    break;
                };
                (end, unsifted, rank) = (place, unsifted + 1, Some(self.option_ranks[place]));
            }
            let Some(mv) = moves.nth(end - taken) else {
                break;
            };
            (taken, end) = (end + 1, end + 1);
            self.meter.tick()?;
            self.list(&position, &mv, rank, &mut ruled_out)?;
            if needs_drop::<G::Position>() || end % CHECK_EVERY == 0 {
                self.check_room(ruled_out.allocated_bytes())?;
            }
            if self.pending.len() - first_pending >= window {
                more = true;
                break;
            }
        }

        if ruled_out.mask() & asked == 0 {
            self.sort_pending(first_pending);
        }
        self.allocated += ruled_out.allocated_bytes();
        let frame = &mut self.frames[top];
        (frame.listed, frame.more) = (start..end, more);
        (frame.ruled_out, frame.next_pending) = (ruled_out, first_pending);
        if frame.repeated {
            self.pace.repeated(end);
        } else {
            self.pace.fresh(end - start);
        }
        Ok(())
    }

    /// Whether the game ranked the options without playing the moves. If so, those in the flat
    /// table are ruled out, and `unsifted` holds the places of the other moves.
    #[inline]
    fn sift_ranked(
        &mut self,
        position: &G::Position,
        ruled_out: &mut RuledOut,
    ) -> Result<bool, Error> {
        self.option_ranks.clear();
        if let Some(ranking) = &self.ranking {
            ranking.option_ranks(position, &mut self.option_ranks);
        }
        if self.option_ranks.is_empty() {
            return Ok(false);
        }
        self.meter.work(self.option_ranks.len() as u64)?;
        self.table
            .sift(&self.option_ranks, ruled_out, &mut self.unsifted);
        Ok(true)
    }

    /// Rules out the nimber that `mv` reaches, or if that is unknown, makes the option pending.
    #[inline]
    fn list(
        &mut self,
        position: &G::Position,
        mv: &G::Move,
        rank: Option<usize>,
        ruled_out: &mut RuledOut,
    ) -> Result<(), Error> {
        let option = self.game.play(position, mv);
        let rank = rank.or_else(|| self.rank(&option));
        if let Some(nimber) = rank.and_then(|rank| self.table.ranked_nimber(rank)) {
            ruled_out.insert(nimber);
            return Ok(());
        }
        let Sum {
            nimber,
            parts,
            studied,
        } = self.decompose(option)?;
        if !parts.is_empty() {
            let promise = self.game.priority(position, Either, mv);
            let sum = Sum {
                nimber,
                parts,
                studied,
            };
            self.pending.push(Pending { sum, promise });
            return Ok(());
        }
        ruled_out.insert(nimber);
        if let Some(rank) = rank {
            // Next time, it needs neither splitting nor turning.
            self.table.set_ranked_nimber(rank, nimber);
        }
        Ok(())
    }

    /// Options with nimbers already ruled out come first: they are likelier to be the one wanted,
    /// and much of their search is in the table.
    fn sort_pending(&mut self, first: usize) {
        for at in first..self.pending.len() {
            let sum = self.pending[at].sum.clone();
            self.hardest_first(&sum);
            if self.pending.len() - first == 1 {
                return;
            }
            let difficulty = self.game.difficulty(&self.parts[sum.parts.start].position);
            let promise = &mut self.pending[at].promise;
            *promise = promise.saturating_sub_unsigned(difficulty);
        }
        let order = |Pending { sum, promise }: &Pending| Reverse((sum.studied, *promise));
        self.pending[first..].sort_by_key(order);
    }
}
