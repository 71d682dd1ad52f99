//! Making states, and settling those that need no search.

use smallvec::SmallVec;

use super::memo::{State, hash};
use super::round::Round;
use super::small::size;
use crate::TwoPlayer;
use crate::error::Error;
use crate::game::{Game, Player};
use crate::number::Surreal;
use crate::partizan::Value;

/// What a position comes to before it is searched.
pub(super) enum Sighting<P> {
    /// Whether the player to move wins.
    Settled(bool),
    /// The state and its hash.
    Open(State<P>, u64),
    /// It holds a large nimber, whose options are too many to try.
    Unwieldy,
}

pub(super) const LARGEST_STAR: u64 = 64;

pub(super) fn is_unwieldy(value: &Value) -> bool {
    value.without_star().1.get() > LARGEST_STAR
}

impl<G: Game<Mover: TwoPlayer>> Round<'_, '_, G> {
    /// Adds `position` to `state`, and settles the sum if that takes no search.
    #[inline]
    pub(super) fn sight(
        &mut self,
        mut state: State<G::Position>,
        position: G::Position,
    ) -> Result<Sighting<G::Position>, Error> {
        let game = self.values.game;
        let mut parts = std::mem::take(&mut self.spare_parts);
        game.split(position, |part| parts.push(game.representative(part)));

        // The largest value is added last, or not at all if a comparison will do.
        let mut small = SmallVec::<[(Value, G::Position); 2]>::new();
        for part in parts.drain(..) {
            self.values.engine.meter.tick()?;
            match self.search.small.value(self.values, &part)? {
                Some(value) if is_unwieldy(&value) => return Ok(Sighting::Unwieldy),
                Some(value) => small.push((value, part)),
                None => state.parts.push(part),
            }
        }
        self.spare_parts = parts;
        if state.parts.len() > 1 {
            self.cancel_and_sort(&mut state.parts)?;
        }
        let mut last = Value::default();
        if state.parts.is_empty() && !small.is_empty() {
            let largest = (0..small.len()).max_by_key(|&at| size(game, &small[at].1));
            last = small.swap_remove(largest.unwrap_or(0)).0;
        }
        let engine = &mut *self.values.engine;
        let before = engine.meter.steps();
        for (value, _) in &small {
            state.rest = engine.add(&state.rest, value)?;
        }
        let sighting = if state.parts.is_empty() {
            let negative = engine.neg(&last)?;
            Sighting::Settled(!engine.prefers(state.turn.opponent(), &state.rest, &negative)?)
        } else {
            self.settle(state)
        };
        let steps = self.values.engine.meter.steps() - before;
        self.search.small.spend(steps);
        Ok(sighting)
    }

    /// Drops the pairs of parts that are each other's conjugates, and so sum to zero.
    fn cancel_and_sort(&mut self, parts: &mut SmallVec<[G::Position; 1]>) -> Result<(), Error> {
        let game = self.values.game;
        self.values.engine.meter.work(parts.len() as u64)?;
        parts.sort_unstable_by_key(hash);
        let mut at = 0;
        while at + 1 < parts.len() {
            let conjugate = match G::Mover::from_player(Player::Left).player() {
                Some(_) => (game.conjugate(&parts[at])).map(|part| game.representative(part)),
                None => Some(parts[at].clone()),
            };
            let later = &parts[at + 1..];
            let twin = conjugate.and_then(|conjugate| {
                let found = later.binary_search_by_key(&hash(&conjugate), hash).ok();
                found.filter(|&twin| later[twin] == conjugate)
            });
            if let Some(twin) = twin {
                self.values.engine.meter.work(parts.len() as u64)?;
                parts.remove(at + 1 + twin);
                parts.remove(at);
            } else {
                at += 1;
            }
        }
        Ok(())
    }

    /// Tries the game's theorems and the table on a state with some large part.
    #[inline]
    pub(super) fn settle(&self, state: State<G::Position>) -> Sighting<G::Position> {
        if self.leads(&state, state.turn.opponent()) {
            return Sighting::Settled(false);
        }
        if let [part] = &state.parts[..]
            && let Some(outcome) = self.values.game.known_outcome(part)
            && state.rest == Value::default()
        {
            return Sighting::Settled(outcome.winner(state.turn) == state.turn);
        }
        let hash = hash(&state);
        match self.search.memo.get(&state, hash) {
            Some(wins) => Sighting::Settled(wins),
            None => Sighting::Open(state, hash),
        }
    }

    /// Whether `player` wins even if each large part is worth no more than its [`Game::lead`].
    #[inline]
    pub(super) fn leads(&self, state: &State<G::Position>, player: Player) -> bool {
        let (game, mover) = (self.values.game, G::Mover::from_player(player));
        let mut leads = state.parts.iter().map(|part| game.lead(part, mover));
        let total = leads.try_fold(0i64, |total, lead| total.checked_add(lead?));
        total.is_some_and(|total| {
            let bound = (state.rest.clone()).shifted(&player.orient(Surreal::from(total)));
            bound.outcome().winner(state.turn) == player
        })
    }
}
