//! One strongly connected component, and the choice of a method for it.

use std::collections::BTreeMap;
use std::ops::Range;

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::modular::Prime;
use super::{Bareiss, ONE, Pair, System, lifting, tree};
use crate::error::Error;
use crate::limits::Meter;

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

    /// The outputs, in the order of [`output_nodes`](Self::output_nodes).
    pub(super) fn solve(&self, held: usize, meter: &mut Meter) -> Result<Solution, Error> {
        let bits = self.bits();
        if self.suits_elimination(bits) {
            let unknowns = self.eliminate(held, meter)?;
            return Ok(self.outputs_of(unknowns));
        }
        if let Some(outputs) = tree::solve(self, held, meter)? {
            return Ok(outputs);
        }
        lifting::solve(self, bits, Prime::descending(), held, meter)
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

    /// Compares rough counts of word operations. Elimination wins on few unknowns, and where the
    /// inflow is far longer than the determinant.
    fn suits_elimination(&self, bits: Bits) -> bool {
        const ALWAYS: usize = 6;
        const NEVER: usize = 200;
        if self.len() <= ALWAYS || self.len() >= NEVER {
            return self.len() <= ALWAYS;
        }
        let [size, edges, outputs, minor, long] = [
            self.len(),
            self.edge_count(),
            self.outputs.len(),
            bits.denominator / 128 + 1,
            bits.numerator / 64 + 1,
        ]
        .map(|count| count as u128);
        let eliminating = size.pow(3) * (30 + minor * minor) + size * size * 4 * long * minor;
        let steps = long + 2 * minor;
        let lifting = 20_000 + steps * (4 * edges + 40 * minor) + (outputs + 1) * 8 * steps * steps;
        eliminating < lifting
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
    const KEPT: usize = 60;
    let (mut leading, mut dropped) = (UBig::ONE, 0);
    for factor in factors {
        leading *= factor;
        if let Some(excess @ 1..) = leading.bit_len().checked_sub(KEPT) {
            leading = (leading >> excess) + UBig::ONE;
            dropped += excess;
        }
    }
    leading.bit_len() + dropped
}
