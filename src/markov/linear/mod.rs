//! Exact linear algebra on the systems that absorbing chains give.
//!
//! With each row of a chain scaled to integers, every question is one about
//!
//! ```text
//! d[j] y[j] = b[j] + sum of w[i][j] y[i] over the edges i -> j
//! ```
//!
//! and second moments need the same system again, with `s[j] y[j]` in place of `b[j]`. The two
//! solutions are the first and second *order*. [`flow`] walks the strongly connected components,
//! and hands each that has a cycle to [`block`].

mod bareiss;
mod block;
mod components;
mod cramer;
mod flow;
mod lifting;
mod lu;
mod modular;
mod natural;
mod reconstruct;
mod tree;
mod vector;

use std::ops::Range;

use dashu_int::UBig;

pub(super) use components::Components;
pub(super) use cramer::Cramer;
pub(super) use flow::{Mass, Masses, solve};

/// A number for each order. The second is 0 where only the first is asked for.
pub(super) type Pair = [UBig; 2];

static ONE: UBig = UBig::ONE;

/// The equations above. Each component's matrix must be a nonsingular M-matrix that is diagonally
/// dominant by rows or by columns.
#[derive(Debug)]
pub(super) struct System<'a> {
    /// `d`, for each node.
    pub(super) divisors: Vec<UBig>,
    /// `s`, for each node.
    pub(super) scales: Vec<&'a UBig>,
    /// Where each node's edges start, and where the last node's end.
    pub(super) starts: Vec<usize>,
    /// Targets and weights. No edge is a loop, and no two are parallel.
    pub(super) edges: Vec<(u32, &'a UBig)>,
    /// The strongly connected components. Edges between them lead to later ones.
    pub(super) components: Vec<Range<usize>>,
}

impl<'a> System<'a> {
    pub(super) fn len(&self) -> usize {
        self.divisors.len()
    }

    pub(super) fn edges(&self, node: usize) -> &[(u32, &'a UBig)] {
        &self.edges[self.starts[node]..self.starts[node + 1]]
    }

    /// The transposed system, with the nodes numbered from the other end.
    pub(super) fn reversed(mut self) -> Self {
        let size = self.len();
        let mut starts = vec![0; size + 1];
        for edge in &self.edges {
            starts[size - edge.0 as usize] += 1;
        }
        for node in 0..size {
            starts[node + 1] += starts[node];
        }
        let (mut edges, mut next) = (self.edges.clone(), starts.clone());
        for node in 0..size {
            for &(target, weight) in self.edges(node) {
                let slot = &mut next[size - 1 - target as usize];
                edges[*slot] = ((size - 1 - node) as u32, weight);
                *slot += 1;
            }
        }
        (self.starts, self.edges) = (starts, edges);
        self.divisors.reverse();
        self.scales.reverse();
        self.components.reverse();
        for nodes in &mut self.components {
            *nodes = size - nodes.end..size - nodes.start;
        }
        self
    }

    fn bytes(&self) -> usize {
        self.len() * 56 + size_of_val(self.edges.as_slice())
    }
}
