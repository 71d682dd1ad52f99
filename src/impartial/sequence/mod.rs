//! The nim-values of a heap game, heap by heap, and their period once it is proved.
//!
//! The value `g(n)` of a heap of `n` tokens is the least nimber that no move reaches, where a move
//! that leaves two heaps reaches `g(a) + g(b)`. Many such sequences end by repeating, and a finite
//! check proves it. By the Guy-Smith theorem, if no move of an octal game takes more than `t`
//! tokens, and `g(n + p) = g(n)` for `n0 <= n < 2 n0 + p + t` with `n0 >= 1`, then that holds for
//! all `n >= n0`. Where no move splits a heap, one repeated window of `t` values is enough.
//!
//! The values of a hexadecimal game may instead rise by a *saltus* in each period, which an automaton
//! proves. A [`Period`] is always proved; an [`ObservedPeriod`] is only seen, in any sequence.
//!
//! ```
//! use winways::Nimber;
//! use winways::impartial::rulesets::Octal;
//!
//! let kayles = Octal::kayles().sequence();
//! assert_eq!(kayles.period(100)?, None);
//! let proved = kayles.period(1000)?.unwrap();
//! assert_eq!((proved.period(), proved.preperiod()), (12, 71));
//! assert_eq!(kayles.value(10u64.pow(18))?, Nimber::new(1));
//! # Ok::<(), winways::Error>(())
//! ```

mod census;
mod exhaustive;
mod generator;
mod hexadecimal;
mod kernel;
mod observed;
mod period;
mod sparse;
mod table;
mod terms;
mod values;
mod witness;

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, TryLockError};
use std::time::Duration;

pub use observed::ObservedPeriod;
pub use period::Period;
use table::Table;
pub(crate) use terms::Terms;
use values::Values;

use crate::error::Error;
pub(crate) use crate::game::Rule;
use crate::limits::{Limits, Meter};
use crate::number::Nimber;

/// The values of the single heaps of a [`Subtraction`](super::rulesets::Subtraction),
/// [`Octal`](super::rulesets::Octal), [`Hexadecimal`](super::rulesets::Hexadecimal) or
/// [`Grundy`](super::rulesets::Grundy) game.
///
/// Each query computes only the values that are still missing, and none once a period is proved.
/// The values are shared with the ruleset, its solvers and all clones. Each heap whose value is
/// held counts as a position against the limits.
///
/// A heap too large for all the values before it to be held needs a period. The search for one
/// gives up after a second or two; a higher memory limit lengthens it in proportion.
#[derive(Clone)]
pub struct NimSequence {
    shared: Arc<Shared>,
    limits: Limits,
}

struct Shared {
    rule: Rule,
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    has_threes: bool,
    table: Mutex<Table>,
}

impl NimSequence {
    pub(crate) fn new(rule: Rule) -> Self {
        Self::with_threes(rule, Vec::new())
    }

    /// `threes` are the takes that leave three heaps, which a [`Rule`] does not know.
    pub(crate) fn with_threes(rule: Rule, threes: Vec<u64>) -> Self {
        let (has_threes, table) = (!threes.is_empty(), Mutex::new(Table::new(threes)));
        Self {
            shared: Arc::new(Shared {
                rule,
                has_threes,
                table,
            }),
            limits: Limits::default(),
        }
    }

    /// Sets the limits of each query through this handle.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Starts the clock for work on the values.
    pub(crate) fn meter(&self) -> Meter {
        self.limits.start()
    }

    /// The value of one heap.
    ///
    /// # Errors
    /// A limit was hit. The values computed by then are kept.
    pub fn value(&self, heap: u64) -> Result<Nimber, Error> {
        Ok(self.terms(heap, &mut self.limits.start())?.get(heap))
    }

    /// The values of heaps 0 to `up_to`.
    ///
    /// # Errors
    /// A limit was hit.
    pub fn values(&self, up_to: u64) -> Result<impl Iterator<Item = Nimber> + use<>, Error> {
        let terms = self.terms(up_to, &mut self.limits.start())?;
        Ok((0..=up_to).map(move |heap| terms.get(heap)))
    }

