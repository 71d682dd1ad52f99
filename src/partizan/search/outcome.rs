//! Who wins a sum, without its value.
//!
//! One winning move settles a position, so a search with cut-offs looks at about the square root of
//! what the canonical form needs.

use std::cmp::Reverse;

use super::forms::Form;
use super::knowledge::{Knowledge, State, Verdict};
use super::recursion::{Aim, Batch, Part, Search, Task};
use super::span::Span;
use super::sum::{Parts, Reduced, Sum};
use crate::game::Player;
use crate::search::{Activity, Candidate, Halt, OPTION_STEPS, Order, Room, Step, Terms, Waiting};

/// A sum that is being searched.
struct Frame<'f, 'a> {
    sum: &'f Sum<'a>,
    turn: Player,
    /// The record of the sum, or of its one part.
    record: Result<&'a Verdict, &'a Knowledge>,
    /// The parts beside the one whose moves are being tried.
    others: Parts<'a>,
    first_candidate: usize,
}

impl<'a> Frame<'_, 'a> {
    /// The answer, once this thread or another has it.
    #[inline]
    fn wins(&self) -> Option<bool> {
        (self.record).map_or_else(
            |part| part.wins_beside(self.turn, self.sum.rest.span()),
            Verdict::wins,
        )
    }

    #[inline]
    fn activity(&self) -> &'a Activity {
        (self.record).map_or_else(|part| &part.activity, |state| &state.activity)
    }

    fn set_wins(&self, wins: bool) {
        if let Ok(state) = self.record {
            state.set_wins(wins);
        }
        if let [
            Part {
                record: Some(part), ..
            },
        ] = self.sum.parts[..]
        {
            part.set_wins_beside(self.turn, self.sum.rest.span(), wins);
        }
    }
}

