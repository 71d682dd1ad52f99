//! Bounds on the work that a query may do, and the meter that holds it to them.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::error::{Error, Limit};

const DEFAULT_MEMORY: u64 = 4 << 30;

/// Bounds on positions, memory and time, with a way to cancel and to watch progress.
///
/// By default memory is bounded at 4 GiB and nothing else is. Work that passes a bound ends in an
/// error of kind [`ErrorKind::Limit`](crate::ErrorKind::Limit), and the solver stays usable.
///
/// ```
/// use std::time::Duration;
/// use winways::{CancelToken, Limit, Limits};
///
/// let token = CancelToken::new();
/// let limits = Limits::default()
///     .max_memory(256 << 20)
///     .timeout(Duration::from_secs(5))
///     .cancel_token(token.clone());
/// token.cancel();
/// assert_eq!(limits.check().unwrap_err().limit(), Some(Limit::Cancelled));
/// ```
#[derive(Clone)]
#[must_use]
pub struct Limits {
    positions: usize,
    memory: usize,
    timeout: Option<Duration>,
    deadline: Option<Instant>,
    cancel: Vec<CancelToken>,
    progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            memory: usize::try_from(DEFAULT_MEMORY).unwrap_or(usize::MAX / 2),
            ..Self::none()
        }
    }
}

impl Limits {
    /// No bounds at all, not even on memory.
    pub fn none() -> Self {
        Self {
            positions: usize::MAX,
            memory: usize::MAX,
            timeout: None,
            deadline: None,
            cancel: Vec::new(),
            progress: None,
        }
    }

    /// Bounds the positions that a solver holds at once.
    pub fn max_positions(mut self, positions: usize) -> Self {
        self.positions = positions;
        self
    }

    /// Bounds the memory that a solver or an operation holds, in bytes.
    pub fn max_memory(mut self, bytes: usize) -> Self {
        self.memory = bytes;
        self
    }

    /// Bounds the time of each query, counted from its start.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = Some(timeout);
        self
    }

    /// Stops every query at this instant.
    pub fn deadline(mut self, deadline: Instant) -> Self {
        self.deadline = Some(deadline);
        self
    }

    /// Stops every query once `token` is cancelled.
    pub fn cancel_token(mut self, token: CancelToken) -> Self {
        self.cancel = vec![token];
        self
    }

    /// Calls `callback` about twenty times a second while a long query runs.
    pub fn on_progress(mut self, callback: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.progress = Some(Arc::new(callback));
        self
    }

    /// Checks the deadline and the cancel token, for long work in a game's own hooks. In the
    /// limits that a solver hands to a hook, the timeout has already become a deadline.
    ///
    /// # Errors
    /// The deadline has passed or the token is cancelled.
    pub fn check(&self) -> Result<(), Error> {
        if self.cancel.iter().any(CancelToken::is_cancelled) {
            return Err(Error::exceeded(Limit::Cancelled, "the work was cancelled"));
        }
        if self.deadline.is_some_and(|end| Instant::now() >= end) {
            return Err(Error::exceeded(Limit::Time, "the time limit was hit"));
        }
        Ok(())
    }

    /// The limits of one of several threads that share the work, until it is `finished`.
    #[cfg(feature = "parallel")]
    pub(crate) fn share(&self, threads: usize, finished: &CancelToken) -> Self {
        let mut limits = self.clone().max_memory(self.memory / threads);
        limits.cancel.push(finished.clone());
        limits
    }

    /// Starts the clock for one query.
    pub(crate) fn start(&self) -> Meter {
        let mut limits = self.clone();
        if let Some(timeout) = limits.timeout.take() {
            let end = Instant::now().checked_add(timeout);
            limits.deadline = limits.deadline.into_iter().chain(end).min();
        }
        Meter {
            limits,
            countdown: 0,
            steps_at_poll: 0,
            budget_end: u64::MAX,
            stride: 1,
            polled: None,
            reported: None,
            progress: Progress::default(),
        }
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("max_positions", &self.positions)
            .field("max_memory", &self.memory)
            .field("timeout", &self.timeout)
            .field("deadline", &self.deadline)
            .finish_non_exhaustive()
    }
}

