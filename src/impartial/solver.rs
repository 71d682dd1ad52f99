//! The public face of the impartial search.

use std::fmt;

use super::search::{Ending, Search, outcome};
use super::table::Table;
use crate::error::Error;
use crate::game::{Either, Game, Goal, Outcome, Ranking};
use crate::limits::{Limits, Meter};
use crate::number::Nimber;

/// Finds nimbers, outcomes and winning moves of any impartial game, in normal and misère play.
///
/// It looks only at the positions that the answer needs, and keeps what it learns for later
/// queries. Every game must end: a cycle that the search meets is an error.
///
/// # Errors
/// Every query fails on a position that [`Game::validate`] rejects, on a cycle, or past the
/// [`Limits`]. The solver stays usable.
#[derive(Clone)]
pub struct Solver<G: Game> {
    game: G,
    limits: Limits,
    normal: Table<G::Position>,
    misere: Table<G::Position>,
    /// The position whose [`Game::ranking`] lays out the flat part of `normal`.
    ranked_from: Option<G::Position>,
}

/// The questions that [`Solver::ask`] puts to a search, whose type cannot be named.
enum Question<'a> {
    Value,
    IsZero,
    Equals(Nimber),
    WinningMove,
    MovesMeeting(&'a Goal, usize),
}

/// The answer to a [`Question`], in the field that it concerns.
struct Answer<M> {
    nimber: Nimber,
    holds: bool,
    moves: Vec<M>,
}

