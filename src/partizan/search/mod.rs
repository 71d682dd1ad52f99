//! Who wins, without the value.
//!
//! One winning move settles a position, so a search with cut-offs looks at about the square root of
//! what the canonical form needs. It plays the whole sum: large parts move by the rules, and small
//! ones are replaced by the sum of their values, which has far fewer options than they do.

mod memo;
mod round;
mod small;
mod state;

use super::Total;
use super::evaluate::Evaluator;
use crate::TwoPlayer;
use crate::error::Error;
use crate::game::{Game, Player, Position};
use memo::Memo;
use round::Round;
use small::Small;

type Values<'a, G> = Evaluator<'a, G>;

/// What the search keeps from one query to the next.
pub(super) struct Search<P> {
    memo: Memo<P>,
    small: Small<P>,
}

impl<P> Default for Search<P> {
    fn default() -> Self {
        Self {
            memo: Memo::default(),
            small: Small::default(),
        }
    }
}

impl<P: Position> Search<P> {
    /// The bytes held.
    pub(super) fn bytes(&self) -> usize {
        self.memo.bytes() + self.small.bytes()
    }

    /// Whether `player` wins moving first, in the sum of `position` and `beside`.
    pub(super) fn wins_first<G: Game<Position = P, Mover: TwoPlayer>>(
        &mut self,
        values: &mut Values<'_, G>,
        position: &P,
        beside: &Total,
        player: Player,
    ) -> Result<bool, Error> {
        if beside.star().get() <= state::LARGEST_STAR {
            let rest = beside.value(values.engine)?;
            if let Some(wins) = Round::new(self, values).wins_first(position, &rest, player)? {
                return Ok(wins);
            }
        }
        let target = beside.negated(values.engine)?;
        Ok(!values.covers(position.clone(), player.opponent(), &target)?)
    }

    /// Some winning move: whichever is found first.
    pub(super) fn winning_move<G: Game<Position = P, Mover: TwoPlayer>>(
        &mut self,
        values: &mut Values<'_, G>,
        position: &P,
        player: Player,
    ) -> Result<Option<G::Move>, Error> {
        let alone = &Total::default();
        if !self.wins_first(values, position, alone, player)? {
            return Ok(None);
        }
        let (game, mover) = (values.game, G::Mover::from_player(player));
        // The search has proved some move to win, and an earlier one may be far harder.
        let mut unsettled = Vec::new();
        for mv in game.moves(position, mover) {
            let option = game.play(position, &mv);
            match Round::new(self, values).recall(&option, player.opponent())? {
                Some(false) => return Ok(Some(mv)),
                Some(true) => {}
                None => {
                    values.engine.hold(3 * size_of_val(&*unsettled))?;
                    unsettled.push((game.priority(position, mover, &mv), mv));
                }
            }
        }
        unsettled.sort_by_key(|&(priority, _)| std::cmp::Reverse(priority));
        for (_, mv) in unsettled {
            if !self.wins_first(values, &game.play(position, &mv), alone, player.opponent())? {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }
}
