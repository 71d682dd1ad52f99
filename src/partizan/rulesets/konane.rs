//! Konane.

use crate::board::{
    Bits, Board, DOWN, Direction, Frame, Hop, LEFT, RIGHT, Square, UP, with_layers,
};
use crate::error::Error;
use crate::game::{Game, Player};

/// A stone jumps over an orthogonally adjacent stone of the opponent's onto an empty cell, and
/// captures it. It may go on jumping in the same direction, and may stop when it likes.
///
/// A move names the first and the last cell of the whole jump.
///
/// ```
/// use winways::partizan::{Solver, rulesets::Konane};
///
/// assert_eq!(Solver::new(Konane).value(&"xo..|oxox|x..o".parse()?)?, "3/4".parse()?);
/// # Ok::<(), winways::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Konane;

impl Game for Konane {
    type Position = Board;
    type Move = Hop;
    type Mover = Player;

    #[inline]
    fn moves(&self, board: &Board, player: Player) -> impl Iterator<Item = Hop> {
        let prey = Square::Piece(player.opponent());
        [UP, LEFT, RIGHT, DOWN].into_iter().flat_map(move |way| {
            let landings = with_layers!(board, |frame, layers| {
                let [own, other] = [player, player.opponent()].map(|p| Board::pieces_of(layers, p));
                frame.cells(&landings(
                    frame,
                    &own,
                    &other,
                    &Board::empty_of(layers),
                    way,
                ))
            });
            landings.flat_map(move |first| {
                let from = first.stepped((-way.0, -way.1), 2);
                let stops = std::iter::successors(Some(first), move |at| {
                    let (over, to) = (at.stepped(way, 1), at.stepped(way, 2));
                    (board.get(over) == prey && board.get(to) == Square::Empty).then_some(to)
                });
                stops.map(move |to| Hop::new(from, to))
            })
        })
    }

    #[inline]
    fn play(&self, board: &Board, hop: &Hop) -> Board {
        let (from, to) = (hop.from(), hop.to());
        let (way, steps) = from.line_to(to).unwrap_or_default();
        let path = (0..steps).map(|n| (from.stepped(way, n), Square::Empty));
        board.with(path.chain([(to, board.get(from))]))
    }

    fn try_play(&self, board: &Board, player: Player, hop: &Hop) -> Result<Board, Error> {
        let (from, to) = (hop.from(), hop.to());
        board.check_square(from, Square::Piece(player))?;
        board.check_bounds(to)?;
        let line = from.line_to(to);
        let (way, steps) = (line.filter(|&(way, steps)| way.0 * way.1 == 0 && steps % 2 == 0))
            .ok_or_else(|| {
                Error::illegal_move("a jump goes an even number of cells along a row or a column")
            })?;
        let wanted = [Square::Empty, Square::Piece(player.opponent())];
        (1..=steps).try_for_each(|n| board.check_square(from.stepped(way, n), wanted[n % 2]))?;
        Ok(self.play(board, hop))
    }

    #[inline]
    fn split(&self, board: Board, mut part: impl FnMut(Board)) {
        part(board)
    }

    #[inline]
    fn representative(&self, board: Board) -> Board {
        board.up_to_symmetry()
    }

    #[inline]
    fn conjugate(&self, board: &Board) -> Option<Board> {
        Some(board.conjugate())
    }

    #[inline]
    fn allocated_bytes(&self, board: &Board) -> Option<usize> {
        Some(board.allocated_bytes())
    }
}

plain_notation!(Konane);

/// Where single jumps in one direction end.
#[inline(always)]
fn landings<B: Bits>(frame: &Frame<B>, own: &B, prey: &B, empty: &B, way: Direction) -> B {
    frame.step(&frame.step(own, way).and(prey), way).and(empty)
}
