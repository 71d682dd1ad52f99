//! Choosing the one game of a sum that is searched, and so spared its value.

use crate::error::Error;
use crate::game::{Game, Mover};

/// Moves are counted no further.
const MOST_COUNTED: usize = 4096;

/// Each move beside the hardest game takes a search of its own. Past this many, its value is cheaper.
const FEW_MOVES: usize = 256;

/// What is known of a summand before it is solved.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Weight {
    moves: usize,
    /// Whether neither a theorem nor the table gives its value.
    open: bool,
}

impl Weight {
    pub(crate) fn new<G: Game>(game: &G, position: &G::Position, open: bool) -> Self {
        let most = if open { MOST_COUNTED } else { FEW_MOVES + 1 };
        let count = |&mover: &G::Mover| game.moves(position, mover).take(most).count();
        // An impartial game's moves are both players'.
        let moves = G::Mover::ALL.iter().map(count).sum::<usize>() * 2 / G::Mover::ALL.len();
        Self { moves, open }
    }
}

/// The index of the open summand with the most moves, if any is open.
pub(crate) fn hardest(weights: &[Weight]) -> Option<usize> {
    let open = (0..weights.len()).filter(|&index| weights[index].open);
    open.max_by_key(|&index| weights[index].moves)
}

/// The summand to do without when all the winning moves of a sum of `count` are wanted.
pub(crate) fn spared(
    count: usize,
    weight: impl FnMut(usize) -> Result<Weight, Error>,
) -> Result<Option<usize>, Error> {
    if count == 1 {
        return Ok(Some(0));
    }
    let weights = (0..count).map(weight).collect::<Result<Vec<_>, _>>()?;
    let moves: usize = weights.iter().map(|weight| weight.moves).sum();
    Ok(hardest(&weights).filter(|&index| moves - weights[index].moves <= FEW_MOVES))
}
