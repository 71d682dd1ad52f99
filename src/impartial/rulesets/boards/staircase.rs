//! What is left of a bar of chocolate.

use std::array;
use std::fmt::{self, Debug, Display};
use std::str::FromStr;

use crate::board::{Cell, Region};
use crate::error::Error;

pub(super) const PACKED_ROWS: usize = 16;

/// For each count, that many bytes of all ones, and then zeros.
static FIRST: [[u8; PACKED_ROWS]; PACKED_ROWS + 1] = {
    let mut masks = [[0; PACKED_ROWS]; PACKED_ROWS + 1];
    let mut count = 1;
    while count <= PACKED_ROWS {
        masks[count] = masks[count - 1];
        masks[count][count - 1] = u8::MAX;
        count += 1;
    }
    masks
};

/// A position of [`Chomp`](super::Chomp): rows that start at the left edge, each no longer than
/// the one above it (a Young diagram).
///
/// It is written as a [`Region`] is: `4x5`, or `...|.##`. Like one, it spans at most 65,536 cells.
///
/// ```
/// use winways::impartial::rulesets::Staircase;
///
/// let bar = Staircase::from_lengths([3, 1])?;
/// assert_eq!(bar.to_string(), "...|.##");
/// assert_eq!((bar.rows(), bar.columns()), (2, 3));
/// # Ok::<(), winways::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Staircase(Lengths);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Lengths {
    /// Whenever they fit, padded with zeros. A bite is then one vector operation.
    Packed([u8; PACKED_ROWS]),
    Listed(Vec<u32>),
}

impl Staircase {
    /// A whole bar.
    ///
    /// # Errors
    /// It would have no cell, or more than 65,536.
    pub fn rectangle(rows: usize, columns: usize) -> Result<Self, Error> {
        Self::try_from(&Region::rectangle(rows, columns)?)
    }

    /// The bar whose rows have these lengths, from the top.
    ///
    /// # Errors
    /// A row is longer than the one above it, there is no cell, or they span more than 65,536.
    pub fn from_lengths(lengths: impl IntoIterator<Item = usize>) -> Result<Self, Error> {
        // One row more than a region can have is enough to be refused.
        let lengths: Vec<usize> = lengths.into_iter().take((1 << 16) + 1).collect();
        let columns = lengths.iter().max().copied().unwrap_or(0);
        let open = |cell: Cell| cell.column() < lengths[cell.row()];
        Self::try_from(&Region::from_fn(lengths.len(), columns, open)?)
    }

    /// `lengths` never rise.
    fn new(lengths: impl Iterator<Item = u32>) -> Self {
        let lengths: Vec<u32> = lengths.take_while(|&length| length > 0).collect();
        if lengths.len() > PACKED_ROWS || lengths[0] > u8::MAX.into() {
            return Self(Lengths::Listed(lengths));
        }
        let length = |row| lengths.get(row).map_or(0, |&length: &u32| length as u8);
        Self(Lengths::Packed(array::from_fn(length)))
    }

    /// The number of rows.
    #[must_use]
    #[inline]
    pub fn rows(&self) -> usize {
        match &self.0 {
            Lengths::Packed(lengths) => {
                PACKED_ROWS - u128::from_le_bytes(*lengths).leading_zeros() as usize / 8
            }
            Lengths::Listed(lengths) => lengths.len(),
        }
    }

    /// The length of the first row.
    #[must_use]
    #[inline]
    pub fn columns(&self) -> usize {
        self.length(0)
    }

    /// The lengths of the rows, from the top.
    #[must_use]
    #[inline]
    pub fn lengths(&self) -> impl ExactSizeIterator<Item = usize> {
        (0..self.rows()).map(|row| self.length(row))
    }

