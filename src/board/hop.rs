//! A piece's move from one cell to another.

use std::fmt::{self, Debug, Display};
use std::str::FromStr;

use super::Cell;
use crate::error::Error;
use crate::text::Word;

/// A move from one cell to another, written `a1-a3`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Hop {
    from: Cell,
    to: Cell,
}

impl Hop {
    /// The move between these cells.
    #[must_use]
    #[inline]
    pub const fn new(from: Cell, to: Cell) -> Self {
        Self { from, to }
    }

    /// Where the piece starts.
    #[must_use]
    #[inline]
    pub const fn from(self) -> Cell {
        self.from
    }

    /// Where it lands.
    #[must_use]
    #[inline]
    pub const fn to(self) -> Cell {
        self.to
    }
}

impl Display for Hop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}-{}", self.from, self.to))
    }
}

impl Debug for Hop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl FromStr for Hop {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Cell::read_pair(Word::new(text)).map(|(from, to)| Self { from, to })
    }
}
