//! Chomp.

use super::dictionary::Dictionary;
use super::staircase::Staircase;
use crate::board::{Cell, Region};
use crate::error::Error;
use crate::game::{Either, Game, Notation, Outcome, Ranking};
use crate::number::Nimber;

/// Chomp: eat a cell of a chocolate bar, with all that lies below it and to its right. The top
/// left corner is poisoned and never taken, so whoever is left with it alone has lost.
///
/// A move is the [`Cell`] bitten.
///
/// ```
/// use winways::impartial::Solver;
/// use winways::impartial::rulesets::Chomp;
///
/// let mut solver = Solver::new(Chomp);
/// assert_eq!(solver.value(&"3x4".parse()?)?.get(), 9);
/// assert_eq!(solver.winning_moves(&"3x4".parse()?)?, ["c2".parse()?]);
/// # Ok::<(), winways::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Chomp;

impl Game for Chomp {
    type Position = Staircase;
    type Move = Cell;
    type Mover = Either;

    #[inline]
    fn moves(&self, bar: &Staircase, _: Either) -> impl Iterator<Item = Cell> {
        Bites {
            bar,
            row: 0,
            column: 1,
        }
    }

    #[inline]
    fn play(&self, bar: &Staircase, &cell: &Cell) -> Staircase {
        bar.bitten(cell)
    }

    fn try_play(&self, bar: &Staircase, _: Either, &cell: &Cell) -> Result<Staircase, Error> {
        if cell == Cell::new(0, 0) {
            return Err(Error::illegal_move("a1 is poisoned"));
        }
        if !bar.contains(cell) {
            return Err(Error::illegal_move(format!("no chocolate is at {cell}")));
        }
        Ok(bar.bitten(cell))
    }

    /// Of a bar and its transpose, the wider; or with the longer row where they first differ.
    #[inline]
    fn representative(&self, bar: Staircase) -> Staircase {
        if bar.length(bar.columns() - 1) == 0 {
            return bar;
        }
        let turned = bar.transposed();
        let is_wider = match turned.packed().zip(bar.packed()) {
            Some((turned, bar)) => u128::from_be_bytes(*turned) > u128::from_be_bytes(*bar),
            None => turned.lengths().gt(bar.lengths()),
        };
        if is_wider { turned } else { bar }
    }

    /// The arms of an L are two Nim heaps.
    #[inline]
    fn known_value(&self, bar: &Staircase) -> Option<Nimber> {
        let arms = || (bar.rows() - 1) ^ (bar.columns() - 1);
        (bar.length(1) <= 1).then(|| Nimber::new(arms() as u64))
    }

    fn known_outcome(&self, bar: &Staircase) -> Option<Outcome> {
        let (rows, columns) = (bar.rows(), bar.columns());
        let second_column = || bar.lengths().filter(|&length| length > 1).count();
        let loses = match (rows, columns) {
            _ if bar.length(1) <= 1 => rows == columns,
            // Two lines lose exactly when the first is longer by one (Gale).
            (2, _) => columns == bar.length(1) + 1,
            (_, 2) => rows == second_column() + 1,
            // Biting b2 leaves equal arms; and a rectangle wins by strategy stealing (Gale).
            _ if rows == columns || bar.length(rows - 1) == columns => false,
            _ => return None,
        };
        Some(if loses {
            Outcome::Previous
        } else {
            Outcome::Next
        })
    }

    fn difficulty(&self, bar: &Staircase) -> u64 {
        bar.area() as u64
    }

    fn ranking(&self, start: &Staircase) -> Option<impl Ranking<Staircase>> {
        // A representative is cut from `start` or its transpose, and is no taller than either.
        let start = self.representative(start.clone());
        let turned = start.transposed();
        let bound = |row| start.length(row).max(turned.length(row));
        Dictionary::within(&(0..start.rows()).map(bound).collect::<Vec<usize>>())
    }

    #[inline]
    fn allocated_bytes(&self, bar: &Staircase) -> Option<usize> {
        Some(bar.allocated_bytes())
    }
}

impl Notation for Chomp {
    fn parse_position(&self, text: &str) -> Result<Staircase, Error> {
        text.parse()
    }

    fn format_position(&self, bar: &Staircase) -> String {
        bar.to_string()
    }

    fn parse_move(&self, _: &Staircase, text: &str) -> Result<Cell, Error> {
        text.parse()
    }

    fn format_move(&self, _: &Staircase, cell: &Cell) -> String {
        cell.to_string()
    }

    fn diagram(&self, bar: &Staircase) -> String {
        Region::from(bar).diagram()
    }
}

/// The cells in reading order, with a quick way to pass over many.
struct Bites<'a> {
    bar: &'a Staircase,
    row: usize,
    column: usize,
}

impl Iterator for Bites<'_> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        self.nth(0)
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<Cell> {
        self.column = self.column.saturating_add(skipped);
        loop {
            let length = Some(self.bar.length(self.row)).filter(|&length| length > 0)?;
            if self.column < length {
                self.column += 1;
                return Some(Cell::new(self.row, self.column - 1));
            }
            (self.row, self.column) = (self.row + 1, self.column - length);
        }
    }
}
