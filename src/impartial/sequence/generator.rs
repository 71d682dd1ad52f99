//! Computing further values.

use super::plain::{Plain, option_count};
use super::rule::Rule;
use super::values::Values;
use crate::error::Error;
use crate::limits::Meter;

#[derive(Debug, Default)]
pub(super) struct Generator {
    plain: Plain,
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
        let end = end.min(values.len() + 512);
        values.reserve(end, self.plain.bytes(), meter)?;
        for heap in values.len()..end {
            let value = self.plain.next_value(rule, values, self.largest, meter)?;
            values.push(value, meter)?;
            self.largest = self.largest.max(value);
            self.work += 20 + option_count(rule, heap);
        }
        Ok(())
    }
}
