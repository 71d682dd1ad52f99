//! How each query is answered: by a theorem, by values, or by the search.

use std::cmp::Ordering;

use super::Total;
use super::evaluate::Evaluator;
use super::hardest::{Weight, hardest, spared};
use super::search::Search;
use crate::TwoPlayer;
use crate::error::Error;
use crate::game::{Game, Goal, Outcome, Player};

/// How many, and the function that uses them. Only whoever sets it needs the game to be `Sync`.
pub(super) type Threads<G> = (
    usize,
    fn(&mut Query<'_, G>, &<G as Game>::Position, usize) -> Result<Total, Error>,
);

/// One query: the exact values, and the search that does without them.
pub(super) struct Query<'a, G: Game> {
    pub(super) values: Evaluator<'a, G>,
    pub(super) search: &'a mut Search<G::Position>,
    pub(super) threads: Option<Threads<G>>,
}

impl<G: Game<Mover: TwoPlayer>> Query<'_, G> {
    pub(super) fn root(&mut self, position: &G::Position) -> Result<Total, Error> {
        match self.threads {
            Some((threads, share)) => share(self, position, threads),
            None => self.values.root(position),
        }
    }

    fn summands(&self, position: &G::Position) -> Vec<G::Position> {
        let mut summands = Vec::new();
        self.values
            .game
            .summands(position, |summand| summands.push(summand));
        summands
    }

    /// Whether the value is given by a theorem, or by parts that are all in the table.
    pub(super) fn is_known(&mut self, position: &G::Position) -> Result<bool, Error> {
        if self.values.recall(position)? {
            return Ok(true);
        }
        let (Evaluator { game, table, .. }, mut known) = (&self.values, true);
        game.split(position.clone(), |part| {
            known &= table.get(&game.representative(part)).is_some()
        });
        Ok(known)
    }

    /// Whether this is one game, with no shortcut to its value or its winning moves.
    pub(super) fn needs_search(&mut self, position: &G::Position) -> Result<bool, Error> {
        if self.summands(position).len() != 1 || self.is_known(position)? {
            return Ok(false);
        }
        let (mover, goal) = (
            G::Mover::from_player(Player::Left),
            Goal::winning(Player::Left),
        );
        Ok(self
            .values
            .game
            .moves_reaching(position, mover, &goal)
            .is_none())
    }

    pub(super) fn weight(&mut self, position: &G::Position) -> Result<Weight, Error> {
        self.values.engine.meter.tick()?;
        let open = self.needs_search(position)?;
        Ok(Weight::new(self.values.game, position, open))
    }

    /// The values of `summands`, with zero for the one that is `spared`.
    fn totals(
        &mut self,
        summands: &[G::Position],
        spared: Option<usize>,
    ) -> Result<Vec<Total>, Error> {
        let totals =
            summands
                .iter()
                .enumerate()
                .map(|(index, summand)| match Some(index) == spared {
                    true => Ok(Total::default()),
                    false => self.root(summand),
                });
        totals.collect()
    }

    /// Whether `player` wins moving first, in the sum of `position` and `beside`.
    pub(super) fn wins_first(
        &mut self,
        position: &G::Position,
        beside: &Total,
        player: Player,
    ) -> Result<bool, Error> {
        if self.needs_search(position)? {
            return self
                .search
                .wins_first(&mut self.values, position, beside, player);
        }
        let total = self.root(position)?.plus(self.values.engine, beside)?;
        Ok(total.outcome(self.values.engine)?.winner(player) == player)
    }

    fn outcome_beside(&mut self, position: &G::Position, beside: &Total) -> Result<Outcome, Error> {
        Outcome::try_from_wins(|player| self.wins_first(position, beside, player))
    }

    pub(super) fn compare(
        &mut self,
        a: &G::Position,
        b: &G::Position,
    ) -> Result<Option<Ordering>, Error> {
        if a == b {
            return Ok(Some(Ordering::Equal));
        }
        let swap = hardest(&[self.weight(a)?, self.weight(b)?]) == Some(1);
        let (hard, easy) = if swap { (b, a) } else { (a, b) };
        let beside = self.root(easy)?.negated(self.values.engine)?;
        let order = self.outcome_beside(hard, &beside)?.order();
        Ok(if swap {
            order.map(Ordering::reverse)
        } else {
            order
        })
    }

    pub(super) fn outcome(&mut self, position: &G::Position) -> Result<Outcome, Error> {
        if let Some(outcome) = self.values.game.known_outcome(position) {
            return Ok(outcome);
        }
        let summands = match self.is_known(position)? {
            true => Vec::new(),
            false => self.summands(position),
        };
        let weights = summands.iter().map(|summand| self.weight(summand));
        if let Some(hard) = hardest(&weights.collect::<Result<Vec<_>, _>>()?) {
            let totals = self.totals(&summands, Some(hard))?;
            let beside = Total::sum(self.values.engine, &totals)?;
            return self.outcome_beside(&summands[hard], &beside);
        }
        let wins_first = |player| {
            let mover = G::Mover::from_player(player);
            let goal = Goal::winning(player);
            let moves = self.values.game.moves_reaching(position, mover, &goal);
            moves.map(|mut moves| moves.next().is_some())
        };
        match wins_first(Player::Left).zip(wins_first(Player::Right)) {
            Some((left, right)) => Ok(Outcome::from_wins(left, right)),
            None => self
                .values
                .total(position.clone())?
                .outcome(self.values.engine),
        }
    }

    pub(super) fn winning_moves(
        &mut self,
        position: &G::Position,
        player: Player,
        beside: &Total,
        cap: usize,
    ) -> Result<Vec<G::Move>, Error> {
        let summands = self.summands(position);
        let spared = spared(summands.len(), |index| self.weight(&summands[index]))?;
        let mut totals = self.totals(&summands, spared)?;
        totals.push(beside.clone());
        let others = Total::others(self.values.engine, &totals)?;
        let mut found = Vec::new();
        for (index, (summand, beside)) in summands.iter().zip(&others).enumerate() {
            match spared.filter(|&hard| hard != index) {
                _ if found.len() >= cap => break,
                None => self.moves_in(summand, player, beside, cap, &mut found)?,
                Some(hard) => {
                    let game = self.values.game;
                    for mv in game.moves(summand, G::Mover::from_player(player)) {
                        let option = self.values.total(game.play(summand, &mv))?;
                        let rest = option.plus(self.values.engine, beside)?;
                        if found.len() < cap
                            && !self.wins_first(&summands[hard], &rest, player.opponent())?
                        {
                            found.push(mv);
                        }
                    }
                }
            }
        }
        Ok(found)
    }

    /// Adds to `found` the moves in `position` that win its sum with `beside`.
    fn moves_in(
        &mut self,
        position: &G::Position,
        player: Player,
        beside: &Total,
        cap: usize,
        found: &mut Vec<G::Move>,
    ) -> Result<(), Error> {
        let target = &beside.negated(self.values.engine)?;
        let (game, mover) = (self.values.game, G::Mover::from_player(player));
        // This also lets the game prepare for `moves_reaching`.
        let searching = self.needs_search(position)?;
        let goal = target.goal(self.values.engine, player)?;
        let named = game.moves_reaching(position, mover, &goal);
        let certain = named.is_some();
        let all = (!certain).then(|| game.moves(position, mover));
        for mv in named.into_iter().flatten().chain(all.into_iter().flatten()) {
            self.values.engine.meter.tick()?;
            let wins = certain || {
                let option = game.play(position, &mv);
                if searching {
                    !self
                        .search
                        .wins_first(&mut self.values, &option, beside, player.opponent())?
                } else {
                    self.values.covers(option, player, target)?
                }
            };
            if wins {
                self.values.engine.meter.hold(found.len(), 0)?;
                self.values.engine.hold(3 * size_of_val(&**found))?;
                found.push(mv);
                if found.len() >= cap {
                    break;
                }
            }
        }
        Ok(())
    }

    pub(super) fn undominated_moves(
        &mut self,
        position: &G::Position,
        player: Player,
    ) -> Result<Vec<G::Move>, Error> {
        let values = &mut self.values;
        let (game, mut best) = (values.game, Vec::<(G::Move, Total)>::new());
        'moves: for mv in game.moves(position, G::Mover::from_player(player)) {
            values.engine.meter.work(1 + best.len() as u64)?;
            values.engine.hold(3 * size_of_val(&*best))?;
            let total = values.total(game.play(position, &mv))?;
            let mut beaten = Vec::new();
            for (_, rival) in &best {
                let order = total.compare(values.engine, rival)?;
                match order.map(|order| {
                    if player == Player::Left {
                        order
                    } else {
                        order.reverse()
                    }
                }) {
                    Some(Ordering::Less) => continue 'moves,
                    order => beaten.push(order == Some(Ordering::Greater)),
                }
            }
            let mut beaten = beaten.into_iter();
            best.retain(|_| beaten.next() == Some(false));
            best.push((mv, total));
        }
        Ok(best.into_iter().map(|(mv, _)| mv).collect())
    }
}
