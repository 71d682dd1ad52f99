//! A distribution, carried forward a step at a time.

use dashu_int::UBig;
use hashbrown::HashMap;

use super::analysis::Weights;
use super::fraction::{bytes, content, include_factor};
use super::table::Rows;
use crate::error::Error;
use crate::limits::Meter;

impl Weights {
    pub(super) fn bytes(&self) -> usize {
        self.states.len().saturating_mul(80 + bytes(&self.total))
    }

    /// Removes the weight that has reached absorbing states, and gives its sum.
    pub(super) fn remove_absorbed(&mut self, rows: &Rows) -> UBig {
        let absorbed = (self.states).extract_if(.., |(state, _)| rows.is_absorbing(*state));
        absorbed.map(|(_, weight)| weight).sum()
    }

    /// The weights a step later, in the order of their states.
    pub(super) fn step(&self, rows: &Rows, held: usize, meter: &mut Meter) -> Result<Self, Error> {
        let mut growth = UBig::ONE;
        for (state, _) in &self.states {
            meter.work(bytes(&growth) as u64 / 8)?;
            include_factor(&mut growth, rows.scale(*state));
        }
        let mut total = &self.total * &growth;
        let (held, each) = (held + self.bytes(), 80 + bytes(&total));
        let mut next = HashMap::<u32, UBig>::with_capacity(self.states.len());
        for (state, weight) in &self.states {
            let factor = &growth / rows.scale(*state);
            if rows.is_absorbing(*state) {
                *next.entry(*state).or_default() += weight * &factor;
            }
            for (target, share) in rows.row(*state) {
                meter.work(each as u64 / 64)?;
                *next.entry(target).or_default() += weight * (share * &factor);
            }
            meter.hold(0, next.len().saturating_mul(each).saturating_add(held))?;
        }
        let mut states: Vec<_> = next.into_iter().collect();
        states.sort_unstable_by_key(|entry| entry.0);
        // A gcd with the small growth is cheap, and finds what this step brought in needlessly.
        let common = content(&growth, states.iter().map(|entry| &entry.1));
        if !common.is_one() {
            total /= &common;
            states.iter_mut().for_each(|entry| entry.1 /= &common);
        }
        Ok(Self { states, total })
    }

    /// Whether both are written alike, and so have the same future.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.total == other.total && self.states == other.states
    }
}
