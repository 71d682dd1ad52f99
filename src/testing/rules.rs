//! The laws that every game keeps, whoever moves.

use super::violation::{Finding, Law};
use crate::game::{Game, Mover, Notation};

/// Checks that need more of a game than [`Game`].
pub(super) type Extra<G> = fn(&G, &<G as Game>::Position) -> Finding;

/// Checking a move can take time linear in their number, so only this many are.
const MOST_MOVES: usize = 200;

pub(super) fn moves<G: Game>(game: &G, position: &G::Position) -> Finding {
    Law::Moves.expect("`validate`", game.validate(position), Ok(()))?;
    let listed = |mover| Vec::from_iter(game.moves(position, mover).take(MOST_MOVES));
    let anyones = Vec::from_iter(G::Mover::ALL.iter().flat_map(|&mover| listed(mover)));
    for &mover in G::Mover::ALL {
        let own = listed(mover);
        Law::Moves.expect("a second call of `moves`", &listed(mover), &own)?;
        for mv in if own.len() < MOST_MOVES {
            &anyones
        } else {
            &own
        } {
            let legal = own.contains(mv).then(|| game.play(position, mv));
            let tried = game.try_play(position, mover, mv).ok();
            Law::Moves.require(tried == legal, || {
                format!(
                    "`try_play` of {mv:?} by {mover:?} gives {tried:?}, but it should be {legal:?}"
                )
            })?;
        }
    }
    Ok(())
}

pub(super) fn notation<G: Notation>(game: &G, position: &G::Position) -> Finding {
    let text = game.format_position(position);
    Law::Notation.expect(
        &format!("parsing `{text}`"),
        game.parse_position(&text).as_ref(),
        Ok(position),
    )?;
    for &mover in G::Mover::ALL {
        for mv in game.moves(position, mover).take(MOST_MOVES) {
            let text = game.format_move(position, &mv);
            Law::Notation.expect(
                &format!("parsing the move `{text}`"),
                game.parse_move(position, &text),
                Ok(mv),
            )?;
        }
    }
    // Nothing is asked of a diagram but that it does not panic.
    game.diagram(position);
    Ok(())
}
