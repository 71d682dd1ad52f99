//! Who moves, and who wins.

use std::cmp::Ordering;
use std::convert::Infallible;
use std::fmt::{self, Debug, Display};
use std::hash::Hash;

/// Who picks a move: [`Player`] in a partizan game, [`Either`] in an impartial one, [`Chance`],
/// or an [`Actor`] where there are both choices and dice.
///
/// The trait is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a game's `Mover`",
    note = "use `Player` if Left and Right have different moves, `Either` if they have the same, `Chance` for dice alone, or `Actor` for choices and dice"
)]
pub trait Mover: Copy + Eq + Hash + Debug + Send + Sync + 'static + Sealed {
    /// Every mover of this type.
    const ALL: &'static [Self];
    /// What a position is worth: a partizan value, a nimber, or nothing in a chance game.
    type Value: Clone + Eq + Debug;
}

pub trait Sealed {}
impl Sealed for Player {}
impl Sealed for Either {}
impl Sealed for Chance {}
impl Sealed for Actor {}

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Player {
    /// The player who likes positive values: blue, White, vertical.
    Left,
    /// The player who likes negative values: red, Black, horizontal.
    Right,
}

impl Player {
    /// The other player.
    #[must_use]
    #[inline]
    pub const fn opponent(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

impl Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Left => "Left",
            Self::Right => "Right",
        })
    }
}

/// The mover of an impartial game, whose rules cannot see whose turn it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Either;

/// The mover of a chance game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Chance;

/// The mover of a [`Mixed`](crate::Mixed) game: a player, or the dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Actor {
    /// A player chooses. Left wants the payoff large, and Right wants it small.
    Player(Player),
    /// Each move has a probability.
    Chance,
}

impl Actor {
    /// The player who maximises.
    pub const LEFT: Self = Self::Player(Player::Left);
    /// The player who minimises.
    pub const RIGHT: Self = Self::Player(Player::Right);
}

impl From<Player> for Actor {
    fn from(player: Player) -> Self {
        Self::Player(player)
    }
}

impl Mover for Actor {
    const ALL: &'static [Self] = &[Self::LEFT, Self::RIGHT, Self::Chance];
    type Value = Infallible;
}

/// Who wins under best play. It prints as `L`, `R`, `N` or `P`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// Left wins, whoever starts.
    Left,
    /// Right wins, whoever starts.
    Right,
    /// The next player wins: an N-position.
    Next,
    /// The previous player wins, so the one to move loses: a P-position.
    Previous,
}

impl Outcome {
    /// The winner when `first` moves first.
    #[must_use]
    pub const fn winner(self, first: Player) -> Player {
        match self {
            Self::Left => Player::Left,
            Self::Right => Player::Right,
            Self::Next => first,
            Self::Previous => first.opponent(),
        }
    }

    /// From whether each player wins moving first.
    pub(crate) const fn from_wins(left: bool, right: bool) -> Self {
        match (left, right) {
            (true, false) => Self::Left,
            (false, true) => Self::Right,
            (true, true) => Self::Next,
            (false, false) => Self::Previous,
        }
    }

    /// As [`from_wins`](Self::from_wins), asking for each player in turn.
    pub(crate) fn try_from_wins<E>(
        mut wins: impl FnMut(Player) -> Result<bool, E>,
    ) -> Result<Self, E> {
        Ok(Self::from_wins(wins(Player::Left)?, wins(Player::Right)?))
    }

    /// The value's order against zero.
    pub(crate) const fn order(self) -> Option<Ordering> {
        match self {
            Self::Left => Some(Ordering::Greater),
            Self::Right => Some(Ordering::Less),
            Self::Previous => Some(Ordering::Equal),
            Self::Next => None,
        }
    }
}

impl Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Left => "L",
            Self::Right => "R",
            Self::Next => "N",
            Self::Previous => "P",
        })
    }
}
