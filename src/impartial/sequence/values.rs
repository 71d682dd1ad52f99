//! Nim-values, stored as narrow as they allow.

use std::ops::Range;

use crate::error::{Error, Limit};
use crate::limits::Meter;

/// An unsigned integer that holds a nim-value.
pub(super) trait Cell:
    Copy + Eq + Into<u32> + TryFrom<usize> + std::ops::BitXor<Output = Self>
{
    #[inline(always)]
    fn get(self) -> usize {
        Into::<u32>::into(self) as usize
    }
}

impl Cell for u8 {}
impl Cell for u16 {}
impl Cell for u32 {}

/// The values of heaps 0, 1, 2 and so on.
#[derive(Clone, Debug)]
pub(super) enum Values {
    Narrow(Vec<u8>),
    Medium(Vec<u16>),
    Wide(Vec<u32>),
}

/// Evaluates `$body` with `$cells` bound to the vector of whichever width is in use.
macro_rules! with_cells {
    ($values:expr, $cells:ident => $body:expr) => {
        match $values {
            Values::Narrow($cells) => $body,
            Values::Medium($cells) => $body,
            Values::Wide($cells) => $body,
        }
    };
}
pub(super) use with_cells;

impl Default for Values {
    fn default() -> Self {
        Self::Narrow(Vec::new())
    }
}

impl Values {
    /// The heaps that a long pass visits between two looks at its limits.
    pub(super) const STRETCH: usize = 1 << 16;

    pub(super) fn stretches(heaps: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let end = heaps.end;
        (heaps.step_by(Self::STRETCH)).map(move |start| start..end.min(start + Self::STRETCH))
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        with_cells!(self, cells => cells.len())
    }

    /// The bytes that one value takes.
    pub(super) fn width(&self) -> usize {
        match self {
            Self::Narrow(_) => 1,
            Self::Medium(_) => 2,
            Self::Wide(_) => 4,
        }
    }

    #[inline]
    pub(super) fn get(&self, heap: usize) -> usize {
        with_cells!(self, cells => cells[heap].get())
    }

    /// Calls `visit` with each of `heaps` and its value.
    #[inline]
    pub(super) fn for_each(&self, heaps: Range<usize>, mut visit: impl FnMut(usize, usize)) {
        with_cells!(self, cells => {
            for (heap, cell) in heaps.clone().zip(&cells[heaps]) {
                visit(heap, cell.get());
            }
        });
    }

    /// Makes room for `len` values, beside tables of `beside` bytes.
    pub(super) fn reserve(
        &mut self,
        len: usize,
        beside: usize,
        meter: &Meter,
    ) -> Result<(), Error> {
        meter.hold(len, len.saturating_mul(self.width()).saturating_add(beside))?;
        // Doubling could overshoot the memory limit by as much again.
        with_cells!(self, cells => if cells.capacity() < len {
            cells.reserve_exact(len + len / 4 - cells.len());
        });
        Ok(())
    }

    #[inline(always)]
    pub(super) fn push(&mut self, value: usize, meter: &Meter) -> Result<(), Error> {
        match with_cells!(self, cells => value.try_into().map(|cell| cells.push(cell)).is_ok()) {
            true => Ok(()),
            false => self.widen_and_push(value, meter),
        }
    }

    #[cold]
    fn widen_and_push(&mut self, value: usize, meter: &Meter) -> Result<(), Error> {
        meter.hold(self.len(), self.len().saturating_mul(3 * self.width()))?;
        *self = match self {
            Self::Narrow(cells) => Self::Medium(cells.iter().map(|&cell| cell.into()).collect()),
            Self::Medium(cells) => Self::Wide(cells.iter().map(|&cell| cell.into()).collect()),
            Self::Wide(_) => {
                let message = "a nim-sequence holds values below 2^32";
                return Err(Error::exceeded(Limit::Size, message));
            }
        };
        self.push(value, meter)
    }

    pub(super) fn truncate(&mut self, len: usize) {
        with_cells!(self, cells => {
            cells.truncate(len);
            cells.shrink_to_fit();
        });
    }
}
