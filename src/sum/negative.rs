//! The negative of a game.

use crate::TwoPlayer;
use crate::error::Error;
use crate::game::{Game, Goal, Mover, Notation, Outcome, Player, Ranking};
use crate::limits::Limits;
use crate::partizan::Calculator;

/// A game with the players' roles swapped. Its positions and moves are those of the game.
///
/// ```
/// use winways::sum::{Bare, Negative, Sum, SumPosition};
/// use winways::{Outcome, partizan};
///
/// let g: partizan::Value = "{2|^}".parse()?;
/// let mut difference = partizan::Solver::new(Sum::new(Bare, Negative::new(Bare)));
/// assert_eq!(difference.outcome(&SumPosition::new(g.clone(), g))?, Outcome::Previous);
/// # Ok::<(), winways::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Negative<G>(G);

impl<G> Negative<G> {
    /// The negative of `game`.
    pub const fn new(game: G) -> Self {
        Self(game)
    }

    /// The game.
    pub const fn game(&self) -> &G {
        &self.0
    }
}

fn other<M: TwoPlayer>(mover: M) -> M {
    mover
        .player()
        .map_or(mover, |player| M::from_player(player.opponent()))
}

impl<G: Game<Mover: TwoPlayer>> Game for Negative<G> {
    type Position = G::Position;
    type Move = G::Move;
    type Mover = G::Mover;

    fn moves(&self, position: &G::Position, mover: G::Mover) -> impl Iterator<Item = G::Move> {
        self.0.moves(position, other(mover))
    }

    fn play(&self, position: &G::Position, mv: &G::Move) -> G::Position {
        self.0.play(position, mv)
    }

    fn validate(&self, position: &G::Position) -> Result<(), Error> {
        self.0.validate(position)
    }

    fn try_play(
        &self,
        position: &G::Position,
        mover: G::Mover,
        mv: &G::Move,
    ) -> Result<G::Position, Error> {
        self.0.try_play(position, other(mover), mv)
    }

    fn split(&self, position: G::Position, part: impl FnMut(G::Position)) {
        self.0.split(position, part);
    }

    fn summands(&self, position: &G::Position, summand: impl FnMut(G::Position)) {
        self.0.summands(position, summand);
    }

    fn representative(&self, position: G::Position) -> G::Position {
        self.0.representative(position)
    }

    fn conjugate(&self, position: &G::Position) -> Option<G::Position> {
        self.0.conjugate(position)
    }

    fn known_value(&self, position: &G::Position) -> Option<<G::Mover as Mover>::Value> {
        self.try_known_value(position, &Limits::default()).ok()?
    }

    fn try_known_value(
        &self,
        position: &G::Position,
        limits: &Limits,
    ) -> Result<Option<<G::Mover as Mover>::Value>, Error> {
        let Some(value) = self.0.try_known_value(position, limits)? else {
            return Ok(None);
        };
        let mut calculator = Calculator::new().with_limits(limits.clone());
        Ok(G::Mover::from_value(
            calculator.neg(&G::Mover::into_value(value))?,
        ))
    }

    fn known_outcome(&self, position: &G::Position) -> Option<Outcome> {
        let outcome = self.0.known_outcome(position)?;
        let wins = |player: Player| outcome.winner(player) == player;
        Some(Outcome::from_wins(wins(Player::Right), wins(Player::Left)))
    }

    fn lead(&self, position: &G::Position, mover: G::Mover) -> Option<i64> {
        self.0.lead(position, other(mover))
    }

    fn moves_reaching(
        &self,
        position: &G::Position,
        mover: G::Mover,
        goal: &Goal,
    ) -> Option<impl Iterator<Item = G::Move>> {
        self.0
            .moves_reaching(position, other(mover), goal.negated())
    }

    fn known_misere_moves(&self, position: &G::Position) -> Option<impl Iterator<Item = G::Move>> {
        self.0.known_misere_moves(position)
    }

    fn priority(&self, position: &G::Position, mover: G::Mover, mv: &G::Move) -> i64 {
        self.0.priority(position, other(mover), mv)
    }

    fn difficulty(&self, position: &G::Position) -> u64 {
        self.0.difficulty(position)
    }

    fn ranking(&self, start: &G::Position) -> Option<impl Ranking<G::Position>> {
        self.0.ranking(start)
    }

    fn allocated_bytes(&self, position: &G::Position) -> Option<usize> {
        self.0.allocated_bytes(position)
    }
}

impl<G: Notation<Mover: TwoPlayer>> Notation for Negative<G> {
    fn parse_position(&self, text: &str) -> Result<G::Position, Error> {
        self.0.parse_position(text)
    }

    fn format_position(&self, position: &G::Position) -> String {
        self.0.format_position(position)
    }

    fn parse_move(&self, position: &G::Position, text: &str) -> Result<G::Move, Error> {
        self.0.parse_move(position, text)
    }

    fn format_move(&self, position: &G::Position, mv: &G::Move) -> String {
        self.0.format_move(position, mv)
    }

    fn diagram(&self, position: &G::Position) -> String {
        self.0.diagram(position)
    }
}
