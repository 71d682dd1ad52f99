//! Dixon's p-adic lifting: factor once modulo p, then find the solution a digit at a time.
//!
//! Only the outputs' digits are kept. They are certified by lifting as far as the block's bounds
//! require. A solution in small numbers is found early instead, and certified by substitution.

use dashu_int::ops::{BitTest, DivRem, RemEuclid};
use dashu_int::{IBig, UBig};

use super::block::{Bits, Block, Form, Solution};
use super::lu::Factors;
use super::modular::{Prime, SparseRows, Term, product};
use super::reconstruct::{Radix, fractions};
use super::vector::wrapping_dot;
use crate::error::{Error, Limit};
use crate::limits::Meter;
use crate::markov::fraction::word;

/// An equation or output is narrow if its weights sum to less than this, and else wide.
const NARROW: u64 = 1 << 61;
/// After this many digits, a small solution is tried for.
const EARLY: usize = 8;
const EARLY_BITS: Bits = Bits {
    numerator: 260,
    denominator: 200,
};

/// A block's matrix, ready to solve for any inflow.
pub(super) struct Lifter<'a> {
    factors: Factors,
    equations: Equations<'a>,
    held: usize,
}

impl<'a> Lifter<'a> {
    /// Uses the first of `primes` that is not unlucky.
    pub(super) fn new(
        block: &Block<'a>,
        primes: impl Iterator<Item = Prime>,
        held: usize,
        meter: &mut Meter,
    ) -> Result<Self, Error> {
        for prime in primes {
            if let Some(factors) = Factors::new(block, prime, held, meter)? {
                let held = held + factors.bytes() + block.len() * 40 + block.edge_count() * 24;
                meter.hold(0, held)?;
                return Ok(Self {
                    equations: Equations::new(block, prime, &factors.places),
                    factors,
                    held,
                });
            }
        }
        let message = "the chain's pivots are divisible by every available prime";
        Err(Error::exceeded(Limit::Size, message))
    }

    /// The block's outputs, for its present inflow.
    pub(super) fn solve(
        &self,
        block: &Block,
        bits: Bits,
        meter: &mut Meter,
    ) -> Result<Solution, Error> {
        let Self {
            factors,
            equations,
            held,
        } = self;
        let prime = equations.prime;
        // A digit is worth more than 60 bits less 2^-34 of one, and the spare digit covers that.
        let length = (bits.numerator + bits.denominator + 2).div_ceil(60) + 1;
        let orders = block.orders;
        let kept = (block.outputs.len() * orders + 16).saturating_mul(length * 12);
        let working = block.len() * orders * (16 + 8 * EARLY);
        meter.hold(0, kept.saturating_add(held + working))?;

        let radix = Radix::new(prime.get(), length);
        let mut states = Vec::new();
        for order in 0..orders {
            states.push(equations.start(block, order, &factors.places, &radix, meter)?);
        }
        let mut outputs: Vec<Output> = (block.outputs.values())
            .map(|form| Output::new(form, &factors.places))
            .collect();
        let mut early = Vec::new();
        for step in 0..length {
            meter.set_progress(step as u64, Some(length as u64));
            meter.work((factors.bytes() / 64 + bits.denominator / 64) as u64)?;
            for order in 0..orders {
                let (before, state) = states.split_at_mut(order);
                let first = before.first().map(|first| first.digits.as_slice());
                equations.advance(&mut state[0], step, first, factors);
                for output in &mut outputs {
                    output.record(order, &state[0].digits, prime);
                }
                if step < EARLY && length > 4 * EARLY {
                    early.push(state[0].digits.clone());
                }
            }
            if early.len() == EARLY * orders {
                let early = std::mem::take(&mut early);
                if let Some(unknowns) = guess(block, &early, &factors.places, prime, meter)? {
                    return Ok(block.outputs_of(unknowns));
                }
            }
        }
        let modulus = UBig::from(prime.get()).pow(length);
        let residues = (outputs.into_iter()).map(|output| output.digits.map(|d| radix.number(&d)));
        Ok(fractions(residues, &modulus, bits, meter)?.expect("the bounds hold"))
    }
}

