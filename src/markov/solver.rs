//! The solver for chance games.

use std::fmt::{self, Debug};
use std::sync::Arc;

use num_rational::BigRational;
use num_traits::Zero;

use super::analysis::{Analysis, ByState, Fate, Weights};
use super::fraction::{Fraction, bytes, effort, ratio, rational_bytes};
use super::play_out::probability;
use super::table::Table;
use super::{Absorption, Chain, Distribution, Start};
use crate::error::Error;
use crate::game::{Chance, Game, Stochastic, allocated_bytes};
use crate::limits::{Limits, Meter};

/// Positions, each with a number.
type Figures<G> = Vec<(<G as Game>::Position, BigRational)>;

/// Exact answers about a chance game: where it ends, and after how many steps.
///
/// A position with no move is absorbing. A query's [`Start`] is a position or a distribution of
/// positions. Only what is asked for is computed, and the positions explored are kept for later
/// queries.
///
/// ```
/// use winways::{BigRational, Chance, Game, Stochastic, markov};
///
/// /// Bet one coin at a time on a fair toss, until you have none or ten.
/// struct Ruin;
///
/// impl Game for Ruin {
///     type Position = i32;
///     type Move = i32;
///     type Mover = Chance;
///
///     fn moves(&self, &coins: &i32, _: Chance) -> impl Iterator<Item = i32> {
///         [1, -1].into_iter().filter(move |_| 0 < coins && coins < 10)
///     }
///
///     fn play(&self, coins: &i32, gain: &i32) -> i32 {
///         coins + gain
///     }
/// }
///
/// impl Stochastic for Ruin {
///     fn probability(&self, _: &i32, _: &i32) -> BigRational {
///         BigRational::new(1.into(), 2.into())
///     }
/// }
///
/// let mut solver = markov::Solver::new(Ruin);
/// assert_eq!(solver.absorption(&3)?.probability(&10).to_string(), "3/10");
/// assert_eq!(solver.expected_steps(&3)?.unwrap().to_string(), "21");
/// # Ok::<(), winways::Error>(())
/// ```
///
/// # Errors
/// Every query fails if a start is not valid, if the probabilities from a position that it reaches
/// are negative or do not sum to exactly 1, or if the work passes the limits.
#[derive(Clone)]
pub struct Solver<G: Game> {
    game: G,
    limits: Limits,
    /// A chain shares its own table, which is complete and so is never copied to be changed.
    table: Arc<Table<G::Position>>,
}

impl<G: Stochastic> Solver<G> {
    /// A solver with the default limits.
    pub fn new(game: G) -> Self {
        Self::with_table(game, Arc::default())
    }

    pub(super) fn with_table(game: G, table: Arc<Table<G::Position>>) -> Self {
        Self {
            game,
            limits: Limits::default(),
            table,
        }
    }

