//! The public face of a sum.

use std::cmp::Ordering;
use std::fmt;
use std::iter::Sum;
use std::ops::Add;
use std::sync::Arc;

use super::part::{Part, Ruleset, Step};
use super::query::{Query, is_impartial};
use super::{bare, short};
use crate::error::Error;
use crate::game::Player;
use crate::limits::Limits;
use crate::loopy::impartial::Grundy;
use crate::loopy::outcome::{Fate, Outcome};
use crate::loopy::value::Value;
use crate::sum::{self, terms};
use crate::text::Word;

/// A sum of games that may have cycles, short games and bare values, whatever their types.
///
/// A component comes from [`Ruleset::parse_position`], from a short [`sum::AnyGame`] or from a
/// [`Value`], and they add with `+`. Each is solved by itself, and the answers come from their
/// values. Moves are text; in a sum, `2: move` is in the second component.
///
/// ```
/// use winways::loopy::{AnyGame, Ruleset, Value};
/// use winways::retrograde::rulesets::FoxAndGeese;
/// use winways::{Player, impartial, sum};
///
/// let fox = Ruleset::partizan(FoxAndGeese).parse_position(".x.x|....|....|..o.")?;
/// let heap = sum::Ruleset::impartial(impartial::rulesets::Nim).parse_position("2")?;
/// let game = fox + AnyGame::from(heap) + AnyGame::from("{1|under}".parse::<Value>()?);
/// assert_eq!(game.value()?.to_string(), "{1over|over} & {1over|under}");
/// assert_eq!(game.outcome()?.to_string(), "NHat");
/// let mv = game.winning_move(Player::Left)?.unwrap();
/// assert_eq!(mv.after().outcome()?.winner(Player::Right), Some(Player::Left));
/// # Ok::<(), winways::Error>(())
/// ```
///
/// # Errors
/// Every query fails if the work passes the [`Limits`], one set of which covers all the components.
#[derive(Clone, Default)]
pub struct AnyGame {
    parts: Vec<Arc<dyn Part>>,
    limits: Limits,
}

/// A move of an [`AnyGame`]. It prints as [`AnyGame::try_play`] reads it.
#[derive(Clone, Debug)]
pub struct AnyMove {
    component: usize,
    text: String,
    after: AnyGame,
}

impl AnyMove {
    /// The index of the component that it is made in, from 0.
    #[must_use]
    pub fn component(&self) -> usize {
        self.component
    }

    /// The game after the move.
    #[must_use]
    pub fn after(&self) -> &AnyGame {
        &self.after
    }
}

impl fmt::Display for AnyMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl Ruleset {
    /// Reads a position, as a game by itself.
    ///
    /// # Errors
    /// The text is no valid position of this game.
    pub fn parse_position(&self, text: &str) -> Result<AnyGame, Error> {
        self.part(text).map(AnyGame::single)
    }
}

#[expect(clippy::missing_errors_doc, reason = "said once, for the type")]
impl AnyGame {
    fn single(part: Arc<dyn Part>) -> Self {
        let (parts, limits) = (vec![part], Limits::default());
        Self { parts, limits }
    }

    /// Sets the limits of each query. A sum has those of its first term.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Whether every component is impartial, so that both players have the same moves.
    #[must_use]
    pub fn is_impartial(&self) -> bool {
        is_impartial(&self.parts)
    }

