//! One strongly connected component, and the choice of a method for it.

use std::collections::BTreeMap;
use std::mem::take;
use std::ops::Range;

use dashu_int::ops::{BitTest, Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::bareiss::Bareiss;
use super::lifting::Lifter;
use super::modular::Prime;
use super::{ONE, Pair, System, tree};
use crate::error::Error;
use crate::limits::Meter;
use crate::markov::fraction::{effort, word};

/// A weighted sum of a block's unknowns, in their order.
pub(super) type Form<'a> = Vec<(u32, &'a UBig)>;

/// A component's equations, with its unknowns numbered from 0.
pub(super) struct Block<'a> {
    system: &'a System<'a>,
    nodes: Range<usize>,
    pub(super) inflow: Vec<Pair>,
    pub(super) orders: usize,
    /// What flows to each node outside, and the value of each wanted node inside.
    pub(super) outputs: BTreeMap<usize, Form<'a>>,
}

/// Numbers over one denominator.
#[derive(Debug)]
pub(super) struct Solution {
    pub(super) denominator: UBig,
    pub(super) numerators: Vec<Pair>,
}

/// Over their common denominator, a power of the determinant, all outputs fit in these sizes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bits {
    pub(super) numerator: usize,
    pub(super) denominator: usize,
}

impl<'a> Block<'a> {
    pub(super) fn new(
        system: &'a System<'a>,
        nodes: Range<usize>,
        inflow: Vec<Pair>,
        orders: usize,
        wanted: &[bool],
    ) -> Self {
        let mut outputs = BTreeMap::<usize, Form>::new();
        for (unknown, node) in (0..).zip(nodes.clone()) {
            if wanted[node] {
                outputs.insert(node, vec![(unknown, &ONE)]);
            }
            for &(target, weight) in system.edges(node) {
                if target as usize >= nodes.end {
                    let form = outputs.entry(target as usize).or_default();
                    form.push((unknown, weight));
                }
            }
        }
        Self {
            system,
            nodes,
            inflow,
            orders,
            outputs,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn divisors(&self) -> &'a [UBig] {
        &self.system.divisors[self.nodes.clone()]
    }

    pub(super) fn scales(&self) -> &'a [&'a UBig] {
        &self.system.scales[self.nodes.clone()]
    }

    /// At least the number of edges inside.
    pub(super) fn edge_count(&self) -> usize {
        self.system.starts[self.nodes.end] - self.system.starts[self.nodes.start]
    }

    /// The equations in which `unknown` appears on the right, and its weight in each.
    pub(super) fn edges(&self, unknown: usize) -> impl Iterator<Item = (usize, &'a UBig)> {
        let Range { start, end } = self.nodes;
        (self.system.edges(start + unknown).iter())
            .filter(move |edge| (edge.0 as usize) < end)
            .map(move |&(target, weight)| (target as usize - start, weight))
    }

    pub(super) fn output_nodes(&self) -> impl Iterator<Item = usize> {
        self.outputs.keys().copied()
    }

    /// The unknowns whose equations have an inflow.
    pub(super) fn entries(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(|&unknown| self.inflow[unknown].iter().any(|b| !b.is_zero()))
    }

    /// The outputs, in the order of [`output_nodes`](Self::output_nodes).
    pub(super) fn solve(&mut self, held: usize, meter: &mut Meter) -> Result<Solution, Error> {
        let bits = self.bits();
        let entries: Vec<usize> = self.entries().collect();
        let (direct, separate) = self.lifting_costs(bits, entries.len());
        if self.elimination_cost(bits) <= direct.min(separate) {
            let unknowns = self.eliminate(held, meter)?;
            return Ok(self.outputs_of(unknowns));
        }
        if let Some(outputs) = tree::solve(self, held, meter)? {
            return Ok(outputs);
        }
        let lifter = Lifter::new(self, Prime::descending(), held, meter)?;
        if direct <= separate {
            return lifter.solve(self, bits, meter);
        }
        self.solve_by_entry(&entries, &lifter, meter)
    }

    /// Solves for a unit inflow at each entry and adds up multiples, so that a long inflow is
    /// only multiplied and never lifted.
    fn solve_by_entry(
        &mut self,
        entries: &[usize],
        lifter: &Lifter,
        meter: &mut Meter,
    ) -> Result<Solution, Error> {
        let inflows: Vec<Pair> = entries.iter().map(|&e| take(&mut self.inflow[e])).collect();
        let mut sum = Solution {
            denominator: UBig::ONE,
            numerators: vec![Pair::default(); self.outputs.len()],
        };
        let mut bits = None;
        for (&entry, [first, second]) in entries.iter().zip(inflows) {
            self.inflow[entry][0] = UBig::ONE;
            let unit = lifter.solve(self, *bits.get_or_insert_with(|| self.bits()), meter)?;
            self.inflow[entry][0] = UBig::ZERO;
            let common = (&sum.denominator).gcd(&unit.denominator);
            let (growth, factor) = (unit.denominator / &common, &sum.denominator / common);
            sum.denominator *= &growth;
            let (first, second) = (first * &factor, second * &factor);
            for (total, [y, u]) in sum.numerators.iter_mut().zip(unit.numerators) {
                meter.work(effort(&y))?;
                total[0] = &total[0] * &growth + &first * &y;
                total[1] = &total[1] * &growth + &first * u + &second * y;
            }
        }
        Ok(sum)
    }