    /// Sets the limits of each query.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The probability of each ending, and of never ending.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn absorption(
        &mut self,
        start: impl Start<G::Position>,
    ) -> Result<Absorption<G::Position>, Error> {
        let (fate, classes) = self.analyse(start, |analysis, start| {
            Ok((analysis.fate(start)?, analysis.closed_classes().collect()))
        })?;
        Absorption::new(fate, &self.table.states, &self.name_classes(classes))
    }

    /// The mean number of steps until play ends, or `None` if it may never end.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn expected_steps(
        &mut self,
        start: impl Start<G::Position>,
    ) -> Result<Option<BigRational>, Error> {
        self.analyse(start, |analysis, start| analysis.steps(start, 1))
    }

    /// The variance of the number of steps, or `None` if play may never end.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn variance(
        &mut self,
        start: impl Start<G::Position>,
    ) -> Result<Option<BigRational>, Error> {
        self.analyse(start, |analysis, start| analysis.steps(start, 2))
    }

    /// For each ending that can be reached, the mean number of steps given that play ends there.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn expected_steps_by_ending(
        &mut self,
        start: impl Start<G::Position>,
    ) -> Result<Figures<G>, Error> {
        let means = self.analyse(start, |analysis, start| analysis.steps_by_ending(start))?;
        Ok(self.name(means))
    }

    /// The mean number of visits to each transient position that can be reached, the start
    /// counting as one: a row of the fundamental matrix. Absorbing positions and those of closed
    /// classes are left out.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn expected_visits(&mut self, start: impl Start<G::Position>) -> Result<Figures<G>, Error> {
        let visits = self.analyse(start, |analysis, start| analysis.visits(start))?;
        Ok(self.name(visits))
    }

    /// [`absorption`](Self::absorption) from each of `starts`, with one solve for each ending
    /// and not one for each start.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn absorption_from_each<'a>(
        &mut self,
        starts: impl IntoIterator<Item = &'a G::Position>,
    ) -> Result<Vec<Absorption<G::Position>>, Error>
    where
        G::Position: 'a,
    {
        let (fates, classes): (Vec<Fate>, _) = self.analyse_each(starts, |analysis, starts| {
            let fates = analysis.fate_from_each(starts)?;
            Ok((fates, analysis.closed_classes().collect()))
        })?;
        let classes = self.name_classes(classes);
        (fates.into_iter())
            .map(|fate| Absorption::new(fate, &self.table.states, &classes))
            .collect()
    }

    /// [`expected_steps`](Self::expected_steps) from each of `starts`, in one solve.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn expected_steps_from_each<'a>(
        &mut self,
        starts: impl IntoIterator<Item = &'a G::Position>,
    ) -> Result<Vec<Option<BigRational>>, Error>
    where
        G::Position: 'a,
    {
        self.analyse_each(starts, |analysis, starts| {
            analysis.steps_from_each(starts, 1)
        })
    }

    /// [`variance`](Self::variance) from each of `starts`, in one solve.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn variance_from_each<'a>(
        &mut self,
        starts: impl IntoIterator<Item = &'a G::Position>,
    ) -> Result<Vec<Option<BigRational>>, Error>
    where
        G::Position: 'a,
    {
        self.analyse_each(starts, |analysis, starts| {
            analysis.steps_from_each(starts, 2)
        })
    }

    /// [`expected_steps_by_ending`](Self::expected_steps_by_ending) from each of `starts`, with
    /// one solve for each ending.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn expected_steps_by_ending_from_each<'a>(
        &mut self,
        starts: impl IntoIterator<Item = &'a G::Position>,
    ) -> Result<Vec<Figures<G>>, Error>
    where
        G::Position: 'a,
    {
        let means = self.analyse_each(starts, |analysis, starts| {
            analysis.steps_by_ending_from_each(starts)
        })?;
        Ok(means.into_iter().map(|means| self.name(means)).collect())
    }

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

    /// The positions that `start` reaches and their transitions, as an explicit chain. Its states
    /// are in breadth-first order.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn chain(&mut self, start: impl Start<G::Position>) -> Result<Chain<G::Position>, Error> {
        self.query(|solver, meter| {
            let start = solver.number_start(start, meter)?;
            let reached = solver.explore(start.states.iter().map(|entry| entry.0), meter)?;
            let old = &*solver.table;
            meter.hold(0, old.bytes().saturating_mul(2))?;
            let mut table = Table::default();
            let mut numbers = vec![0; old.states.len()];
            for &state in &reached {
                numbers[state as usize] = table.states.push(old.states.item(state).clone())?;
            }
            for &state in &reached {
                let scale = old.rows.scale(state);
                let mut row: Vec<_> = (old.rows.row(state))
                    .map(|(to, w)| {
                        (
                            numbers[to as usize],
                            Fraction::new(w.clone(), scale.clone()),
                        )
                    })
                    .collect();
                meter.work(row.len() as u64)?;
                (table.rows).set(numbers[state as usize], &mut row, String::new)?;
            }
            Ok(Chain::from_table(table))
        })
    }

    fn query<T>(
        &mut self,
        work: impl FnOnce(&mut Self, &mut Meter) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let answer = work(self, &mut self.limits.start());
        let is_own = Arc::strong_count(&self.table) == 1;
        if is_own && answer.as_ref().is_err_and(Error::is_out_of_room) {
            self.table = Arc::default();
        }
        answer
    }

    fn analyse<T>(
        &mut self,
        start: impl Start<G::Position>,
        question: impl FnOnce(&mut Analysis, &Weights) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.query(|solver, meter| {
            let start = solver.number_start(start, meter)?;
            let roots = start.states.iter().map(|entry| entry.0);
            solver.explore(roots.clone(), meter)?;
            let table = &solver.table;
            let mut analysis = Analysis::new(&table.rows, roots, table.bytes(), meter)?;
            question(&mut analysis, &start)
        })
    }

    fn analyse_each<'a, T>(
        &mut self,
        starts: impl IntoIterator<Item = &'a G::Position>,
        question: impl FnOnce(&mut Analysis, &[u32]) -> Result<T, Error>,
    ) -> Result<T, Error>
    where
        G::Position: 'a,
    {
        self.query(|solver, meter| {
            let mut roots = Vec::new();
            for start in starts {
                solver.game.validate(start)?;
                roots.push(solver.number(start.clone(), meter)?);
                meter.hold(0, roots.len() * size_of::<Absorption<G::Position>>())?;
            }
            solver.explore(roots.iter().copied(), meter)?;
            let table = &solver.table;
            let starts = roots.iter().copied();
            let mut analysis = Analysis::new(&table.rows, starts, table.bytes(), meter)?;
            question(&mut analysis, &roots)
        })
    }

    fn name(&self, figures: ByState) -> Figures<G> {
        let name = |(state, figure)| (self.table.states.item(state).clone(), figure);
        figures.into_iter().map(name).collect()
    }

    fn name_classes(&self, classes: Vec<Vec<u32>>) -> Vec<Arc<[G::Position]>> {
        let name = |state| self.table.states.item(state).clone();
        (classes.into_iter())
            .map(|class| class.into_iter().map(name).collect())
            .collect()
    }

    fn number_start(
        &mut self,
        start: impl Start<G::Position>,
        meter: &mut Meter,
    ) -> Result<Weights, Error> {
        let start = start.distribution()?;
        let mut states = Vec::new();
        for (position, weight) in start.outcomes().zip(&start.weights) {
            self.game.validate(position)?;
            if !weight.is_zero() {
                states.push((self.number(position.clone(), meter)?, weight.clone()));
            }
        }
        let total = start.total.clone();
        Ok(Weights { states, total })
    }

    fn number(&mut self, position: G::Position, meter: &mut Meter) -> Result<u32, Error> {
        meter.tick()?;
        if let Some(state) = self.table.states.find(&position) {
            return Ok(state);
        }
        let table = Arc::make_mut(&mut self.table);
        table.owned += allocated_bytes(&self.game, &position);
        meter.hold(table.states.len() + 1, table.bytes())?;
        table.states.push(position)
    }

    /// Gives every state that `roots` reach its row, and lists them breadth first.
    fn explore(
        &mut self,
        roots: impl Iterator<Item = u32>,
        meter: &mut Meter,
    ) -> Result<Vec<u32>, Error> {
        let mut seen = vec![false; self.table.states.len()];
        let is_new =
            |seen: &mut [bool], state: u32| !std::mem::replace(&mut seen[state as usize], true);
        let mut reached: Vec<u32> = roots.filter(|&root| is_new(&mut seen, root)).collect();
        let mut done = 0;
        while let Some(&state) = reached.get(done) {
            meter.set_progress(done as u64, None);
            self.expand(state, meter)?;
            seen.resize(self.table.states.len(), false);
            let targets = self.table.rows.targets(state).iter();
            reached.extend(targets.filter(|&&target| is_new(&mut seen, target)));
            done += 1;
        }
        meter.hold(reached.len(), self.table.bytes())?;
        Ok(reached)
    }

    fn expand_all(&mut self, weights: &Weights, meter: &mut Meter) -> Result<(), Error> {
        (weights.states.iter()).try_for_each(|entry| self.expand(entry.0, meter))
    }

    /// Gives `state` its row. The row is stored whole or not at all, whatever the game does.
    fn expand(&mut self, state: u32, meter: &mut Meter) -> Result<(), Error> {
        meter.tick()?;
        if self.table.rows.has(state) {
            return Ok(());
        }
        let (game, table) = (&self.game, Arc::make_mut(&mut self.table));
        let position = table.states.item(state).clone();
        let (mut row, mut row_bytes) = (Vec::new(), 0);
        for mv in game.moves(&position, Chance) {
            meter.tick()?;
            let probability = probability(game, &position, &mv)?;
            row_bytes += 112 + 2 * bytes(&probability.denominator);
            // An impossible move still counts in the sum, but leads nowhere new.
            let mut target = state;
            if !probability.numerator.is_zero() {
                let next = game.play(&position, &mv);
                target = table.number(next, |next| allocated_bytes(game, next))?;
            }
            meter.hold(table.states.len(), table.bytes() + row_bytes)?;
            row.push((target, probability));
        }
        table.rows.set(state, &mut row, || format!("{position:?}"))
    }
}

impl<G: Game + Debug> Debug for Solver<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("game", &self.game)
            .field("limits", &self.limits)
            .field("positions", &self.table.states.len())
            .finish()
    }
}
