//! The solver for games that end in a score.

use std::cmp::Reverse;
use std::fmt;

use super::bounds::{Bounds, Window};
use super::query::{Query, Threads};
use super::rules::{Scored, contradiction, stuck, winner};
use super::tree::{Key, Table};
use crate::TwoPlayer;
use crate::error::{Error, Limit};
use crate::game::{Game, Player};
use crate::limits::Limits;
use crate::store::{Claim, Numbering, allocated_bytes};

/// Exact scores, winners and best moves of any [`Scored`] game.
///
/// Each query takes a position and the player to move. The solver keeps its table between queries,
/// and stays usable after an error. See the [module](super) for an example.
///
/// # Errors
/// Every query fails if the position is not [valid](Game::validate), if the work passes the
/// [`Limits`], if it meets a position with no move and no score, or if it follows a cycle, which is
/// a job for the [retrograde solver](crate::retrograde::Solver::with_scores).
pub struct Solver<G: Game> {
    game: G,
    limits: Limits,
    table: Table<G>,
    threads: Option<Threads<G>>,
}

#[expect(clippy::missing_errors_doc, reason = "said once, for the type")]
impl<G: Scored> Solver<G> {
    /// A solver with the default limits.
    #[must_use]
    pub fn new(game: G) -> Self {
        Self {
            game,
            limits: Limits::default(),
            table: Table::<G>::of_positions(),
            threads: None,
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
    #[must_use]
    pub fn game(&self) -> &G {
        &self.game
    }

    /// Left's final score under best play.
    pub fn score(&mut self, position: &G::Position, player: Player) -> Result<i64, Error> {
        self.query(position, |query| query.score(position, player))
    }

    /// Whom the score favours, or `None` for a draw. It can be far quicker than the score.
    pub fn winner(
        &mut self,
        position: &G::Position,
        player: Player,
    ) -> Result<Option<Player>, Error> {
        self.query(position, |query| {
            for side in [player, player.opponent()] {
                if query.beats(position, player, side, 0)? {
                    return Ok(Some(side));
                }
            }
            Ok(None)
        })
    }

    /// A move that keeps the score, or `None` if the game is over.
    ///
    /// Of several, it takes the one whose proof is shortest, or for the loser longest. So it takes
    /// a candidate that wins at once, but does not promise the quickest win. The choice can depend
    /// on earlier queries and on threads.
    pub fn best_move(
        &mut self,
        position: &G::Position,
        player: Player,
    ) -> Result<Option<G::Move>, Error> {
        self.query(position, |query| {
            let score = query.score(position, player)?;
            query.best_move(position, player, score)
        })
    }

    /// The [`best_move`](Self::best_move), if it wins for `player`.
    pub fn winning_move(
        &mut self,
        position: &G::Position,
        player: Player,
    ) -> Result<Option<G::Move>, Error> {
        self.query(position, |query| {
            if !query.beats(position, player, player, 0)? {
                return Ok(None);
            }
            let score = query.score(position, player)?;
            query.best_move(position, player, score)
        })
    }

    /// All the moves with which `player` wins, by any score, in the order of [`Game::moves`].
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
        self.query(position, |query| query.winning_moves(position, player, cap))
    }

    /// Every move with Left's final score after it, in the order of [`Game::moves`]. There are
    /// none if the game is over.
    pub fn move_scores(
        &mut self,
        position: &G::Position,
        player: Player,
    ) -> Result<Vec<(G::Move, i64)>, Error> {
        self.query(position, |query| query.move_scores(position, player))
    }

    /// A whole game of best moves from here to the end, each with the player who makes it.
    pub fn principal_line(
        &mut self,
        position: &G::Position,
        player: Player,
    ) -> Result<Vec<(Player, G::Move)>, Error> {
        self.query(position, |query| query.principal_line(position, player))
    }

    fn query<T>(
        &mut self,
        position: &G::Position,
        answer: impl Fn(&mut Query<'_, G>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.game.validate(position)?;
        let (threads, meter) = (self.threads.as_ref(), self.limits.start());
        let mut first_error = None;
        loop {
            let mut query = Query::new(&self.game, &mut self.table, threads, meter.clone());
            let is_inherited = query.has_table();
            let result = answer(&mut query);
            drop(query);
            match result {
                Err(error) if error.is_out_of_room() => {
                    self.table = Table::<G>::of_positions();
                    // Forgetting frees no slots, so an earlier query's table may be all that is in
                    // the way. An empty one gets a try.
                    if !is_inherited {
                        return Err(error);
                    }
                    first_error = Some(error);
                }
                // Whoever asks again after each timeout must still hear that room is short.
                Err(error) if error.limit() == Some(Limit::Time) => {
                    return Err(first_error.unwrap_or(error));
                }
                result => return result,
            }
        }
    }
}

#[cfg(feature = "parallel")]
impl<G: Scored<Position: Send + Sync, Move: Send> + Sync> Solver<G> {
    /// Works on at most `threads` threads, and on no more than the machine runs at once. They share
    /// one table and one set of limits, and start only once a search has proved long. It needs the
    /// feature `parallel`.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.set_threads(threads);
        self
    }

    pub(crate) fn set_threads(&mut self, threads: usize) {
        // Asking the system takes longer than an easy query.
        static CORES: std::sync::OnceLock<usize> = std::sync::OnceLock::new();
        let ask = || std::thread::available_parallelism().map_or(1, Into::into);
        let count = threads.min(*CORES.get_or_init(ask));
        let race = super::threads::race;
        self.threads = (count > 1).then_some(Threads { count, race });
    }
}

impl<G: Scored> Query<'_, G> {
    /// Whether `side` can do better than `score`.
    fn beats(
        &mut self,
        position: &G::Position,
        mover: Player,
        side: Player,
        score: i64,
    ) -> Result<bool, Error> {
        let found = self.search(position, mover, Window::beating(score, side))?;
        Ok(match side {
            Player::Left => found.low > score,
            Player::Right => found.high < score,
        })
    }