    /// Whether moves by either player, in any order, can lead round a cycle.
    pub fn has_cycle(&self) -> Result<bool, Error> {
        let meter = self.limits.start();
        for part in &self.parts {
            if (part.place(meter.limits())?).is_some_and(|place| place.reaches_cycle) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The position as a player would want to see it.
    #[must_use]
    pub fn diagram(&self) -> String {
        match &self.parts[..] {
            [only] => only.diagram(),
            all => terms::diagram(all.iter().map(|part| part.diagram()).enumerate()),
        }
    }

    /// The legal moves of `player`. There may be very many.
    pub fn moves(&self, player: Player) -> impl Iterator<Item = AnyMove> + '_ {
        let parts = self.parts.iter().enumerate();
        parts
            .flat_map(move |(index, part)| part.moves(player).map(move |to| self.step((index, to))))
    }

    /// Reads a move and plays it, or says why `player` may not.
    pub fn try_play(&self, player: Player, mv: &str) -> Result<Self, Error> {
        let (mut index, mut word) = (0, Word::new(mv));
        if self.parts.len() != 1 {
            let (number, mv) = terms::split_move(mv)?;
            let number: usize = number.count("a component's number")?;
            if !(1..=self.parts.len()).contains(&number) {
                return Err(Error::illegal_move(format!(
                    "the sum has no component {number}"
                )));
            }
            (index, word) = (number - 1, mv);
        }
        let mut after = self.clone();
        after.parts[index] = word.parse_with(|text| self.parts[index].try_play(player, text))?;
        Ok(after)
    }

    /// The value.
    pub fn value(&self) -> Result<Value, Error> {
        let query = &mut Query::new(&self.limits);
        if self.is_impartial()
            && let Some(nimber) = query.grundy(&self.parts)?.as_nimber()
        {
            return Ok(crate::partizan::Value::from(nimber).into());
        }
        let sides = query.sides(&self.parts)?;
        query.arena.export_value(sides)
    }

    /// Smith's value, or `None` unless the game [is impartial](Self::is_impartial).
    pub fn grundy(&self) -> Result<Option<Grundy>, Error> {
        let value = || Query::new(&self.limits).grundy(&self.parts);
        self.is_impartial().then(value).transpose()
    }

    /// Who wins or draws.
    pub fn outcome(&self) -> Result<Outcome, Error> {
        Query::new(&self.limits).outcome(&self.parts)
    }

    /// The order of this game's value against another's, or `None` if they are confused.
    pub fn compare(&self, other: &Self) -> Result<Option<Ordering>, Error> {
        let query = &mut Query::new(&self.limits);
        let (own, other) = (query.sides(&self.parts)?, query.sides(&other.parts)?);
        query.arena.compare(own, other)
    }

    /// A move with which `player` wins, if there is one. It makes progress: playing it at every
    /// turn ends the game in finitely many moves.
    pub fn winning_move(&self, player: Player) -> Result<Option<AnyMove>, Error> {
        let mv = Query::new(&self.limits).winning_move(&self.parts, player)?;
        Ok(mv.map(|mv| self.step(mv)))
    }

    /// The [`winning_move`](Self::winning_move), or else one that keeps a draw; or `None` if
    /// `player` loses.
    pub fn best_move(&self, player: Player) -> Result<Option<AnyMove>, Error> {
        let query = &mut Query::new(&self.limits);
        let mv = match query.winning_move(&self.parts, player)? {
            None => (query.moves_in_sum(&self.parts, (player, Fate::Draw), 1)?).pop(),
            winning => winning,
        };
        Ok(mv.map(|mv| self.step(mv)))
    }

    /// All the moves after which `player` can still force a win, in the order of
    /// [`moves`](Self::moves). Some may bring the win no nearer.
    pub fn winning_moves(&self, player: Player) -> Result<Vec<AnyMove>, Error> {
        self.winning_moves_up_to(player, usize::MAX)
    }

    /// The first `cap` of the [`winning_moves`](Self::winning_moves).
    pub fn winning_moves_up_to(&self, player: Player, cap: usize) -> Result<Vec<AnyMove>, Error> {
        let moves = Query::new(&self.limits).moves_in_sum(&self.parts, (player, Fate::Win), cap)?;
        Ok(moves.into_iter().map(|mv| self.step(mv)).collect())
    }

    fn step(&self, (component, (text, part)): (usize, Step)) -> AnyMove {
        let mut after = self.clone();
        after.parts[component] = part;
        let text = match self.parts.len() {
            1 => text,
            _ => terms::format_move(component, &text),
        };
        AnyMove {
            component,
            text,
            after,
        }
    }
}

/// The game must have no cycles. It counts as one component, even if it is a sum.
impl From<sum::AnyGame> for AnyGame {
    #[inline]
    fn from(game: sum::AnyGame) -> Self {
        Self::single(short::part(game))
    }
}

/// A stopper is played on its canonical form. In `a & b`, Left moves to `b^L` or to `a^L & off`, and
/// Right to `a^R` or to `on & b^R`, which is a game with just those sides.
impl From<Value> for AnyGame {
    fn from(value: Value) -> Self {
        Self::single(bare::part(value))
    }
}

impl Add for AnyGame {
    type Output = Self;
    fn add(mut self, other: Self) -> Self {
        self.parts.extend(other.parts);
        self
    }
}

impl Sum for AnyGame {
    fn sum<I: Iterator<Item = Self>>(games: I) -> Self {
        games.reduce(Add::add).unwrap_or_default()
    }
}

/// The components' positions, joined by ` + `.
impl fmt::Display for AnyGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |part: &Arc<dyn Part>| match part.text() {
            // `&` binds less tightly than `+`.
            text if self.parts.len() > 1 && text.contains(" & ") => format!("({text})"),
            text => text,
        };
        f.pad(&Vec::from_iter(self.parts.iter().map(text)).join(" + "))
    }
}

impl fmt::Debug for AnyGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("AnyGame").field(&self.to_string()).finish()
    }
}
