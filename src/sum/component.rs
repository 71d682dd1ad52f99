//! Rules chosen at run time, and their positions, each with the solver that they share.

use std::any::type_name;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard};

use super::Impartial;
use super::piece::{Choice, Erasable, Piece, Reader};
use super::pieces::Pieces;
use super::solve::{Solve, Wanted};
use crate::error::Error;
use crate::game::{Either, Notation, Outcome, Player};
use crate::limits::Limits;
use crate::partizan::Total;
use crate::partizan::summands::Weight;
use crate::store::Claim;
use crate::{impartial, partizan};

/// The rules of some two-player game, chosen at run time, with a solver for them.
///
/// All its clones and all its positions share that solver, and so its table. `FromStr` gives the
/// impartial and partizan rulesets of the [catalogue](crate::catalogue) by their names, such as
/// `domineering` or `0.77`.
#[derive(Clone)]
pub struct Ruleset {
    reader: Reader,
    solver: Arc<Mutex<dyn Solve>>,
    name: &'static str,
    is_impartial: bool,
}

impl Ruleset {
    /// An impartial game, with the [impartial solver](impartial::Solver).
    pub fn impartial<G>(game: G) -> Self
    where
        G: Notation<Mover = Either, Position: Send + Sync> + Clone + Send + Sync + 'static,
    {
        let solver = impartial::Solver::new(game.clone());
        Self::new::<G>(Piece::reader(game), solver)
    }

    /// A partizan game, with the [partizan solver](partizan::Solver).
    pub fn partizan<G>(game: G) -> Self
    where
        G: Notation<Mover = Player, Position: Send + Sync> + Clone + Send + Sync + 'static,
    {
        let solver = partizan::Solver::new(game.clone());
        Self::new::<G>(Piece::reader(game), solver)
    }

    /// The same as [`impartial`](Self::impartial), but no solver is compiled for this game. A
    /// search is slower, since each position is boxed; a theorem is not.
    pub(crate) fn erased_impartial<G: Erasable<Mover = Either>>(game: G) -> Self {
        Self::new::<G>(Piece::reader(game), impartial::Solver::new(Pieces::any()))
    }

    /// The same for a partizan game.
    pub(crate) fn erased_partizan<G: Erasable<Mover = Player>>(game: G) -> Self {
        let solver = partizan::Solver::new(Pieces::<Player>::any());
        Self::new::<G>(Piece::reader(game), solver)
    }

    fn new<G: Erasable>(reader: Reader, solver: impl Solve) -> Self {
        Self {
            reader,
            solver: Arc::new(Mutex::new(solver)),
            name: type_name::<G>(),
            is_impartial: <G::Mover as crate::Mover>::ALL.len() == 1,
        }
    }

    /// The game in which either player may make either's moves.
    #[inline]
    pub(crate) fn impartial_variant(&self) -> Self {
        match self.is_impartial {
            true => self.clone(),
            false => Self::erased_impartial(self.variant_game()),
        }
    }

    /// The rules of that game.
    pub(crate) fn variant_game(&self) -> impl Erasable<Mover = Either> + use<> {
        Impartial::new(Pieces::<Player>::read_by(Arc::clone(&self.reader)))
    }

    /// The game with its types erased. `M` must be its mover.
    pub(crate) fn erased<M: crate::TwoPlayer>(&self) -> impl Erasable<Mover = M> + use<M> {
        Pieces::<M>::read_by(Arc::clone(&self.reader))
    }

    pub(crate) fn is_impartial(&self) -> bool {
        self.is_impartial
    }

    pub(super) fn component(&self, text: &str) -> Result<Component, Error> {
        let (piece, solver) = ((self.reader)(text)?, Arc::clone(&self.solver));
        Ok(Component { piece, solver })
    }
}

impl fmt::Debug for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Ruleset").field(&self.name).finish()
    }
}

/// A move as text, and the position after it.
pub(super) type Step = (String, Component);

/// What a query may use. The limits are those of the whole sum, with its clock and its ledger.
pub(super) struct Means {
    pub(super) limits: Limits,
    pub(super) threads: usize,
}

/// One game of a sum.
#[derive(Clone)]
pub(super) struct Component {
    pub(super) piece: Piece,
    solver: Arc<Mutex<dyn Solve>>,
}

impl Component {
    fn solver(&self, means: &Means) -> Result<MutexGuard<'_, dyn Solve>, Error> {
        let mut solver = means.limits.lock(&self.solver)?;
        solver.prepare(&means.limits, means.threads);
        Ok(solver)
    }

    fn at(&self, piece: Piece) -> Self {
        let solver = Arc::clone(&self.solver);
        Self { piece, solver }
    }

    pub(super) fn step(&self, mv: &Choice) -> Step {
        (self.piece.format_move(mv), self.at(self.piece.play(mv)))
    }

    /// The moves from the `first` on.
    pub(super) fn moves(&self, player: Player, first: usize) -> impl Iterator<Item = Step> {
        self.piece.moves(player, first).map(|mv| self.step(&mv))
    }

    pub(super) fn try_play(&self, player: Player, mv: &str) -> Result<Self, Error> {
        Ok(self.at(self.piece.try_play(player, &self.piece.parse_move(mv)?)?))
    }

    pub(super) fn total(&self, means: &Means) -> Result<Total, Error> {
        self.solver(means)?.total(&self.piece)
    }

    pub(super) fn outcome(&self, means: &Means) -> Result<Outcome, Error> {
        self.solver(means)?.outcome(&self.piece)
    }

    pub(super) fn misere_outcome(&self, means: &Means) -> Result<Outcome, Error> {
        self.solver(means)?.misere_outcome(&self.piece)
    }

    pub(super) fn weight(&self, means: &Means) -> Result<Weight, Error> {
        self.solver(means)?.weight(&self.piece, &means.limits)
    }

    /// Whether `player` wins moving first, in its sum with games of the value `beside`.
    pub(super) fn wins_first(
        &self,
        beside: &Total,
        player: Player,
        means: &Means,
    ) -> Result<bool, Error> {
        (self.solver(means)?).wins_first(&self.piece, beside, player, &means.limits)
    }

    pub(super) fn find(
        &self,
        player: Player,
        wanted: Wanted<'_>,
        means: &Means,
    ) -> Result<Vec<Step>, Error> {
        let moves = (self.solver(means)?).find(&self.piece, player, wanted, &means.limits)?;
        let (mut meter, mut claim) = (means.limits.start(), Claim::default());
        let steps = moves.iter().map(|mv| {
            let step = self.step(mv);
            let bytes = 2 * size_of::<Step>() + step.0.capacity() + step.1.piece.bytes();
            claim.add(0, bytes, &meter)?;
            meter.tick().map(|()| step)
        });
        steps.collect()
    }
}
