//! Markov chains given by their transitions.

use std::borrow::Borrow;
use std::fmt::{self, Debug};
use std::hash::Hash;
use std::sync::Arc;

use num_rational::BigRational;
use num_traits::{One, Zero};

use super::fraction::Fraction;
use super::table::Table;
use crate::error::Error;
use crate::game::{Chance, Game, Position, Stochastic};
use crate::linear::integer::ratio;
use crate::text::abridge;

/// A finite Markov chain with exact probabilities.
///
/// It is a [`Stochastic`] game whose positions are its states, and whose moves are the states that
/// can come next. A state with no transition, or only a certain one to itself, is absorbing. Clones
/// share their data. [`Solver::chain`](super::Solver::chain) makes one from any chance game.
///
/// ```
/// use winways::markov::Chain;
///
/// let mut weights = vec![[0; 6]; 6];
/// weights[0] = [0, 1, 0, 0, 0, 1];
/// weights[1] = [4, 0, 0, 3, 2, 0];
/// let absorption = Chain::from_weights(weights)?.solver().absorption(&0)?;
/// let ends = [2, 3, 4, 5].map(|state| absorption.probability(&state).to_string());
/// assert_eq!(ends, ["0", "3/14", "1/7", "9/14"]);
/// # Ok::<(), winways::Error>(())
/// ```
#[derive(Clone)]
pub struct Chain<S> {
    pub(super) table: Arc<Table<S>>,
}

impl<S: Position> Chain<S> {
    pub(super) fn from_table(table: Table<S>) -> Self {
        let table = Arc::new(table);
        Self { table }
    }

    /// The first state: that of the first transition, row or line.
    #[must_use]
    pub fn start(&self) -> &S {
        self.table.states.position(0)
    }

    /// All states, in the order of the matrix.
    #[must_use]
    pub fn states(&self) -> impl ExactSizeIterator<Item = &S> {
        self.table.states.positions().iter()
    }

    /// The absorbing states, whether or not they can be reached.
    pub fn absorbing_states(&self) -> impl Iterator<Item = &S> {
        let numbered = (0..).zip(self.states());
        numbered.filter_map(|(n, state)| self.table.rows.is_absorbing(n).then_some(state))
    }

    /// The transitions of positive probability from the states that are not absorbing: from, to,
    /// and the probability.
    pub fn transitions(&self) -> impl Iterator<Item = (&S, &S, BigRational)> {
        let Table { states, rows, .. } = &*self.table;
        (0..).zip(self.states()).flat_map(move |(n, from)| {
            (rows.row(n)).map(move |(to, w)| (from, states.position(to), ratio(w, rows.scale(n))))
        })
    }

    /// The same, by the states' places in [`states`](Self::states).
    pub(crate) fn numbered_transitions(&self) -> impl Iterator<Item = (u32, u32, Fraction)> {
        let rows = &self.table.rows;
        (0..self.table.states.len() as u32).flat_map(move |from| {
            let chance = move |weight| Fraction::new(weight, rows.scale(from).clone());
            (rows.row(from)).map(move |(to, weight)| (from, to, chance(weight.clone())))
        })
    }

    /// The rows of the transition matrix, in the order of [`states`](Self::states). An absorbing
    /// state steps to itself.
    #[must_use]
    pub fn matrix(&self) -> impl ExactSizeIterator<Item = Vec<BigRational>> {
        let size = self.table.states.len() as u32;
        (0..size).map(move |from| (0..size).map(|to| self.entry(from, to)).collect())
    }

    fn entry(&self, from: u32, to: u32) -> BigRational {
        let rows = &self.table.rows;
        match rows.weight(from, to) {
            Some(weight) => ratio(weight, rows.scale(from)),
            None if from == to && rows.is_absorbing(from) => BigRational::one(),
            None => BigRational::zero(),
        }
    }

    pub(super) fn number<Q>(&self, state: &Q) -> Result<u32, Error>
    where
        S: Borrow<Q>,
        Q: Eq + Hash + Debug + ?Sized,
    {
        self.table.states.find(state).ok_or_else(|| {
            let state = abridge(&format!("{state:?}"));
            Error::invalid(format!("the chain has no state {state}"))
        })
    }
}

impl<S: Position> Game for Chain<S> {
    type Position = S;
    type Move = S;
    type Mover = Chance;

    fn moves(&self, state: &S, _: Chance) -> impl Iterator<Item = S> {
        let Table { states, rows, .. } = &*self.table;
        let targets = states.find(state).map_or(&[][..], |n| rows.targets(n));
        targets
            .iter()
            .map(|&target| states.position(target).clone())
    }

    fn play(&self, _: &S, next: &S) -> S {
        next.clone()
    }

    fn validate(&self, state: &S) -> Result<(), Error> {
        self.number(state).map(drop)
    }
}

impl<S: Position> Stochastic for Chain<S> {
    fn probability(&self, from: &S, to: &S) -> BigRational {
        let states = &self.table.states;
        let numbers = states.find(from).zip(states.find(to));
        numbers.map_or_else(BigRational::zero, |(from, to)| self.entry(from, to))
    }
}

/// Equal chains have the same states and probabilities, in whatever order.
impl<S: Position> PartialEq for Chain<S> {
    fn eq(&self, other: &Self) -> bool {
        self.states().len() == other.states().len()
            && self
                .absorbing_states()
                .all(|s| other.probability(s, s).is_one())
            && (self.transitions()).all(|(from, to, p)| other.probability(from, to) == p)
    }
}

impl<S: Position> Eq for Chain<S> {}

impl<S: Position> Debug for Chain<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut list = f.debug_list();
        for (from, to, probability) in self.transitions() {
            list.entry(&format_args!("{from:?} -> {to:?}: {probability}"));
        }
        list.finish()
    }
}
