//! A game that ends in a score, whatever its type.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard};

use crate::error::Error;
use crate::game::Player;
use crate::limits::Limits;
use crate::minimax::{Scored, Solver};
use crate::sum::piece::{Choice, Erasable, Piece, Reader};

/// Who is to move in a position that is read.
#[derive(Clone, Copy)]
pub(crate) enum Turn {
    /// Whoever the position says, or else this player.
    Usually(Player),
    Given(Player),
}

/// What the bundled rulesets add to [`Scored`], for people's sake.
#[derive(Clone, Copy)]
pub(super) struct Customs {
    /// Who is to move, given who usually begins.
    pub(super) turn: fn(&Piece, Player) -> Result<Player, Error>,
    /// Whether a move may end in `:x` or `:o`, to say whose it is. A game that knows whose turn it
    /// is neither asks for that nor prints it.
    pub(super) signs_moves: bool,
}

impl Customs {
    pub(super) const NONE: Self = Self {
        turn: |_, usual| Ok(usual),
        signs_moves: false,
    };
}

pub(super) struct Ruleset {
    reader: Reader,
    solver: Box<Mutex<dyn Solve>>,
    score: fn(&Piece, Player) -> Option<i64>,
    next: fn(&Piece, Player, &Choice) -> Player,
    customs: Customs,
}

impl Ruleset {
    pub(super) fn new<G: Erasable<Move: Send> + Scored>(game: G, customs: Customs) -> Self {
        Self {
            solver: Box::new(Mutex::new(Solver::new(game.clone()))),
            reader: Piece::reader(game),
            score: |at, player| at.game::<G>().score(at.get(), player),
            next: |at, player, mv| at.game::<G>().next(at.get(), player, mv.get()),
            customs,
        }
    }

    pub(super) fn parse(self: &Arc<Self>, text: &str, turn: Turn) -> Result<ScoredGame, Error> {
        let piece = (self.reader)(text)?;
        let player = match turn {
            Turn::Usually(player) => (self.customs.turn)(&piece, player)?,
            Turn::Given(player) => player,
        };
        Ok(ScoredGame {
            rules: Arc::clone(self),
            piece,
            player,
            limits: Limits::default(),
            threads: 1,
        })
    }
}

/// A position of a [`Scored`] game, with the player to move. Its queries are those of the
/// [minimax solver](Solver), which all positions of one [`Rules`](super::Rules) share, and its
/// moves are text.
///
/// # Errors
/// Every query fails where the solver's would.
#[derive(Clone)]
pub struct ScoredGame {
    rules: Arc<Ruleset>,
    piece: Piece,
    player: Player,
    limits: Limits,
    threads: usize,
}

#[expect(clippy::missing_errors_doc, reason = "said once, for the type")]
impl ScoredGame {
    /// Sets the limits of each query.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Lets a search use this many threads (feature `parallel`).
    #[cfg(feature = "parallel")]
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Who is to move, or `None` if the game is over.
    #[must_use]
    pub fn turn(&self) -> Option<Player> {
        self.final_score().is_none().then_some(self.player)
    }

    /// Left's score, if the game is over.
    #[must_use]
    pub fn final_score(&self) -> Option<i64> {
        (self.rules.score)(&self.piece, self.player)
    }

    /// The position as a player would want to see it.
    #[must_use]
    pub fn diagram(&self) -> String {
        self.piece.diagram()
    }

    /// The legal moves.
    pub fn moves(&self) -> impl Iterator<Item = String> {
        let moves = (self.turn().into_iter()).flat_map(|player| self.piece.moves(player, 0));
        moves.map(|mv| self.name(&mv))
    }

    /// Reads a move and plays it, or says why it is not legal.
    pub fn try_play(&self, mv: &str) -> Result<Self, Error> {
        let mv = self.piece.parse_move(&self.signed(mv))?;
        if self.turn().is_none() {
            return Err(Error::illegal_move("the game is over"));
        }
        self.piece.try_play(self.player, &mv)?;
        Ok(self.after(&mv))
    }

    /// Left's final score under best play.
    pub fn score(&self) -> Result<i64, Error> {
        self.solver()?.score(&self.piece, self.player)
    }

    /// Whom the score favours, or `None` for a draw. It can be far quicker than the score.
    pub fn winner(&self) -> Result<Option<Player>, Error> {
        self.solver()?.winner(&self.piece, self.player)
    }

    /// A move that keeps the score, or `None` if the game is over.
    pub fn best_move(&self) -> Result<Option<String>, Error> {
        let mv = self.solver()?.best_move(&self.piece, self.player)?;
        Ok(mv.map(|mv| self.name(&mv)))
    }

