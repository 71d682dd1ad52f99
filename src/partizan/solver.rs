//! The solver for two-player games in which play must end.

use std::cmp::Ordering;
use std::fmt;

use super::evaluate::Evaluator;
use super::search::Search;
use super::table::Table;
use super::{Engine, Total, Value};
use crate::TwoPlayer;
use crate::error::Error;
use crate::game::{Game, Goal, Outcome, Player};
use crate::limits::Limits;

/// Values, outcomes and winning moves of any two-player game in which play must end.
///
/// It keeps its tables between queries, and stays usable after an error. See the
/// [module](super) for an example.
///
/// # Errors
/// Every query fails if the position is not [valid](Game::validate), if the work passes the
/// [`Limits`], or if it meets a cycle, which is a job for the
/// [retrograde solver](crate::retrograde::Solver).
pub struct Solver<G: Game> {
    game: G,
    limits: Limits,
    table: Table<G::Position>,
    engine: Engine,
    search: Search<G::Position>,
}

/// One query: the exact values, and the search that does without them.
pub(super) struct Query<'a, G: Game> {
    pub(super) values: Evaluator<'a, G>,
    search: &'a mut Search<G::Position>,
}

#[expect(clippy::missing_errors_doc, reason = "said once, for the type")]
impl<G: Game<Mover: TwoPlayer>> Solver<G> {
    /// A solver with the default limits.
    pub fn new(game: G) -> Self {
        let limits = Limits::default();
        Self {
            game,
            table: Table::default(),
            engine: Engine::new(&limits),
            search: Search::default(),
            limits,
        }
    }

    /// Sets the limits of each query.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.set_limits(limits);
        self
    }

    pub(crate) fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    /// The rules.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The canonical form.
    pub fn value(&mut self, position: &G::Position) -> Result<Value, Error> {
        self.query(position, |query| {
            query.values.root(position)?.value(query.values.engine)
        })
    }

    /// Who wins. It searches with cut-offs, so it reaches positions whose value is out of reach.
    pub fn outcome(&mut self, position: &G::Position) -> Result<Outcome, Error> {
        self.query(position, |query| query.outcome(position))
    }

    /// The order of two positions' values from Left's side, or `None` if they are confused.
    ///
    /// `Greater` or `Equal` means that `a` is at least as good for Left as `b`, whatever is played
    /// beside them.
    pub fn compare(&mut self, a: &G::Position, b: &G::Position) -> Result<Option<Ordering>, Error> {
        self.game.validate(b)?;
        self.query(a, |Query { values, .. }| {
            let (a, b) = (values.root(a)?, values.root(b)?);
            a.compare(values.engine, &b)
        })
    }

    /// Some move with which `player` wins, found by the search that [`outcome`](Self::outcome) uses.
    pub fn winning_move(
        &mut self,
        position: &G::Position,
        player: Player,
    ) -> Result<Option<G::Move>, Error> {
        self.query(position, |query| {
            if query.needs_search(position)? {
                return query
                    .search
                    .winning_move(&mut query.values, position, player);
            }
            Ok(query
                .winning_moves(position, player, &Total::default(), 1)?
                .pop())
        })
    }

    /// All the moves with which `player` wins, in the order of [`Game::moves`].
    pub fn winning_moves(
        &mut self,
        position: &G::Position,
        player: Player,
    ) -> Result<Vec<G::Move>, Error> {
        self.winning_moves_up_to(position, player, usize::MAX)
    }

    /// The first `cap` of the [`winning_moves`](Self::winning_moves).
    pub fn winning_moves_up_to(
        &mut self,
        position: &G::Position,
        player: Player,
        cap: usize,
    ) -> Result<Vec<G::Move>, Error> {
        self.winning_moves_beside(position, player, &Total::default(), cap)
    }

    /// The moves that no other move of `player` beats, in the order of [`Game::moves`]. Whatever is
    /// played beside this position, one of them is as good as any move here.
    pub fn undominated_moves(
        &mut self,
        position: &G::Position,
        player: Player,
    ) -> Result<Vec<G::Move>, Error> {
        self.query(position, |query| query.undominated_moves(position, player))
    }

    pub(crate) fn total(&mut self, position: &G::Position) -> Result<Total, Error> {
        self.query(position, |query| query.values.root(position))
    }

    /// The first `cap` moves in `position` that win its sum with `beside`.
    pub(crate) fn winning_moves_beside(
        &mut self,
        position: &G::Position,
        player: Player,
        beside: &Total,
        cap: usize,
    ) -> Result<Vec<G::Move>, Error> {
        self.query(position, |query| {
            query.winning_moves(position, player, beside, cap)
        })
    }

    pub(super) fn query<T>(
        &mut self,
        position: &G::Position,
        answer: impl FnOnce(&mut Query<'_, G>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.game.validate(position)?;
        self.engine.meter = self.limits.start();
        self.engine.reserved = self.table.size().1 + self.search.bytes();
        let result = answer(&mut Query {
            values: Evaluator {
                game: &self.game,
                engine: &mut self.engine,
                table: &mut self.table,
            },
            search: &mut self.search,
        });
        if result.as_ref().is_err_and(Error::is_out_of_room) {
            (self.table, self.search) = Default::default();
            self.engine.clear();
        }
        result
    }
}

