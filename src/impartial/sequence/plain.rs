//! A heap's value by the definition.

use super::rule::Rule;
use super::values::{Cell, Values, with_cells};
use crate::error::Error;
use crate::limits::Meter;

/// Takes the mex of all of a heap's options.
#[derive(Debug, Default)]
pub(super) struct Plain {
    /// For each value, the last call in which an option had it.
    reached: Vec<u64>,
    call: u64,
}

impl Plain {
    /// The value of the heap that follows `values`, none of which passes `largest`.
    pub(super) fn next_value(
        &mut self,
        rule: &Rule,
        values: &Values,
        largest: usize,
        meter: &mut Meter,
    ) -> Result<usize, Error> {
        self.reached.resize((largest + 1).next_power_of_two(), 0);
        self.call += 1;
        with_cells!(values, cells => self.mark_options(rule, cells, meter))?;
        Ok((self.reached.iter().take_while(|&&call| call == self.call)).count())
    }

    fn mark_options<T: Cell>(
        &mut self,
        rule: &Rule,
        cells: &[T],
        meter: &mut Meter,
    ) -> Result<(), Error> {
        let (heap, call, reached) = (cells.len() as u64, self.call, &mut self.reached[..]);
        if rule.clears(heap) {
            reached[0] = call;
        }
        for remainder in rule.remainders(heap) {
            reached[cells[remainder as usize].get()] = call;
        }
        for total in rule.totals(heap) {
            let (smaller, larger) = halves(rule, cells, total);
            for (&a, &b) in smaller.iter().zip(larger.iter().rev()) {
                reached[(a ^ b).get()] = call;
            }
            meter.work(smaller.len() as u64)?;
        }
        meter.work(1 + rule.shorten.len() as u64)
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.reached[..])
    }
}

/// The values of the smaller and of the larger heaps in the splits of `total` tokens. The first
/// of one goes with the last of the other.
pub(super) fn halves<'a, T>(rule: &Rule, cells: &'a [T], total: u64) -> (&'a [T], &'a [T]) {
    let (splits, total) = (rule.splits(total) as usize, total as usize);
    (&cells[1..=splits], &cells[total - splits..total])
}

/// The number of moves from `heap`, near enough to measure work by.
pub(super) fn option_count(rule: &Rule, heap: usize) -> u64 {
    let splits: u64 = rule.totals(heap as u64).map(|total| total / 2).sum();
    splits + rule.shorten.partition_point(|&take| take < heap as u64) as u64
}
