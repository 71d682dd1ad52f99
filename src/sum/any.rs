//! Sums whose games are chosen at run time.

use std::cmp::Ordering;
use std::fmt;
use std::iter::Sum;
use std::ops::Add;
use std::sync::Arc;

use super::component::{Component, Step};
use super::solve::Wanted;
use super::terms;
use crate::error::Error;
use crate::game::{Outcome, Player};
use crate::limits::Limits;
use crate::partizan::hardest::{Weight, hardest, spared};
use crate::partizan::{Engine, Total, Value};
use crate::text::Word;

/// A game with its position, or a sum of such, whatever their types.
///
/// Get one from [`Ruleset::parse_position`](super::Ruleset::parse_position) and add them with `+`.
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
/// Every query fails where its solver's would. The bounds on memory and positions apply to each
/// ruleset's solver by itself.
#[derive(Clone, Default)]
pub struct AnyGame {
    components: Vec<Arc<dyn Component>>,
    limits: Limits,
    threads: usize,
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

#[expect(clippy::missing_errors_doc, reason = "said once, for the type")]
impl AnyGame {
    pub(super) fn single(component: Arc<dyn Component>) -> Self {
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

    /// Lets the values of partizan components be found on this many threads (feature `parallel`).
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
            .all(|component| component.is_impartial())
    }

    /// The position as a player would want to see it.
    #[must_use]
    pub fn diagram(&self) -> String {
        match &self.components[..] {
            [only] => only.diagram(),
            all => terms::diagram(all.iter().map(|component| component.diagram()).enumerate()),
        }
    }