    /// The Hadamard-Fischer inequality: an M-matrix's determinant is at most the product `D` of
    /// its diagonal. Diagonal dominance puts the greatest cofactor of each line on the diagonal,
    /// so `D` bounds all cofactors too, and Cramer's rule bounds the numerators.
    pub(super) fn bits(&self) -> Bits {
        let determinant = product_bits(self.divisors());
        let inflow = self.inflow.iter().flatten().sum::<UBig>().bit_len();
        let weight = |form: &Form| form.iter().map(|term| term.1).sum::<UBig>().bit_len();
        let output = self.outputs.values().map(weight).max().unwrap_or(0);
        let again = match self.orders {
            1 => 0,
            _ => self.scales().iter().copied().sum::<UBig>().bit_len(),
        };
        let denominator = self.orders * determinant;
        Bits {
            numerator: denominator + inflow + output + again,
            denominator,
        }
    }

    /// A rough count of word operations. Elimination wins on few unknowns.
    fn elimination_cost(&self, bits: Bits) -> u128 {
        const ALWAYS: usize = 6;
        const NEVER: usize = 200;
        match self.len() {
            ..=ALWAYS => return 0,
            NEVER.. => return u128::MAX,
            _ => {}
        }
        let [size, minor, long] = [
            self.len(),
            bits.denominator / 128 + 1,
            bits.numerator / 64 + 1,
        ]
        .map(|n| n as u128);
        size.pow(3) * (30 + minor * minor) + size * size * 4 * long * minor
    }

    /// The like counts for lifting the inflow as it is, and a unit at each entry in turn.
    fn lifting_costs(&self, bits: Bits, entries: usize) -> (u128, u128) {
        let [edges, entries, outputs, short, long] = [
            self.edge_count(),
            entries,
            self.outputs.len(),
            bits.denominator / 60 + 1,
            bits.numerator / 60 + 1,
        ]
        .map(|count| count as u128);
        let lifting = |steps: u128, converted: u128| {
            let each = 6 * edges + 20 * short + converted * (200 + 3 * steps);
            steps.saturating_mul(each).saturating_add(10_000)
        };
        let unit = lifting(2 * short + 1, outputs).saturating_add(2 * outputs * short * long);
        (
            lifting(long + short, entries + outputs),
            unit.saturating_mul(entries),
        )
    }

    /// All unknowns, by fraction-free elimination.
    pub(super) fn eliminate(&self, held: usize, meter: &mut Meter) -> Result<Solution, Error> {
        let mut matrix = vec![vec![IBig::ZERO; self.len()]; self.len()];
        for (unknown, divisor) in self.divisors().iter().enumerate() {
            matrix[unknown][unknown] = divisor.clone().into();
            for (equation, weight) in self.edges(unknown) {
                matrix[equation][unknown] = -IBig::from(weight.clone());
            }
        }
        let factors = Bareiss::new(matrix, held, meter)?.expect("the matrix is nonsingular");
        let determinant = factors.determinant();
        let inflow = |order: usize| {
            self.inflow
                .iter()
                .map(move |b| IBig::from(b[order].clone()))
        };
        let first = factors.solve(inflow(0).collect(), meter)?;
        if self.orders == 1 {
            return Ok(Solution {
                denominator: determinant.unsigned_abs(),
                numerators: (first.into_iter())
                    .map(|first| [first.unsigned_abs(), UBig::ZERO])
                    .collect(),
            });
        }
        let again = (inflow(1).zip(&first).zip(self.scales()))
            .map(|((inflow, first), &scale)| inflow * determinant + first * scale);
        let second = factors.solve(again.collect(), meter)?;
        Ok(Solution {
            denominator: determinant.sqr(),
            numerators: (first.into_iter().zip(second))
                .map(|(first, second)| [first * determinant, second].map(IBig::unsigned_abs))
                .collect(),
        })
    }

    /// The exact check: whether `unknowns` satisfy every equation.
    pub(super) fn is_solved_by(&self, unknowns: &Solution) -> bool {
        let values = &unknowns.numerators;
        (0..self.orders).all(|order| {
            let mut right: Vec<UBig> = (self.inflow.iter())
                .map(|inflow| &inflow[order] * &unknowns.denominator)
                .collect();
            for (unknown, value) in values.iter().enumerate() {
                if order == 1 {
                    right[unknown] += &value[0] * self.scales()[unknown];
                }
                for (equation, weight) in self.edges(unknown) {
                    right[equation] += &value[order] * weight;
                }
            }
            let left = values.iter().zip(self.divisors());
            left.map(|(value, divisor)| &value[order] * divisor)
                .eq(right)
        })
    }

