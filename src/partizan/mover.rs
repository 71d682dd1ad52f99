//! What lets an impartial game stand wherever a partizan one does.

use super::Value;
use crate::game::{Either, Mover, Player};
use crate::number::Nimber;

impl Mover for Player {
    const ALL: &'static [Self] = &[Self::Left, Self::Right];
    type Value = Value;
}

/// The movers of games for two players: [`Player`] and [`Either`]. The trait is sealed.
#[diagnostic::on_unimplemented(
    message = "this needs a game for two players, but its `Mover` is `{Self}`",
    note = "use `Player` or `Either` as the `Mover`; a `Chance` game goes to `markov::Solver`"
)]
pub trait TwoPlayer: Mover {
    /// The mover of a sum with a game of `M`: impartial only if both are.
    type Join<M: TwoPlayer>: TwoPlayer;

    /// The mover whose moves `player` may make.
    fn from_player(player: Player) -> Self;

    /// The player, unless this mover stands for both.
    fn player(self) -> Option<Player>;

    /// A position's value as a partizan value.
    fn into_value(value: Self::Value) -> Value;

    /// A partizan value as a position's value, unless no game of this kind has it.
    fn from_value(value: Value) -> Option<Self::Value>;
}

impl TwoPlayer for Player {
    type Join<M: TwoPlayer> = Self;

    #[inline]
    fn from_player(player: Player) -> Self {
        player
    }

    fn player(self) -> Option<Player> {
        Some(self)
    }

    #[inline]
    fn into_value(value: Value) -> Value {
        value
    }

    fn from_value(value: Value) -> Option<Value> {
        Some(value)
    }
}

impl TwoPlayer for Either {
    type Join<M: TwoPlayer> = M;

    #[inline]
    fn from_player(_: Player) -> Self {
        Self
    }

    fn player(self) -> Option<Player> {
        None
    }

    #[inline]
    fn into_value(nimber: Nimber) -> Value {
        nimber.into()
    }

    fn from_value(value: Value) -> Option<Nimber> {
        value.as_nimber()
    }
}
