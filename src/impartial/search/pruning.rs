//! The search that asks whether a position is worth `*n`.
//!
//! A position is worth `*n` when no option is, and every smaller nimber is some option's (Lemoine
//! and Viennot). One option worth `*n` settles the question, so most options never need their own
//! nimber. All that is learnt on the way is kept as nimbers ruled out (Beling and Rogalski).
//!
//! It skips positions, but may visit one once for each `n`. Where every option is needed, as in a
//! Nim heap, it only repeats work, and loses its [bet](crate::search).

use super::knowledge::WIDTH;
use super::recursion::{Batch, MOVER, Node, Part, Search, Sum, Task};
use crate::game::Outcome;
use crate::search::{BARE_SPEED, COUNTED_PER_STEP, Candidate, Listing, Order, Step, Waiting};

/// What asking about a nimber shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Found {
    Exactly(u64),
    /// It is not the nimber that was asked about.
    Other,
}

/// A position that is being searched.
struct Frame<'a> {
    node: Node<'a>,
    /// The nimber asked about, or `None` to find the position's own.
    asked: Option<u8>,
    /// The nimbers that some option is known to have, and those that none has, as bits.
    reached: u32,
    missed: u32,
    first_candidate: usize,
    /// Whether its options are being listed for the first time.
    is_new: bool,
}

impl Frame<'_> {
    #[inline]
    fn reach(&mut self, nimber: u64) {
        self.reached |= u32::from(nimber < WIDTH) << (nimber % 32);
    }

    /// The nimber to look for among the options next; or else the answer, unless the position's
    /// nimber is too large for this method.
    #[inline]
    fn wanted(&mut self) -> Result<u64, Option<Found>> {
        if let Some(nimber) = self.node.record.nimber() {
            return Err(Some(Found::Exactly(nimber)));
        }
        // Another thread may have found more.
        self.reached |= self.node.record.ruled_out();
        let least = self.reached.trailing_ones();
        match self.asked {
            _ if self.missed >> least & 1 == 1 => Err(Some(Found::Exactly(least.into()))),
            Some(n) if self.reached >> n & 1 == 1 => Err(Some(Found::Other)),
            Some(n) if self.missed >> n & 1 == 0 => Ok(n.into()),
            _ if u64::from(least) < WIDTH => Ok(least.into()),
            _ => Err(None),
        }
    }
}

