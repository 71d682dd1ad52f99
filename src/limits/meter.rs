//! Holding one running query to its limits.

use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use super::bounds::{Limits, Progress};
use super::ledger::Ledger;
use crate::error::{Error, Limit};

/// The limits of one running query, and the steps that it has taken.
#[derive(Clone, Debug)]
pub(crate) struct Meter {
    limits: Limits,
    countdown: u64,
    /// The steps that will have been counted when the countdown ends.
    steps_at_poll: u64,
    budget_end: u64,
    stride: u64,
    /// The steps that are counted for each thing that may be slow.
    grain: u64,
    polled: Option<Instant>,
    reported: Option<Instant>,
    progress: Progress,
}

impl Limits {
    /// Starts the clock for one query and opens its ledger, unless it is part of a larger query.
    pub(crate) fn start(&self) -> Meter {
        let mut limits = self.clone();
        if let Some(timeout) = limits.timeout.take() {
            let end = Instant::now().checked_add(timeout);
            limits.due = limits.due.into_iter().chain(end).min();
        }
        if limits.positions.min(limits.memory) < usize::MAX {
            limits.ledger.get_or_insert_default();
        }
        Meter {
            limits,
            countdown: 0,
            steps_at_poll: 0,
            budget_end: u64::MAX,
            stride: 1,
            grain: 1,
            polled: None,
            reported: None,
            progress: Progress::default(),
        }
    }
}

impl Meter {
    /// The limits with the clock running, for a hook or a nested query.
    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Counts one small step. Cheap enough for an inner loop.
    #[inline]
    pub(crate) fn tick(&mut self) -> Result<(), Error> {
        self.work(1)
    }

    /// Counts a piece of work worth about `steps` small steps.
    #[inline]
    pub(crate) fn work(&mut self, steps: u64) -> Result<(), Error> {
        match self.countdown.checked_sub(steps) {
            Some(left) => {
                self.countdown = left;
                Ok(())
            }
            None => self.recount(steps),
        }
    }

    /// Notes a call into the game that counts no step, but may be slow.
    #[inline]
    pub(crate) fn watch(&mut self) -> Result<(), Error> {
        match self.countdown.checked_sub(self.grain) {
            Some(left) => {
                (self.countdown, self.steps_at_poll) = (left, self.steps_at_poll - self.grain);
                Ok(())
            }
            None => self.recount(0),
        }
    }

    /// The steps counted so far.
    #[inline]
    pub(crate) fn steps(&self) -> u64 {
        self.steps_at_poll - self.countdown
    }

    /// The steps that are left of the budget, if there is one.
    pub(crate) fn budget(&self) -> Option<u64> {
        (self.budget_end < u64::MAX).then(|| self.budget_end.saturating_sub(self.steps()))
    }

    /// Makes work fail with [`Error::over_budget`] once it has taken `budget` more steps; or with
    /// `None`, lifts that bound.
    pub(crate) fn set_budget(&mut self, budget: Option<u64>) {
        self.budget_end = budget.map_or(u64::MAX, |budget| self.steps().saturating_add(budget));
        self.count_down(self.steps(), self.countdown);
    }

    /// Says that a move, which may be slow, now counts so many `steps`. The clock is then read no
    /// more often than if it counted one.
    pub(crate) fn set_grain(&mut self, steps: u64) {
        self.grain = steps;
    }

    fn count_down(&mut self, steps: u64, stride: u64) {
        self.countdown = stride.min(self.budget_end.saturating_sub(steps));
        self.steps_at_poll = steps + self.countdown;
    }

    #[cold]
    fn recount(&mut self, more: u64) -> Result<(), Error> {
        let steps = self.steps().saturating_add(more);
        self.count_down(steps, 0);
        if steps > self.budget_end {
            return Err(Error::over_budget());
        }
        let stride = self.poll()?;
        self.count_down(steps, stride);
        Ok(())
    }

    /// Sets what the progress callback hears next.
    #[inline]
    pub(crate) fn set_progress(&mut self, done: u64, total: Option<u64>) {
        self.progress = Progress { done, total };
    }

    /// The query's ledger. There is none where nothing is bounded.
    #[inline]
    pub(crate) fn ledger(&self) -> Option<&Arc<Ledger>> {
        self.limits.ledger.as_ref()
    }

    /// The positions and the bytes that no claim has taken.
    #[inline]
    pub(crate) fn room(&self) -> [usize; 2] {
        let [positions, bytes] = self.ledger().map_or([0; 2], |ledger| ledger.total());
        [
            self.limits.positions.saturating_sub(positions),
            self.max_memory().saturating_sub(bytes),
        ]
    }

    /// Checks that `positions` and `bytes` fit beside all that is claimed. That is enough for a
    /// buffer that is soon dropped; what is held while other things grow needs a
    /// [`Claim`](crate::store::Claim).
    #[inline]
    pub(crate) fn hold(&self, positions: usize, bytes: usize) -> Result<(), Error> {
        let room = self.room();
        if positions > room[0] || bytes > room[1] {
            return Err(self.out_of_room(positions > room[0]));
        }
        Ok(())
    }

    /// No allocation can pass `isize::MAX`, so a saturated size is refused under any limits.
    #[inline]
    pub(crate) fn max_memory(&self) -> usize {
        self.limits.memory.min(isize::MAX as usize)
    }

    pub(crate) fn max_positions(&self) -> usize {
        self.limits.positions
    }

    #[cold]
    fn out_of_room(&self, for_positions: bool) -> Error {
        if for_positions {
            let message = match self.max_positions() {
                1 => "the limit of 1 position was hit".to_owned(),
                most => format!("the limit of {most} positions was hit"),
            };
            return Error::exceeded(Limit::Positions, message);
        }
        let size = match self.max_memory() >> 20 {
            0 => format!("{} bytes", self.max_memory()),
            megabytes => format!("{megabytes} MB"),
        };
        Error::exceeded(Limit::Memory, format!("the memory limit of {size} was hit"))
    }

    /// Checks the limits on time, and says how many steps may pass before the next check.
    fn poll(&mut self) -> Result<u64, Error> {
        // Quick steps may be followed by slow ones, and a whole stride of those passes unwatched.
        const LONGEST_STRIDE: u64 = 128;
        const POLL_EVERY: Duration = Duration::from_millis(2);
        const REPORT_EVERY: Duration = Duration::from_millis(50);

        let limits = &self.limits;
        limits.check()?;
        if limits.deadline.is_none() && limits.due.is_none() && limits.progress.is_none() {
            if limits.cancel.is_empty() {
                return Ok(u64::MAX);
            }
            // Outside a browser, WebAssembly may have no clock to pace the checks by.
            if cfg!(target_family = "wasm") {
                return Ok(0);
            }
        }
        // A step can be a user's slow `moves`, so the stride follows the clock.
        let now = Instant::now();
        let quick = self.polled.is_some_and(|then| now - then < POLL_EVERY);
        self.stride = if quick {
            self.stride * 2
        } else {
            self.stride / 8
        };
        self.stride = self.stride.clamp(1, LONGEST_STRIDE);
        self.polled = Some(now);
        if let Some(callback) = &limits.progress
            && now - *self.reported.get_or_insert(now) >= REPORT_EVERY
        {
            self.reported = Some(now);
            callback(self.progress);
        }
        Ok(self.stride * self.grain - 1)
    }
}
