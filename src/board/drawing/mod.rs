//! Hackenbush drawings: coloured edges that stand on the ground.

mod fusion;
mod skeleton;
mod text;

use hashbrown::HashSet;

use crate::error::{Error, Limit};
use crate::game::Player;
pub(crate) use skeleton::{GROUND, Node, Skeleton};

const MOST_EDGES: usize = 1 << 30;

/// Who may cut an [`Edge`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Colour {
    /// Left: `b`.
    Blue,
    /// Right: `r`.
    Red,
    /// Either player: `g`.
    Green,
}

impl Colour {
    /// Whether `player` may cut an edge of this colour.
    #[must_use]
    pub const fn is_open_to(self, player: Player) -> bool {
        !matches!(
            (self, player),
            (Self::Blue, Player::Right) | (Self::Red, Player::Left)
        )
    }
}

/// An edge of a [`Drawing`], written `1-2:b`. It has no direction: `2-1:b` is equal to it.
#[derive(Clone, Copy)]
pub struct Edge {
    ends: [u64; 2],
    colour: Colour,
}

impl Edge {
    /// The edge between two vertices, which may be the same one.
    #[must_use]
    pub const fn new(a: u64, b: u64, colour: Colour) -> Self {
        let ends = [a, b];
        Self { ends, colour }
    }

    /// The two vertices, in the order in which they were given.
    #[must_use]
    pub const fn ends(self) -> [u64; 2] {
        self.ends
    }

    /// The colour.
    #[must_use]
    pub const fn colour(self) -> Colour {
        self.colour
    }

    /// The two vertices, the lesser first.
    pub(crate) fn span(self) -> [u64; 2] {
        let [a, b] = self.ends;
        [a.min(b), a.max(b)]
    }
}

impl PartialEq for Edge {
    fn eq(&self, other: &Self) -> bool {
        (self.span(), self.colour) == (other.span(), other.colour)
    }
}

impl Eq for Edge {}

impl std::hash::Hash for Edge {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.span(), self.colour).hash(state);
    }
}

/// A Hackenbush position: edges that are all connected to vertex 0, the ground.
///
/// It is written `0-1:b 1-2:r 1-1:g`, or `.` if there is no edge. Loops and parallel edges are
/// allowed, and a vertex is named by any `u64`.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Drawing {
    edges: Vec<Edge>,
}

impl Drawing {
    /// The drawing of these edges.
    ///
    /// # Errors
    /// An edge is not connected to the ground, or there are more than 2^30.
    pub fn new(edges: impl IntoIterator<Item = Edge>) -> Result<Self, Error> {
        let edges: Vec<Edge> = edges.into_iter().take(MOST_EDGES + 1).collect();
        if edges.len() > MOST_EDGES {
            let message = format!("a drawing has at most {MOST_EDGES} edges");
            return Err(Error::exceeded(Limit::Size, message));
        }
        let standing = Skeleton::new(&edges).standing();
        match edges.iter().zip(standing).find(|(_, stands)| !stands) {
            Some((edge, _)) => Err(Error::invalid(format!(
                "the edge {} is not connected to the ground, vertex 0",
                edge.uncoloured()
            ))),
            None => Ok(Self { edges }),
        }
    }

    /// The edges, in the order in which they were given.
    #[must_use]
    pub fn edges(&self) -> impl ExactSizeIterator<Item = Edge> + Clone {
        self.edges.iter().copied()
    }

    /// What still stands once `edge` is cut. Of several equal edges the first goes.
    #[must_use]
    pub fn without(&self, edge: Edge) -> Self {
        let mut edges = self.edges.clone();
        if let Some(index) = edges.iter().position(|&own| own == edge) {
            edges.remove(index);
            let mut standing = Skeleton::new(&edges).standing().into_iter();
            edges.retain(|_| standing.next() == Some(true));
        }
        Self { edges }
    }

    /// The drawing with blue and red exchanged.
    #[must_use]
    pub fn conjugate(&self) -> Self {
        let swapped = self.edges().map(|edge| match edge.colour {
            Colour::Blue => Edge {
                colour: Colour::Red,
                ..edge
            },
            Colour::Red => Edge {
                colour: Colour::Blue,
                ..edge
            },
            Colour::Green => edge,
        });
        let edges = swapped.collect();
        Self { edges }
    }

    /// The bytes owned beyond `size_of`, for [`Game::allocated_bytes`](crate::Game).
    #[must_use]
    pub fn allocated_bytes(&self) -> usize {
        self.edges.capacity() * size_of::<Edge>()
    }

    pub(crate) fn skeleton(&self) -> Skeleton {
        Skeleton::new(&self.edges)
    }

    /// The edges with these indices, which must stand by themselves.
    pub(crate) fn select(&self, indices: impl IntoIterator<Item = usize>) -> Self {
        let edges = indices.into_iter().map(|index| self.edges[index]).collect();
        Self { edges }
    }

    /// The same drawing with its vertices numbered, and its edges listed, depth first.
    pub(crate) fn renumbered(&self) -> Self {
        let skeleton = self.skeleton();
        let mut edges: Vec<Edge> = (skeleton.nodes().iter())
            .map(|node| Edge::new(node.from.into(), node.to.into(), node.colour))
            .collect();
        edges.shrink_to_fit();
        Self { edges }
    }

    /// The edges with these indices, less repeats: equal edges are one move.
    pub(crate) fn cuts(
        &self,
        indices: impl IntoIterator<Item = usize>,
    ) -> impl Iterator<Item = Edge> {
        let mut seen = HashSet::new();
        (indices.into_iter().map(|index| self.edges[index])).filter(move |&edge| seen.insert(edge))
    }

    /// Refuses a cut unless the drawing has that edge.
    pub(crate) fn check_edge(&self, edge: Edge) -> Result<(), Error> {
        let [a, b] = edge.ends;
        if self.edges.contains(&edge) {
            return Ok(());
        }
        Err(Error::illegal_move(match self.between(a, b).next() {
            Some(other) => format!("there is no edge {edge}, but there is {other}"),
            None => format!("there is no edge between {a} and {b}"),
        }))
    }

    fn between(&self, a: u64, b: u64) -> impl Iterator<Item = Edge> {
        (self.edges()).filter(move |edge| edge.span() == [a.min(b), a.max(b)])
    }
}
