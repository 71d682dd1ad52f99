//! A distribution, carried forward a step at a time.

use dashu_int::UBig;
use hashbrown::HashMap;
use num_rational::BigRational;
use num_traits::Zero;

use super::Solver;
use crate::error::Error;
use crate::game::Stochastic;
use crate::limits::Meter;
use crate::markov::analysis::Weights;
use crate::markov::fraction::{bytes, content, effort, include_factor, ratio, rational_bytes};
use crate::markov::table::Rows;
use crate::markov::{Distribution, Start};

impl<G: Stochastic> Solver<G> {
    /// Where play stands after `steps` steps; a game that has ended stays at its ending. The game
    /// is explored only that far, so it may be infinite.
    ///
    /// # Errors
    /// See [`Solver`]. So many steps that the numbers, growing as they have so far, would pass the
    /// memory limit are refused early.
    pub fn distribution_after(
        &mut self,
        start: impl Start<G::Position>,
        steps: u64,
    ) -> Result<Distribution<G::Position>, Error> {
        self.query(|solver, meter| {
            let mut now = solver.number_start(start, meter)?;
            // Brent's method: a distribution that recurs lets whole periods be skipped.
            let (mut marked, mut marked_at) = (now.clone(), 0);
            let mut done = 0;
            while done < steps {
                meter.set_progress(done, Some(steps));
                solver.expand_all(&now, meter)?;
                let held = solver.table.bytes() + marked.bytes();
                now = now.step(&solver.table.rows, held, meter)?;
                done += 1;
                if now.is_like(&marked) {
                    done = steps - (steps - done) % (done - marked_at);
                } else if done.is_power_of_two() {
                    if marked_at > 1000 + solver.table.states.len() as u64 {
                        let grown = bytes(&now.total).saturating_sub(bytes(&marked.total) + 8);
                        let times = usize::try_from(steps / marked_at).unwrap_or(usize::MAX);
                        meter.hold(0, grown.saturating_mul(times))?;
                    }
                    (marked, marked_at) = (now.clone(), done);
                }
            }
            let name = |(state, weight)| (solver.table.states.item(state).clone(), weight);
            Distribution::from_integers(now.states.into_iter().map(name))
        })
    }

    /// The probability that play ends after exactly 0, 1, ..., `last` steps. The game is explored
    /// only that far, so it may be infinite.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn ending_times(
        &mut self,
        start: impl Start<G::Position>,
        last: usize,
    ) -> Result<Vec<BigRational>, Error> {
        self.query(|solver, meter| {
            let mut held = (last.saturating_add(1)).saturating_mul(rational_bytes(&Zero::zero()));
            meter.hold(0, held)?;
            let mut now = solver.number_start(start, meter)?;
            let mut times = Vec::new();
            loop {
                meter.set_progress(times.len() as u64, Some(last as u64));
                meter.work(effort(&now.total))?;
                solver.expand_all(&now, meter)?;
                let rows = &solver.table.rows;
                let ending = ratio(&now.remove_absorbed(rows), &now.total);
                held += rational_bytes(&ending) - rational_bytes(&Zero::zero());
                times.push(ending);
                if times.len() > last {
                    return Ok(times);
                }
                now = now.step(rows, held + solver.table.bytes(), meter)?;
            }
        })
    }
}

impl Weights {
    fn bytes(&self) -> usize {
        self.states.len().saturating_mul(80 + bytes(&self.total))
    }

    /// Removes the weight that has reached absorbing states, and gives its sum.
    fn remove_absorbed(&mut self, rows: &Rows) -> UBig {
        let absorbed = (self.states).extract_if(.., |(state, _)| rows.is_absorbing(*state));
        absorbed.map(|(_, weight)| weight).sum()
    }

    /// The weights a step later, in the order of their states.
    fn step(&self, rows: &Rows, held: usize, meter: &mut Meter) -> Result<Self, Error> {
        let mut growth = UBig::ONE;
        for (state, _) in &self.states {
            meter.work(bytes(&growth) as u64 / 8)?;
            include_factor(&mut growth, rows.scale(*state));
        }
        let mut total = &self.total * &growth;
        let (held, each) = (held + self.bytes(), 80 + bytes(&total));
        let mut next = HashMap::<u32, UBig>::with_capacity(self.states.len());
        for (state, weight) in &self.states {
            let factor = &growth / rows.scale(*state);
            if rows.is_absorbing(*state) {
                *next.entry(*state).or_default() += weight * &factor;
            }
            for (target, share) in rows.row(*state) {
                meter.work(each as u64 / 64)?;
                *next.entry(target).or_default() += weight * (share * &factor);
            }
            meter.hold(0, next.len().saturating_mul(each).saturating_add(held))?;
        }
        let mut states: Vec<_> = next.into_iter().collect();
        states.sort_unstable_by_key(|entry| entry.0);
        // A gcd with the small growth is cheap, and finds what this step brought in needlessly.
        let common = content(&growth, states.iter().map(|entry| &entry.1));
        if !common.is_one() {
            total /= &common;
            states.iter_mut().for_each(|entry| entry.1 /= &common);
        }
        Ok(Self { states, total })
    }

    /// Whether both are written alike, and so have the same future.
    fn is_like(&self, other: &Self) -> bool {
        self.total == other.total && self.states == other.states
    }
}
