//! The part of a nim-sequence that is known.

use super::Period;
use super::values::Values;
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

    /// The value of a heap that is covered.
    #[inline]
    pub(crate) fn get(&self, heap: u64) -> Nimber {
        let heap = self.period.map_or(heap, |period| period.reduce(heap));
        Nimber::new(self.values.get(heap as usize) as u64)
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