/// Stops work from another thread. Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<AtomicBool>);

impl CancelToken {
    /// A token that is not cancelled.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops all work that watches this token, now and until [`reset`](Self::reset).
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Lets work run again.
    pub fn reset(&self) {
        self.0.store(false, Ordering::Relaxed);
    }

    /// Whether the token is cancelled.
    #[must_use]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// How far a query has come; see [`Limits::on_progress`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    done: u64,
    total: Option<u64>,
}

impl Progress {
    /// The work done, in the query's own unit: positions solved, heaps, steps.
    #[must_use]
    pub fn done(&self) -> u64 {
        self.done
    }

    /// The work in all, in the same unit, where it is known beforehand.
    #[must_use]
    pub fn total(&self) -> Option<u64> {
        self.total
    }
}

/// The limits of one running query.
#[derive(Clone, Debug)]
pub(crate) struct Meter {
    limits: Limits,
    countdown: u64,
    /// The steps that will have been counted when the countdown ends.
    steps_at_poll: u64,
    budget_end: u64,
    stride: u64,
    polled: Option<Instant>,
    reported: Option<Instant>,
    progress: Progress,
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

    /// The steps counted so far.
    #[inline]
    pub(crate) fn steps(&self) -> u64 {
        self.steps_at_poll - self.countdown
    }

    /// Makes work fail once it has taken `budget` more steps; or with `None`, lifts that bound.
    pub(crate) fn set_budget(&mut self, budget: Option<u64>) {
        self.budget_end = budget.map_or(u64::MAX, |budget| self.steps().saturating_add(budget));
        self.count_down(self.steps(), self.countdown);
    }

    /// Whether it was the budget that stopped the work.
    pub(crate) fn is_over_budget(&self) -> bool {
        self.steps() > self.budget_end
    }

    fn count_down(&mut self, steps: u64, stride: u64) {
        self.countdown = stride.min(self.budget_end.saturating_sub(steps));
        self.steps_at_poll = steps + self.countdown;
    }

    #[cold]
    fn recount(&mut self, more: u64) -> Result<(), Error> {
        let steps = self.steps().saturating_add(more);
        self.count_down(steps, 0);
        if self.is_over_budget() {
            return Err(Error::exceeded(Limit::Size, "the work passed its budget"));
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

    /// Checks that `positions` and `bytes` may be held. Call it before a large allocation.
    #[inline]
    pub(crate) fn hold(&self, positions: usize, bytes: usize) -> Result<(), Error> {
        // No allocation can pass `isize::MAX`, so a saturated size is refused under any limits.
        if positions > self.limits.positions || bytes > self.max_memory() {
            return Err(self.out_of_room(positions));
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn max_memory(&self) -> usize {
        self.limits.memory.min(isize::MAX as usize)
    }

    pub(crate) fn max_positions(&self) -> usize {
        self.limits.positions
    }

    #[cold]
    fn out_of_room(&self, positions: usize) -> Error {
        let (most, bytes) = (self.limits.positions, self.max_memory());
        if positions > most {
            let message = format!("the limit of {most} positions was hit");
            return Error::exceeded(Limit::Positions, message);
        }
        let size = match bytes >> 20 {
            0 => format!("{bytes} bytes"),
            megabytes => format!("{megabytes} MB"),
        };
        Error::exceeded(Limit::Memory, format!("the memory limit of {size} was hit"))
    }

    /// Looks at the clock, and says how many steps may pass before the next look.
    fn poll(&mut self) -> Result<u64, Error> {
        // Quick steps may be followed by slow ones, and a whole stride of those passes unwatched.
        const LONGEST_STRIDE: u64 = 128;
        const POLL_EVERY: Duration = Duration::from_millis(2);
        const REPORT_EVERY: Duration = Duration::from_millis(50);

        let limits = &self.limits;
        if limits.deadline.is_none() && limits.cancel.is_empty() && limits.progress.is_none() {
            return Ok(u64::MAX);
        }
        limits.check()?;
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
        Ok(self.stride - 1)
    }
}
