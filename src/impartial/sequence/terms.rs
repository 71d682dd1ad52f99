//! The part of a nim-sequence that is known.

use std::ops::Range;

use super::Period;
use super::values::Values;
use crate::error::{Error, Limit};
use crate::number::Nimber;

/// The values computed so far. Once a period is proved, they end with its first round.
#[derive(Clone, Debug, Default)]
pub(crate) struct Terms {
    pub(super) values: Values,
    pub(crate) period: Option<Period>,
}

impl Terms {
    pub(super) fn covers(&self, heap: u64) -> bool {
        self.period.is_some() || heap < self.values.len() as u64
    }

    /// Refuses heaps up to `last` if a saltus takes one of their values past what a nimber holds.
    pub(super) fn check_fit(&self, last: u64) -> Result<(), Error> {
        let Some(period) = self.period.filter(|period| period.saltus > 0) else {
            return Ok(());
        };
        // The values of the first period fit, and the largest of the others are in the last.
        let mut heaps = last.saturating_sub(period.period)..=last;
        match heaps.find(|&heap| period.value(&self.values, heap) > u64::MAX.into()) {
            None => Ok(()),
            Some(heap) => {
                let message = format!("heap {heap} is worth too much: a nimber is below 2^64");
                Err(Error::exceeded(Limit::Size, message))
            }
        }
    }

    pub(super) fn saltus(&self) -> u64 {
        self.period.map_or(0, Period::saltus)
    }

    /// The value of a heap that is covered, and fits.
    #[inline]
    pub(crate) fn get(&self, heap: u64) -> Nimber {
        Nimber::new(match self.period {
            Some(period) => period.value(&self.values, heap) as u64,
            None => self.values.get(heap as usize) as u64,
        })
    }

    /// The sum of the values of a stretch of stored `heaps`, and of their copies up to `last`.
    pub(super) fn sum(&self, heaps: Range<usize>, last: u64) -> u128 {
        // With no copies it fits 64 bits, which the processor adds many at a time.
        if self.period.is_none() {
            let mut sum = 0;
            self.values.for_each(heaps, |_, value| sum += value as u64);
            return sum.into();
        }
        let mut sum = 0;
        self.values.for_each(heaps, |heap, value| {
            let copies = self.copies(heap as u64, last);
            sum += copies * value as u128;
            if self.saltus() > 0 {
                sum += copies * (copies - 1) / 2 * u128::from(self.saltus());
            }
        });
        sum
    }

    /// How many of the heaps 0 to `last` take their value from the stored `heap`, itself included.
    pub(super) fn copies(&self, heap: u64, last: u64) -> u128 {
        match self.period {
            Some(period) if heap >= period.preperiod() => {
                u128::from((last - heap) / period.period()) + 1
            }
            _ => 1,
        }
    }
}