    /// The [`best_move`](Self::best_move), if it wins.
    pub fn winning_move(&self) -> Result<Option<String>, Error> {
        let mv = self.solver()?.winning_move(&self.piece, self.player)?;
        Ok(mv.map(|mv| self.name(&mv)))
    }

    /// Every move with Left's final score after it.
    pub fn move_scores(&self) -> Result<Vec<(String, i64)>, Error> {
        let scores = self.solver()?.move_scores(&self.piece, self.player)?;
        Ok((scores.iter().map(|(mv, score)| (self.name(mv), *score))).collect())
    }

    /// A whole game of best moves from here to the end, each with the player who makes it.
    pub fn principal_line(&self) -> Result<Vec<(Player, String)>, Error> {
        let moves = self.solver()?.principal_line(&self.piece, self.player)?;
        let (mut at, mut line) = (self.clone(), Vec::new());
        for mv in &moves {
            line.push((at.player, at.name(mv)));
            at = at.after(mv);
        }
        Ok(line)
    }

    /// The move as the game's own notation reads it, which may have to say whose it is.
    pub(crate) fn signed(&self, mv: &str) -> String {
        let sign = match self.player {
            _ if !self.rules.customs.signs_moves || mv.contains(':') => "",
            Player::Left => ":x",
            Player::Right => ":o",
        };
        format!("{mv}{sign}")
    }

    fn after(&self, mv: &Choice) -> Self {
        Self {
            piece: self.piece.play(mv),
            player: (self.rules.next)(&self.piece, self.player, mv),
            ..self.clone()
        }
    }

    fn name(&self, mv: &Choice) -> String {
        let mut text = self.piece.format_move(mv);
        if self.rules.customs.signs_moves {
            text.truncate(text.find(':').unwrap_or(text.len()));
        }
        text
    }

    fn solver(&self) -> Result<MutexGuard<'_, dyn Solve>, Error> {
        let limits = self.limits.start().limits().clone();
        let mut solver = limits.lock(&self.rules.solver)?;
        solver.prepare(limits, self.threads);
        Ok(solver)
    }
}

/// The position, without the player to move.
impl fmt::Display for ScoredGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.piece.text())
    }
}

impl fmt::Debug for ScoredGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut tuple = f.debug_tuple("ScoredGame");
        tuple.field(&self.to_string()).field(&self.player).finish()
    }
}

trait Solve: Send + 'static {
    fn prepare(&mut self, limits: Limits, threads: usize);
    fn score(&mut self, at: &Piece, player: Player) -> Result<i64, Error>;
    fn winner(&mut self, at: &Piece, player: Player) -> Result<Option<Player>, Error>;
    fn best_move(&mut self, at: &Piece, player: Player) -> Result<Option<Choice>, Error>;
    fn winning_move(&mut self, at: &Piece, player: Player) -> Result<Option<Choice>, Error>;
    fn move_scores(&mut self, at: &Piece, player: Player) -> Result<Vec<(Choice, i64)>, Error>;
    fn principal_line(&mut self, at: &Piece, player: Player) -> Result<Vec<Choice>, Error>;
}

impl<G: Erasable<Move: Send> + Scored> Solve for Solver<G> {
    #[cfg_attr(not(feature = "parallel"), expect(unused_variables))]
    fn prepare(&mut self, limits: Limits, threads: usize) {
        self.set_limits(limits);
        #[cfg(feature = "parallel")]
        self.set_threads(threads);
    }

    fn score(&mut self, at: &Piece, player: Player) -> Result<i64, Error> {
        Self::score(self, at.get(), player)
    }

    fn winner(&mut self, at: &Piece, player: Player) -> Result<Option<Player>, Error> {
        Self::winner(self, at.get(), player)
    }

    fn best_move(&mut self, at: &Piece, player: Player) -> Result<Option<Choice>, Error> {
        Ok(Self::best_move(self, at.get(), player)?.map(Choice::new))
    }

    fn winning_move(&mut self, at: &Piece, player: Player) -> Result<Option<Choice>, Error> {
        Ok(Self::winning_move(self, at.get(), player)?.map(Choice::new))
    }

    fn move_scores(&mut self, at: &Piece, player: Player) -> Result<Vec<(Choice, i64)>, Error> {
        let scores = Self::move_scores(self, at.get(), player)?.into_iter();
        Ok(scores.map(|(mv, score)| (Choice::new(mv), score)).collect())
    }

    fn principal_line(&mut self, at: &Piece, player: Player) -> Result<Vec<Choice>, Error> {
        let line = Self::principal_line(self, at.get(), player)?.into_iter();
        Ok(line.map(|(_, mv)| Choice::new(mv)).collect())
    }
}
