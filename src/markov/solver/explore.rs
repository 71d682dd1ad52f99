//! From a game's rules to the rows of its chain.

use std::sync::Arc;

use super::Solver;
use crate::error::Error;
use crate::game::{Chance, Position, Stochastic};
use crate::limits::{Limits, Meter};
use crate::linear::integer::heap_bytes;
use crate::markov::fraction::Fraction;
use crate::markov::play_out::probability;
use crate::markov::table::Table;
use crate::markov::weights::Weights;
use crate::markov::{Chain, Start};
use crate::store::{Id, allocated_bytes};

impl<S: Position> Chain<S> {
    /// A solver for this chain. It answers as [`Solver::new`] would, but shares the chain's table
    /// and so has nothing to explore.
    #[must_use]
    pub fn solver(&self) -> Solver<Self> {
        Solver::with_table(self.clone(), Arc::clone(&self.table))
    }
}

impl<G: Stochastic> Solver<G> {
    /// The positions that `start` reaches and their transitions, as an explicit chain. Its states
    /// are in breadth-first order.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn chain(&mut self, start: impl Start<G::Position>) -> Result<Chain<G::Position>, Error> {
        self.query(|solver, meter| {
            let start = solver.number_start(start, meter)?;
            let reached = solver.explore(start.states.iter().map(|entry| entry.0), meter)?;
            let (old, mut table) = (&*solver.table, Table::default());
            // The copy is no larger, and its states are not counted as further positions.
            meter.hold(0, old.bytes())?;
            let unbounded = &mut Limits::none().start();
            let owned = |position: &G::Position| allocated_bytes(&solver.game, position);
            let mut ids = vec![0; old.states.len()];
            for &state in &reached {
                ids[state as usize] =
                    table
                        .states
                        .number(old.states.position(state), owned, unbounded)?;
            }
            for &state in &reached {
                let renumbered = old
                    .rows
                    .row(state)
                    .map(|(to, weight)| (ids[to as usize], weight.clone()));
                let mut row: Vec<_> = renumbered.collect();
                row.sort_unstable_by_key(|entry| entry.0);
                meter.work(row.len() as u64)?;
                let scale = old.rows.scale(state).clone();
                table
                    .rows
                    .push(ids[state as usize], row.into_iter(), scale, unbounded)?;
            }
            Ok(Chain::from_table(table))
        })
    }

    pub(super) fn number_start(
        &mut self,
        start: impl Start<G::Position>,
        meter: &mut Meter,
    ) -> Result<Weights, Error> {
        let start = start.distribution()?;
        let mut states = Vec::new();
        for (position, weight) in start.outcomes().zip(&start.weights) {
            self.game.validate(position)?;
            if !weight.is_zero() {
                states.push((self.number(position, meter)?, weight.clone()));
            }
        }
        let total = start.total.clone();
        Ok(Weights { states, total })
    }

    pub(super) fn number(
        &mut self,
        position: &G::Position,
        meter: &mut Meter,
    ) -> Result<Id, Error> {
        meter.tick()?;
        if let Some(state) = self.table.states.find(position) {
            return Ok(state);
        }
        let owned = |position: &G::Position| allocated_bytes(&self.game, position);
        Arc::make_mut(&mut self.table)
            .states
            .number(position, owned, meter)
    }

    /// Gives every state that `roots` reach its row, and lists them breadth first.
    pub(super) fn explore(
        &mut self,
        roots: impl Iterator<Item = Id>,
        meter: &mut Meter,
    ) -> Result<Vec<Id>, Error> {
        let mut seen = vec![false; self.table.states.len()];
        let is_new =
            |seen: &mut [bool], state: Id| !std::mem::replace(&mut seen[state as usize], true);
        let mut reached: Vec<Id> = roots.filter(|&root| is_new(&mut seen, root)).collect();
        let mut done = 0;
        while let Some(&state) = reached.get(done) {
            meter.set_progress(done as u64, None);
            self.expand(state, meter)?;
            seen.resize(self.table.states.len(), false);
            let targets = self.table.rows.targets(state).iter();
            reached.extend(targets.filter(|&&target| is_new(&mut seen, target)));
            done += 1;
        }
        // A chain's own table holds no claim on positions in this query.
        if Arc::strong_count(&self.table) > 1 {
            meter.hold(reached.len(), 0)?;
        }
        Ok(reached)
    }

    pub(super) fn expand_all(&mut self, weights: &Weights, meter: &mut Meter) -> Result<(), Error> {
        (weights.states.iter()).try_for_each(|entry| self.expand(entry.0, meter))
    }

    /// Gives `state` its row. The row is stored whole or not at all, whatever the game does.
    fn expand(&mut self, state: Id, meter: &mut Meter) -> Result<(), Error> {
        meter.tick()?;
        if self.table.rows.has(state) {
            return Ok(());
        }
        let (game, table) = (&self.game, Arc::make_mut(&mut self.table));
        let position = table.states.position(state).clone();
        if self.targets.contains(&position) {
            return table.rows.set_absorbing(state, meter);
        }
        let (mut row, mut bytes) = (Vec::new(), 0);
        for mv in game.moves(&position, Chance) {
            meter.tick()?;
            let probability = probability(game, &position, &mv)?;
            // An impossible move still counts in the sum, but leads nowhere new.
            let mut target = state;
            if !probability.numerator.is_zero() {
                let owned = |next: &G::Position| allocated_bytes(game, next);
                target = table
                    .states
                    .number(&game.play(&position, &mv), owned, meter)?;
            }
            // The row is held as fractions, and for a moment as weights too.
            bytes += 3 * size_of::<(Id, Fraction)>() + 3 * heap_bytes(&probability.denominator);
            meter.hold(0, bytes)?;
            row.push((target, probability));
        }
        table
            .rows
            .set(state, &mut row, || format!("{position:?}"), meter)
    }
}
