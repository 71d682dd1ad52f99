//! Components shaped like a tree and entered at one state, such as birth-death chains.
//!
//! A leaf's unknown is a multiple of its parent's, so leaves fold into the root with no division
//! and no fill. Along a path this is the three-term recurrence of the continuants.

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::block::{Block, Solution};
use crate::error::Error;
use crate::limits::Meter;

/// Every subtree carries all the outputs, so with many of them lifting is the better way.
const MOST_OUTPUTS: usize = 16;

/// `a + bε` with `ε² = 0`. With `d - sε` on the diagonal, the second order is the part in `ε`.
#[derive(Clone, Default)]
struct Dual(IBig, IBig);

impl Dual {
    fn times(&self, other: &Self) -> Self {
        Self(&self.0 * &other.0, &self.0 * &other.1 + &self.1 * &other.0)
    }

    fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }

    fn bytes(&self) -> usize {
        (self.0.bit_len() + self.1.bit_len()) / 8
    }
}

fn constant(number: &UBig) -> Dual {
    Dual(number.clone().into(), IBig::ZERO)
}

/// The column of a subtree's root, in an unknown `z` of which the whole subtree is a multiple.
struct Column {
    diagonal: Dual,
    /// The root's own unknown is this times `z`.
    scale: Dual,
    outputs: Vec<Dual>,
}

/// An unknown, its parent, and the weights of the edges down from it and up to it.
struct Branch<'a> {
    child: usize,
    parent: usize,
    down: &'a UBig,
    up: Option<&'a UBig>,
}

/// The outputs of `block`, or `None` if it has another shape.
pub(super) fn solve(
    block: &Block,
    mut held: usize,
    meter: &mut Meter,
) -> Result<Option<Solution>, Error> {
    let mut entries = block.entries();
    let root = entries.next().filter(|_| entries.next().is_none());
    let root = root.filter(|_| block.outputs.len() <= MOST_OUTPUTS);
    let Some((root, branches)) = root.and_then(|root| Some((root, branches(block, root)?))) else {
        return Ok(None);
    };
    let leaf = |unknown: usize| {
        let weight = |form: &Vec<(u32, &UBig)>| {
            let at = form.binary_search_by_key(&(unknown as u32), |term| term.0);
            at.map_or_else(|_| Dual::default(), |at| constant(form[at].1))
        };
        let mut diagonal = constant(&block.divisors()[unknown]);
        if block.orders == 2 {
            diagonal.1 -= block.scales()[unknown];
        }
        Box::new(Column {
            diagonal,
            scale: constant(&UBig::ONE),
            outputs: block.outputs.values().map(weight).collect(),
        })
    };
    let size = |column: &Column| (column.diagonal.bytes() + 48) * (2 + column.outputs.len());
    let mut columns: Vec<Option<Box<Column>>> = (0..block.len()).map(|_| None).collect();
    for (done, branch) in branches.iter().rev().enumerate() {
        let mut take = |unknown: usize| {
            let column = columns[unknown]
                .take()
                .inspect(|column| held -= size(column));
            column.unwrap_or_else(|| leaf(unknown))
        };
        let (child, mut parent) = (take(branch.child), take(branch.parent));
        meter.set_progress(done as u64, Some(branches.len() as u64));
        meter.work(size(&child) as u64 / 64)?;
        let down = parent.scale.times(&constant(branch.down));
        let up = Dual(
            -IBig::from(branch.up.cloned().unwrap_or_default()),
            IBig::ZERO,
        );
        let returning = child.scale.times(&up.times(&down));
        parent.diagonal = parent.diagonal.times(&child.diagonal).plus(returning);
        for (own, folded) in parent.outputs.iter_mut().zip(&child.outputs) {
            *own = own.times(&child.diagonal).plus(folded.times(&down));
        }
        parent.scale = parent.scale.times(&child.diagonal);
        held += size(&parent);
        meter.hold(0, held)?;
        columns[branch.parent] = Some(parent);
    }
    let column = columns[root].take().unwrap_or_else(|| leaf(root));
    let [first, second] = block.inflow[root].clone().map(IBig::from);
    let Dual(determinant, slope) = column.diagonal;
    let (factor, denominator) = match block.orders {
        1 => (Dual(first, second), determinant.unsigned_abs()),
        _ => (
            Dual(first, second).times(&Dual(determinant.clone(), -slope)),
            determinant.sqr(),
        ),
    };
    let numerators = column.outputs.iter().map(|output| output.times(&factor));
    Ok(Some(Solution {
        denominator,
        numerators: numerators
            .map(|n| [n.0, n.1].map(IBig::unsigned_abs))
            .collect(),
    }))
}

/// The branches from the root outwards, if every edge joins a child and its parent.
fn branches<'a>(block: &Block<'a>, root: usize) -> Option<Vec<Branch<'a>>> {
    let mut seen = vec![false; block.len()];
    seen[root] = true;
    let mut branches: Vec<Branch> = Vec::new();
    for index in 0..block.len() {
        let own = index.checked_sub(1);
        let unknown = own.map_or(root, |own| branches[own].child);
        for (next, weight) in block.edges(unknown) {
            if std::mem::replace(&mut seen[next], true) {
                let own = own.filter(|&own| branches[own].parent == next)?;
                branches[own].up = Some(weight);
            } else {
                branches.push(Branch {
                    child: next,
                    parent: unknown,
                    down: weight,
                    up: None,
                });
            }
        }
    }
    Some(branches)
}
