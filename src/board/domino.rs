//! Dominoes, and their places in a region.

use std::fmt::{self, Debug, Display};
use std::str::FromStr;

use super::{Bits, Cell, DOWN, LEFT, RIGHT, Region, UP, with_layers};
use crate::error::Error;
use crate::text::Word;

/// Two cells that share a side, written `a1-a2`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Domino {
    first: Cell,
    vertical: bool,
}

impl Domino {
    /// The domino on `top` and the cell below it.
    #[must_use]
    #[inline]
    pub const fn vertical(top: Cell) -> Self {
        Self {
            first: top,
            vertical: true,
        }
    }

    /// The domino on `left` and the cell to its right.
    #[must_use]
    #[inline]
    pub const fn horizontal(left: Cell) -> Self {
        Self {
            first: left,
            vertical: false,
        }
    }

    /// Whether it lies in one column.
    #[must_use]
    #[inline]
    pub const fn is_vertical(self) -> bool {
        self.vertical
    }

    /// The cells that it covers, in reading order.
    #[must_use]
    #[inline]
    pub fn cells(self) -> [Cell; 2] {
        let direction = if self.vertical { DOWN } else { RIGHT };
        [self.first, self.first.stepped(direction, 1)]
    }
}

impl Region {
    /// The vertical or the horizontal dominoes that fit, in reading order.
    #[inline]
    pub(crate) fn dominoes(&self, vertical: bool) -> impl Iterator<Item = Domino> + use<> {
        let firsts = with_layers!(self, |frame, [open]| {
            let before = match vertical {
                true => frame.step(open, UP),
                false => frame.step(open, LEFT),
            };
            frame.cells(&open.and(&before))
        });
        firsts.map(move |first| Domino { first, vertical })
    }

    /// The region less `domino`, or the reason why it does not fit.
    pub(crate) fn try_place(&self, domino: Domino) -> Result<Self, Error> {
        for cell in domino.cells() {
            self.check_bounds(cell)?;
            if !self.contains(cell) {
                return Err(Error::illegal_move(format!("{cell} is not empty")));
            }
        }
        Ok(self.without(domino.cells()))
    }
}

impl Display for Domino {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = self.cells();
        f.pad(&format!("{first}-{second}"))
    }
}

impl Debug for Domino {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

/// Reads the two cells in either order.
impl FromStr for Domino {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (a, b) = Cell::read_pair(Word::new(text))?;
        match a.line_to(b) {
            Some((UP | DOWN, 1)) => Ok(Self::vertical(a.min(b))),
            Some((LEFT | RIGHT, 1)) => Ok(Self::horizontal(a.min(b))),
            _ => Err(Error::invalid(format!(
                "{a} and {b} share no side, so no domino covers them"
            ))),
        }
    }
}
