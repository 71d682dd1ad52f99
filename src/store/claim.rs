//! Shares of a query's bounds on positions and memory.

use std::sync::Arc;

use crate::error::Error;
use crate::limits::{Amount, Ledger, Meter};

/// What one table or stack holds, as entered in the ledger of a query. Dropping it gives that back.
#[derive(Debug, Default)]
pub(crate) struct Claim {
    ledger: Option<Arc<Ledger>>,
    held: Amount,
    /// A little more than is held, so that most changes need not touch the ledger.
    posted: Amount,
}

/// The share by which a claim is rounded up.
const SLACK: usize = 64;

impl Claim {
    /// A claim on `bytes`, for a buffer of fixed size.
    pub(crate) fn of(bytes: usize, meter: &Meter) -> Result<Self, Error> {
        let mut claim = Self::default();
        claim.set(0, bytes, meter).map(|()| claim)
    }

    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        self.held[1]
    }

    /// Claims `positions` and `bytes` in all, or fails and stays as it was. Call it before a large
    /// allocation.
    #[inline]
    pub(crate) fn set(
        &mut self,
        positions: usize,
        bytes: usize,
        meter: &Meter,
    ) -> Result<(), Error> {
        let near = |held: usize, posted: usize| posted.wrapping_sub(held) <= posted / (SLACK / 2);
        if !(near(positions, self.posted[0]) && near(bytes, self.posted[1]) && self.is_in(meter)) {
            self.post([positions, bytes], meter)?;
        }
        self.held = [positions, bytes];
        Ok(())
    }

    /// Claims `positions` and `bytes` more.
    #[inline]
    pub(crate) fn add(
        &mut self,
        positions: usize,
        bytes: usize,
        meter: &Meter,
    ) -> Result<(), Error> {
        let positions = self.held[0].saturating_add(positions);
        self.set(positions, self.held[1].saturating_add(bytes), meter)
    }

    /// Makes room in `column` for `more` items, and claims the bytes that this adds. Near the limit
    /// it grows by less than a vector would.
    #[inline]
    pub(crate) fn reserve<T>(
        &mut self,
        column: &mut Vec<T>,
        more: usize,
        meter: &Meter,
    ) -> Result<(), Error> {
        match column.capacity() - column.len() < more {
            true => self.extend(column, more, meter),
            false => Ok(()),
        }
    }

    /// Pushes onto a column whose capacity this claims.
    #[inline]
    pub(crate) fn push<T>(
        &mut self,
        column: &mut Vec<T>,
        item: T,
        meter: &Meter,
    ) -> Result<(), Error> {
        self.reserve(column, 1, meter).map(|()| column.push(item))
    }

    #[cold]
    fn extend<T>(&mut self, column: &mut Vec<T>, more: usize, meter: &Meter) -> Result<(), Error> {
        let (size, old) = (size_of::<T>().max(1), column.capacity());
        let step = (old + 4).min(meter.room()[1] / 4 / size).max(old / 16);
        let capacity = column.len().saturating_add(more).max(old + step);
        self.add(0, (capacity - old).saturating_mul(size), meter)?;
        column.reserve_exact(capacity - column.len());
        Ok(())
    }

    /// Gives back `positions` and `bytes`.
    pub(crate) fn release(&mut self, positions: usize, bytes: usize) {
        self.held = [
            self.held[0].saturating_sub(positions),
            self.held[1].saturating_sub(bytes),
        ];
        self.enter(self.held);
    }

    /// Carries what an earlier query left over to this query's ledger.
    pub(crate) fn renew(&mut self, meter: &Meter) {
        if !self.is_in(meter) {
            self.enter([0; 2]);
            self.ledger = meter.ledger().cloned();
            self.enter(self.held);
        }
    }

    #[inline]
    fn is_in(&self, meter: &Meter) -> bool {
        self.ledger.as_ref().map(Arc::as_ptr) == meter.ledger().map(Arc::as_ptr)
    }

    fn post(&mut self, wanted: Amount, meter: &Meter) -> Result<(), Error> {
        self.renew(meter);
        let more = [0, 1].map(|at| wanted[at].saturating_sub(self.posted[at]));
        meter.hold(more[0], more[1])?;
        let room = meter.room();
        let slack = |at: usize| (wanted[at] / SLACK).min(room[at].saturating_sub(more[at]) / 2);
        self.enter([0, 1].map(|at| wanted[at] + slack(at)));
        Ok(())
    }

    fn enter(&mut self, posted: Amount) {
        if let Some(ledger) = &self.ledger {
            ledger.post(self.posted, posted);
        }
        self.posted = posted;
    }
}

/// The copy enters a ledger when it is next used.
impl Clone for Claim {
    fn clone(&self) -> Self {
        Self {
            ledger: None,
            held: self.held,
            posted: self.held,
        }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.enter([0; 2]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Limit, Limits};

    #[test]
    fn claims_share_one_bound_and_return_what_they_took() {
        let limits = Limits::default().max_memory(10_000).max_positions(500);
        let meter = limits.start();
        let nested = meter.limits().start();
        let mut first = Claim::of(6000, &meter).unwrap();
        let refused = Claim::of(4001, &nested).unwrap_err();
        assert_eq!(refused.limit(), Some(Limit::Memory));
        assert!(Claim::of(3000, &nested).is_ok());
        assert!((0..500).all(|_| first.add(1, 8, &meter).is_ok()));
        let refused = first.add(1, 0, &meter).unwrap_err();
        assert_eq!(refused.limit(), Some(Limit::Positions));

        let next = limits.start();
        first.renew(&next);
        assert_eq!([meter.room(), next.room()], [[500, 10_000], [0, 0]]);
        drop(first);
        assert_eq!(next.room(), [500, 10_000]);
    }
}
