//! From a list of transitions to a chain's rows.

use std::borrow::Borrow;
use std::hash::Hash;

use dashu_int::UBig;
use num_rational::BigRational;

use super::chain::Chain;
use super::fraction::{Fraction, common_denominator};
use super::table::Table;
use crate::error::Error;
use crate::game::Position;
use crate::limits::{Limits, Meter};
use crate::linear::integer::heap_bytes;
use crate::store::{Claim, Id, Numbering, estimated_bytes};

/// Collects transitions in any order. It claims what it holds.
pub(crate) struct Builder<S> {
    pub(super) states: Numbering<S>,
    steps: Vec<Step>,
    large: Vec<Fraction>,
    claim: Claim,
    meter: Meter,
}

/// A transition in 16 bytes, since a file can hold millions.
#[derive(Clone, Copy)]
struct Step {
    from: u32,
    to: u32,
    /// The numerator and denominator; or a negative number, the complement of an index in `large`.
    probability: i64,
}

impl Step {
    fn small(self) -> Option<(u32, u32)> {
        let packed = u64::try_from(self.probability).ok()?;
        Some(((packed >> 32) as u32, packed as u32))
    }
}

impl<S: Position> Builder<S> {
    pub(crate) fn new(limits: &Limits) -> Self {
        Self {
            states: Numbering::default(),
            steps: Vec::new(),
            large: Vec::new(),
            claim: Claim::default(),
            meter: limits.start(),
        }
    }

    /// The id of `state`, which is the next one if it is new.
    #[inline]
    pub(crate) fn number<Q>(&mut self, state: &Q) -> Result<Id, Error>
    where
        S: Borrow<Q>,
        Q: Eq + Hash + ToOwned<Owned = S> + ?Sized,
    {
        let owned = |state: &S| usize::from(std::mem::needs_drop::<S>()) * estimated_bytes(state);
        self.states.number(state, owned, &mut self.meter)
    }

    pub(crate) fn push(&mut self, from: Id, to: Id, probability: Fraction) -> Result<(), Error> {
        let small = |number: &UBig| i32::try_from(number).ok().map(i32::unsigned_abs);
        if let Some(small) = small(&probability.numerator).zip(small(&probability.denominator)) {
            return self.push_small(from, to, small);
        }
        let digits = heap_bytes(&probability.numerator) + heap_bytes(&probability.denominator);
        self.claim.add(0, digits, &self.meter)?;
        self.claim.push(&mut self.large, probability, &self.meter)?;
        let probability = -(self.large.len() as i64);
        self.push_step(from, to, probability)
    }

    /// The numerator is below 2^31.
    #[inline]
    pub(super) fn push_small(
        &mut self,
        from: Id,
        to: Id,
        (above, below): (u32, u32),
    ) -> Result<(), Error> {
        let probability = i64::from(above) << 32 | i64::from(below);
        self.push_step(from, to, probability)
    }

    #[inline]
    fn push_step(&mut self, from: Id, to: Id, probability: i64) -> Result<(), Error> {
        let step = Step {
            from,
            to,
            probability,
        };
        self.claim.push(&mut self.steps, step, &self.meter)
    }

    /// How many transitions mention `state`.
    pub(super) fn mentions(&self, state: u32) -> usize {
        let steps = self.steps.iter();
        steps.filter(|s| s.from == state || s.to == state).count()
    }

    /// An error about a state quotes its `name`, and passes through `locate`.
    pub(crate) fn finish(
        self,
        name: impl Fn(&S) -> String,
        locate: impl Fn(u32, Error) -> Error,
    ) -> Result<Chain<S>, Error> {
        self.finish_rescaling(name, |state, _, error| Err(locate(state, error)))
    }

