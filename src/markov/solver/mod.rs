//! The solver for chance games.

mod explore;
mod names;
mod targets;
mod walk;

use std::fmt::{self, Debug};
use std::sync::Arc;

use hashbrown::HashSet;
use num_rational::BigRational;

use super::analysis::Analysis;
use super::table::Table;
use super::weights::Weights;
use super::{Absorption, Distribution, Start};
use crate::error::{Error, Limit};
use crate::game::{Game, Stochastic};
use crate::limits::{Limits, Meter};
use crate::store::{Claim, Id};
use names::{Figures, Names};

/// Exact answers about a chance game: where it ends, after how many steps, and where it spends
/// its time.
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
    targets: Arc<HashSet<G::Position>>,
}

impl<G: Stochastic> Solver<G> {
    /// A solver with the default limits.
    pub fn new(game: G) -> Self {
        Self::with_table(game, Arc::default())
    }

    fn with_table(game: G, table: Arc<Table<G::Position>>) -> Self {
        Self {
            game,
            limits: Limits::default(),
            table,
            targets: Arc::default(),
        }
    }

    /// Sets the limits of each query.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.set_limits(limits);
        self
    }

    /// Changes the limits of each query, and keeps the table.
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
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
        self.analyse(start, |analysis, start, names| {
            let classes = names.classes(analysis.closed_classes())?;
            names.absorption(analysis.fate(start)?, &classes)
        })
    }

    /// The mean number of steps until play ends, or `None` if it may never end.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn expected_steps(
        &mut self,
        start: impl Start<G::Position>,
    ) -> Result<Option<BigRational>, Error> {
        self.analyse(start, |analysis, start, _| analysis.steps(start, 1))
    }

    /// The variance of the number of steps, or `None` if play may never end.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn variance(
        &mut self,
        start: impl Start<G::Position>,
    ) -> Result<Option<BigRational>, Error> {
        self.analyse(start, |analysis, start, _| analysis.steps(start, 2))
    }

    /// For each ending that can be reached, the mean number of steps given that play ends there.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn expected_steps_by_ending(
        &mut self,
        start: impl Start<G::Position>,
    ) -> Result<Figures<G>, Error> {
        self.analyse(start, |analysis, start, names| {
            names.figures(analysis.steps_by_ending(start)?)
        })
    }

    /// The mean number of visits to each transient position that can be reached, the start
    /// counting as one: a row of the fundamental matrix. Absorbing positions and those of closed
    /// classes are left out.
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn expected_visits(&mut self, start: impl Start<G::Position>) -> Result<Figures<G>, Error> {
        self.analyse(start, |analysis, start, names| {
            names.figures(analysis.visits(start)?)
        })
    }

    /// Each position's share of the time in the long run: the limit of the mean of the first `n`
    /// distributions, which exists for a periodic chain too. A game that has ended stays at its
    /// ending, and positions with no share are left out.
    ///
    /// This is a stationary distribution. It depends on the start only where play can be caught
    /// in more than one ending or closed class.
    ///
    /// ```
    /// use winways::markov::Chain;
    ///
    /// let weather: Chain<String> = "dry dry 3/4 \n dry wet 1/4 \n wet dry 1/2 \n wet wet 1/2".parse()?;
    /// let shares = weather.solver().stationary_distribution("wet")?;
    /// assert_eq!(shares.to_string(), "dry=2/3,wet=1/3");
    /// # Ok::<(), winways::Error>(())
    /// ```
    ///
    /// # Errors
    /// See [`Solver`].
    pub fn stationary_distribution(
        &mut self,
        start: impl Start<G::Position>,
    ) -> Result<Distribution<G::Position>, Error> {
        self.analyse(start, |analysis, start, names| {
            let (shares, primes) = analysis.long_run(start)?;
            names.distribution(shares, primes)
        })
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
        self.analyse_each(starts, |analysis, starts, names| {
            let classes = names.classes(analysis.closed_classes())?;
            let fates = analysis.fate_from_each(starts)?.into_iter();
            fates.map(|fate| names.absorption(fate, &classes)).collect()
        })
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
        self.analyse_each(starts, |analysis, starts, _| {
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
        self.analyse_each(starts, |analysis, starts, _| {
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
        self.analyse_each(starts, |analysis, starts, names| {
            let means = analysis.steps_by_ending_from_each(starts)?.into_iter();
            means.map(|means| names.figures(means)).collect()
        })
    }

    fn query<T>(
        &mut self,
        work: impl FnOnce(&mut Self, &mut Meter) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let meter = &mut self.limits.start();
        // A table that is shared cannot move its own claims to this query.
        let _shared = match Arc::get_mut(&mut self.table) {
            Some(table) => {
                table.states.renew(meter);
                table.rows.renew(meter);
                Claim::default()
            }
            None => Claim::of(self.table.bytes(), meter)?,
        };
        let answer = work(self, meter);
        let is_own = Arc::strong_count(&self.table) == 1;
        let is_full = |error: &Error| error.is_out_of_room() || error.limit() == Some(Limit::Size);
        if is_own && answer.as_ref().is_err_and(is_full) {
            self.table = Arc::default();
        }
        answer
    }

    fn analyse<T>(
        &mut self,
        start: impl Start<G::Position>,
        question: impl FnOnce(&mut Analysis, &Weights, &mut Names<G>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.query(|solver, meter| {
            let start = solver.number_start(start, meter)?;
            let reached = solver.explore(start.states.iter().map(|entry| entry.0), meter)?;
            let names = &mut solver.names(meter);
            question(
                &mut Analysis::new(&solver.table.rows, reached, meter)?,
                &start,
                names,
            )
        })
    }

    fn analyse_each<'a, T>(
        &mut self,
        starts: impl IntoIterator<Item = &'a G::Position>,
        question: impl FnOnce(&mut Analysis, &[Id], &mut Names<G>) -> Result<T, Error>,
    ) -> Result<T, Error>
    where
        G::Position: 'a,
    {
        self.query(|solver, meter| {
            let (mut roots, mut answers) = (Vec::new(), Claim::default());
            for start in starts {
                solver.game.validate(start)?;
                roots.push(solver.number(start, meter)?);
                answers.add(0, size_of::<Absorption<G::Position>>(), meter)?;
            }
            let reached = solver.explore(roots.iter().copied(), meter)?;
            let names = &mut solver.names(meter);
            question(
                &mut Analysis::new(&solver.table.rows, reached, meter)?,
                &roots,
                names,
            )
        })
    }

    fn names(&self, meter: &Meter) -> Names<'_, G> {
        Names::new(&self.game, &self.table.states, meter)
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
