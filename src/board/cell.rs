//! Coordinates on a grid.

use std::fmt::{self, Debug, Display};
use std::str::FromStr;

use crate::error::Error;
use crate::text::Word;

/// A step, as rows down and columns to the right: each is −1, 0 or 1.
pub(crate) type Direction = (isize, isize);

pub(crate) const UP: Direction = (-1, 0);
pub(crate) const LEFT: Direction = (0, -1);
pub(crate) const RIGHT: Direction = (0, 1);
pub(crate) const DOWN: Direction = (1, 0);

/// Which cells are neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Adjacency {
    /// The four that share a side.
    Orthogonal,
    /// The eight that share a side or a corner.
    King,
}

impl Adjacency {
    #[inline]
    pub(crate) const fn directions(self) -> &'static [Direction] {
        match self {
            Self::Orthogonal => &[UP, LEFT, RIGHT, DOWN],
            Self::King => &[(-1, -1), UP, (-1, 1), LEFT, RIGHT, (1, -1), DOWN, (1, 1)],
        }
    }
}

/// A place on a grid, written as in a spreadsheet: `a1` is the top left corner, `b1` lies to its
/// right and `a2` below it. After `z` come the columns `aa`, `ab` and so on.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    pub(super) row: u32,
    pub(super) column: u32,
}

impl Cell {
    /// The cell in `row` and `column`, both counted from 0. They saturate at `u32::MAX`, which is
    /// far off every grid.
    #[must_use]
    #[inline]
    pub fn new(row: usize, column: usize) -> Self {
        let [row, column] = [row, column].map(|n| u32::try_from(n).unwrap_or(u32::MAX));
        Self { row, column }
    }

    /// The row, counted from 0 at the top.
    #[must_use]
    #[inline]
    pub const fn row(self) -> usize {
        self.row as usize
    }

    /// The column, counted from 0 at the left.
    #[must_use]
    #[inline]
    pub const fn column(self) -> usize {
        self.column as usize
    }

    /// The cell so many rows down and columns to the right, unless that passes the top or the left
    /// edge. Grids take a cell beyond their other edges as blocked.
    #[must_use]
    #[inline]
    pub fn offset(self, down: isize, right: isize) -> Option<Self> {
        let row = self.row().checked_add_signed(down)?;
        Some(Self::new(row, self.column().checked_add_signed(right)?))
    }

    /// The neighbours that [`offset`](Self::offset) reaches, in reading order.
    pub fn neighbours(self, adjacency: Adjacency) -> impl Iterator<Item = Self> {
        (adjacency.directions().iter()).filter_map(move |&(down, right)| self.offset(down, right))
    }

    /// The cell `steps` away. Past the top or the left edge it wraps to one that is off every grid.
    #[inline]
    pub(crate) fn stepped(self, (down, right): Direction, steps: usize) -> Self {
        let go = |from: u32, sign| from.wrapping_add_signed((sign * steps as isize) as i32);
        Self {
            row: go(self.row, down),
            column: go(self.column, right),
        }
    }

    /// The direction and the number of steps to another cell in the same row, column or diagonal.
    #[inline]
    pub(crate) fn line_to(self, to: Self) -> Option<(Direction, usize)> {
        let (rows, columns) = (self.row.abs_diff(to.row), self.column.abs_diff(to.column));
        let direction = (
            to.row.cmp(&self.row) as isize,
            to.column.cmp(&self.column) as isize,
        );
        (self != to && (rows == 0 || columns == 0 || rows == columns))
            .then_some((direction, rows.max(columns) as usize))
    }

    pub(crate) fn read(word: Word<'_>) -> Result<Self, Error> {
        let digits = (word.text).trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let letters = &word.text[..word.text.len() - digits.len()];
        let column = letters.bytes().try_fold(0u64, |column, letter| {
            let digit = letter.to_ascii_lowercase() - b'a' + 1;
            column.checked_mul(26)?.checked_add(digit.into())
        });
        let row = digits.parse().ok().filter(|_| !digits.starts_with('+'));
        let from_zero = |n: Option<u64>| u32::try_from(n?.checked_sub(1)?).ok();
        match (from_zero(row), from_zero(column)) {
            (Some(row), Some(column)) => Ok(Self { row, column }),
            _ => Err(word.expected("a cell such as `b3`")),
        }
    }

    /// Reads two cells joined by a hyphen.
    pub(crate) fn read_pair(word: Word<'_>) -> Result<(Self, Self), Error> {
        let (from, to) = (word.split_once('-').or(word.split_once(' ')))
            .ok_or_else(|| word.expected("two cells such as `a1-a2`"))?;
        Ok((Self::read(from)?, Self::read(to)?))
    }

    /// The letters that name the cell's column.
    pub(crate) fn letters(self) -> String {
        std::iter::successors(Some(self.column), |rest| (rest / 26).checked_sub(1))
            .fold(String::new(), |later, rest| {
                format!("{}{later}", char::from(b'a' + (rest % 26) as u8))
            })
    }
}

impl Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.letters(), u64::from(self.row) + 1))
    }
}

impl Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl FromStr for Cell {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(Word::new(text))
    }
}