impl<'a> Search<'a, '_> {
    /// Whether a sum is worth `*n`. Only its hardest part can do without its nimber.
    pub(super) fn equals(&mut self, sum: &Sum<'a>, n: u64) -> Step<Found> {
        let Some((&hardest, others)) = sum.parts.split_last() else {
            return Ok(Found::Exactly(sum.nimber));
        };
        let rest = sum.nimber ^ self.nimber_of(others)?;
        let asked = (n ^ rest < WIDTH).then_some((n ^ rest) as u8);
        Ok(match self.prune(hardest, asked)? {
            Found::Exactly(nimber) => Found::Exactly(nimber ^ rest),
            Found::Other => Found::Other,
        })
    }

    /// The xor of the parts' nimbers.
    pub(super) fn nimber_of(&mut self, parts: &[Node<'a>]) -> Step<u64> {
        parts
            .iter()
            .try_fold(0, |total, &node| match self.prune(node, None)? {
                Found::Exactly(nimber) => Ok(total ^ nimber),
                Found::Other => unreachable!("the nimber itself was asked for"),
            })
    }

    /// Whether a part is worth the nimber `asked`, or with `None` what it is worth.
    pub(super) fn prune(&mut self, node: Node<'a>, asked: Option<u8>) -> Step<Found> {
        let first_candidate = self.candidates.len();
        let mut frame = Frame {
            node,
            asked,
            reached: 0,
            missed: 0,
            first_candidate,
            is_new: false,
        };
        if let Err(Some(found)) = frame.wanted() {
            return Ok(found);
        }
        if !self.has_hooks() && self.rules.has_hooks(node.into(), self.meter.limits()) {
            self.shared.order.has_hooks.raise();
        }
        match self.rules.known_outcome(node.into()) {
            Some(Outcome::Previous) => frame.missed = 1,
            Some(_) => frame.reach(0),
            None => {}
        }
        let found = self.visit(node, Task::Prune(node.id, asked), |search| {
            search.settle(&mut frame)
        });
        node.record.rule_out(frame.reached);
        let found = found?.map_or_else(|| self.mex(node).map(Found::Exactly), Ok)?;
        if let Found::Exactly(nimber) = found {
            node.record.set_nimber(nimber)?;
        }
        Ok(found)
    }

    fn settle(&mut self, frame: &mut Frame<'a>) -> Step<Option<Found>> {
        // All the options are wanted at once, so that one listing serves every nimber.
        let listing = Listing::by(4, 1024);
        loop {
            let wanted = match frame.wanted() {
                Ok(wanted) => wanted,
                Err(found) => return Ok(found),
            };
            frame.is_new = frame.node.record.list();
            self.candidates.truncate(frame.first_candidate);
            let (rules, id) = (self.rules, frame.node.id);
            if !rules.options(id, MOVER, listing, &mut |batch| {
                self.look_for(wanted, batch, frame)
            })? {
                frame.missed |= 1 << wanted;
            }
        }
    }

    /// Says whether the listing need not go on, because `wanted` is settled.
    fn look_for(&mut self, wanted: u64, batch: &Batch<'a>, frame: &mut Frame<'a>) -> Step<bool> {
        self.count(batch)?;
        if !self.has_hooks() {
            self.meter.work((BARE_SPEED - 1) * batch.steps)?;
        }
        self.shared.order.observe(batch);
        if frame.is_new {
            self.steps_shown += self.credit(batch);
        }
        if batch.is_ending() && self.rules.is_misere() {
            frame.reach(0);
        }
        for option in batch.fresh.clone() {
            match self.known_sum(batch.option(option))? {
                Some(nimber) => frame.reach(nimber),
                None => self.candidates.push(Candidate::new(option)),
            }
        }
        let is_reached = |frame: &Frame<'a>| frame.reached >> wanted & 1 == 1;
        if frame.wanted().is_err() {
            return Ok(true);
        } else if !batch.is_complete {
            return Ok(false);
        }
        self.sort_candidates(batch, frame.first_candidate)?;
        if batch.is_whole {
            while let Ok(wanted) = frame.wanted() {
                if !self.some_option_has(wanted, batch, frame)? {
                    frame.missed |= 1 << wanted;
                }
            }
            return Ok(true);
        }
        let is_settled = is_reached(frame) || self.some_option_has(wanted, batch, frame)?;
        self.candidates.truncate(frame.first_candidate);
        Ok(is_settled)
    }

    /// What listing these options for the first time earns the [bet](crate::search). The mex rule would
    /// list them too, so pruning may repeat that work once. With no hooks the mex rule is so cheap that
    /// only options which no search has met yet count: they are what pruning may never have to visit.
    /// That weight was tuned on Cram, Node Kayles, Nim and Chomp in `plain_race --sweep`.
    fn credit(&self, batch: &Batch<'a>) -> u64 {
        if self.has_hooks() {
            return 2 * batch.steps;
        }
        let is_unmet = |&option: &usize| {
            batch
                .option(option)
                .iter()
                .any(|part| part.record.is_none())
        };
        let unmet = batch.fresh.clone().filter(is_unmet).count() as u64;
        4 * unmet * (batch.steps / batch.fresh.len().max(1) as u64)
    }

    /// Also says so if the frame has stopped wanting to know.
    fn some_option_has(
        &mut self,
        wanted: u64,
        batch: &Batch<'a>,
        frame: &mut Frame<'a>,
    ) -> Step<bool> {
        let mut waiting = Waiting::new(frame.first_candidate, &self.candidates);
        let mut is_settled = false;
        while !is_settled && let Some((candidate, may_wait)) = waiting.next(&self.candidates) {
            self.meter.tick()?;
            self.steps_shown += 2 * u64::from(frame.is_new);
            let parts = batch.option(candidate.option());
            if let [
                Part {
                    record: Some(only), ..
                },
            ] = parts
                && only.ruled_out() >> wanted & 1 == 1
            {
                continue;
            }
            let sum = self.sum(parts)?;
            if may_wait && sum.parts.iter().any(|part| part.record.activity.is_busy()) {
                self.candidates.push(candidate);
            } else if let Found::Exactly(nimber) = self.equals(&sum, wanted)? {
                frame.reach(nimber);
            }
            is_settled = frame.wanted() != Ok(wanted);
        }
        frame.is_new = false;
        self.candidates.truncate(waiting.end);
        Ok(is_settled)
    }

    /// Options with nimbers already ruled out come first: they are likelier to be the one wanted,
    /// and much of their search is in the table. Then come those that leave the least to search.
    fn sort_candidates(&mut self, batch: &Batch<'a>, first: usize) -> Step<()> {
        if self.candidates.len() - first < 2 {
            return Ok(());
        }
        let (by_replies, has_hooks) = (
            self.shared.order.get() == Order::FewestReplies,
            self.has_hooks(),
        );
        for at in first..self.candidates.len() {
            let option = self.candidates[at].option();
            let is_open =
                |part: &&Part<'a>| part.record.is_none_or(|record| record.nimber().is_none());
            let (mut ruled_out, mut difficulty, mut replies) = (0, 0, 0);
            for &part in batch.option(option).iter().filter(is_open) {
                ruled_out = ruled_out.max(
                    part.record
                        .map_or(0, |record| record.ruled_out().count_ones()),
                );
                if has_hooks {
                    difficulty = difficulty.max(self.rules.difficulty(part));
                }
                if by_replies && difficulty == 0 {
                    replies = replies.max(self.moves(part) as i64);
                }
            }
            if !has_hooks {
                self.meter
                    .work(BARE_SPEED * replies as u64 / COUNTED_PER_STEP)?;
            }
            self.meter.watch()?;
            let is_favoured = ruled_out > 0 && difficulty == 0;
            // The discount was tuned on Cram 4x7, 5x6 and 5x7, and tried on 5x8.
            if ruled_out > 0 {
                difficulty -= difficulty / 32 * (3 + 2 * u64::from(ruled_out.min(8)));
            }
            let priority = batch.priority(option).saturating_sub_unsigned(difficulty);
            self.candidates[at] = self.candidates[at].with_promise(is_favoured, priority, -replies);
        }
        self.candidates[first..].sort_unstable();
        Ok(())
    }
}
