//! Computing further values, by whichever method suits the values so far.
//!
//! A heap's value is the least that no move reaches. [`Witnesses`] show in bulk that most smaller
//! values are reached; a search through the heap's splits settles each of the [`Doubts`] that are
//! left. The last search fails, and so tries every split, unless a [`Sparse`] space spares it.
//! Estimates of work choose among these methods, and never affect a value.

use super::census::Census;
use super::kernel::{BLOCK, GROUP, Kernel};
use super::plain::{Plain, halves, option_count};
use super::rule::Rule;
use super::sparse::{Space, Sparse};
use super::values::{Cell, Values, with_cells};
use super::witness::{Doubts, Witnesses};
use crate::error::Error;
use crate::limits::Meter;

/// Smaller heaps are left to the definition.
const FIRST_FAST: u64 = 128;

/// The bytes of values that a search tries in one unit of work.
const SEARCH_SPEED: u64 = 48;

/// All that is kept beside the values. It is sound wherever the meter can stop the work.
#[derive(Debug, Default)]
pub(super) struct Generator {
    kernel: Kernel,
    plain: Plain,
    census: Census,
    witnesses: Witnesses,
    doubts: Doubts,
    sparse: Option<Sparse>,
    /// The length at which to choose the method anew.
    next_plan: usize,
    largest: usize,
    work: u64,
}

impl Generator {
    /// The work done so far, in units of about a processor cycle.
    pub(super) fn work(&self) -> u64 {
        self.work
    }

    /// Adds at least one value, and stops at `end` values or sooner.
    pub(super) fn advance(
        &mut self,
        rule: &Rule,
        values: &mut Values,
        end: usize,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        let len = values.len();
        let first_fast = match rule.split.is_empty() {
            true => u64::MAX,
            false => FIRST_FAST + rule.longest_take(),
        };
        if (len as u64) < first_fast {
            let end = first_fast.min(end.min(len + BLOCK) as u64) as usize;
            values.reserve(end, self.bytes(), meter)?;
            return (len..end).try_for_each(|_| {
                let value = self.by_definition(rule, values, meter)?;
                self.push(values, value, meter)
            });
        }
        if !self.doubts.apply(len, self.space()) {
            self.start_block(rule, values, meter)?;
        }
        let end = end.min(self.doubts.end());
        values.reserve(end, self.bytes(), meter)?;
        match self.sparse {
            Some(_) => self.advance_sparse(rule, values, end, meter),
            None => (len..end).try_for_each(|_| {
                let value = self.settle(rule, values, usize::MAX, meter)?;
                self.push(values, value, meter)
            }),
        }
    }

    fn space(&self) -> Option<Space> {
        self.sparse.as_ref().map(|sparse| sparse.space)
    }

    fn push(&mut self, values: &mut Values, value: usize, meter: &Meter) -> Result<(), Error> {
        values.push(value, meter)?;
        self.largest = self.largest.max(value);
        Ok(())
    }

    fn by_definition(
        &mut self,
        rule: &Rule,
        values: &Values,
        meter: &mut Meter,
    ) -> Result<usize, Error> {
        self.work += 32 + option_count(rule, values.len());
        self.plain.next_value(rule, values, self.largest, meter)
    }

    fn start_block(
        &mut self,
        rule: &Rule,
        values: &Values,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        let len = values.len();
        let full_search = option_count(rule, len) * values.width() as u64 / SEARCH_SPEED;
        if len >= self.next_plan {
            self.plan(rule, values, full_search, meter)?;
            self.next_plan = len + len / 2;
        }
        self.witnesses.record(rule, values, self.largest);
        let space = self.space();
        let search = 100 + (full_search / 4).min(2000);
        let (doubts, work) = Doubts::new(&self.witnesses, self.kernel, rule, space, search, meter)?;
        self.doubts = doubts;
        self.work += work;
        Ok(())
    }

