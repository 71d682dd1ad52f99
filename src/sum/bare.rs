//! A value as a game.

use crate::error::Error;
use crate::game::{Game, Goal, Notation, Player};
use crate::number::Nimber;
use crate::partizan::Value;

/// The game whose positions are [`Value`]s, so that a bare value can stand in a sum. A move is the
/// option of the canonical form that it goes to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bare;

impl Game for Bare {
    type Position = Value;
    type Move = Value;
    type Mover = Player;

    fn moves(&self, position: &Value, player: Player) -> impl Iterator<Item = Value> {
        position.options(player)
    }

    fn play(&self, _: &Value, option: &Value) -> Value {
        option.clone()
    }

    fn try_play(&self, position: &Value, player: Player, option: &Value) -> Result<Value, Error> {
        let ((base, star), (other_base, other_star)) =
            (position.without_star(), option.without_star());
        let legal = match base.as_number() {
            Some(_) if star != Nimber::ZERO => other_base == base && other_star < star,
            _ => position.options(player).any(|legal| legal == *option),
        };
        legal.then(|| option.clone()).ok_or_else(|| {
            Error::illegal_move(format!(
                "{option:.80} is no {player} option of {position:.80}"
            ))
        })
    }

    fn known_value(&self, position: &Value) -> Option<Value> {
        Some(position.clone())
    }

    fn moves_reaching(
        &self,
        position: &Value,
        _: Player,
        goal: &Goal,
    ) -> Option<impl Iterator<Item = Value>> {
        let star = position.as_nimber()?;
        Some(
            goal.nimbers()?
                .filter(move |&smaller| smaller < star)
                .map(Value::from),
        )
    }

    fn allocated_bytes(&self, position: &Value) -> Option<usize> {
        Some(position.allocated_bytes())
    }
}

impl Notation for Bare {
    fn parse_position(&self, text: &str) -> Result<Value, Error> {
        text.parse()
    }

    fn format_position(&self, position: &Value) -> String {
        position.to_string()
    }

    fn parse_move(&self, _: &Value, text: &str) -> Result<Value, Error> {
        text.parse()
    }

    fn format_move(&self, _: &Value, option: &Value) -> String {
        option.to_string()
    }
}