impl<G: Game<Mover: TwoPlayer>> Query<'_, G> {
    fn summands(&self, position: &G::Position) -> Vec<G::Position> {
        let mut summands = Vec::new();
        self.values
            .game
            .summands(position, |summand| summands.push(summand));
        summands
    }

    /// Whether this is one game, whose value is neither known nor in the table.
    fn needs_search(&mut self, position: &G::Position) -> Result<bool, Error> {
        if self.summands(position).len() != 1 || self.values.recall(position)? {
            return Ok(false);
        }
        let Evaluator { game, table, .. } = &self.values;
        let mut missing = false;
        game.split(position.clone(), |part| {
            missing |= table.get(&game.representative(part)).is_none()
        });
        let mover = G::Mover::from_player(Player::Left);
        Ok(missing
            && game
                .moves_reaching(position, mover, &Goal::winning(Player::Left))
                .is_none())
    }

    fn outcome(&mut self, position: &G::Position) -> Result<Outcome, Error> {
        if let Some(outcome) = self.values.game.known_outcome(position) {
            return Ok(outcome);
        }
        let searching = self.needs_search(position)?;
        let mut wins_first = |player| {
            if searching {
                return self
                    .search
                    .wins_first(&mut self.values, position, player)
                    .map(Some);
            }
            let mover = G::Mover::from_player(player);
            let goal = Goal::winning(player);
            let moves = self.values.game.moves_reaching(position, mover, &goal);
            Ok(moves.map(|mut moves| moves.next().is_some()))
        };
        match wins_first(Player::Left)?.zip(wins_first(Player::Right)?) {
            Some((left, right)) => Ok(Outcome::from_wins(left, right)),
            None => self
                .values
                .total(position.clone())?
                .outcome(self.values.engine),
        }
    }

    fn winning_moves(
        &mut self,
        position: &G::Position,
        player: Player,
        beside: &Total,
        cap: usize,
    ) -> Result<Vec<G::Move>, Error> {
        let summands = self.summands(position);
        let mut totals = vec![beside.clone()];
        for summand in &summands {
            // A game played alone may have winning moves that are easier to find than its value.
            let alone = summands.len() == 1;
            totals.push(if alone {
                Total::default()
            } else {
                self.values.root(summand)?
            });
        }
        let others = Total::others(self.values.engine, &totals)?;
        let mut found = Vec::new();
        for (summand, others) in summands.iter().zip(&others[1..]) {
            if found.len() < cap {
                let target = others.negated(self.values.engine)?;
                self.moves_covering(summand, player, &target, cap, &mut found)?;
            }
        }
        Ok(found)
    }

    /// Adds to `found` the moves that `player` likes at least as much as `target`.
    fn moves_covering(
        &mut self,
        position: &G::Position,
        player: Player,
        target: &Total,
        cap: usize,
        found: &mut Vec<G::Move>,
    ) -> Result<(), Error> {
        let (game, mover) = (self.values.game, G::Mover::from_player(player));
        // This also lets the game prepare for `moves_reaching`.
        let searching = self.needs_search(position)? && target.is_zero();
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
                        .wins_first(&mut self.values, &option, player.opponent())?
                } else {
                    self.values
                        .total(option)?
                        .covers(self.values.engine, player, target)?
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

    fn undominated_moves(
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

impl<G: Game + fmt::Debug> fmt::Debug for Solver<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("game", &self.game)
            .field("limits", &self.limits)
            .field("positions", &self.table.size().0)
            .finish_non_exhaustive()
    }
}
