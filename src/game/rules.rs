//! The traits behind which a game's rules are written.

use std::fmt::Debug;
use std::hash::Hash;
use std::iter::Empty;

use num_rational::BigRational;

use super::{Chance, Goal, HeapRow, Mover, Outcome};
use crate::error::Error;
use crate::limits::Limits;
use crate::text::abridge;

/// Plain data. Every type with these bounds is a position, so tuples and foreign types work.
pub trait Position: Clone + Eq + Hash + Debug {}

impl<T: Clone + Eq + Hash + Debug> Position for T {}

/// The rules of a game.
///
/// Write [`moves`](Self::moves) and [`play`](Self::play), and every solver for the game's
/// [`Mover`] accepts it. A player with no move loses; in a chance game a position with no move is
/// absorbing. The turn is an argument and no part of the position, because a sum needs both
/// players' options everywhere.
///
/// The methods from [`split`](Self::split) on are for speed only: leaving them out never changes
/// an answer.
///
/// ```
/// use winways::{Either, Game};
///
/// /// Take 1, 3 or 4 tokens from a heap.
/// struct Take134;
///
/// impl Game for Take134 {
///     type Position = u32;
///     type Move = u32;
///     type Mover = Either;
///
///     fn moves(&self, &heap: &u32, _: Either) -> impl Iterator<Item = u32> {
///         [1, 3, 4].into_iter().filter(move |&take| take <= heap)
///     }
///
///     fn play(&self, heap: &u32, take: &u32) -> u32 {
///         heap - take
///     }
/// }
///
/// assert_eq!(Take134.try_play(&5, Either, &3)?, 2);
/// assert!(Take134.try_play(&5, Either, &2).is_err());
/// # Ok::<(), winways::Error>(())
/// ```
#[allow(unused_variables)]
pub trait Game {
    /// The state of play, without the turn.
    type Position: Position;
    /// What a mover chooses.
    type Move: Clone + Eq + Debug;
    /// Who moves: [`Player`](crate::Player), [`Either`](crate::Either) or [`Chance`].
    type Mover: Mover;

    /// The legal moves of `mover`, in the same order on every call. There may be very many.
    fn moves(
        &self,
        position: &Self::Position,
        mover: Self::Mover,
    ) -> impl Iterator<Item = Self::Move>;

    /// The position after `mv`, which must come from [`moves`](Self::moves). For a move from
    /// anywhere else, use [`try_play`](Self::try_play).
    fn play(&self, position: &Self::Position, mv: &Self::Move) -> Self::Position;

    /// Checks a position that comes from outside. Solvers call it once for each query.
    ///
    /// # Errors
    /// The position does not belong to this game: a piece is off the board, say.
    fn validate(&self, position: &Self::Position) -> Result<(), Error> {
        Ok(())
    }

    /// Plays `mv` if it is legal. The default looks for it among the moves; a game with many
    /// moves, or with a reason to give, does better.
    ///
    /// # Errors
    /// The position is not valid, or `mover` may not make this move.
    fn try_play(
        &self,
        position: &Self::Position,
        mover: Self::Mover,
        mv: &Self::Move,
    ) -> Result<Self::Position, Error> {
        self.validate(position)?;
        if self.moves(position, mover).any(|legal| legal == *mv) {
            return Ok(self.play(position, mv));
        }
        let [mv, position] = [format!("{mv:?}"), format!("{position:?}")].map(|t| abridge(&t));
        Err(Error::illegal_move(format!(
            "{mv} is not among the moves of {mover:?} in {position}"
        )))
    }

    /// Gives parts whose normal-play sum has the position's value.
    ///
    /// It may drop parts worth 0, or replace a part by an equal one that is no deeper. Splitting
    /// a part gives that part. The misère, retrograde and chance solvers do not use it.
    fn split(&self, position: Self::Position, mut part: impl FnMut(Self::Position)) {
        part(position);
    }

    /// One position to stand for all that have the same game tree for the same players, such as a
    /// board's mirror images. Solvers do not use it where it matters which ending is reached.
    fn representative(&self, position: Self::Position) -> Self::Position {
        position
    }

    /// The position with the players' roles swapped, where this game has one: its value is the
    /// negative, so solving one solves both. The conjugate of a part must again be a part.
    fn conjugate(&self, position: &Self::Position) -> Option<Self::Position> {
        None
    }

    /// The normal-play value, where a theorem gives it. Solvers ask about the parts that
    /// [`split`](Self::split) gives, and about the position of a query.
    fn known_value(&self, position: &Self::Position) -> Option<<Self::Mover as Mover>::Value> {
        None
    }

    /// [`known_value`](Self::known_value) for a theorem that can take long to apply. This is the
    /// one that solvers call.
    ///
    /// # Errors
    /// The work passed `limits`.
    fn try_known_value(
        &self,
        position: &Self::Position,
        limits: &Limits,
    ) -> Result<Option<<Self::Mover as Mover>::Value>, Error> {
        Ok(self.known_value(position))
    }

    /// Who wins in normal play, where a theorem gives that but not the value: strategy stealing,
    /// say.
    fn known_outcome(&self, position: &Self::Position) -> Option<Outcome> {
        None
    }

    /// A number of moves by which `mover` is surely ahead, or if negative at worst behind: Left's
    /// lead is at most the value, and Right's at most its negative. The partizan search stops
    /// where the leads of the parts decide the game.
    fn lead(&self, position: &Self::Position, mover: Self::Mover) -> Option<i64> {
        None
    }

