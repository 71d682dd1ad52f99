//! The solver for two-player games in which play must end.

use std::cmp::Ordering;
use std::fmt;

use super::evaluate::Evaluator;
use super::hardest::Weight;
use super::query::{Query, Threads};
use super::search::Search;
use super::table::Table;
use super::{Engine, Total, Value};
use crate::TwoPlayer;
use crate::error::Error;
use crate::game::{Game, Outcome, Player};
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
    pub(super) threads: Option<Threads<G>>,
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
            threads: None,
            limits,
        }
    }

    /// Sets the limits of each query.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.set_limits(limits);
        self
    }

    /// Changes the limits of each query, and keeps the table.
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    /// The rules.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The canonical form.
    pub fn value(&mut self, position: &G::Position) -> Result<Value, Error> {
        self.query(position, |query| {
            query.root(position)?.value(query.values.engine)
        })
    }

    /// Who wins. It searches with cut-offs, so it reaches positions whose value is out of reach.
    pub fn outcome(&mut self, position: &G::Position) -> Result<Outcome, Error> {
        self.query(position, |query| query.outcome(position))
    }

    /// The order of two positions' values from Left's side, or `None` if they are confused.
    ///
    /// `Greater` or `Equal` means that `a` is at least as good for Left as `b`, whatever is played
    /// beside them. The larger position is searched as for its [`outcome`](Self::outcome).
    pub fn compare(&mut self, a: &G::Position, b: &G::Position) -> Result<Option<Ordering>, Error> {
        self.game.validate(b)?;
        self.query(a, |query| query.compare(a, b))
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
        self.query(position, |query| query.root(position))
    }

    pub(crate) fn weight(&mut self, position: &G::Position) -> Result<Weight, Error> {
        self.query(position, |query| query.weight(position))
    }

    /// Whether `player` wins moving first, in the sum of `position` and `beside`.
    pub(crate) fn wins_first(
        &mut self,
        position: &G::Position,
        beside: &Total,
        player: Player,
    ) -> Result<bool, Error> {
        self.query(position, |query| query.wins_first(position, beside, player))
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

    fn query<T>(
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
            threads: self.threads,
        });
        if result.as_ref().is_err_and(Error::is_out_of_room) {
            (self.table, self.search) = Default::default();
            self.engine.clear();
        }
        result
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
