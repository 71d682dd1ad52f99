//! What is true of a game's positions, worked out from `moves` and `play` alone.

use std::vec::Drain;

use hashbrown::{HashMap, HashSet};

use super::Report;
use super::rules::{self, Extra};
use super::violation::{Finding, Violation, at};
use crate::error::{Error, Limit};
use crate::game::{Game, Player};
use crate::partizan::{Calculator, Value};
use crate::{TwoPlayer, walk};

#[derive(Clone, Debug)]
pub(super) struct Facts {
    pub(super) value: Value,
    /// Numbers the game tree, in which equal options count once.
    pub(super) tree: usize,
    pub(super) height: usize,
    /// Whether Left wins moving first in misère play. It is used for impartial games only.
    pub(super) wins_misere: bool,
}

pub(super) struct Survey<'a, G: Game> {
    pub(super) game: &'a G,
    pub(super) reach: usize,
    pub(super) report: Report,
    pub(super) calculator: Calculator,
    extra: Extra<G>,
    pub(super) facts: HashMap<G::Position, Facts>,
    trees: HashMap<[Vec<usize>; 2], usize>,
    /// The positions that keep every law, as do all that follow them.
    pub(super) passed: HashSet<G::Position>,
    /// The positions that the report counts.
    counted: HashSet<G::Position>,
    /// The first panic at a position that a hook led to, which play need not reach.
    pub(super) stray_panic: Option<Violation<G::Position>>,
}

impl<'a, G: Game> Survey<'a, G> {
    pub(super) fn new(game: &'a G, extra: Extra<G>, reach: usize) -> Self {
        Self {
            game,
            reach,
            report: Report::new(),
            calculator: Calculator::new(),
            extra,
            facts: HashMap::new(),
            trees: HashMap::new(),
            passed: HashSet::new(),
            counted: HashSet::new(),
            stray_panic: None,
        }
    }

    /// Counts a position as checked, and says whether it is new.
    pub(super) fn count(&mut self, position: &G::Position) -> bool {
        let is_new = self.counted.insert(position.clone());
        self.report.positions = self.counted.len();
        is_new
    }

    pub(super) fn is_played_out(&self, position: &G::Position) -> bool {
        self.facts.contains_key(position)
    }

    pub(super) fn check_rules(&self, position: &G::Position) -> Finding {
        rules::moves(self.game, position)?;
        (self.extra)(self.game, position)
    }
}

impl<G: Game<Mover: TwoPlayer>> Survey<'_, G> {
    /// `player`'s moves, each with the position after it; or `None` if they are too many.
    pub(super) fn options(
        &self,
        position: &G::Position,
        player: Player,
    ) -> Option<Vec<(G::Move, G::Position)>> {
        let moves = self
            .game
            .moves(position, G::Mover::from_player(player))
            .take(self.reach);
        let options = Vec::from_iter(moves.map(|mv| (mv.clone(), self.game.play(position, &mv))));
        (options.len() < self.reach).then_some(options)
    }

    /// The facts about a position, unless it is out of reach or play from it need not end.
    pub(super) fn facts(&mut self, position: &G::Position) -> Option<Facts> {
        let mut exploration = Exploration::new(self, false);
        let facts = walk::evaluate(&mut exploration, position.clone()).ok();
        let panic = exploration.panic;
        self.stray_panic = self.stray_panic.take().or(panic);
        facts
    }

    /// `player`'s moves in a position whose facts are known, each with the facts after it.
    pub(super) fn prospects(
        &self,
        position: &G::Position,
        player: Player,
    ) -> Vec<(G::Move, Facts)> {
        let options = self
            .options(position, player)
            .unwrap_or_default()
            .into_iter();
        options
            .filter_map(|(mv, option)| Some((mv, self.facts.get(&option)?.clone())))
            .collect()
    }

    /// Plays out `start`. It gives the positions met that have not passed yet, and why it stopped
    /// short, if it did.
    pub(super) fn explore(
        &mut self,
        start: &G::Position,
    ) -> Result<Explored<G::Position>, Violation<G::Position>> {
        let mut exploration = Exploration::new(self, true);
        let stop = walk::evaluate(&mut exploration, start.clone()).err();
        exploration.panic.map_or(Ok((exploration.found, stop)), Err)
    }
}

type Explored<P> = (Vec<P>, Option<Error>);

struct Exploration<'a, 'b, G: Game> {
    survey: &'a mut Survey<'b, G>,
    /// Whether to list the positions that have not passed yet, known or not.
    listing: bool,
    found: Vec<G::Position>,
    seen: HashSet<G::Position>,
    /// For each open position, how many of its options are Left's.
    lefts: Vec<usize>,
    panic: Option<Violation<G::Position>>,
}

impl<'a, 'b, G: Game> Exploration<'a, 'b, G> {
    fn new(survey: &'a mut Survey<'b, G>, listing: bool) -> Self {
        Self {
            survey,
            listing,
            found: Vec::new(),
            seen: HashSet::new(),
            lefts: Vec::new(),
            panic: None,
        }
    }
}

impl<G: Game<Mover: TwoPlayer>> walk::Recurrence for Exploration<'_, '_, G> {
    type Node = G::Position;
    type Output = Facts;

    fn open(
        &mut self,
        position: &G::Position,
        children: &mut Vec<G::Position>,
    ) -> Result<Option<Facts>, Error> {
        let survey = &*self.survey;
        if let Some(facts) = survey.facts.get(position)
            && (!self.listing || survey.passed.contains(position) || self.seen.contains(position))
        {
            return Ok(Some(facts.clone()));
        }
        let out_of_reach = || Error::exceeded(Limit::Positions, "out of reach");
        let sides = at(position, || {
            Ok([Player::Left, Player::Right].map(|player| survey.options(position, player)))
        });
        match sides {
            Ok([Some(left), Some(right)]) if self.found.len() + self.lefts.len() < survey.reach => {
                self.lefts.push(left.len());
                children.extend(left.into_iter().chain(right).map(|(_, option)| option));
                Ok(None)
            }
            sides => {
                self.panic = sides.err();
                Err(out_of_reach())
            }
        }
    }

    fn close(&mut self, position: G::Position, options: Drain<'_, Facts>) -> Result<Facts, Error> {
        let (survey, options) = (&mut *self.survey, options.as_slice());
        let (left, right) = options.split_at(self.lefts.pop().unwrap_or(0));
        let values = |side: &[Facts]| Vec::from_iter(side.iter().map(|facts| facts.value.clone()));
        let trees = [left, right].map(|side| {
            let mut trees = Vec::from_iter(side.iter().map(|facts| facts.tree));
            trees.sort_unstable();
            trees.dedup();
            trees
        });
        let next = survey.trees.len();
        let facts = Facts {
            value: survey
                .calculator
                .from_options(values(left), values(right))?,
            tree: *survey.trees.entry(trees).or_insert(next),
            height: options
                .iter()
                .map(|facts| facts.height + 1)
                .max()
                .unwrap_or(0),
            wins_misere: left.is_empty() || left.iter().any(|facts| !facts.wins_misere),
        };
        survey.facts.insert(position.clone(), facts.clone());
        self.seen.insert(position.clone());
        self.found.push(position);
        Ok(facts)
    }
}
