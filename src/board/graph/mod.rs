//! Simple graphs with coloured vertices.

mod labelling;
mod subgraph;
mod text;

pub(crate) use text::read_coloured;

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use super::Bits;
use crate::error::{Error, Limit};
use crate::game::Player;

const MOST_VERTICES: usize = 4096;

/// A simple graph of up to 4,096 vertices, some of them coloured by the players.
///
/// It is written as edges, then coloured or lone vertices: `0-1 1-2 0:b 2:r 5`, where `b` is Left's
/// colour and `r` is Right's. A vertex is named by any `u64`, and `.` is the graph with none.
///
/// ```
/// use winways::{Player, board::Graph};
///
/// let path = Graph::new([(7, 8), (8, 9)], [(9, Some(Player::Left))])?;
/// assert_eq!(path.to_string(), "7-8 8-9 9:b");
/// assert_eq!(path.relabelled(), "0-1 1-2 0:b".parse::<Graph>()?.relabelled());
/// # Ok::<(), winways::Error>(())
/// ```
#[derive(Default)]
pub struct Graph {
    /// In increasing order; `None` when they are 0, 1, 2 and so on.
    names: Option<Arc<Vec<u64>>>,
    order: u32,
    /// A row of bits for each colour and then for each vertex. Up to 16 vertices it is inline.
    matrix: SmallVec<[u16; 20]>,
}

/// The rows of the two colours come first.
const COLOURS: u32 = 2;

impl Graph {
    /// The graph with these `edges`. `vertices` gives colours, and vertices that no edge names.
    ///
    /// # Errors
    /// An edge is a loop, a vertex has both colours, or there are too many vertices.
    pub fn new(
        edges: impl IntoIterator<Item = (u64, u64)>,
        vertices: impl IntoIterator<Item = (u64, Option<Player>)>,
    ) -> Result<Self, Error> {
        let mut builder = Builder::default();
        (edges.into_iter()).try_for_each(|(a, b)| builder.edge(a, b))?;
        (vertices.into_iter()).try_for_each(|(name, colour)| builder.vertex(name, colour))?;
        Ok(builder.finish())
    }

    /// The vertices' names, from the least.
    #[must_use]
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = u64> {
        (0..self.order).map(|index| self.name(index))
    }

    /// Each edge once, with the lesser name first.
    pub fn edges(&self) -> impl Iterator<Item = (u64, u64)> {
        self.vertices()
            .flat_map(|a| (self.neighbours(a).filter(move |&b| a < b)).map(move |b| (a, b)))
    }

    /// The neighbours of `vertex`, from the least; none if there is no such vertex.
    pub fn neighbours(&self, vertex: u64) -> impl Iterator<Item = u64> {
        self.index(vertex).into_iter().flat_map(move |index| {
            let adjacent = (0..self.order).filter(move |&other| self.bit(COLOURS + index, other));
            adjacent.map(|other| self.name(other))
        })
    }

    /// Who has coloured `vertex`, if there is such a vertex and anyone has.
    #[must_use]
    pub fn colour(&self, vertex: u64) -> Option<Player> {
        self.colour_at(self.index(vertex)?)
    }

    /// The graph with `vertex`, if there is one, in the colour of `player`.
    #[must_use]
    #[inline]
    pub fn with_colour(&self, vertex: u64, player: Player) -> Self {
        let mut graph = self.clone();
        if let Some(index) = self.index(vertex) {
            graph.set_bit(player as u32, index, true);
            graph.set_bit(player.opponent() as u32, index, false);
        }
        graph
    }

    /// The graph with the two colours exchanged.
    #[must_use]
    pub fn conjugate(&self) -> Self {
        let mut graph = self.clone();
        let (left, rest) = graph.matrix.split_at_mut(self.width());
        left.swap_with_slice(&mut rest[..self.width()]);
        graph
    }

    /// The bytes owned beyond `size_of`, for [`Game::allocated_bytes`](crate::Game).
    #[must_use]
    #[inline]
    pub fn allocated_bytes(&self) -> usize {
        usize::from(self.matrix.spilled()) * (2 * self.matrix.capacity() + 16)
    }

    /// The vertices `0..order`, with no edge and no colour.
    #[inline]
    pub(crate) fn edgeless(order: u32) -> Self {
        let length = ((COLOURS + order) * order.div_ceil(16)) as usize;
        let matrix = match length {
            ..=20 => SmallVec::from_buf_and_len([0; 20], length),
            _ => smallvec![0; length],
        };
        Self {
            names: None,
            order,
            matrix,
        }
    }

