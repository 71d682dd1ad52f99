//! Sums whose games are chosen at run time.

mod misere;

use std::cmp::Ordering;
use std::fmt;
use std::iter::Sum;
use std::ops::Add;
use std::sync::Arc;

use super::component::{Component, Means, Ruleset, Step};
use super::solve::Wanted;
use super::terms;
use crate::error::Error;
use crate::game::{Outcome, Player};
use crate::limits::Limits;
use crate::partizan::summands::{Summands, Weight};
use crate::partizan::{Engine, Total, Value};
use crate::store::Claim;
use crate::text::Word;

/// A game with its position, or a sum of such, whatever their types.
///
/// Get one from [`Ruleset::parse_position`] and add them with `+`.
/// Its queries are those of the [partizan solver](crate::partizan::Solver), and each component is
/// solved by its own ruleset's solver. Moves are text; in a sum, `2: move` is in the second game.
///
/// ```
/// use winways::sum::Ruleset;
/// use winways::{Outcome, Player};
///
/// let at = |ruleset: &str, position| ruleset.parse::<Ruleset>()?.parse_position(position);
/// let game = at("nim", "3,4")? + at("towers", "WBB")? + at("domineering", "2x3")?;
/// assert_eq!(game.value()?.to_string(), "{9/4*7|-1/4*7}");
/// assert_eq!(game.outcome()?, Outcome::Next);
/// let mv = game.winning_move(Player::Right)?.unwrap();
/// assert_eq!(game.try_play(Player::Right, &mv.to_string())?.outcome()?, Outcome::Right);
/// # Ok::<(), winways::Error>(())
/// ```
///
/// # Errors
/// Every query fails where its solver's would. One set of limits covers all the components.
#[derive(Clone, Default)]
pub struct AnyGame {
    components: Vec<Component>,
    limits: Limits,
    threads: usize,
    whole: Arc<misere::Whole>,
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
    /// Reads a position.
    ///
    /// # Errors
    /// The text is no position of this game.
    pub fn parse_position(&self, text: &str) -> Result<AnyGame, Error> {
        self.component(text).map(AnyGame::single)
    }
}

#[expect(clippy::missing_errors_doc, reason = "said once, for the type")]
impl AnyGame {
    fn single(component: Component) -> Self {
        let components = vec![component];
        Self {
            components,
            ..Self::default()
        }
    }

    /// Sets the limits of each query. A sum has those of its first term.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Lets each component be solved on this many threads (feature `parallel`).
    #[cfg(feature = "parallel")]
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// Whether every component is impartial, so that both players have the same moves.
    #[must_use]
    pub fn is_impartial(&self) -> bool {
        self.components
            .iter()
            .all(|component| component.piece.is_impartial())
    }

    /// The position as a player would want to see it.
    #[must_use]
    pub fn diagram(&self) -> String {
        match &self.components[..] {
            [only] => only.piece.diagram(),
            all => terms::diagram(all.iter().map(|each| each.piece.diagram()).enumerate()),
        }
    }

    /// The legal moves of `player`. There may be very many.
    pub fn moves(&self, player: Player) -> impl Iterator<Item = AnyMove> + '_ {
        self.components
            .iter()
            .enumerate()
            .flat_map(move |(index, component)| {
                component
                    .moves(player, 0)
                    .map(move |step| self.step(index, step))
            })
    }

    /// Reads a move and plays it, or says why `player` may not.
    pub fn try_play(&self, player: Player, mv: &str) -> Result<Self, Error> {
        let (index, text) = match self.components.len() {
            1 => (0, Word::new(mv)),
            _ => terms::parse_move(mv)?,
        };
        let component = self
            .components
            .get(index)
            .ok_or_else(|| terms::no_component(index))?;
        let after = text.parse_with(|text| component.try_play(player, text))?;
        Ok(self.with(index, after))
    }

    /// The canonical form, which for an impartial game is a [nimber](Value::as_nimber).
    pub fn value(&self) -> Result<Value, Error> {
        let query = &mut Query::new(self);
        query.value_of(self)?.value(&mut query.engine)
    }

    /// Who wins. The largest component is searched with cut-offs, beside the values of the rest.
    pub fn outcome(&self) -> Result<Outcome, Error> {
        let query = &mut Query::new(self);
        match &self.components[..] {
            [only] => only.outcome(&query.means),
            all => <dyn Summands>::outcome(query, all.len()),
        }
    }

    /// The order of this game's value against another's, or `None` if they are confused.
    pub fn compare(&self, other: &Self) -> Result<Option<Ordering>, Error> {
        let both = self.clone() + other.clone();
        <dyn Summands>::outcome(&mut Query::new(&both), self.components.len()).map(Outcome::order)
    }

    /// Some move with which `player` wins.
    pub fn winning_move(&self, player: Player) -> Result<Option<AnyMove>, Error> {
        let mut moves = match self.components.len() {
            1 => Query::new(self).find(0, player, Wanted::AnyWinning)?,
            _ => self.winning_moves_up_to(player, 1)?,
        };
        Ok(moves.pop())
    }

    /// All the moves with which `player` wins, in the order of [`moves`](Self::moves).
    pub fn winning_moves(&self, player: Player) -> Result<Vec<AnyMove>, Error> {
        self.winning_moves_up_to(player, usize::MAX)
    }

    /// The first `cap` of the [`winning_moves`](Self::winning_moves).
    pub fn winning_moves_up_to(&self, player: Player, cap: usize) -> Result<Vec<AnyMove>, Error> {
        let mut query = Query::new(self);
        <dyn Summands>::find_winning_moves(&mut query, player, &Total::default(), cap)?;
        Ok(query.found)
    }

    /// A move of `player` that no other beats, unless they have none: the one to make in a lost game.
    pub fn undominated_move(&self, player: Player) -> Result<Option<AnyMove>, Error> {
        let query = &mut Query::new(self);
        // Starting from an impartial move, if there is one, no later choice is beaten by another such.
        let mut order = Vec::from_iter(0..self.components.len());
        order.sort_by_key(|&index| !self.components[index].piece.is_impartial());
        let mut best: Option<(AnyMove, Total)> = None;
        for index in order {
            for mv in query.find(index, player, Wanted::Undominated)? {
                let total = query.value_of(&mv.after)?;
                if best.as_ref().map_or(Ok(true), |(_, best)| {
                    total.covers(&mut query.engine, player, best)
                })? {
                    best = Some((mv, total));
                }
            }
        }
        Ok(best.map(|(mv, _)| mv))
    }

    fn step(&self, component: usize, (text, after): Step) -> AnyMove {
        let text = match self.components.len() {
            1 => text,
            _ => terms::format_move(component, &text),
        };
        let after = self.with(component, after);
        AnyMove {
            component,
            text,
            after,
        }
    }

    fn with(&self, index: usize, component: Component) -> Self {
        let mut game = self.clone();
        game.components[index] = component;
        game
    }
}

