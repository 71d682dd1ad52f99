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
        let position = self.parts[frame.part].clone();
        let mut ruled_out = std::mem::take(&mut frame.ruled_out);
        let asked = frame.asked.map_or(0, |n| 1 << n);
        // Deep in a wide game, listing every option at every level would take quadratic memory.
        let window = start.max(if first_pending < ROOMY_STACK { 1024 } else { 8 });

        let sifted = self.sift_ranked(&position, &mut ruled_out)?;
        let mut unsifted = self.option_ranks.partition_point(|&place| place < start);

        let mut moves = game.moves(&position, Either);
        let (mut taken, mut end, mut more) = (0, start, false);
        while ruled_out.mask() & asked == 0 {
            if sifted {
                let Some(&place) = self.option_ranks.get(unsifted) else {
                    break;
                };
                (end, unsifted) = (place, unsifted + 1);
            }
            let Some(mv) = moves.nth(end - taken) else {
                break;
            };
            (taken, end) = (end + 1, end + 1);
            self.meter.tick()?;
            if let Some(sum) = self.unknown(game.play(&position, &mv), &mut ruled_out)? {
                let promise = game.priority(&position, Either, &mv);
                self.pending.push(Pending { sum, promise });
            }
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
    /// table are ruled out, and `option_ranks` holds the places of the other moves.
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
        self.table.sift(&mut self.option_ranks, ruled_out);
        Ok(true)
    }

    /// The option as a sum if its nimber is unknown. Otherwise rules that nimber out.
    #[inline]
    fn unknown(
        &mut self,
        option: G::Position,
        ruled_out: &mut RuledOut,
    ) -> Result<Option<Sum>, Error> {
        let rank = self.rank(&option);
        if let Some(nimber) = rank.and_then(|rank| self.table.ranked_nimber(rank)) {
            ruled_out.insert(nimber);
            return Ok(None);
        }
        let sum = self.decompose(option)?;
        if !sum.parts.is_empty() {
            return Ok(Some(sum));
        }
        ruled_out.insert(sum.nimber);
        if let Some(rank) = rank {
            // Next time, it needs neither splitting nor turning.
            self.table.set_ranked_nimber(rank, sum.nimber);
        }
        Ok(None)
    }

    /// Options with nimbers already ruled out come first: they are likelier to be the one wanted,
    /// and much of their search is in the table.
    fn sort_pending(&mut self, first: usize) {
        for at in first..self.pending.len() {
            let sum = self.pending[at].sum.clone();
            self.hardest_first(&sum);
            let difficulty = self.game.difficulty(&self.parts[sum.parts.start]);
            let promise = &mut self.pending[at].promise;
            *promise = promise.saturating_sub_unsigned(difficulty);
        }
        let order = |Pending { sum, promise }: &Pending| Reverse((sum.studied, *promise));
        self.pending[first..].sort_by_key(order);
    }
}