    /// The number of vertices. The crate's methods below take their indices, not their names.
    #[inline]
    pub(crate) fn order(&self) -> u32 {
        self.order
    }

    #[inline]
    pub(crate) fn name(&self, index: u32) -> u64 {
        (self.names.as_ref()).map_or(index.into(), |names| names[index as usize])
    }

    #[inline]
    pub(crate) fn index(&self, name: u64) -> Option<u32> {
        match &self.names {
            None => (name < self.order.into()).then_some(name as u32),
            Some(names) => names.binary_search(&name).ok().map(|index| index as u32),
        }
    }

    #[inline]
    pub(crate) fn adjacent<B: Bits>(&self, index: u32) -> B {
        self.row(COLOURS + index)
    }

    #[inline]
    pub(crate) fn coloured<B: Bits>(&self, player: Player) -> B {
        self.row(player as u32)
    }

    /// Adds one direction of an edge. The caller adds the other.
    #[inline]
    pub(crate) fn link(&mut self, from: u32, to: u32) {
        self.set_bit(COLOURS + from, to, true);
    }

    #[inline]
    pub(crate) fn paint(&mut self, index: u32, player: Player) {
        self.set_bit(player as u32, index, true);
    }

    #[inline]
    fn colour_at(&self, index: u32) -> Option<Player> {
        ([Player::Left, Player::Right].into_iter()).find(|&player| self.bit(player as u32, index))
    }

    #[inline]
    fn width(&self) -> usize {
        self.order.div_ceil(16) as usize
    }

    #[inline]
    fn row<B: Bits>(&self, row: u32) -> B {
        let mut set = B::with_capacity(self.order as usize);
        match self.width() {
            1 => set.words_mut()[0] = self.matrix[row as usize].into(),
            width => {
                for (at, &bits) in self.matrix[row as usize * width..][..width]
                    .iter()
                    .enumerate()
                {
                    set.words_mut()[at / 4] |= u64::from(bits) << (at % 4 * 16);
                }
            }
        }
        set
    }

    #[inline]
    fn bit(&self, row: u32, column: u32) -> bool {
        self.matrix[row as usize * self.width() + column as usize / 16] >> (column % 16) & 1 == 1
    }

    #[inline]
    fn set_bit(&mut self, row: u32, column: u32, present: bool) {
        let at = row as usize * self.width() + column as usize / 16;
        let bits = &mut self.matrix[at];
        *bits = *bits & !(1 << (column % 16)) | u16::from(present) << (column % 16);
    }
}

impl Clone for Graph {
    #[inline]
    fn clone(&self) -> Self {
        Self {
            names: self.names.clone(),
            order: self.order,
            matrix: SmallVec::from_slice(&self.matrix),
        }
    }
}

/// The matrix's length fixes the order.
impl PartialEq for Graph {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.matrix[..] == other.matrix[..] && self.names == other.names
    }
}

impl Eq for Graph {}

impl Hash for Graph {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.matrix[..].hash(state);
    }
}

#[derive(Default)]
struct Builder {
    colours: BTreeMap<u64, Option<Player>>,
    edges: Vec<(u64, u64)>,
}

impl Builder {
    fn vertex(&mut self, name: u64, colour: Option<Player>) -> Result<(), Error> {
        let known = self.colours.entry(name).or_default();
        if colour.is_some() && known.is_some() && colour != *known {
            return Err(Error::invalid(format!("vertex {name} has both colours")));
        }
        *known = known.or(colour);
        if self.colours.len() > MOST_VERTICES {
            let message = format!("a graph has at most {MOST_VERTICES} vertices");
            return Err(Error::exceeded(Limit::Size, message));
        }
        Ok(())
    }

    fn edge(&mut self, a: u64, b: u64) -> Result<(), Error> {
        if a == b {
            let message = format!("{a}-{b} is a loop, but an edge must join two vertices");
            return Err(Error::invalid(message));
        }
        self.edges.push((a, b));
        self.vertex(a, None).and_then(|()| self.vertex(b, None))
    }

    fn finish(self) -> Graph {
        let names: Vec<u64> = self.colours.keys().copied().collect();
        let mut graph = Graph::edgeless(names.len() as u32);
        let index = |name| names.partition_point(|&lesser| lesser < name) as u32;
        for (a, b) in self.edges {
            graph.link(index(a), index(b));
            graph.link(index(b), index(a));
        }
        for (name, colour) in self.colours {
            (colour.into_iter()).for_each(|player| graph.paint(index(name), player));
        }
        graph.named(names)
    }
}