    /// Plaat's MTD(f): each null window stands at the bound that the last one found.
    fn score(&mut self, position: &G::Position, mover: Player) -> Result<i64, Error> {
        /// Scores that lie far apart can take a window each, so then the rest is asked at once.
        const MOST_NULL_WINDOWS: usize = 3;
        let mut known = self.known(position, mover);
        let mut guess = 0;
        for pass in 0.. {
            if known.low >= known.high {
                break;
            }
            guess = guess.clamp(known.low, known.high);
            let window = match guess {
                _ if pass >= MOST_NULL_WINDOWS => Window::FULL,
                _ if guess == known.low => Window::beating(guess, Player::Left),
                _ if guess == known.high => Window::beating(guess, Player::Right),
                _ => Window::beating(guess, mover),
            };
            known = known.and(self.search(position, mover, window)?);
        }
        match known.low == known.high {
            true => Ok(known.low),
            false => Err(contradiction(position)),
        }
    }

    fn after(&self, position: &G::Position, mover: Player, mv: &G::Move) -> Key<G> {
        let game = self.game;
        (game.play(position, mv), game.next(position, mover, mv))
    }

    /// A move that keeps `score`, which is the position's.
    fn best_move(
        &mut self,
        position: &G::Position,
        mover: Player,
        score: i64,
    ) -> Result<Option<G::Move>, Error> {
        let game = self.game;
        if game.score(position, mover).is_some() {
            return Ok(None);
        }
        let is_lost = winner(score) == Some(mover.opponent());
        let wanted = Bounds::finished(score).seen_by(mover).low;
        let (mut moves, mut claim) = (Vec::new(), Claim::default());
        for mv in game.candidates(position, mover) {
            self.meter.tick()?;
            let (option, next) = self.after(position, mover, &mv);
            let known = self.known(&option, next).seen_by(mover);
            let haste = match is_lost {
                true if known.high == wanted => Some(known.plies[1]),
                false if known.low == wanted => Some(!known.plies[0]),
                _ => None,
            };
            let priority = game.priority(position, G::Mover::from_player(mover), &mv);
            claim.push(&mut moves, ((haste, priority), mv), &self.meter)?;
        }
        if moves.is_empty() {
            return Err(stuck(position, mover));
        }
        moves.sort_by_key(|&(promise, _)| Reverse(promise));
        for (_, mv) in moves {
            let (option, next) = self.after(position, mover, &mv);
            if !self.beats(&option, next, mover.opponent(), score)? {
                return Ok(Some(mv));
            }
        }
        Err(contradiction(position))
    }

    fn winning_moves(
        &mut self,
        position: &G::Position,
        mover: Player,
        cap: usize,
    ) -> Result<Vec<G::Move>, Error> {
        let (game, mut winning, mut claim) = (self.game, Vec::new(), Claim::default());
        if game.score(position, mover).is_some() || !self.beats(position, mover, mover, 0)? {
            return Ok(winning);
        }
        for mv in game.moves(position, G::Mover::from_player(mover)) {
            if winning.len() == cap {
                break;
            }
            self.meter.tick()?;
            let (option, next) = self.after(position, mover, &mv);
            if self.beats(&option, next, mover, 0)? {
                claim.push(&mut winning, mv, &self.meter)?;
            }
        }
        Ok(winning)
    }

    fn move_scores(
        &mut self,
        position: &G::Position,
        mover: Player,
    ) -> Result<Vec<(G::Move, i64)>, Error> {
        let (game, mut scores, mut claim) = (self.game, Vec::new(), Claim::default());
        if game.score(position, mover).is_some() {
            return Ok(scores);
        }
        for mv in game.moves(position, G::Mover::from_player(mover)) {
            self.meter.tick()?;
            let (option, next) = self.after(position, mover, &mv);
            let score = self.score(&option, next)?;
            claim.push(&mut scores, (mv, score), &self.meter)?;
        }
        match scores.is_empty() {
            true => Err(stuck(position, mover)),
            false => Ok(scores),
        }
    }

    fn principal_line(
        &mut self,
        position: &G::Position,
        mover: Player,
    ) -> Result<Vec<(Player, G::Move)>, Error> {
        let (game, score) = (self.game, self.score(position, mover)?);
        let (mut line, mut claim) = (Vec::new(), Claim::default());
        let (mut seen, mut at) = (Numbering::<Key<G>>::default(), (position.clone(), mover));
        while let Some(mv) = self.best_move(&at.0, at.1, score)? {
            let owned = |key: &Key<G>| allocated_bytes(game, &key.0);
            let id = seen.number(&at, owned, &mut self.meter)? as usize;
            if id < line.len() {
                let cycle = seen.positions()[id..].iter();
                return Err(Error::cycle(cycle.map(|key| format!("{:?}", key.0))));
            }
            let after = self.after(&at.0, at.1, &mv);
            claim.push(&mut line, (at.1, mv), &self.meter)?;
            at = after;
        }
        Ok(line)
    }
}

impl<G: Game + fmt::Debug> fmt::Debug for Solver<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("game", &self.game)
            .field("limits", &self.limits)
            .field("positions", &self.table.capacity())
            .finish_non_exhaustive()
    }
}