impl<G: Game<Mover = Either>> Solver<G> {
    /// A solver with the default limits.
    #[must_use]
    pub fn new(game: G) -> Self {
        Self {
            game,
            limits: Limits::default(),
            normal: Table::new(),
            misere: Table::new(),
            ranked_from: None,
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

    /// The game being solved.
    #[must_use]
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The nimber, or Grundy value, of `position`.
    ///
    /// # Errors
    /// An invalid position, a cycle, or a limit.
    pub fn value(&mut self, position: &G::Position) -> Result<Nimber, Error> {
        Ok(self.ask(position, Ending::Normal, Question::Value)?.nimber)
    }

    /// Who wins: [`Outcome::Next`] or [`Outcome::Previous`]. Often far quicker than the value.
    ///
    /// # Errors
    /// An invalid position, a cycle, or a limit.
    pub fn outcome(&mut self, position: &G::Position) -> Result<Outcome, Error> {
        let answer = self.ask(position, Ending::Normal, Question::IsZero)?;
        Ok(outcome(answer.holds))
    }

    /// A winning move, whichever is found first; or `None` in a P-position.
    ///
    /// # Errors
    /// An invalid position, a cycle, or a limit.
    pub fn winning_move(&mut self, position: &G::Position) -> Result<Option<G::Move>, Error> {
        let mut answer = self.ask(position, Ending::Normal, Question::WinningMove)?;
        Ok(answer.moves.pop())
    }

    /// All winning moves, in the order of [`Game::moves`].
    ///
    /// # Errors
    /// An invalid position, a cycle, or a limit.
    pub fn winning_moves(&mut self, position: &G::Position) -> Result<Vec<G::Move>, Error> {
        self.winning_moves_up_to(position, usize::MAX)
    }

    /// The first `cap` of the [winning moves](Self::winning_moves).
    ///
    /// # Errors
    /// An invalid position, a cycle, or a limit.
    pub fn winning_moves_up_to(
        &mut self,
        position: &G::Position,
        cap: usize,
    ) -> Result<Vec<G::Move>, Error> {
        self.moves_meeting(position, &Goal::nimber(Nimber::ZERO), cap)
    }

    /// Whether `position` is worth `nimber`.
    pub(crate) fn equals(&mut self, position: &G::Position, nimber: Nimber) -> Result<bool, Error> {
        let question = match nimber {
            Nimber::ZERO => Question::IsZero,
            _ => Question::Equals(nimber),
        };
        Ok(self.ask(position, Ending::Normal, question)?.holds)
    }

    /// The first `cap` moves to a nimber that `goal` accepts.
    pub(crate) fn moves_meeting(
        &mut self,
        position: &G::Position,
        goal: &Goal,
        cap: usize,
    ) -> Result<Vec<G::Move>, Error> {
        let question = Question::MovesMeeting(goal, cap);
        Ok(self.ask(position, Ending::Normal, question)?.moves)
    }

    /// Who wins in misère play, where whoever moves last loses.
    ///
    /// # Errors
    /// An invalid position, a cycle, or a limit.
    pub fn misere_outcome(&mut self, position: &G::Position) -> Result<Outcome, Error> {
        let answer = self.ask(position, Ending::Misere, Question::IsZero)?;
        Ok(outcome(answer.holds))
    }

    /// A winning move in misère play, whichever is found first. A player with no move has won
    /// already, and gets `None` like one who loses.
    ///
    /// # Errors
    /// An invalid position, a cycle, or a limit.
    pub fn misere_winning_move(
        &mut self,
        position: &G::Position,
    ) -> Result<Option<G::Move>, Error> {
        let mut answer = self.ask(position, Ending::Misere, Question::WinningMove)?;
        Ok(answer.moves.pop())
    }

    /// All winning moves in misère play, in the order of [`Game::moves`].
    ///
    /// # Errors
    /// An invalid position, a cycle, or a limit.
    pub fn misere_winning_moves(&mut self, position: &G::Position) -> Result<Vec<G::Move>, Error> {
        self.misere_winning_moves_up_to(position, usize::MAX)
    }

    /// The first `cap` of the [misère winning moves](Self::misere_winning_moves).
    ///
    /// # Errors
    /// An invalid position, a cycle, or a limit.
    pub fn misere_winning_moves_up_to(
        &mut self,
        position: &G::Position,
        cap: usize,
    ) -> Result<Vec<G::Move>, Error> {
        let question = Question::MovesMeeting(&Goal::nimber(Nimber::ZERO), cap);
        Ok(self.ask(position, Ending::Misere, question)?.moves)
    }

    fn ask(
        &mut self,
        position: &G::Position,
        ending: Ending,
        question: Question<'_>,
    ) -> Result<Answer<G::Move>, Error> {
        self.game.validate(position)?;
        let meter = self.limits.start();
        self.normal.close_all();
        self.misere.close_all();
        let answer = self.search(position, ending, question, meter);
        if answer.as_ref().is_err_and(Error::is_out_of_room) {
            (self.normal, self.misere, self.ranked_from) = (Table::new(), Table::new(), None);
        }
        answer
    }

    fn search(
        &mut self,
        position: &G::Position,
        ending: Ending,
        question: Question<'_>,
        meter: Meter,
    ) -> Result<Answer<G::Move>, Error> {
        if ending == Ending::Normal {
            self.choose_ranking(position, &meter);
        }
        let (table, other, ranked_from) = match ending {
            Ending::Normal => (&mut self.normal, &self.misere, self.ranked_from.as_ref()),
            Ending::Misere => (&mut self.misere, &self.normal, None),
        };
        let ranking = ranked_from.and_then(|start| self.game.ranking(start));
        let mut search = Search::new(&self.game, table, ranking, ending, meter);
        search.allocated = other.bytes();

        let mut answer = Answer {
            nimber: Nimber::ZERO,
            holds: false,
            moves: Vec::new(),
        };
        match question {
            Question::Value => answer.nimber = search.value(position)?,
            Question::IsZero => answer.holds = search.is_zero(position)?,
            Question::Equals(nimber) => answer.holds = search.equals(position.clone(), nimber)?,
            Question::WinningMove => answer.moves.extend(search.winning_move(position)?),
            Question::MovesMeeting(goal, cap) => {
                answer.moves = search.moves_meeting(position, goal, cap)?;
            }
        }
        Ok(answer)
    }

    /// Keeps the flat table if it covers `position`, or else lays out a new one if that fits.
    fn choose_ranking(&mut self, position: &G::Position, meter: &Meter) {
        /// Zeroed pages cost nothing until used, but the system must be willing to promise them.
        const MOST_RANKS: u64 = 1 << 32;

        let game = &self.game;
        if let Some(current) = (self.ranked_from.as_ref()).and_then(|from| game.ranking(from))
            && (current.rank(&game.representative(position.clone()))).is_some()
        {
            return;
        }
        let ranks = game.ranking(position).map(|ranking| ranking.count());
        // Half of the room is left for the stacks and the positions without a rank.
        let fits = |&ranks: &usize| {
            let room = meter.hold(ranks.saturating_mul(2), ranks.saturating_mul(4));
            room.is_ok() && ranks as u64 <= MOST_RANKS
        };
        let ranks = ranks.filter(fits);
        if ranks.is_some() || self.normal.ranks() > 0 {
            self.ranked_from = None;
            self.normal.set_ranks(ranks.unwrap_or(0));
            self.ranked_from = ranks.map(|_| position.clone());
        }
    }
}

impl<G: Game + fmt::Debug> fmt::Debug for Solver<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("game", &self.game)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}