    fn plan(
        &mut self,
        rule: &Rule,
        values: &Values,
        full_search: u64,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        self.census.update(values, self.largest, meter)?;
        self.witnesses.plan(self.census.recent(), values.len());
        let space = self.census.sparsest(rule).filter(|&(space, rare)| {
            let pivots = rare * rule.split.len() as u64;
            let cost = Sparse::estimate(pivots, space.planes(self.largest));
            self.largest <= Sparse::LARGEST && cost < 100 + 2 * full_search
        });
        let space = space.map(|(space, _)| space);
        if space != self.space() {
            self.sparse = None;
            self.sparse =
                (space.map(|space| Sparse::new(space, rule, values, meter))).transpose()?;
        }
        Ok(())
    }

    /// Adds values until one is rare or a record, or there are `end` of them.
    fn advance_sparse(
        &mut self,
        rule: &Rule,
        values: &mut Values,
        end: usize,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        let Some(mut sparse) = self.sparse.take() else {
            return Ok(());
        };
        let result = self.run_groups(&mut sparse, rule, values, end, meter);
        self.sparse = Some(sparse).filter(|_| self.largest <= Sparse::LARGEST);
        result
    }

    fn run_groups(
        &mut self,
        sparse: &mut Sparse,
        rule: &Rule,
        values: &mut Values,
        end: usize,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        sparse.prepare(rule, values, self.largest, meter)?;
        let cost = sparse.cost();
        for first in (values.len()..end).step_by(GROUP) {
            self.work += GROUP as u64 * cost;
            meter.work(cost / 2)?;
            sparse.start_group(self.kernel);
            for (lane, heap) in (first..end.min(first + GROUP)).enumerate() {
                let (rank, candidate) = sparse.candidate(heap, lane).unwrap_or((0, usize::MAX));
                if candidate >= self.doubts.least(heap) {
                    let value = self.settle(rule, values, candidate, meter)?;
                    if value != candidate || value > self.largest {
                        self.push(values, value, meter)?;
                        sparse.push(rule, heap, value);
                        return Ok(());
                    }
                }
                values.push(candidate, meter)?;
                sparse.push_common(rank);
            }
        }
        Ok(())
    }

    /// The value of the next heap, given that `candidate` is out of its reach.
    #[inline(never)]
    fn settle(
        &mut self,
        rule: &Rule,
        values: &Values,
        candidate: usize,
        meter: &mut Meter,
    ) -> Result<usize, Error> {
        let heap = values.len();
        let (mut work, most) = (0, 200 + option_count(rule, heap));
        let mut value = Some(candidate);
        for doubt in self.doubts.below(heap, candidate) {
            if work > most {
                value = None;
                break;
            }
            let kernel = self.kernel;
            if !with_cells!(values, cells => reaches(kernel, rule, cells, doubt, &mut work, meter))?
            {
                value = Some(doubt);
                break;
            }
        }
        self.work += work;
        // So many doubts are cheaper to settle all at once.
        value.map_or_else(|| self.by_definition(rule, values, meter), Ok)
    }

    fn bytes(&self) -> usize {
        let sparse = self.sparse.as_ref().map_or(0, Sparse::bytes);
        self.plain.bytes()
            + self.census.bytes()
            + self.witnesses.bytes()
            + self.doubts.bytes()
            + sparse
    }
}

/// Whether a move reaches `value` from the heap after `cells`, which no move takes whole.
fn reaches<T: Cell>(
    kernel: Kernel,
    rule: &Rule,
    cells: &[T],
    value: usize,
    work: &mut u64,
    meter: &mut Meter,
) -> Result<bool, Error> {
    let (heap, Ok(wanted)) = (cells.len() as u64, T::try_from(value)) else {
        return Ok(false);
    };
    *work += rule.shorten.len() as u64;
    if (rule.remainders(heap)).any(|remainder| cells[remainder as usize] == wanted) {
        return Ok(true);
    }
    for total in rule.totals(heap) {
        let (smaller, larger) = halves(rule, cells, total);
        let found = kernel.find(smaller, larger, wanted);
        let cost = 32 + (found.unwrap_or(smaller.len()) * size_of::<T>()) as u64 / SEARCH_SPEED;
        *work += cost;
        meter.work(cost / 16)?;
        if found.is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}