    /// Where a state's probabilities do not sum to 1, `allow` gets the state, their sum and the
    /// error. Unless it fails, they are divided by their sum, or the state absorbs if that is 0.
    pub(super) fn finish_rescaling(
        mut self,
        name: impl Fn(&S) -> String,
        mut allow: impl FnMut(u32, &Fraction, Error) -> Result<(), Error>,
    ) -> Result<Chain<S>, Error> {
        if self.states.len() == 0 {
            return Err(Error::invalid("the chain has no transitions"));
        }
        let (mut table, meter) = (Table::default(), &self.meter);
        table
            .rows
            .reserve(self.states.len(), self.steps.len(), meter)?;
        let same_state = |a: &Step, b: &Step| a.from == b.from;
        let mut seen = vec![false; self.states.len()];
        let mut runs = self.steps.chunk_by(same_state);
        if runs.any(|run| std::mem::replace(&mut seen[run[0].from as usize], true)) {
            self.steps.sort_unstable_by_key(|step| step.from);
        }
        let (mut small, mut row) = (Vec::new(), Vec::new());
        for run in self.steps.chunk_by(same_state) {
            let state = run[0].from;
            small.clear();
            small.extend(run.iter().filter_map(|step| Some((step.to, step.small()?))));
            small.sort_unstable_by_key(|entry| entry.0);
            if small.len() < run.len() || !table.rows.set_small(state, &small, meter)? {
                row.clear();
                row.extend(run.iter().map(|step| match step.small() {
                    Some((above, below)) => (step.to, Fraction::new(above, below)),
                    None => (step.to, self.large[!step.probability as usize].clone()),
                }));
                let set =
                    table
                        .rows
                        .set(state, &mut row, || name(self.states.position(state)), meter);
                if let Err(error) = set {
                    allow(state, &rescale(&mut row), error)?;
                    table.rows.set(state, &mut row, String::new, meter)?;
                }
            }
            if table.rows.targets(state) == [state] {
                table.rows.set_absorbing(state, meter)?;
            }
        }
        for state in 0..self.states.len() as u32 {
            if !table.rows.has(state) {
                table.rows.set_absorbing(state, meter)?;
            }
        }
        table.states = self.states;
        Ok(Chain::from_table(table))
    }
}

impl<S: Position> Chain<S> {
    /// The chain with these transitions: from, to, and the probability. Repeated ones add up.
    /// States are in the order of their first mention.
    ///
    /// # Errors
    /// There is no transition, a probability is negative, or those from one state do not sum to
    /// exactly 1.
    pub fn from_transitions(
        transitions: impl IntoIterator<Item = (S, S, BigRational)>,
    ) -> Result<Self, Error> {
        let mut builder = Builder::new(&Limits::none());
        for (from, to, probability) in transitions {
            let name = || format!("the step from {from:?} to {to:?}");
            let probability = Fraction::probability(&probability, name)?;
            let (from, to) = (builder.number(&from)?, builder.number(&to)?);
            builder.push(from, to, probability)?;
        }
        builder.finish(|state| format!("{state:?}"), |_, error| error)
    }
}

impl Chain<usize> {
    /// The chain with this square matrix, on the states 0, 1, 2 and so on. A row of zeros is
    /// absorbing.
    ///
    /// # Errors
    /// The matrix is empty or not square, an entry is negative, or a row sums to neither 0 nor 1.
    pub fn from_matrix(
        rows: impl IntoIterator<Item = impl IntoIterator<Item = BigRational>>,
    ) -> Result<Self, Error> {
        Self::from_rows(rows.into_iter().enumerate().map(|(from, row)| {
            let entry = |(to, probability)| {
                Fraction::probability(&probability, || format!("the step from {from} to {to}"))
            };
            row.into_iter().enumerate().map(entry).collect()
        }))
    }

    /// The chain whose probabilities are in proportion to the weights in each row of a square
    /// matrix, on the states 0, 1, 2 and so on. A row of zeros is absorbing.
    ///
    /// # Errors
    /// The matrix is empty or not square.
    pub fn from_weights(
        rows: impl IntoIterator<Item = impl IntoIterator<Item = u64>>,
    ) -> Result<Self, Error> {
        Self::from_rows(rows.into_iter().map(|row| {
            let row: Vec<u64> = row.into_iter().collect();
            let sum: u128 = row.iter().copied().map(u128::from).sum();
            Ok(row.into_iter().map(|w| Fraction::new(w, sum)).collect())
        }))
    }

    fn from_rows(rows: impl Iterator<Item = Result<Vec<Fraction>, Error>>) -> Result<Self, Error> {
        let (mut builder, mut lengths) = (Builder::new(&Limits::none()), Vec::new());
        for (from, row) in rows.enumerate() {
            let (from, row) = (builder.number(&from)?, row?);
            lengths.push(row.len());
            for (to, probability) in (0..).zip(row) {
                if !probability.numerator.is_zero() {
                    builder.push(from, to, probability)?;
                }
            }
        }
        let size = lengths.len();
        if let Some(row) = lengths.iter().position(|&length| length != size) {
            return Err(Error::invalid(format!(
                "the matrix is not square: it has {size} rows, and row {row} has {} entries",
                lengths[row]
            )));
        }
        builder.finish(|state| format!("state {state}"), |_, error| error)
    }
}

/// Divides a row by its sum, which it returns. A row of zeros becomes empty.
fn rescale(row: &mut Vec<(u32, Fraction)>) -> Fraction {
    let mut weights = Vec::with_capacity(row.len());
    let scale = common_denominator(row.iter().map(|step| &step.1), |w| weights.push(w));
    let sum: UBig = weights.iter().sum();
    for (step, weight) in row.iter_mut().zip(weights) {
        step.1 = Fraction::new(weight, sum.clone());
    }
    row.retain(|step| !step.1.numerator.is_zero());
    Fraction::new(sum, scale)
}