    /// Whether `cell` is still there.
    #[must_use]
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        cell.column() < self.length(cell.row())
    }

    /// The lengths of a small bar, padded with zeros.
    #[inline]
    pub(super) fn packed(&self) -> Option<&[u8; PACKED_ROWS]> {
        match &self.0 {
            Lengths::Packed(lengths) => Some(lengths),
            Lengths::Listed(_) => None,
        }
    }

    #[inline]
    pub(super) fn area(&self) -> usize {
        match &self.0 {
            Lengths::Packed(lengths) => lengths.iter().map(|&length| usize::from(length)).sum(),
            Lengths::Listed(lengths) => lengths.iter().map(|&length| length as usize).sum(),
        }
    }

    #[inline]
    pub(super) fn length(&self, row: usize) -> usize {
        match &self.0 {
            Lengths::Packed(lengths) => lengths.get(row).map_or(0, |&length| length.into()),
            Lengths::Listed(lengths) => lengths.get(row).map_or(0, |&length| length as usize),
        }
    }

    /// The bar without `cell`, which is not the corner, and all that lies below it and to its right.
    #[inline]
    pub(super) fn bitten(&self, cell: Cell) -> Self {
        match &self.0 {
            Lengths::Packed(lengths) => {
                let (above, column) = (&FIRST[cell.row() % PACKED_ROWS], cell.column() as u8);
                let length = |row: usize| lengths[row].min(above[row] | column);
                Self(Lengths::Packed(array::from_fn(length)))
            }
            Lengths::Listed(lengths) => Self::listed_bitten(lengths, cell),
        }
    }

    fn listed_bitten(lengths: &[u32], cell: Cell) -> Self {
        let (above, below) = lengths.split_at(cell.row());
        let below = below.iter().map(|&length| length.min(cell.column() as u32));
        Self::new(above.iter().copied().chain(below))
    }

    /// The bar with rows and columns exchanged.
    #[inline]
    pub(super) fn transposed(&self) -> Self {
        if let Lengths::Packed(lengths) = &self.0
            && usize::from(lengths[0]) <= PACKED_ROWS
        {
            let mut heights = [0u8; PACKED_ROWS];
            for &length in lengths {
                let row = &FIRST[usize::from(length)];
                heights = array::from_fn(|column| heights[column].wrapping_sub(row[column]));
            }
            return Self(Lengths::Packed(heights));
        }
        let mut height = self.rows();
        Self::new((0..self.columns()).map(|column| {
            while self.length(height - 1) <= column {
                height -= 1;
            }
            height as u32
        }))
    }

    #[inline]
    pub(super) fn allocated_bytes(&self) -> usize {
        match &self.0 {
            Lengths::Packed(_) => 0,
            Lengths::Listed(lengths) => 4 * lengths.capacity(),
        }
    }
}

/// Fails unless the open cells form a staircase from the top left corner.
impl TryFrom<&Region> for Staircase {
    type Error = Error;

    fn try_from(region: &Region) -> Result<Self, Error> {
        if !region.contains(Cell::new(0, 0)) {
            return Err(Error::invalid("the poisoned corner a1 is missing"));
        }
        let mut lengths = vec![0; region.rows()];
        for cell in region.cells() {
            let before = [cell.offset(-1, 0), cell.offset(0, -1)];
            if let Some(eaten) = before.into_iter().flatten().find(|&c| !region.contains(c)) {
                return Err(Error::invalid(format!(
                    "{eaten} is eaten but {cell} is not; the poisoned corner is a1, and a bite \
                     takes all that lies below it and to its right"
                )));
            }
            lengths[cell.row()] += 1;
        }
        Ok(Self::new(lengths.into_iter()))
    }
}

impl From<&Staircase> for Region {
    fn from(staircase: &Staircase) -> Self {
        let open = |cell| staircase.contains(cell);
        Self::from_fn(staircase.rows(), staircase.columns(), open)
            .expect("a staircase is cut from a region")
    }
}

impl Display for Staircase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(&Region::from(self), f)
    }
}

impl Debug for Staircase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl FromStr for Staircase {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::try_from(&text.parse::<Region>()?)
    }
}