/// All unknowns from their first digits, if they are that small.
fn guess(
    block: &Block,
    early: &[Vec<u64>],
    places: &[u32],
    prime: Prime,
    meter: &mut Meter,
) -> Result<Option<Solution>, Error> {
    let residues = places.iter().map(|&place| {
        [0, 1].map(|order| {
            let steps = early.chunks(block.orders).rev();
            (steps.filter_map(|step| step.get(order))).fold(UBig::ZERO, |high, digits| {
                high * prime.get() + digits[place as usize]
            })
        })
    });
    let modulus = UBig::from(prime.get()).pow(EARLY);
    let unknowns = fractions(residues, &modulus, EARLY_BITS, meter)?;
    Ok(unknowns.filter(|unknowns| block.is_solved_by(unknowns)))
}

/// The exact equations, in the order of the factors.
///
/// A narrow equation's residual fits in a word, so its exact division by p is a multiplication
/// modulo 2^64 and needs only the low word of each product.
struct Equations<'a> {
    prime: Prime,
    weights: SparseRows,
    /// The narrow equations that name most unknowns, with a weight for each.
    dense: Vec<(usize, Vec<u32>)>,
    divisors: Vec<u64>,
    scales: Vec<u64>,
    wide: Vec<Wide<'a>>,
}

/// Where an equation's weights go.
enum Row {
    Sparse(Vec<Term>),
    Dense(usize),
    Wide(usize),
}

struct Wide<'a> {
    place: usize,
    form: Form<'a>,
    divisor: &'a UBig,
    scale: &'a UBig,
}

/// How far one order has come.
struct State {
    /// The latest digit of each unknown.
    digits: Vec<u64>,
    residuals: Vec<i64>,
    wide_residuals: Vec<IBig>,
    /// The inflow of narrow equations, which joins their residuals a digit at a time.
    inflow: Vec<(usize, Vec<u64>)>,
}

impl<'a> Equations<'a> {
    fn new(block: &Block<'a>, prime: Prime, places: &[u32]) -> Self {
        let size = block.len();
        let small = |number: &UBig| word(number).unwrap_or(u64::MAX);
        let (mut divisors, mut scales) = (vec![0; size], vec![0; size]);
        let (mut sums, mut counts) = (vec![0u64; size], vec![0; size]);
        let mut unknowns = vec![0; size];
        for (unknown, &place) in places.iter().enumerate() {
            unknowns[place as usize] = unknown;
            divisors[place as usize] = small(&block.divisors()[unknown]);
            scales[place as usize] = small(block.scales()[unknown]);
            for (equation, weight) in block.edges(unknown) {
                let equation = places[equation] as usize;
                sums[equation] = sums[equation].saturating_add(small(weight));
                counts[equation] += 1;
            }
        }
        let (mut dense, mut wide) = (Vec::new(), Vec::new());
        let mut rows = Vec::with_capacity(size);
        for (place, &unknown) in unknowns.iter().enumerate() {
            rows.push(
                if sums[place].saturating_add(scales[place].max(divisors[place])) >= NARROW {
                    wide.push(Wide {
                        place,
                        form: Vec::new(),
                        divisor: &block.divisors()[unknown],
                        scale: block.scales()[unknown],
                    });
                    Row::Wide(wide.len() - 1)
                } else if 3 * counts[place] >= size && sums[place] <= u32::MAX.into() {
                    dense.push((place, vec![0; size]));
                    Row::Dense(dense.len() - 1)
                } else {
                    Row::Sparse(Vec::with_capacity(counts[place]))
                },
            );
        }
        for (column, &unknown) in (0..).zip(&unknowns) {
            for (equation, weight) in block.edges(unknown) {
                let value = small(weight);
                match &mut rows[places[equation] as usize] {
                    Row::Sparse(row) => row.push(Term { column, value }),
                    Row::Dense(index) => dense[*index].1[column as usize] = value as u32,
                    Row::Wide(index) => wide[*index].form.push((column, weight)),
                }
            }
        }
        let mut weights = SparseRows::default();
        for row in rows {
            weights.push(if let Row::Sparse(row) = row {
                row
            } else {
                Vec::new()
            });
        }
        Self {
            prime,
            weights,
            dense,
            divisors,
            scales,
            wide,
        }
    }

