//! Blue-red Hackenbush trees: their value and all their winning cuts, in about linear time.
//!
//! Every such tree is a number. By the colon principle a branch's value depends only on its first
//! edge and on the sum of the branches above, through a map that is increasing and piecewise
//! linear. So values pass down from the leaves, and the value that a cut must reach passes up.

mod binary;

use std::mem::take;
use std::ops::{Bound, Range};

use crate::game::{Goal, Player};
use crate::number::Surreal;
use binary::Binary;

/// Edges in depth-first order, each with its owner and the index after the last edge above it.
pub(super) struct Forest(Vec<(Player, u32)>);

impl FromIterator<(Player, u32)> for Forest {
    fn from_iter<I: IntoIterator<Item = (Player, u32)>>(edges: I) -> Self {
        Self(edges.into_iter().collect())
    }
}

impl Forest {
    pub(super) fn value(&self) -> Surreal {
        self.evaluate().0.into_surreal()
    }

    /// For each edge, whether cutting it leaves a number that `goal` accepts.
    pub(super) fn cuts(&self, goal: &Goal) -> Vec<bool> {
        let (low, high) = goal.numbers();
        let mut cuts = self.cuts_above(low);
        if high != Bound::Unbounded {
            let negative =
                (self.0.iter().map(|&(owner, end)| (owner.opponent(), end))).collect::<Self>();
            let below = negative.cuts_above(high.map(|high| -high).as_ref());
            (cuts.iter_mut().zip(below)).for_each(|(cut, below)| *cut &= below);
        }
        cuts
    }

    fn above(&self, edge: usize) -> Range<usize> {
        edge + 1..self.0[edge].1 as usize
    }

    /// The first edges of the branches that make up `run`.
    fn branches(&self, run: Range<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(run.start), |&edge| Some(self.0.get(edge)?.1 as usize))
            .take_while(move |&edge| edge < run.end)
    }

    /// The largest branch of `run`, whose number is changed in place, and the light ones.
    fn heavy_and_light(&self, run: Range<usize>) -> Option<(usize, impl Iterator<Item = usize>)> {
        let heavy = (self.branches(run.clone())).max_by_key(|&edge| self.above(edge).len())?;
        Some((heavy, self.branches(run).filter(move |&edge| edge != heavy)))
    }

    /// The value of the whole, and of each light branch.
    fn evaluate(&self) -> (Binary, Vec<Binary>) {
        let mut values = vec![Binary::default(); self.0.len()];
        let sum = |values: &mut [Binary], run| match self.heavy_and_light(run) {
            Some((heavy, light)) => light.fold(take(&mut values[heavy]), |sum, edge| {
                sum.plus(&values[edge])
            }),
            None => Binary::default(),
        };
        for (edge, &(owner, _)) in self.0.iter().enumerate().rev() {
            values[edge] = sum(&mut values, self.above(edge)).raised(owner);
        }
        (sum(&mut values, 0..self.0.len()), values)
    }

    /// For each edge, whether cutting it leaves a number within `bound`.
    fn cuts_above(&self, bound: Bound<&Surreal>) -> Vec<bool> {
        let edges = self.0.len();
        let target = match bound {
            Bound::Included(bound) => Binary::at_least(bound, false, edges),
            Bound::Excluded(bound) => Binary::at_least(bound, true, edges),
            Bound::Unbounded => return vec![true; edges],
        };
        let (value, values) = self.evaluate();
        let mut cuts = vec![false; edges];
        let mut stack = vec![(0..edges, Demand::new(value, target))];
        while let Some((run, mut demand)) = stack.pop() {
            let Some((heavy, light)) = self.heavy_and_light(run) else {
                continue;
            };
            let mut climb = |edge: usize, mut demand: Demand| {
                let (owner, above) = (self.0[edge].0, self.above(edge));
                cuts[edge] = !demand.target.is_positive();
                // Whatever stands on an edge, the branch has the sign of its owner.
                match owner {
                    Player::Left if cuts[edge] => cuts[above].fill(true),
                    Player::Right if demand.target.floor >= 0 => {}
                    _ if above.is_empty() => {}
                    _ => {
                        demand.lower(owner);
                        stack.push((above, demand));
                    }
                }
            };
            for edge in light {
                // The options of a branch of k edges are multiples of 2^-k.
                let slack = demand.slack().truncated(self.above(edge).len());
                let value = &values[edge];
                climb(
                    edge,
                    Demand::new(value.clone(), value.clone().minus(&slack)),
                );
                demand.value = demand.value.minus(value);
                demand.target = demand.target.minus(value);
            }
            climb(heavy, demand);
        }
        cuts
    }
}

/// A value, and the least that a cut may leave of it.
struct Demand {
    value: Binary,
    target: Binary,
    /// Their difference. It is kept because it is long, and usually only shifts.
    slack: Option<Binary>,
}

impl Demand {
    fn new(value: Binary, target: Binary) -> Self {
        Self {
            value,
            target,
            slack: None,
        }
    }

    fn slack(&mut self) -> &Binary {
        (self.slack).get_or_insert_with(|| self.value.clone().minus(&self.target))
    }

    /// Passes from a branch to what stands on its first edge.
    fn lower(&mut self, owner: Player) {
        let places = self.value.lower(owner);
        match (&mut self.slack, self.target.lower(owner) == places) {
            (Some(slack), true) => slack.shift(places),
            (slack, _) => *slack = None,
        }
    }
}
