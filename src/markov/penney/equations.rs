//! The Guibas-Odlyzko equations: one unknown for each pattern, however long.
//!
//! Conway's leading number `C[a][b]` is the sum of `1 / P(the first k symbols of a)` over each `k`
//! for which those symbols end `b`. If `x[b]` is the probability that the race ends with `b` as its
//! longest match, then `Cx` is the mean length in every row. That holds with ties too, provided no
//! pattern appears inside another before its end.

use dashu_int::ops::{Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};
use hashbrown::HashMap;
use num_rational::BigRational;

use super::automaton::Automaton;
use crate::error::Error;
use crate::limits::Meter;
use crate::markov::fraction::{bytes, effort, ratio};
use crate::markov::linear::Bareiss;

/// The solved equations for a race's contenders.
#[derive(Clone, Debug)]
pub(super) struct Equations {
    factors: Bareiss,
    /// `C` with each term times its `k`, in the same integer scale by rows.
    derivative: Vec<Vec<UBig>>,
    /// The solution of `Ca = 1`, times the determinant; and its sum.
    shares: Vec<IBig>,
    sum: IBig,
}

impl Equations {
    /// `contenders` are distinct patterns that can finish first, with their numbers. A symbol's
    /// probability is its weight over `total`. `None` if the matrix is singular.
    pub(super) fn new(
        automaton: &Automaton,
        contenders: &[(usize, &[u32])],
        (weights, total): (&[UBig], &UBig),
        meter: &mut Meter,
    ) -> Result<Option<Self>, Error> {
        let size = contenders.len();
        let mut ended_by = HashMap::<u32, Vec<usize>>::new();
        for (column, &(pattern, symbols)) in contenders.iter().enumerate() {
            for node in automaton.suffixes(automaton.path(pattern)[symbols.len() - 1]) {
                meter.tick()?;
                ended_by.entry(node).or_default().push(column);
            }
        }
        let (mut matrix, mut derivative, mut right) = (Vec::new(), Vec::new(), Vec::new());
        let mut held = 0;
        for &(pattern, symbols) in contenders {
            // Each symbol's inverse probability, in lowest terms.
            let inverses = symbols.iter().map(|&symbol| {
                let weight = &weights[symbol as usize];
                let common = weight.gcd(total);
                (total / &common, weight / &common)
            });
            let mut term = UBig::ONE;
            for (_, below) in inverses.clone() {
                meter.work(bytes(&term) as u64 / 64 + 1)?;
                term *= below;
            }
            right.push(IBig::from(term.clone()));
            let (mut row, mut slopes) = (vec![IBig::ZERO; size], vec![UBig::ZERO; size]);
            for (k, ((above, below), node)) in (1usize..).zip(inverses.zip(automaton.path(pattern)))
            {
                term = term / below * above;
                meter.work(bytes(&term) as u64 / 64 + 1)?;
                for &column in ended_by.get(node).into_iter().flatten() {
                    row[column] += &term;
                    slopes[column] += &term * k;
                }
            }
            held += slopes.iter().map(|s| bytes(s) + 24).sum::<usize>();
            meter.hold(0, 2 * held)?;
            matrix.push(row);
            derivative.push(slopes);
        }
        let Some(factors) = Bareiss::new(matrix, held, meter)? else {
            return Ok(None);
        };
        let shares = factors.solve(right, meter)?;
        Ok(Some(Self {
            factors,
            derivative,
            sum: shares.iter().sum(),
            shares,
        }))
    }

    /// `x`, in the order of the contenders.
    pub(super) fn probabilities(&self, meter: &mut Meter) -> Result<Vec<BigRational>, Error> {
        let sum = (&self.sum).unsigned_abs();
        let reduce = |share: &IBig| {
            meter.work(effort(&sum))?;
            Ok(ratio(&share.unsigned_abs(), &sum))
        };
        self.shares.iter().map(reduce).collect()
    }

    /// The probabilities sum to 1, so the mean is `1 / sum(a)`.
    pub(super) fn mean(&self) -> BigRational {
        let determinant = self.factors.determinant().unsigned_abs();
        ratio(&determinant, &(&self.sum).unsigned_abs())
    }

    /// Differentiating the generating functions' equations gives `m + m^2 (1 - 2 sum(c))`, where
    /// `m` is the mean and `Cc` is the derivative times `a`.
    pub(super) fn variance(&self, meter: &mut Meter) -> Result<BigRational, Error> {
        let mut right = Vec::new();
        for row in &self.derivative {
            meter.work(effort(&(&self.sum).unsigned_abs()))?;
            right.push(row.iter().zip(&self.shares).map(|(k, a)| k * a).sum());
        }
        let slope: IBig = self.factors.solve(right, meter)?.into_iter().sum();
        let determinant = self.factors.determinant();
        let above = determinant * (&self.sum + determinant) - slope * 2u8;
        Ok(ratio(&above.unsigned_abs(), &self.sum.sqr()))
    }
}