impl<'a> Search<'a, '_> {
    /// Whether the player whose `turn` it is wins the sum of `parts` and `rest`.
    pub(super) fn wins(&mut self, parts: &[Part<'a>], rest: Form<'a>, turn: Player) -> Step<bool> {
        if rest.has_large_star() {
            return self.wins_by_values([parts, &[]], rest, turn);
        }
        if let Some(wins) = self.glance([parts, &[]], rest, turn)? {
            return Ok(wins);
        }
        if let (&[only], Aim::Outcome, true) = (parts, self.aim, rest.is_zero())
            && !self.tables.order.has_hooks.get()
            && let Some(wins) = self.wins_bare(only, turn)?
        {
            return Ok(wins);
        }
        let wins = self.search([parts, &[]], rest, turn, false)?;
        Ok(wins.expect("only a polite search is put off"))
    }

    /// The same for a part alone, unless the game turns out to have a hook.
    fn wins_bare(&mut self, part: Part<'a>, turn: Player) -> Step<Option<bool>> {
        let id = self.rules.enter(part)?.id;
        let task = |(id, turn)| {
            let (parts, rest) = ([id].into_iter().collect(), self.zero.id);
            Task::Wins(State { parts, rest, turn })
        };
        self.stack.nest(task, |stack| {
            let terms = Terms {
                order: self.bare_order,
                has_hooks: &self.tables.order.has_hooks,
                killers: &self.tables.order.killers,
                hook_limits: &self.hook_limits,
                meter: &mut self.forms.caches.engine.meter,
                stack,
                apart: None,
            };
            self.rules.wins_bare(id, turn, terms)
        })
    }

    /// The same, if the table or a theorem says.
    #[inline]
    pub(super) fn glance(
        &mut self,
        parts: [&[Part<'a>]; 2],
        rest: Form<'a>,
        turn: Player,
    ) -> Step<Option<bool>> {
        if let (
            [
                Part {
                    record: Some(only), ..
                },
            ],
            [],
        ) = (parts[0], parts[1])
            && let Some(wins) = only.wins_beside(turn, rest.span())
        {
            return Ok(Some(wins));
        }
        // Bounds on the values settle most of what can be settled, with nothing added.
        let (mut span, mut open) = (rest.span(), Parts::new());
        for &part in parts[0].iter().chain(parts[1]) {
            // A theorem that may search is asked only about the parts that would be searched.
            let form = match self.tables.has_dear_theorem.get() {
                true => self.tabled(part),
                false => self.small_value(part)?,
            };
            match form {
                Some(form) => span = span + form.span(),
                None => open.push(part),
            }
        }
        if let [only] = open[..] {
            let known = only
                .record
                .and_then(|record| record.wins_beside(turn, span));
            let is_alone = self.aim == Aim::Outcome && span == Span::default();
            let outcome = || self.rules.known_outcome(is_alone.then_some(only)?);
            if let Some(wins) = known.or_else(|| Some(outcome()?.winner(turn) == turn)) {
                return Ok(Some(wins));
            }
        }
        if self.leads(&open, span, turn.opponent()) {
            return Ok(Some(false));
        }
        let is_new = open.iter().any(|part| part.record.is_none());
        if is_new
            || open.len() == 1 && span.is_exact()
            || self.aim == Aim::Value && !span.is_exact()
        {
            return Ok((open.is_empty() && span.orient(turn).floor > 0).then_some(true));
        }
        Ok(match self.reduce(parts, rest, turn)? {
            Reduced::Settled(wins) => Some(wins),
            Reduced::Open(sum) => self.recall(&sum, turn),
        })
    }

    fn recall(&self, sum: &Sum<'a>, turn: Player) -> Option<bool> {
        let (state, states) = (sum.state(turn)?, &self.tables.states);
        let entry = states.find(&state, states.hash(&state))?;
        self.consult(entry.record()).wins()
    }

    #[inline]
    fn consult(&self, verdict: &'a Verdict) -> &'a Verdict {
        if self.room == Room::Pinning {
            verdict.activity.pin();
        }
        verdict
    }

    /// Searches a sum that a [glance](Self::glance) did not settle. A `polite` search gives `None`
    /// if another thread is inside that sum.
    pub(super) fn search(
        &mut self,
        parts: [&[Part<'a>]; 2],
        rest: Form<'a>,
        turn: Player,
        polite: bool,
    ) -> Step<Option<bool>> {
        let mut sum = match self.reduce(parts, rest, turn)? {
            Reduced::Settled(wins) => return Ok(Some(wins)),
            Reduced::Open(sum) => sum,
        };
        // Moving first, it is enough that the sum is not at most zero.
        let span = sum.rest.span();
        let best_case = Span {
            floor: span.ceiling - 1,
            ceiling: span.floor + 1,
        };
        if span.is_tight() && !sum.rest.is_pile() && self.leads(&sum.parts, best_case, turn) {
            return Ok(Some(true));
        }
        self.enter_all(&mut sum.parts)?;
        if let [
            Part {
                record: Some(only), ..
            },
        ] = sum.parts[..]
            && let Some(wins) = only.wins_beside(turn, span)
        {
            return Ok(Some(wins));
        }
        if sum.parts.len() > 1 && self.shrink(&mut sum)? {
            return self.wins(&sum.parts, sum.rest, turn).map(Some);
        }
        let record = match sum.parts.first().and_then(|part| part.record) {
            Some(part) if sum.is_simple() => Err(part),
            _ => Ok(self.enter_state(&sum, turn)?),
        };
        let (others, first_candidate) = (Parts::new(), self.candidates.len());
        let mut frame = Frame {
            sum: &sum,
            turn,
            record,
            others,
            first_candidate,
        };
        if frame.wins().is_some() || polite && frame.activity().is_busy() {
            return Ok(frame.wins());
        }
        self.meter().work(OPTION_STEPS)?;
        let before = self.meter().steps();
        frame.activity().enter();
        let won = self
            .stack
            .enter()
            .and_then(|()| self.some_move_wins(&mut frame));
        frame.activity().leave(self.meter().steps() - before);
        self.candidates.truncate(first_candidate);
        let task = || Task::Wins(sum.state(turn).expect("the parts are in the table"));
        let won = self.stack.leave(won, task)?;
        frame.set_wins(won);
        Ok(Some(won))
    }

    /// Puts the largest part first, and says whether it could do without any of the others.
    fn shrink(&mut self, sum: &mut Sum<'a>) -> Step<bool> {
        let count = sum.parts.len();
        // Each part has moves, and each move copies every part.
        self.meter().work((count * count / 2) as u64)?;
        self.cancel_pairs(&mut sum.parts);
        sum.parts
            .sort_by_cached_key(|&part| Reverse(self.size(part)));
        while self.aim == Aim::Value && sum.parts.len() > 1 {
            let value = self.locate(sum.parts[sum.parts.len() - 1])?;
            if value.has_large_star() {
                return Ok(true);
            }
            sum.rest = self.forms.add(sum.rest, value)?;
            sum.parts.pop();
        }
        Ok(sum.parts.len() < count)
    }

    fn enter_state(&mut self, sum: &Sum<'a>, turn: Player) -> Step<&'a Verdict> {
        self.meter().work(2 * OPTION_STEPS)?;
        let state = sum.state(turn).expect("the parts are in the table");
        let (hash, meter) = (
            self.tables.states.hash(&state),
            &self.forms.caches.engine.meter,
        );
        let entry = (self.states).enter(&state, hash, |state| state.allocated_bytes(), meter)?;
        Ok(self.consult(entry.ok_or(Halt::Full)?.record()))
    }

    fn some_move_wins(&mut self, frame: &mut Frame<'_, 'a>) -> Step<bool> {
        let (rules, Sum { parts, rest }, turn) = (self.rules, frame.sum, frame.turn);
        if rest.is_pile() || parts.len() > 1 && self.prefers_simple_sums() {
            let won = self.some_move_in_crowd_wins(frame.sum, turn, &|| frame.wins().is_some())?;
            return Ok(frame.wins().unwrap_or(won));
        }
        for (node, others) in frame.sum.places() {
            frame.others = others;
            let won = match self.aim {
                Aim::Value => self.ordered_options(node, turn, &mut |search, batch| {
                    search.winning_option(batch, frame)
                })?,
                Aim::Outcome => rules.options(
                    node.id,
                    turn,
                    match self.prefers_simple_sums() {
                        true => self.tables.order.get().listing().widened(),
                        false => self.tables.order.get().listing(),
                    },
                    &mut |batch| {
                        self.observe(batch)?;
                        Ok(self.winning_option(batch, frame)?.is_some())
                    },
                )?,
            };
            if won {
                return Ok(frame.wins().unwrap_or(true));
            }
        }
        if !rest.is_zero() {
            for option in rest.value().options(turn) {
                self.meter().tick()?;
                let option = self.forms.enter(option)?;
                if !self.wins(parts, option, turn.opponent())? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Counts a stride of options, and notes what it shows of the game.
    #[inline]
    fn observe(&mut self, batch: &Batch<'a>) -> Step<()> {
        self.tables.order.observe(batch);
        if batch.has_sums() {
            self.tables.has_sums.raise();
        }
        if self.tables.has_sums.get() {
            self.small.earn(batch.steps);
        }
        self.count(batch)
    }

    /// The option that wins; or the last one tried, if another thread has settled the sum meanwhile.
    fn winning_option(&mut self, batch: &Batch<'a>, frame: &Frame<'_, 'a>) -> Step<Option<usize>> {
        let (rest, next, first) = (frame.sum.rest, frame.turn.opponent(), frame.first_candidate);
        for option in batch.fresh.clone() {
            match self.glance([batch.option(option), &frame.others], rest, next)? {
                Some(false) => return Ok(Some(option)),
                Some(true) => {}
                None => self.candidates.push(Candidate::new(option)),
            }
        }
        if !batch.is_complete {
            return Ok(None);
        }
        if self.aim == Aim::Outcome && self.tables.order.get() == Order::FewestReplies {
            self.sort_by_replies(batch, first, next)?;
        } else if self.prefers_simple_sums() && self.candidates.len() > first + 1 {
            self.sort_by_hardness(batch, frame)?;
        }
        let mut waiting = Waiting::new(first, &self.candidates);
        while let Some((candidate, may_wait)) = waiting.next(&self.candidates) {
            let parts = [batch.option(candidate.option()), &frame.others];
            match self.search(parts, rest, next, may_wait)? {
                Some(false) => return Ok(Some(candidate.option())),
                Some(true) => {}
                None => self.candidates.push(candidate),
            }
            if frame.wins().is_some() {
                return Ok(Some(candidate.option()));
            }
        }
        self.candidates.truncate(first);
        Ok(None)
    }

    /// Sorts a frame's candidates by the sums that they leave, and then as they were.
    fn sort_by_hardness(&mut self, batch: &Batch<'a>, frame: &Frame<'_, 'a>) -> Step<()> {
        for at in frame.first_candidate..self.candidates.len() {
            let parts = [batch.option(self.candidates[at].option()), &frame.others];
            let hardness = match self.reduce(parts, frame.sum.rest, frame.turn.opponent())? {
                Reduced::Settled(_) => 0,
                Reduced::Open(sum) => self.hardness(&sum.parts, sum.rest),
            };
            let ease = 0i64.saturating_sub_unsigned(hardness);
            self.candidates[at] = self.candidates[at].with_promise(false, ease, 0);
        }
        self.candidates[frame.first_candidate..].sort_unstable();
        Ok(())
    }

    /// Sorts the candidates from `first` on by the moves that they leave to `next`.
    fn sort_by_replies(&mut self, batch: &Batch<'a>, first: usize, next: Player) -> Step<()> {
        if self.candidates.len() - first > 1 {
            for at in first..self.candidates.len() {
                self.meter().watch()?;
                let parts = batch.option(self.candidates[at].option()).iter();
                let replies: u64 = parts.map(|&part| self.moves(part, next)).sum();
                self.candidates[at] = self.candidates[at].with_promise(false, 0, -(replies as i64));
            }
            self.candidates[first..].sort_unstable();
        }
        Ok(())
    }
}