    pub(super) fn outputs_of(&self, unknowns: Solution) -> Solution {
        let evaluate = |form: &Form| {
            [0, 1].map(|order| {
                (form.iter())
                    .map(|&(unknown, weight)| {
                        &unknowns.numerators[unknown as usize][order] * weight
                    })
                    .sum()
            })
        };
        Solution {
            numerators: self.outputs.values().map(evaluate).collect(),
            denominator: unknowns.denominator,
        }
    }
}

/// A number of bits that holds the product, from its leading bits rounded up at each step.
fn product_bits(factors: &[UBig]) -> usize {
    const KEPT: u32 = 60;
    let (mut leading, mut dropped) = (1u128, 0);
    for factor in factors {
        let excess = factor.bit_len().saturating_sub(KEPT as usize);
        let top = word(factor).filter(|_| excess == 0);
        leading *= u128::from(top.unwrap_or_else(|| word(&(factor >> excess)).unwrap_or(0) + 1));
        let more = (leading.ilog2() + 1).saturating_sub(KEPT);
        leading = ((leading - 1) >> more) + 1;
        dropped += excess + more as usize;
    }
    leading.ilog2() as usize + 1 + dropped
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::Limits;
    use crate::markov::fraction::ratio;

    #[test]
    fn the_bound_on_a_product_is_sound_and_tight() {
        for factor in [1u128, 2, 3, 100, (1 << 60) - 1, 1 << 60, u128::MAX] {
            let factors = vec![UBig::from(factor); 500];
            let exact = factors.iter().product::<UBig>().bit_len();
            assert!((exact..=exact + 1).contains(&product_bits(&factors)));
        }
    }

    /// A ring of four with a chord, whose every node leaks to a fifth. The first divisor is given.
    fn ring<'a>(divisor: &UBig, weights: &'a [UBig; 3]) -> System<'a> {
        let [one, two, nine] = weights;
        let edges = [
            (1, two),
            (2, one),
            (4, one),
            (2, two),
            (4, one),
            (3, two),
            (4, two),
            (0, one),
            (4, two),
        ];
        System {
            divisors: vec![
                divisor.clone(),
                3u8.into(),
                4u8.into(),
                3u8.into(),
                UBig::ONE,
            ],
            scales: vec![nine; 5],
            starts: vec![0, 3, 5, 7, 9, 9],
            edges: edges.to_vec(),
            components: vec![0..4, 4..5],
        }
    }

    #[test]
    fn an_unlucky_prime_is_replaced_and_every_method_agrees() {
        let meter = &mut Limits::default().start();
        let first = Prime::descending().next().unwrap();
        let weights = [1u8, 2, 9].map(UBig::from);
        // The determinant is 36d - 14, so the prime divides it for this first divisor.
        let divisor = UBig::from(first.multiply(14, first.inverse(36).unwrap()));
        let system = ring(&divisor, &weights);
        let long = UBig::from(7u8).pow(300);
        let inflow = [[3u8, 1], [0, 0], [5, 0], [0, 2]].map(|pair| pair.map(|b| &long * b + b % 2));
        let mut block = Block::new(&system, 0..4, inflow.to_vec(), 2, &[true; 5]);
        assert!(Lifter::new(&block, [first].into_iter(), 0, meter).is_err());

        let mut unknowns = block.eliminate(0, meter).unwrap();
        assert!(block.is_solved_by(&unknowns));
        unknowns.numerators[3][1] += 1u8;
        assert!(!block.is_solved_by(&unknowns));
        unknowns.numerators[3][1] -= 1u8;
        let reduced = |solution: Solution| -> Vec<_> {
            let numerators = solution.numerators.iter().flatten();
            numerators
                .map(|n| ratio(n, &solution.denominator))
                .collect()
        };
        let expected = reduced(block.outputs_of(unknowns));
        let lifter = Lifter::new(&block, Prime::descending(), 0, meter).unwrap();
        assert_eq!(
            reduced(lifter.solve(&block, block.bits(), meter).unwrap()),
            expected
        );
        assert_eq!(
            reduced(block.solve_by_entry(&[0, 2, 3], &lifter, meter).unwrap()),
            expected
        );
    }

    #[test]
    fn the_exact_check_covers_the_first_order() {
        let meter = &mut Limits::default().start();
        let weights = [1u8, 2, 9].map(UBig::from);
        let system = ring(&UBig::from(4u8), &weights);
        let inflow = vec![[UBig::ONE, UBig::ZERO]; 4];
        let block = Block::new(&system, 0..4, inflow, 1, &[true; 5]);
        let mut unknowns = block.eliminate(0, meter).unwrap();
        assert!(block.is_solved_by(&unknowns));
        unknowns.numerators[3][0] += 1u8;
        assert!(!block.is_solved_by(&unknowns));
    }
}
