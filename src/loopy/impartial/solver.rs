//! The solver for impartial games that may have cycles.

use std::fmt;

use super::grundy::Grundy;
use super::labelling::{Effort, Labelled};
use crate::error::Error;
use crate::game::{Either, Game};
use crate::limits::{Limits, Meter};
use crate::loopy::outcome::{Fate, Outcome};

/// Smith's values and best moves in any impartial game with finitely many positions.
///
/// A player with no move loses, and endless play is a draw. Time is about linear in the moves for
/// each value that occurs. It uses the game's [`representative`](Game::representative), keeps its
/// table between queries, and stays usable after an error.
///
/// ```
/// use winways::loopy::{Fate, GrundySolver};
/// use winways::retrograde::rulesets::GraphGame;
///
/// let edges = [(0, 0), (0, 1), (1, 2)].map(|(from, to)| (from, to, None));
/// let mut solver = GrundySolver::new(GraphGame::new(edges).to_impartial().unwrap());
/// assert_eq!(solver.value(&0)?.to_string(), "inf{1}");
/// assert_eq!((solver.fate(&0)?, solver.best_move(&0)?), (Fate::Draw, Some(0)));
/// // With a second token on 1, the first moves to join it.
/// assert_eq!(solver.best_move_in_sum(&[0, 1])?, Some((0, 1)));
/// # Ok::<(), winways::Error>(())
/// ```
///
/// # Errors
/// Every query fails if a position is not [valid](Game::validate), or if the work passes the
/// [`Limits`].
pub struct GrundySolver<G: Game> {
    game: G,
    limits: Limits,
    labels: Labelled<G::Position>,
}

#[expect(clippy::missing_errors_doc, reason = "said once, for the type")]
impl<G: Game<Mover = Either>> GrundySolver<G> {
    /// A solver with the default limits.
    pub fn new(game: G) -> Self {
        Self {
            game,
            limits: Limits::default(),
            labels: Labelled::new(),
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

    /// Smith's value.
    pub fn value(&mut self, position: &G::Position) -> Result<Grundy, Error> {
        self.game.validate(position)?;
        let meter = &mut self.limits.start();
        Ok(self.labels.value(&self.game, position, meter)?.0)
    }

    /// The result for the player to move.
    pub fn fate(&mut self, position: &G::Position) -> Result<Fate, Error> {
        Ok(self.value(position)?.fate())
    }

    /// Who wins or draws: the [`fate`](Self::fate), as one of the outcome classes.
    pub fn outcome(&mut self, position: &G::Position) -> Result<Outcome, Error> {
        self.fate(position).map(|fate| Outcome::new(fate, fate))
    }

    /// All the moves after which the mover can still force a win, in the order of [`Game::moves`].
    ///
    /// Some may bring the win no nearer. To be sure of finishing, play
    /// [`best_move`](Self::best_move).
    pub fn winning_moves(&mut self, position: &G::Position) -> Result<Vec<G::Move>, Error> {
        self.winning_moves_up_to(position, usize::MAX)
    }

    /// The first `cap` of the [`winning_moves`](Self::winning_moves).
    pub fn winning_moves_up_to(
        &mut self,
        position: &G::Position,
        cap: usize,
    ) -> Result<Vec<G::Move>, Error> {
        self.game.validate(position)?;
        let (meter, mut winning) = (&mut self.limits.start(), Vec::new());
        if cap > 0 {
            self.weigh_moves(position, &Grundy::default(), meter, |mv, fate, _| {
                winning.extend((fate == Fate::Win).then_some(mv));
                winning.len() < cap
            })?;
        }
        Ok(winning)
    }

    /// The [`best_move`](Self::best_move), if it wins.
    pub fn winning_move(&mut self, position: &G::Position) -> Result<Option<G::Move>, Error> {
        match self.fate(position)? {
            Fate::Win => self.best_move(position),
            Fate::Draw | Fate::Loss => Ok(None),
        }
    }

    /// A move that wins or else keeps the draw; or `None` if the mover loses. Playing it at every
    /// turn wins a won game in finitely many moves.
    pub fn best_move(&mut self, position: &G::Position) -> Result<Option<G::Move>, Error> {
        let best = self.best_move_in_sum(std::slice::from_ref(position))?;
        Ok(best.map(|(_, mv)| mv))
    }

    /// The [`best_move`](Self::best_move) in a sum of positions, after the index of the one that it
    /// is made in. For sums of different games there is [`AnyGame`](crate::loopy::AnyGame).
    pub fn best_move_in_sum(
        &mut self,
        positions: &[G::Position],
    ) -> Result<Option<(usize, G::Move)>, Error> {
        let (meter, mut values) = (&mut self.limits.start(), Vec::new());
        for position in positions {
            self.game.validate(position)?;
            values.push(self.labels.value(&self.game, position, meter)?.0);
        }
        let mut later = vec![Grundy::default()];
        for (index, value) in values.iter().rev().enumerate() {
            later.push(&later[index] + value);
        }
        let (mut earlier, mut best) = (Grundy::default(), None);
        for (index, (position, value)) in positions.iter().zip(&values).enumerate() {
            let rest = &earlier + &later[positions.len() - 1 - index];
            self.weigh_moves(position, &rest, meter, |mv, fate, effort| {
                let cost = (fate.reversed(), effort);
                if fate > Fate::Loss && best.as_ref().is_none_or(|(least, _)| cost < *least) {
                    best = Some((cost, (index, mv)));
                }
                true
            })?;
            earlier += value;
        }
        Ok(best.map(|(_, mv)| mv))
    }

    /// Tells of each move what it brings to the mover beside `rest`, and its effort, for as long as
    /// `tell` wants more.
    fn weigh_moves(
        &mut self,
        position: &G::Position,
        rest: &Grundy,
        meter: &mut Meter,
        mut tell: impl FnMut(G::Move, Fate, Effort) -> bool,
    ) -> Result<(), Error> {
        // One pass labels all the options, and costs less than a pass for each.
        let (_, before) = self.labels.value(&self.game, position, meter)?;
        for mv in self.game.moves(position, Either) {
            let option = self.game.play(position, &mv);
            let (value, after) = self.labels.value(&self.game, &option, meter)?;
            let effort = [after[0] - before[0], after[1] - before[1]];
            if !tell(mv, (value + rest).fate().reversed(), effort) {
                break;
            }
        }
        Ok(())
    }
}

impl<G: Game + fmt::Debug> fmt::Debug for GrundySolver<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GrundySolver")
            .field("game", &self.game)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}
