//! Ranks for the positions of Chomp.

use std::array;

use smallvec::SmallVec;

use super::staircase::{PACKED_ROWS, Staircase};
use crate::game::Ranking;

/// The columns of a bar whose bites are ranked a row at a time.
const NARROW: usize = 16;

/// The staircases within a given one, in dictionary order of their lengths.
pub(super) struct Dictionary {
    count: usize,
    /// For each row and length, the number of ways to go on from any shorter length. A rank is the
    /// sum of its rows' offsets.
    offsets: Vec<Vec<usize>>,
    /// The same for packed bars, with no bounds to check: a length that does not fit has the count.
    packed: Vec<[u64; 256]>,
    /// For each row and length of a narrow bar, what a bite in each column takes off its offset.
    losses: Vec<[[u32; NARROW]; NARROW + 1]>,
}

impl Dictionary {
    pub(super) fn within(bounds: &[usize]) -> Option<Self> {
        // The ways to fill the rows below, under each length.
        let mut ways = vec![1; bounds[0] + 1];
        let mut offsets = vec![Vec::new(); bounds.len()];
        for (&bound, offsets) in bounds.iter().zip(&mut offsets).rev() {
            let mut total = 0usize;
            for (length, ways) in ways.iter_mut().enumerate() {
                if length <= bound {
                    offsets.push(total);
                    total = total.checked_add(*ways)?;
                }
                *ways = total;
            }
        }
        let count = ways[bounds[0]];
        // Beyond this no flat table is made, and below it the sum of the rows cannot overflow.
        u32::try_from(count).ok()?;
        let offset = |row: usize, length: usize| match offsets.get(row) {
            Some(offsets) => offsets.get(length).map_or(count, |&offset| offset),
            None => count * length.min(1),
        };
        let row = |row| array::from_fn(|length| offset(row, length) as u64);
        let packed = (0..PACKED_ROWS).map(row).collect();
        let loss = |row, length, column: usize| {
            (offset(row, length) - offset(row, column.min(length))) as u32
        };
        let row = |row| array::from_fn(|length| array::from_fn(|c| loss(row, length, c)));
        let losses = (0..PACKED_ROWS).map(row).collect();
        Some(Self {
            count,
            offsets,
            packed,
            losses,
        })
    }

    /// The ranks of the bites in the first row, given the bar's own.
    #[inline(never)]
    fn top_bites(&self, lengths: &[u8], own: u32) -> [u32; NARROW] {
        let mut bites = [own; NARROW];
        for (losses, &length) in self.losses.iter().zip(lengths) {
            bites = array::from_fn(|column| bites[column] - losses[usize::from(length)][column]);
        }
        bites
    }

    /// Each row is written at full width, and the next overwrites what lies beyond its end.
    #[inline(never)]
    fn rank_narrow_bites(&self, lengths: &[u8], own: u32, ranks: &mut [usize]) {
        let mut bites = self.top_bites(lengths, own).map(|rank| rank as usize);
        // The first cell of the first row is poisoned.
        ranks[..NARROW - 1].copy_from_slice(&bites[1..]);
        let mut start = 0;
        for (offsets, &length) in self.packed.iter().zip(&lengths[..lengths.len() - 1]) {
            let whole = offsets[usize::from(length)];
            let rise = |column: usize| whole.wrapping_sub(offsets[column]) as usize;
            bites = array::from_fn(|column| bites[column].wrapping_add(rise(column)));
            start += usize::from(length);
            ranks[start - 1..][..NARROW].copy_from_slice(&bites);
        }
    }
}

impl Ranking<Staircase> for Dictionary {
    fn count(&self) -> usize {
        self.count
    }

    #[inline]
    fn rank(&self, bar: &Staircase) -> Option<usize> {
        if let Some((lengths, rows)) = bar.packed().zip(self.packed.first_chunk::<PACKED_ROWS>()) {
            let offsets = rows
                .iter()
                .zip(lengths)
                .map(|(row, &length)| row[usize::from(length)]);
            return usize::try_from(offsets.sum::<u64>())
                .ok()
                .filter(|&rank| rank < self.count);
        }
        let mut rank = 0;
        for (row, offsets) in self.offsets.iter().enumerate() {
            rank += offsets.get(bar.length(row))?;
        }
        (bar.length(self.offsets.len()) == 0).then_some(rank)
    }

    /// A bite differs from the bite below it in one row only.
    #[inline]
    fn option_ranks(&self, bar: &Staircase, ranks: &mut Vec<usize>) {
        let Some(own) = self.rank(bar) else { return };
        let mut end = bar.area() - 1;
        if let Some(lengths) = bar.packed().filter(|_| bar.columns() <= NARROW) {
            ranks.resize(end + NARROW, 0);
            self.rank_narrow_bites(&lengths[..bar.rows()], own as u32, ranks);
            return ranks.truncate(end);
        }
        ranks.resize(end, 0);
        let mut in_column = SmallVec::<[usize; 32]>::from_elem(own, bar.columns());
        for row in (0..bar.rows()).rev() {
            // The first cell of the first row is poisoned.
            let (columns, offsets) = (usize::from(row == 0)..bar.length(row), &self.offsets[row]);
            let (start, whole) = (end - columns.len(), offsets[columns.end]);
            let bites = ranks[start..end].iter_mut().zip(&offsets[columns.clone()]);
            for ((bite, offset), rank) in bites.zip(&mut in_column[columns]) {
                *rank -= whole - offset;
                *bite = *rank;
            }
            end = start;
        }
    }
}
