//! Canonical labelling by colour refinement.

use super::Graph;
use crate::board::Bits;
use crate::game::Player;

impl Graph {
    /// The same coloured graph on the vertices 0, 1, 2 and so on, numbered by its structure.
    ///
    /// Isomorphic graphs of up to 64 vertices come out equal, with rare exceptions among highly
    /// regular ones. A larger graph keeps the order of its vertices.
    #[must_use]
    pub fn relabelled(&self) -> Self {
        match self.order {
            ..=8 => self.relabelled_within::<8>(),
            9..=16 => self.relabelled_within::<16>(),
            17..=32 => self.relabelled_within::<32>(),
            33..=64 => self.relabelled_within::<64>(),
            _ => Self {
                names: None,
                ..self.clone()
            },
        }
    }

    /// Splits the vertices into classes by their neighbours' classes. When that stalls it singles
    /// out one vertex of a class, and which one matters only if the class is no orbit. A hash
    /// collision can cost a shared label but never correctness: the result is a permutation.
    fn relabelled_within<const N: usize>(&self) -> Self {
        let order = self.order as usize;
        let mut arcs = smallvec::SmallVec::<[[u8; 2]; 128]>::new();
        for from in 0..self.order {
            for to in self.adjacent::<u64>(from).members() {
                arcs.push([from as u8, to as u8]);
            }
        }
        let [left, right] = [Player::Left, Player::Right].map(|p| self.coloured::<u64>(p));
        let mut classes: [i32; N] =
            std::array::from_fn(|at| ((left >> at & 1) + 2 * (right >> at & 1)) as i32);
        let mut taken = 0u64;
        loop {
            let mut hashes = classes.map(|class| mixed(class as u32));
            for _ in 0..3 {
                let mut sums = hashes.map(|hash| hash.rotate_left(11));
                for &[from, to] in &arcs {
                    let sum = &mut sums[usize::from(to) % N];
                    *sum = sum.wrapping_add(hashes[usize::from(from) % N]);
                }
                hashes = sums.map(mixed);
            }
            let keys: [i32; N] =
                std::array::from_fn(|at| classes[at] << 24 | (hashes[at] >> 8) as i32);
            // A class is named by the number of vertices in the classes before it.
            classes = [0; N];
            for &key in &keys[..order] {
                (0..N).for_each(|at| classes[at] += i32::from(key < keys[at]));
            }
            let before = taken;
            taken = (classes[..order].iter()).fold(0, |taken, class| taken | 1 << class);
            let gap = taken.trailing_ones() as usize;
            if gap == order {
                break;
            }
            if taken == before {
                let crowded = classes[..order]
                    .iter_mut()
                    .filter(|class| **class == gap as i32 - 1);
                crowded.skip(1).for_each(|class| *class += 1);
                taken |= 1 << gap;
            }
        }
        let label = |at: u32| classes[at as usize % N] as u32;
        let mut graph = Self::edgeless(self.order);
        for &[from, to] in &arcs {
            graph.link(label(from.into()), label(to.into()));
        }
        for (player, coloured) in [(Player::Left, left), (Player::Right, right)] {
            (coloured.members()).for_each(|at| graph.paint(label(at), player));
        }
        graph
    }
}

#[inline]
fn mixed(x: u32) -> u32 {
    let x = x.wrapping_add(0x7F4A_7C15).wrapping_mul(0x9E37_79B1);
    x ^ x >> 15
}