    /// The legal moves of `player`. There may be very many.
    pub fn moves(&self, player: Player) -> impl Iterator<Item = AnyMove> + '_ {
        self.components
            .iter()
            .enumerate()
            .flat_map(move |(index, component)| {
                component
                    .moves(player)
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
        let engine = &mut Engine::new(&self.limits);
        self.total(engine)?.value(engine)
    }

    /// Who wins. The largest component is searched with cut-offs, beside the values of the rest.
    pub fn outcome(&self) -> Result<Outcome, Error> {
        if let [only] = &self.components[..] {
            return only.outcome(&self.limits);
        }
        self.outcome_against(&Self::default())
    }

    /// The order of this game's value against another's, or `None` if they are confused.
    pub fn compare(&self, other: &Self) -> Result<Option<Ordering>, Error> {
        self.outcome_against(other).map(Outcome::order)
    }

    /// Some move with which `player` wins.
    pub fn winning_move(&self, player: Player) -> Result<Option<AnyMove>, Error> {
        let mut moves = match self.components.len() {
            1 => self.find(0, player, Wanted::AnyWinning, &self.limits)?,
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
        let engine = &mut Engine::new(&self.limits);
        let limits = &engine.meter.limits().clone();
        let spared = spared(self.components.len(), |index| {
            self.components[index].weight(limits)
        })?;
        let totals = self.totals(spared, limits)?;
        let mut found = Vec::new();
        for (index, beside) in Total::others(engine, &totals)?.iter().enumerate() {
            match spared.filter(|&hard| hard != index) {
                _ if found.len() >= cap => break,
                None => {
                    let wanted = Wanted::Winning(beside, cap - found.len());
                    found.extend(self.find(index, player, wanted, limits)?);
                }
                Some(hard) => {
                    for step in self.components[index].moves(player) {
                        let rest = step.1.total(self.threads, limits)?.plus(engine, beside)?;
                        if found.len() < cap
                            && !self.components[hard].wins_first(
                                &rest,
                                player.opponent(),
                                limits,
                            )?
                        {
                            found.push(self.step(index, step));
                        }
                    }
                }
            }
            engine.meter.hold(0, self.bytes_of_moves(found.len()))?;
        }
        Ok(found)
    }

    /// A move of `player` that no other beats, unless they have none: the one to make in a lost game.
    pub fn undominated_move(&self, player: Player) -> Result<Option<AnyMove>, Error> {
        let engine = &mut Engine::new(&self.limits);
        // Starting from an impartial move, if there is one, no later choice is beaten by another such.
        let mut order = Vec::from_iter(0..self.components.len());
        order.sort_by_key(|&index| !self.components[index].is_impartial());
        let mut best: Option<(AnyMove, Total)> = None;
        for index in order {
            for mv in self.find(index, player, Wanted::Undominated, engine.meter.limits())? {
                let total = mv.after.total(engine)?;
                if best
                    .as_ref()
                    .map_or(Ok(true), |(_, best)| total.covers(engine, player, best))?
                {
                    best = Some((mv, total));
                }
            }
        }
        Ok(best.map(|(mv, _)| mv))
    }

    /// Who wins in misère play, where whoever moves last loses. It is an error unless this is one
    /// impartial game, because misère games do not add by their values.
    pub fn misere_outcome(&self) -> Result<Outcome, Error> {
        let wins =
            self.misere_winning_move()?.is_some() || self.moves(Player::Left).next().is_none();
        Ok(Outcome::from_wins(wins, wins))
    }

    /// Some move that wins in misère play, for one impartial game.
    pub fn misere_winning_move(&self) -> Result<Option<AnyMove>, Error> {
        Ok(self.misere_winning_moves_up_to(1)?.pop())
    }

    /// All the moves that win in misère play, for one impartial game.
    pub fn misere_winning_moves(&self) -> Result<Vec<AnyMove>, Error> {
        self.misere_winning_moves_up_to(usize::MAX)
    }

    /// The first `cap` of the [`misere_winning_moves`](Self::misere_winning_moves).
    pub fn misere_winning_moves_up_to(&self, cap: usize) -> Result<Vec<AnyMove>, Error> {
        if self.components.len() != 1 {
            return Err(Error::invalid(
                "misère play is solved for one game at a time, not for a sum",
            ));
        }
        self.find(0, Player::Left, Wanted::Misere(cap), &self.limits)
    }

    /// The outcome of this game less `other`.
    fn outcome_against(&self, other: &Self) -> Result<Outcome, Error> {
        let engine = &mut Engine::new(&self.limits);
        let limits = &engine.meter.limits().clone();
        let all = self.components.iter().chain(&other.components);
        let weights: Result<Vec<Weight>, Error> = all.map(|game| game.weight(limits)).collect();
        let Some(hard) = hardest(&weights?) else {
            let (ours, theirs) = (self.total(engine)?, other.total(engine)?);
            return ours.compare(engine, &theirs).map(Outcome::from_order);
        };
        // Seen from the side of the hardest game, which is the other player's if it is subtracted.
        let (near, far, hard, turn): (_, _, _, fn(Player) -> Player) =
            match hard.checked_sub(self.components.len()) {
                None => (self, other, hard, |player| player),
                Some(hard) => (other, self, hard, Player::opponent),
            };
        let beside = Total::sum(engine, &near.totals(Some(hard), limits)?)?;
        let less = far.total(engine)?.negated(engine)?;
        let beside = beside.plus(engine, &less)?;
        Outcome::try_from_wins(|player| {
            near.components[hard].wins_first(&beside, turn(player), limits)
        })
    }

    /// The components' values, with zero for the one that is `spared`.
    fn totals(&self, spared: Option<usize>, limits: &Limits) -> Result<Vec<Total>, Error> {
        let totals = self
            .components
            .iter()
            .enumerate()
            .map(|(index, component)| match Some(index) == spared {
                true => Ok(Total::default()),
                false => component.total(self.threads, limits),
            });
        totals.collect()
    }

    fn total(&self, engine: &mut Engine) -> Result<Total, Error> {
        let totals = self.totals(None, engine.meter.limits())?;
        Total::sum(engine, &totals)
    }

    fn find(
        &self,
        index: usize,
        player: Player,
        wanted: Wanted<'_>,
        limits: &Limits,
    ) -> Result<Vec<AnyMove>, Error> {
        let steps = self.components[index].find(player, wanted, limits)?;
        limits.start().hold(0, self.bytes_of_moves(steps.len()))?;
        Ok(steps
            .into_iter()
            .map(|step| self.step(index, step))
            .collect())
    }

    /// Each move holds a list of all the components.
    fn bytes_of_moves(&self, moves: usize) -> usize {
        moves.saturating_mul(size_of::<AnyMove>() + size_of_val(&*self.components))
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

    fn with(&self, index: usize, component: Arc<dyn Component>) -> Self {
        let mut game = self.clone();
        game.components[index] = component;
        game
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
        let texts = Vec::from_iter(self.components.iter().map(|component| component.text()));
        f.pad(&texts.join(" + "))
    }
}

impl fmt::Debug for AnyGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("AnyGame").field(&self.to_string()).finish()
    }
}