/// One query, under way.
struct Query<'a> {
    game: &'a AnyGame,
    engine: Engine,
    means: Means,
    found: Vec<AnyMove>,
    claim: Claim,
}

impl<'a> Query<'a> {
    fn new(game: &'a AnyGame) -> Self {
        let engine = Engine::new(&game.limits);
        let (limits, threads) = (engine.meter.limits().clone(), game.threads);
        let (means, found, claim) = (Means { limits, threads }, Vec::new(), Claim::default());
        Self {
            game,
            engine,
            means,
            found,
            claim,
        }
    }

    fn value_of(&mut self, game: &AnyGame) -> Result<Total, Error> {
        (game.components.iter()).try_fold(Total::default(), |sum, component| {
            sum.plus(&mut self.engine, &component.total(&self.means)?)
        })
    }

    fn find(
        &mut self,
        at: usize,
        player: Player,
        wanted: Wanted<'_>,
    ) -> Result<Vec<AnyMove>, Error> {
        let steps = self.game.components[at].find(player, wanted, &self.means)?;
        self.moves_of(at, steps)
    }

    fn moves_of(&mut self, at: usize, steps: Vec<Step>) -> Result<Vec<AnyMove>, Error> {
        // Each move holds a list of all the components.
        let each = size_of::<AnyMove>() + size_of_val(&*self.game.components);
        (self.claim).add(0, steps.len().saturating_mul(each), &self.engine.meter)?;
        Ok(Vec::from_iter(
            steps.into_iter().map(|step| self.game.step(at, step)),
        ))
    }
}

impl Summands for Query<'_> {
    fn count(&self) -> usize {
        self.game.components.len()
    }

    fn engine(&mut self) -> &mut Engine {
        &mut self.engine
    }

    fn weight(&mut self, at: usize) -> Result<Weight, Error> {
        self.game.components[at].weight(&self.means)
    }

    fn total(&mut self, at: usize) -> Result<Total, Error> {
        self.game.components[at].total(&self.means)
    }

    fn wins_first(&mut self, at: usize, beside: &Total, player: Player) -> Result<bool, Error> {
        self.game.components[at].wins_first(beside, player, &self.means)
    }

    fn option(&mut self, at: usize, player: Player, nth: usize) -> Result<Option<Total>, Error> {
        let step = self.game.components[at].moves(player, nth).next();
        step.map(|(_, after)| after.total(&self.means)).transpose()
    }

    fn keep_move(&mut self, at: usize, player: Player, nth: usize) -> Result<(), Error> {
        let step = self.game.components[at].moves(player, nth).next();
        let moves = self.moves_of(at, Vec::from_iter(step))?;
        self.found.extend(moves);
        Ok(())
    }

    fn keep_winning_moves(
        &mut self,
        at: usize,
        player: Player,
        beside: &Total,
        cap: usize,
    ) -> Result<usize, Error> {
        let moves = self.find(at, player, Wanted::Winning(beside, cap))?;
        let count = moves.len();
        self.found.extend(moves);
        Ok(count)
    }
}

impl Add for AnyGame {
    type Output = Self;
    fn add(mut self, other: Self) -> Self {
        self.components.extend(other.components);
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
        let texts = Vec::from_iter(
            self.components
                .iter()
                .map(|component| component.piece.text()),
        );
        f.pad(&texts.join(" + "))
    }
}

impl fmt::Debug for AnyGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("AnyGame").field(&self.to_string()).finish()
    }
}