    /// Exactly the moves to a number or nimber that `goal` accepts, in the order of
    /// [`moves`](Self::moves); or `None`, to have the solver try every move.
    ///
    /// It lets a huge Nim heap name its move, alone or in a sum. Answer only where every option
    /// is worth a number or a nimber. Solvers call [`try_known_value`](Self::try_known_value) on
    /// the position first, so long preparation belongs there.
    fn moves_reaching(
        &self,
        position: &Self::Position,
        mover: Self::Mover,
        goal: &Goal,
    ) -> Option<impl Iterator<Item = Self::Move>> {
        None::<Empty<_>>
    }

    /// Exactly the winning moves of an impartial game in misère play, in the order of
    /// [`moves`](Self::moves), where a theorem gives them.
    fn known_misere_moves(
        &self,
        position: &Self::Position,
    ) -> Option<impl Iterator<Item = Self::Move>> {
        None::<Empty<_>>
    }

    /// Independent parts of an impartial position, whose sum equals it in misère play.
    ///
    /// Unlike [`split`](Self::split) it may not drop or replace a part for its nimber, but only for
    /// its [misère form](crate::misere::Form), and the new part must be no deeper. A game that
    /// answers here is solved by forms and quotients, where that is quicker than searching it whole.
    fn misere_components(
        &self,
        position: &Self::Position,
    ) -> Option<impl Iterator<Item = Self::Position>> {
        None::<Empty<_>>
    }

    /// The position as a row of heaps of a bundled heap game, with the same moves in the same order.
    /// Misère play then reaches heaps of any size, once their period is proved.
    fn as_heaps<'a>(&'a self, position: &'a Self::Position) -> Option<HeapRow<'a, Self::Move>> {
        None
    }

    /// Gives parts that keep their moves: the position is their sum, and its moves are theirs, one
    /// part after another. Solvers then look for a winning move in each part by itself.
    fn summands(&self, position: &Self::Position, mut summand: impl FnMut(Self::Position)) {
        summand(position.clone());
    }

    /// How promising a move looks. Searches with cut-offs try higher numbers first.
    fn priority(&self, position: &Self::Position, mover: Self::Mover, mv: &Self::Move) -> i64 {
        0
    }

    /// How hard a part looks, in the unit of [`priority`](Self::priority). The impartial search
    /// takes the difficulty of the hardest part that a move leaves off the move's priority, and the
    /// partizan search evaluates the easiest parts. With 0, they count moves where they must.
    fn difficulty(&self, position: &Self::Position) -> u64 {
        0
    }

    /// Numbers the positions that play can reach from `start`, or at least their representatives.
    /// The impartial solver then keeps nimbers in a flat table of two bytes a rank, if that fits
    /// its limits.
    fn ranking(&self, start: &Self::Position) -> Option<impl Ranking<Self::Position>> {
        None::<Unranked>
    }

    /// At least how many [representatives](Self::representative) play can reach from `start`, the
    /// players taking turns, whoever begins. Retrograde analysis and the search for a nimber refuse
    /// at once a position from which so many cannot fit their limits. So leave it at 0 in a game
    /// whose parts or theorems spare the search most of them.
    fn fewest_positions(&self, start: &Self::Position) -> u64 {
        0
    }

    /// The bytes that a position owns beyond its `size_of`, so that the memory limit sees them.
    /// With `None`, solvers estimate them from what the position feeds to a hasher.
    fn allocated_bytes(&self, position: &Self::Position) -> Option<usize> {
        None
    }
}

/// A numbering of some of a game's positions; see [`Game::ranking`].
///
/// ```
/// use winways::Ranking;
///
/// /// Two heaps, each below a bound.
/// struct Pairs(usize);
///
/// impl Ranking<[usize; 2]> for Pairs {
///     fn count(&self) -> usize {
///         self.0.saturating_mul(self.0)
///     }
///
///     fn rank(&self, &[a, b]: &[usize; 2]) -> Option<usize> {
///         (a < self.0 && b < self.0).then(|| a * self.0 + b)
///     }
/// }
/// ```
#[allow(unused_variables)]
pub trait Ranking<P> {
    /// The number of ranks.
    fn count(&self) -> usize;

    /// The rank of `position`: below the count, and no other position's. It may be asked of any
    /// position, and is `None` for those left out, which are hashed as usual.
    fn rank(&self, position: &P) -> Option<usize>;

    /// Pushes the rank of every option of `position` onto the empty `ranks`, in the order of
    /// [`Game::moves`]; or pushes nothing. It pays where that is quicker than playing the moves.
    fn option_ranks(&self, position: &P, ranks: &mut Vec<usize>) {}
}

/// The ranking of a game that has none.
pub(crate) enum Unranked {}

impl<P> Ranking<P> for Unranked {
    fn count(&self) -> usize {
        match *self {}
    }

    fn rank(&self, _: &P) -> Option<usize> {
        match *self {}
    }
}

/// A chance game: each move has a probability.
#[diagnostic::on_unimplemented(
    note = "give a `Chance` game its `Stochastic::probability`; a two-player game goes to another solver"
)]
pub trait Stochastic: Game<Mover = Chance> {
    /// The probability of `mv`. Those of a position's moves sum to exactly 1, and none is negative.
    fn probability(&self, position: &Self::Position, mv: &Self::Move) -> BigRational;
}

/// The number of `mover`'s moves, counted no further than `most`.
#[inline]
pub(crate) fn count_moves<G: Game>(
    game: &G,
    position: &G::Position,
    mover: G::Mover,
    most: usize,
) -> usize {
    // With `take(most).count()`, Rust 1.95 can crash while it optimises a game's nested ranges.
    let one_more = |count: usize, _| (count + 1 < most).then_some(count + 1);
    (game.moves(position, mover).try_fold(0, one_more)).unwrap_or(most)
}