    fn start(
        &self,
        block: &Block,
        order: usize,
        places: &[u32],
        radix: &Radix,
        meter: &mut Meter,
    ) -> Result<State, Error> {
        let mut state = State {
            digits: vec![0; places.len()],
            residuals: vec![0; places.len()],
            wide_residuals: vec![IBig::ZERO; self.wide.len()],
            inflow: Vec::new(),
        };
        for (inflow, &place) in block.inflow.iter().zip(places) {
            let (inflow, place) = (&inflow[order], place as usize);
            if inflow.is_zero() {
                continue;
            }
            meter.work(inflow.bit_len() as u64)?;
            match self.wide.binary_search_by_key(&place, |wide| wide.place) {
                Ok(index) => state.wide_residuals[index] = inflow.clone().into(),
                Err(_) => state.inflow.push((place, radix.digits(inflow))),
            }
        }
        Ok(state)
    }

    /// Finds the digits of this `step`. The second order is given the `first` order's.
    fn advance(&self, state: &mut State, step: usize, first: Option<&[u64]>, factors: &Factors) {
        let State {
            digits,
            residuals,
            wide_residuals,
            inflow,
        } = state;
        let prime = self.prime;
        inflow.retain(|(_, inflow)| step < inflow.len());
        for (place, inflow) in inflow {
            residuals[*place] = residuals[*place].wrapping_add_unsigned(inflow[step]);
        }
        // Residuals are within 2^62 either way. Those of wide equations are replaced below.
        for (digit, &residual) in digits.iter_mut().zip(residuals.iter()) {
            *digit = (8 * prime.get()).wrapping_add_signed(residual);
        }
        for (place, (&first, &scale)) in first.unwrap_or(&[]).iter().zip(&self.scales).enumerate() {
            digits[place] = prime.reduce(product(first, scale) + u128::from(digits[place]));
            residuals[place] = residuals[place].wrapping_add_unsigned(first.wrapping_mul(scale));
        }
        for (wide, residual) in self.wide.iter().zip(wide_residuals.iter_mut()) {
            if let Some(first) = first {
                *residual += wide.scale * first[wide.place];
            }
            digits[wide.place] = prime.residue(&(&*residual).rem_euclid(IBig::from(prime.get())));
        }

        factors.solve(digits);

        for (place, weights) in &self.dense {
            let residual = &mut residuals[*place];
            *residual = residual.wrapping_add_unsigned(wrapping_dot(weights, digits));
        }
        let inverse = prime.word_inverse();
        let rows = self.weights.rows().zip(&self.divisors).zip(digits.iter());
        for (((row, &divisor), &digit), residual) in rows.zip(residuals) {
            let own = (*residual as u64).wrapping_sub(divisor.wrapping_mul(digit));
            let sum = row.iter().fold(own, |sum, term| {
                sum.wrapping_add(term.value.wrapping_mul(digits[term.column as usize]))
            });
            *residual = sum.wrapping_mul(inverse) as i64;
        }
        for (wide, residual) in self.wide.iter().zip(wide_residuals) {
            *residual += evaluate(&wide.form, digits);
            *residual -= wide.divisor * digits[wide.place];
            *residual /= prime.get();
        }
    }
}

fn evaluate(form: &Form, digits: &[u64]) -> UBig {
    (form.iter())
        .map(|&(place, weight)| weight * digits[place as usize])
        .sum()
}

/// The digits of one output.
#[derive(Default)]
struct Output<'a> {
    narrow: Vec<Term>,
    wide: Form<'a>,
    carries: [UBig; 2],
    digits: [Vec<u64>; 2],
}

impl<'a> Output<'a> {
    fn new(form: &Form<'a>, places: &[u32]) -> Self {
        let (mut output, mut room) = (Self::default(), NARROW);
        for &(unknown, weight) in form {
            let column = places[unknown as usize];
            match word(weight) {
                Some(value) if value < room => {
                    room -= value;
                    output.narrow.push(Term { column, value });
                }
                _ => output.wide.push((column, weight)),
            }
        }
        output
    }

    fn record(&mut self, order: usize, digits: &[u64], prime: Prime) {
        let narrow = self.narrow.iter();
        let narrow = narrow.map(|term| product(term.value, digits[term.column as usize]));
        let narrow = narrow.sum::<u128>();
        if let (true, Some(carry)) = (self.wide.is_empty(), word(&self.carries[order])) {
            let (carry, digit) = prime.split(narrow + u128::from(carry));
            self.carries[order] = carry.into();
            return self.digits[order].push(digit);
        }
        let sum = evaluate(&self.wide, digits) + narrow + &self.carries[order];
        let (carry, digit) = sum.div_rem(prime.get());
        self.carries[order] = carry;
        self.digits[order].push(digit);
    }
}
