//! The positions and moves of Cutcake and Maundy Cake.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::board::read_size;
use crate::error::{Error, Limit};
use crate::text::{Word, debug_as_display};

/// Rows, and columns.
pub(super) type Size = [u64; 2];

/// A position of [`CakeCutting`](super::CakeCutting): cakes, in no order.
///
/// It is written as their sizes, rows by columns, with a count before those that come more than
/// once: `3x8 4*2x2`.
// Sorted by size, and each size once.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Cakes(Vec<(Size, u128)>);

/// A move of [`CakeCutting`](super::CakeCutting), written as a cake's size and a piece's. `3x8:3x2`
/// cuts one such piece off in Cutcake, and cuts the cake into four of them in Maundy Cake.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cut {
    pub(super) cake: Size,
    pub(super) piece: Size,
}

impl Cakes {
    /// So many cakes of each size, which is rows and then columns.
    ///
    /// # Errors
    /// There is no cake, a number is 0, or the cakes have 2^128 squares or more.
    pub fn new(cakes: impl IntoIterator<Item = ([u64; 2], u128)>) -> Result<Self, Error> {
        let cakes = Vec::from_iter(cakes);
        if cakes.is_empty() || cakes.iter().any(|&(_, count)| count == 0) {
            return Err(Error::invalid("the number of cakes must be at least 1"));
        } else if cakes.iter().any(|(size, _)| size.contains(&0)) {
            return Err(Error::invalid(
                "a cake needs at least one row and one column",
            ));
        }
        // Cuts keep the area, so no count can overflow later.
        let area = cakes
            .iter()
            .try_fold(0u128, |area, &([rows, columns], count)| {
                area.checked_add(count.checked_mul(u128::from(rows) * u128::from(columns))?)
            });
        area.map(|_| Self::merged(cakes)).ok_or_else(|| {
            Error::exceeded(
                Limit::Size,
                "the cakes must have fewer than 2^128 squares in all",
            )
        })
    }

    /// Each size, from the least, with the number of such cakes.
    #[must_use]
    pub fn cakes(&self) -> impl ExactSizeIterator<Item = ([u64; 2], u128)> {
        self.0.iter().copied()
    }

    pub(super) fn merged(cakes: impl IntoIterator<Item = (Size, u128)>) -> Self {
        let mut cakes = Vec::from_iter(cakes.into_iter().filter(|&(_, count)| count > 0));
        cakes.sort_unstable();
        let alike = cakes.chunk_by(|a, b| a.0 == b.0);
        Self(
            alike
                .map(|run| (run[0].0, run.iter().map(|(_, count)| count).sum()))
                .collect(),
        )
    }

    /// The cakes with `pieces` in place of one `cake`.
    pub(super) fn replacing(&self, cake: Size, pieces: impl Iterator<Item = (Size, u128)>) -> Self {
        let others = self
            .cakes()
            .map(|(size, count)| (size, count - u128::from(size == cake)));
        Self::merged(others.chain(pieces))
    }

    /// Nobody can cut a single square. One stays if there is nothing else.
    pub(super) fn without_crumbs(mut self) -> Self {
        self.0.retain(|&(size, _)| size != [1, 1]);
        self.0.resize(self.0.len().max(1), ([1, 1], 1));
        self
    }

    pub(super) fn transposed(&self) -> Self {
        Self::merged(
            self.cakes()
                .map(|([rows, columns], count)| ([columns, rows], count)),
        )
    }

    pub(super) fn allocated_bytes(&self) -> usize {
        self.0.capacity() * size_of::<(Size, u128)>()
    }

    pub(super) fn diagram(&self) -> String {
        format!("cakes, as rows x columns: {self}")
    }
}

impl Cut {
    /// Cuts a `piece` of this size from a `cake` of that one. Each is rows and then columns.
    #[must_use]
    pub const fn new(cake: [u64; 2], piece: [u64; 2]) -> Self {
        Self { cake, piece }
    }

    /// The size of the cake.
    #[must_use]
    pub const fn cake(self) -> [u64; 2] {
        self.cake
    }

    /// The size of the first piece.
    #[must_use]
    pub const fn piece(self) -> [u64; 2] {
        self.piece
    }

    /// Cuts one `side` of a cake to this `length`.
    pub(super) const fn along(cake: Size, side: usize, length: u64) -> Self {
        let mut piece = cake;
        piece[side] = length;
        Self { cake, piece }
    }
}

pub(super) fn text([rows, columns]: Size) -> String {
    format!("{rows}x{columns}")
}

impl Display for Cakes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cakes = self.cakes().map(|(size, count)| match count {
            1 => text(size),
            _ => format!("{count}*{}", text(size)),
        });
        f.pad(&Vec::from_iter(cakes).join(" "))
    }
}

impl FromStr for Cakes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let whole = Word::new(text);
        // `3,8` is one size written wrongly, and not two. A text with no word is refused here too.
        if whole
            .words()
            .all(|word| word.text.bytes().all(|byte| byte.is_ascii_digit()))
        {
            return Err(whole.expected("a size such as `4x5`"));
        }
        let cakes = whole.words().map(|word| match word.split_once('*') {
            Some((count, size)) => Ok((read_size(size)?, count.count("a number of cakes")?)),
            None => Ok((read_size(word)?, 1)),
        });
        Self::new(cakes.collect::<Result<Vec<_>, Error>>()?)
    }
}

impl Display for Cut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}:{}", text(self.cake), text(self.piece)))
    }
}

impl FromStr for Cut {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let word = Word::new(text);
        let (cake, piece) = (word.split_once(':'))
            .ok_or_else(|| word.expected("a cake and the piece to cut, such as `3x8:3x2`"))?;
        Ok(Self::new(read_size(cake)?, read_size(piece)?))
    }
}

debug_as_display!(Cakes, Cut);
