//! Domineering.

mod tactics;

use crate::board::{Adjacency, Bits, Domino, Region, with_layers};
use crate::error::Error;
use crate::game::{Game, Player};
use crate::partizan::Value;

/// Players take turns to lay a domino on two open cells: Left vertically, Right horizontally.
///
/// ```
/// use winways::partizan::{Solver, rulesets::Domineering};
///
/// let mut solver = Solver::new(Domineering);
/// assert_eq!(solver.value(&"3x2".parse()?)?, "{1/2|-2}".parse()?);
/// assert_eq!(solver.value(&"1x258".parse()?)?, "-129".parse()?);
/// # Ok::<(), winways::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Domineering;

impl Game for Domineering {
    type Position = Region;
    type Move = Domino;
    type Mover = Player;

    #[inline]
    fn moves(&self, region: &Region, player: Player) -> impl Iterator<Item = Domino> {
        region.dominoes(player == Player::Left)
    }

    #[inline]
    fn play(&self, region: &Region, domino: &Domino) -> Region {
        region.without(domino.cells())
    }

    fn try_play(&self, region: &Region, player: Player, domino: &Domino) -> Result<Region, Error> {
        match (player, domino.is_vertical()) {
            (Player::Left, false) => Err(Error::illegal_move("Left plays vertical dominoes")),
            (Player::Right, true) => Err(Error::illegal_move("Right plays horizontal dominoes")),
            _ => region.try_place(*domino),
        }
    }

    #[inline]
    fn split(&self, region: Region, mut part: impl FnMut(Region)) {
        with_layers!(region, |frame, [open]| {
            let usable = open.and(&frame.neighbours(open, Adjacency::Orthogonal));
            for component in frame.components(usable, Adjacency::Orthogonal) {
                part(frame.cropped([component]));
            }
        });
    }

    #[inline]
    fn representative(&self, region: Region) -> Region {
        region.up_to_reflection()
    }

    /// Only one player can move in a single row or column.
    #[inline]
    fn known_value(&self, region: &Region) -> Option<Value> {
        let (rows, columns) = (region.rows(), region.columns());
        let whole_line = rows.min(columns) == 1 && region.cells().count() == rows * columns;
        whole_line.then(|| Value::from((rows / 2) as i64 - (columns / 2) as i64))
    }

    #[inline]
    fn conjugate(&self, region: &Region) -> Option<Region> {
        Some(region.transposed())
    }

    #[inline]
    fn lead(&self, region: &Region, player: Player) -> Option<i64> {
        Some(tactics::lead(region, player))
    }

    #[inline]
    fn priority(&self, region: &Region, player: Player, domino: &Domino) -> i64 {
        tactics::priority(region, player, domino)
    }

    #[inline]
    fn difficulty(&self, region: &Region) -> u64 {
        with_layers!(region, |_frame, [open]| open.len().into())
    }

    #[inline]
    fn allocated_bytes(&self, region: &Region) -> Option<usize> {
        Some(region.allocated_bytes())
    }
}

plain_notation!(Domineering);
