//! Listing options by priority and mobility, for the searches that keep them as [lists](super::lists).

use std::ops::Range;

use super::recursion::{Aim, Batch, Node, Part, Search};
use super::span::{ONE, Span};
use crate::game::Player::{self, Left, Right};
use crate::search::{Candidate, Listing, OPTION_STEPS, Room, Step};

/// Looks at a complete batch, and says which option has settled the matter, if one has.
type Visit<'v, 'a, S> = &'v mut dyn FnMut(&mut S, &Batch<'a>) -> Step<Option<usize>>;

impl<'a> Search<'a, '_> {
    /// Shows `visit` the options of `player`, all in the table and the likeliest to win first, and
    /// says whether it stopped the listing.
    pub(super) fn ordered_options(
        &mut self,
        node: Node<'a>,
        player: Player,
        visit: Visit<'_, 'a, Self>,
    ) -> Step<bool> {
        if let Some(places) = self.lists.find(node.id, player) {
            return self.show(places, visit);
        }
        let rules = self.rules;
        rules.options(node.id, player, Listing::by(32, 1024), &mut |batch| {
            self.count(batch)?;
            if !batch.is_complete {
                return Ok(false);
            }
            self.enter_all(&mut batch.parts)?;
            // Where options split, the definition takes as long again for each to add its parts.
            let each = OPTION_STEPS * (1 + u64::from(batch.has_sums()));
            let first = self.candidates.len();
            for option in 0..batch.fresh.end {
                let mut mobility = 0;
                for &part in batch.option(option) {
                    self.steps_shown += each * self.meet(part)?;
                    self.meter().watch()?;
                    let [own, other] =
                        [player, player.opponent()].map(|player| self.moves(part, player) as i64);
                    mobility += own - 2 * other;
                }
                (self.candidates).push(Candidate::new(option).with_promise(
                    false,
                    batch.priority(option),
                    mobility,
                ));
            }
            self.candidates[first..].sort_unstable();
            let options = (self.candidates.drain(first..)).map(|one| batch.option(one.option()));
            let ids = options.map(|parts| parts.iter().map(|part| part.id()));
            if batch.is_whole {
                let meter = &self.forms.caches.engine.meter;
                let places = self.lists.add(ids, (node.id, player), meter)?;
                return self.show(places, visit);
            }
            // So many options are not kept.
            let mut sorted = self.batches.pop().unwrap_or_default();
            sorted.refill(ids.map(|ids| ids.map(|id| rules.node(id))));
            Ok(self.show_batch(sorted, visit)?.is_some())
        })
    }

    /// Shows `visit` some options from the lists, and says whether it has found a winner.
    pub(super) fn show(&mut self, places: Range<u32>, visit: Visit<'_, 'a, Self>) -> Step<bool> {
        let mut batch = self.batches.pop().unwrap_or_default();
        let nodes = |option| (self.lists.parts(option).iter()).map(|&id| self.rules.node(id));
        batch.refill(places.clone().map(nodes));
        let winner = self.show_batch(batch, visit)?;
        Ok((winner.inspect(|&nth| self.lists.promote(places, nth))).is_some())
    }

    fn show_batch(&mut self, batch: Batch<'a>, visit: Visit<'_, 'a, Self>) -> Step<Option<usize>> {
        if self.room == Room::Pinning {
            let records = batch.parts.iter().filter_map(|part| part.record);
            records.for_each(|record| record.activity.pin());
        }
        if self.aim == Aim::Outcome {
            self.small.earn(batch.steps);
        }
        let winner = self.count(&batch).and_then(|()| visit(self, &batch));
        self.batches.push(batch);
        winner
    }

    /// Puts all that the game's hooks say of a part in its record, the first time that it is met.
    /// Says how many moves the definition would have to play there, if they were not yet counted.
    #[inline]
    fn meet(&mut self, part: Part<'a>) -> Step<u64> {
        let Some(record) = part.record.filter(|record| record.moves(Right).is_none()) else {
            return Ok(0);
        };
        if self.at_hand(part)?.is_some() {
            return Ok(0);
        }
        let outcome = self.rules.known_outcome(part);
        for player in [Left, Right] {
            if let Some(outcome) = outcome {
                record.set_wins_beside(player, Span::default(), outcome.winner(player) == player);
            }
            if let Some(lead) = self
                .rules
                .lead(part, player)
                .and_then(|lead| lead.checked_mul(-ONE))
            {
                let less = Span::exactly(lead).orient(player);
                record.set_wins_beside(player.opponent(), less, false);
            }
        }
        Ok(self.moves(part, Left) + self.moves(part, Right))
    }
}