    /// The least period and preperiod, if heaps 0 to `up_to` prove them.
    ///
    /// `None` does not say that there is no period. No test is known for Grundy's game.
    ///
    /// # Errors
    /// A limit was hit.
    pub fn period(&self, up_to: u64) -> Result<Option<Period>, Error> {
        if self.rule().unequal {
            return Ok(None);
        }
        let meter = &mut self.limits.start();
        let mut table = self.lock(meter)?;
        table.cover(self.rule(), up_to, meter)?;
        table.look_for_period(self.rule(), meter)?;
        Ok((table.terms.period).filter(|period| period.proved_at() <= up_to))
    }

    /// The period that heaps 0 to `up_to` show, whether or not they prove it.
    ///
    /// # Errors
    /// A limit was hit.
    pub fn observed_period(&self, up_to: u64) -> Result<Option<ObservedPeriod>, Error> {
        let meter = &mut self.limits.start();
        let terms = self.terms(up_to, meter)?;
        let proved = terms.period.map(|proved| ObservedPeriod {
            period: proved.period,
            preperiod: proved.preperiod,
            saltus: proved.saltus,
            seen_up_to: up_to,
        });
        if let Some(seen) = proved.filter(|seen| seen.first_seen_at() <= up_to) {
            return Ok(Some(seen));
        }
        // So the heaps are held, or are at most a few times as many as those that are.
        ObservedPeriod::among(
            up_to as usize + 1,
            |heap| terms.get(heap as u64).get(),
            meter,
        )
    }

    /// The largest value among heaps 0 to `up_to`.
    ///
    /// # Errors
    /// A limit was hit.
    pub fn max(&self, up_to: u64) -> Result<Nimber, Error> {
        let mut max = 0;
        self.visit(up_to, |terms, heaps| {
            terms.values.for_each(heaps, |heap, value| {
                let rounds = (terms.copies(heap as u64, up_to) - 1) as u64;
                max = max.max(value as u64 + rounds * terms.saltus());
            });
        })?;
        Ok(Nimber::new(max))
    }

    /// The ordinary sum of the values of heaps 0 to `up_to`, a checksum to compare programs by.
    ///
    /// # Errors
    /// A limit was hit.
    pub fn sum(&self, up_to: u64) -> Result<u128, Error> {
        let mut sum = 0;
        self.visit(up_to, |terms, heaps| sum += terms.sum(heaps, up_to))?;
        Ok(sum)
    }

    /// Visits the heaps to `up_to` whose values are stored, a stretch at a time.
    fn visit(&self, up_to: u64, mut visit: impl FnMut(&Terms, Range<usize>)) -> Result<(), Error> {
        let meter = &mut self.limits.start();
        let terms = self.terms(up_to, meter)?;
        let end = up_to.saturating_add(1).min(terms.values.len() as u64) as usize;
        for heaps in Values::stretches(0..end) {
            visit(&terms, heaps);
            meter.work(Values::STRETCH as u64)?;
        }
        Ok(())
    }

    /// Whether a move may leave three heaps, without which there is no saltus.
    #[cfg(feature = "cli")]
    pub(crate) fn may_have_saltus(&self) -> bool {
        self.shared.has_threes
    }

    /// The moves that leave at most two heaps.
    pub(crate) fn rule(&self) -> &Rule {
        &self.shared.rule
    }

    /// Terms that cover `heap`.
    pub(crate) fn terms(&self, heap: u64, meter: &mut Meter) -> Result<Arc<Terms>, Error> {
        let mut table = self.lock(meter)?;
        table.cover(self.rule(), heap, meter)?;
        table.terms.check_fit(heap)?;
        Ok(Arc::clone(&table.terms))
    }

    /// Waits for another thread's query without losing sight of the deadline.
    fn lock(&self, meter: &Meter) -> Result<MutexGuard<'_, Table>, Error> {
        let mut waits = 0u32;
        loop {
            match self.shared.table.try_lock() {
                Ok(table) => return Ok(table),
                // A progress callback panicked, and those run only where the table is sound.
                Err(TryLockError::Poisoned(table)) => return Ok(table.into_inner()),
                Err(TryLockError::WouldBlock) => meter.limits().check()?,
            }
            waits = waits.saturating_add(1);
            match waits {
                ..100 => std::thread::yield_now(),
                _ => std::thread::sleep(Duration::from_millis(1)),
            }
        }
    }
}

impl fmt::Debug for NimSequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NimSequence")
            .field("rule", self.rule())
            .finish_non_exhaustive()
    }
}
