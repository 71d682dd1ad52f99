//! Which Clobber moves to search first.

use crate::board::{Adjacency, Bits, Board, Hop, with_layers};
use crate::game::Player;

/// Captures in the thick of the stones come first: they break the board up soonest. The weights
/// keep the searches of a set of boards smallest.
#[inline]
pub(super) fn priority(board: &Board, player: Player, hop: &Hop) -> i64 {
    with_layers!(board, |frame, layers| {
        let own = Board::pieces_of(layers, player);
        let other = Board::pieces_of(layers, player.opponent());
        let [left_behind, met] = [hop.from(), hop.to()]
            .map(|cell| frame.neighbours(&frame.only(cell), Adjacency::Orthogonal));
        let behind = 5 * left_behind.and(&own).len() + 3 * left_behind.and(&other).len();
        (behind + 2 * met.and(&own.or(&other)).len()).into()
    })
}
