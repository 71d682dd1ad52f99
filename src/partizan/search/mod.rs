//! Who wins, without the value.

use std::marker::PhantomData;

use super::evaluate::Evaluator;
use super::table::Table;
use crate::TwoPlayer;
use crate::error::Error;
use crate::game::{Game, Player};

/// What the search keeps from one query to the next.
pub(super) struct Search<P>(PhantomData<P>);

impl<P> Default for Search<P> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<P> Search<P> {
    /// Whether `player` wins moving first.
    pub(super) fn wins_first<G: Game<Position = P, Mover: TwoPlayer>>(
        &mut self,
        values: &mut Evaluator<'_, G, Table<P>>,
        position: &P,
        player: Player,
    ) -> Result<bool, Error>
    where
        P: crate::game::Position,
    {
        let outcome = values.total(position.clone())?.outcome(values.engine)?;
        Ok(outcome.winner(player) == player)
    }

    /// Some winning move: whichever is found first.
    pub(super) fn winning_move<G: Game<Position = P, Mover: TwoPlayer>>(
        &mut self,
        values: &mut Evaluator<'_, G, Table<P>>,
        position: &P,
        player: Player,
    ) -> Result<Option<G::Move>, Error>
    where
        P: crate::game::Position,
    {
        let game = values.game;
        for mv in game.moves(position, G::Mover::from_player(player)) {
            if !self.wins_first(values, &game.play(position, &mv), player.opponent())? {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }
}
