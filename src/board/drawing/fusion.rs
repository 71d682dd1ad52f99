//! The fusion principle: the value of a green drawing, and of every cut in it.
//!
//! Fusing the vertices of a cycle changes no value, so each edge on a cycle counts as a loop, worth
//! `*`. What is left is a tree of bridges, in which a bridge under `*n` is worth `*(n + 1)`.

use super::Skeleton;
use crate::game::Goal;
use crate::number::Nimber;

impl Skeleton {
    /// The value when every edge is green.
    pub(crate) fn green_value(&self) -> Nimber {
        Nimber::new(self.weights()[0].into())
    }

    /// For each node, whether cutting it reaches `goal` when every edge is green.
    pub(crate) fn green_cuts(&self, goal: &Goal) -> Vec<bool> {
        let weights = self.weights();
        let changes = self.changes(&weights);
        // No option is worth more than its edges. One pass finds the cuts to one value, so list
        // the values that win or those that lose, whichever are fewer.
        let (wins, losses): (Vec<u32>, Vec<u32>) = (0..self.nodes().len() as u32)
            .partition(|&n| goal.accepts_nimber(Nimber::new(n.into())));
        let listing_wins = wins.len() <= losses.len();
        let mut cuts = vec![!listing_wins; changes.len()];
        // For each vertex, the change in its fused component's value that reaches the target.
        let mut wanted = vec![None; weights.len()];
        for target in if listing_wins { wins } else { losses } {
            wanted[0] = Some(weights[0] ^ target);
            for (index, node) in self.nodes().iter().enumerate() {
                let change = wanted[node.from as usize];
                if change == Some(changes[index]) {
                    cuts[index] = listing_wins;
                }
                let above = weights[index + 1];
                wanted[index + 1] = match node.is_bridge() {
                    true => change.and_then(|c| Some(((above + 1) ^ c).checked_sub(1)? ^ above)),
                    false => change,
                };
            }
        }
        cuts
    }

    /// For each vertex, the nim-sum of all that the search reached from it, fused into it.
    fn weights(&self) -> Vec<u32> {
        let mut weights = vec![0; self.nodes().len() + 1];
        for (index, node) in self.nodes().iter().enumerate().rev() {
            let above = weights[index + 1];
            weights[node.from as usize] ^= if node.is_bridge() {
                above + 1
            } else {
                above ^ 1
            };
        }
        weights
    }

    /// For each node, what cutting it adds to the value of the fused component that it leaves from.
    ///
    /// Cutting an edge on a cycle makes bridges of the other edges of its ring, and the beads
    /// between them then stand in two stalks.
    fn changes(&self, weights: &[u32]) -> Vec<u32> {
        let mut changes: Vec<u32> = weights[1..].iter().map(|above| above + 1).collect();
        let mut stalks = Stalks::new(self.nodes().len());
        let mut beads = Vec::new();
        for ring in self.rings().chunk_by(|a, b| a.0 == b.0) {
            let above = |at: usize| weights[ring[at].1 as usize + 1];
            beads.clear();
            beads.extend((1..ring.len()).map(|at| above(at - 1) ^ above(at) ^ 1));
            let fused = beads
                .iter()
                .fold(ring.len() as u32 % 2, |sum, bead| sum ^ bead);
            for (&(_, index), stalk) in ring.iter().zip(stalks.growing(beads.iter())) {
                changes[index as usize] = fused ^ stalk;
            }
            for (&(_, index), stalk) in ring.iter().rev().zip(stalks.growing(beads.iter().rev())) {
                changes[index as usize] ^= stalk;
            }
        }
        changes
    }

    /// The nodes that are no bridges, sorted, each with a name for its ring: the edges that lie on
    /// exactly the same cycles.
    ///
    /// Two edges of the tree do if the same back edges pass over them, which holds when equally
    /// many do and the same one of those lands highest.
    fn rings(&self) -> Vec<((u32, u32), u32)> {
        let nodes = self.nodes();
        let mut passing = vec![0u32; nodes.len() + 1];
        let mut back_edges = Vec::new();
        for (index, node) in nodes.iter().enumerate().rev() {
            let (from, to) = (node.from as usize, node.to as usize);
            if node.is_in_tree() {
                passing[from] = passing[from].wrapping_add(passing[to]);
            } else {
                passing[from] = passing[from].wrapping_add(1);
                passing[to] = passing[to].wrapping_sub(1);
                back_edges.push((node.to, index as u32));
            }
        }
        back_edges.sort_unstable();
        // Each back edge claims the edges under it that are still free; `skip` leaps the others.
        let mut skip: Vec<u32> = (0..=nodes.len() as u32).collect();
        let mut rings = Vec::new();
        for &(landing, back_edge) in back_edges.iter().rev() {
            let start = rings.len();
            rings.push(((back_edge, 1), back_edge));
            let mut vertex = nodes[back_edge as usize].from as usize;
            while vertex > landing as usize {
                if skip[vertex] as usize == vertex {
                    rings.push(((back_edge, passing[vertex]), vertex as u32 - 1));
                    skip[vertex] = nodes[vertex - 1].from;
                } else {
                    skip[vertex] = skip[skip[vertex] as usize];
                }
                vertex = skip[vertex] as usize;
            }
            rings[start..].sort_unstable();
        }
        rings
    }
}

/// The values of a stalk of beads as it grows at the top, each in logarithmic time.
///
/// A stalk maps the value `x` of what stands on it to its own, and each bead `w` composes that map
/// with `x -> (x xor w) + 1`. A bit of such a map depends only on the bits below it, so its inverse
/// is a binary tree of flags, one for each run of low bits, that say whether the next bit flips.
struct Stalks {
    flips: Vec<bool>,
    bits: u32,
}

impl Stalks {
    fn new(greatest: usize) -> Self {
        let size = (greatest + 1).next_power_of_two();
        Self {
            flips: vec![false; size],
            bits: size.ilog2(),
        }
    }

    /// The values with no bead, with the first, with the first two, and so on.
    fn growing<'a>(&mut self, beads: impl Iterator<Item = &'a u32>) -> Vec<u32> {
        let (mut values, mut mask) = (Vec::new(), 0);
        for bead in beads.chain([&0]) {
            // Follow the one input that the inverse takes to 0. Subtracting 1 flips all its bits.
            let value = (0..self.bits).fold(0, |value, bit| {
                let flip = &mut self.flips[(1 << bit | value) as usize];
                *flip = !*flip;
                value | (u32::from(!*flip) << bit ^ mask & 1 << bit)
            });
            values.push(value);
            mask ^= bead;
        }
        for value in &values {
            (0..self.bits)
                .for_each(|bit| self.flips[((1 << bit) + value % (1 << bit)) as usize] = false);
        }
        values
    }
}
