//! The game of a query, and the rules that it is played by.

use super::batch::OPTION_STEPS;
use super::record::Record;
use crate::game::{Game, Mover, Outcome, Player};
use crate::limits::Limits;

/// The options of one position take at most this share of the bound on memory, so that a stack of
/// them fits.
pub(super) const LISTINGS_IN_MEMORY: usize = 1024;

/// The steps of playing a move and looking it up, where a position takes so many `bytes`.
#[inline]
pub(super) fn option_steps(bytes: usize) -> u64 {
    const BYTES_PER_STEP: usize = 32;
    OPTION_STEPS + (bytes / BYTES_PER_STEP) as u64
}

#[inline]
pub(super) fn mover<M: Mover>(player: Player) -> M {
    M::ALL[player as usize % M::ALL.len()]
}

/// How play ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Normal,
    /// The last player to move loses. Parts and values mean nothing then.
    Misere,
}

impl Ending {
    /// Who wins under this ending, where a theorem says.
    #[inline]
    pub(crate) fn known_outcome<G: Game>(
        self,
        game: &G,
        position: &G::Position,
    ) -> Option<Outcome> {
        match self {
            Self::Normal => game.known_outcome(position),
            Self::Misere => {
                let wins = game
                    .known_misere_moves(position)
                    .map(|mut moves| moves.next().is_some());
                let is_over = || game.moves(position, mover(Player::Left)).next().is_none();
                wins.map(|wins| wins || is_over())
                    .map(|wins| Outcome::from_wins(wins, wins))
            }
        }
    }
}

/// The game and the position that a query is about.
pub(super) struct Query<'g, G: Game, R: Record> {
    pub(super) game: &'g G,
    pub(super) root: &'g G::Position,
    pub(super) ending: Ending,
    /// The game's own values as the engine's.
    pub(super) convert: fn(<G::Mover as Mover>::Value) -> R::Value,
}

impl<G: Game, R: Record> Query<'_, G, R> {
    /// Gives the representative of each part of a position. A game's `split` may be long, and the
    /// trait object has it compiled only once.
    #[inline(always)]
    pub(super) fn split(&self, position: G::Position, mut take: impl FnMut(G::Position)) {
        let take: &mut dyn FnMut(_) = &mut |part| take(self.game.representative(part));
        match self.ending {
            Ending::Normal => self.game.split(position, take),
            Ending::Misere => take(position),
        }
    }

    /// Whether any theorem or hint of the game's has something to say about a position.
    #[inline]
    pub(super) fn has_hooks(&self, position: &G::Position, limits: &Limits) -> bool {
        let (game, ending) = (self.game, self.ending);
        ending == Ending::Normal && !matches!(game.try_known_value(position, limits), Ok(None))
            || ending.known_outcome(game, position).is_some()
            || (G::Mover::ALL.iter()).any(|&mover| game.lead(position, mover).is_some())
            || game.difficulty(position) > 0
    }
}
