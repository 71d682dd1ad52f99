//! Simple graphs with coloured vertices.

mod draft;
mod induced;
mod labelling;
mod layout;
mod named;
mod sets;
mod small;
mod subgraph;
mod text;

use std::hash::{Hash, Hasher};

use super::{Bits, Wide};
use crate::game::Player;
pub(crate) use draft::Draft;
use induced::Induced;
pub(crate) use layout::Layout;
use layout::Names;
use sets::{Double, Quad};
use small::Small;
pub(crate) use text::read_coloured;

/// A simple graph of up to 4,096 vertices, some of them coloured by the players.
///
/// It is written as edges, then coloured or lone vertices: `0-1 1-2 0:b 2:r 5`, where `b` is Left's
/// colour and `r` is Right's. A vertex is named by any `u64`, and `.` is the graph with none.
/// The text may begin with a whole graph, whose vertices count from 0: `path:5`, `cycle:5`,
/// `complete:5`, `grid:3x4` (or `3x4`; numbered row by row), or `g6:` and its graph6 text.
///
/// A graph shares its edges with the graphs made from it, so deleting or colouring vertices is
/// quick, and among up to 128 vertices allocates nothing. It is quickest when the names count up
/// from 0 or 1.
///
/// ```
/// use winways::{Player, board::Graph};
///
/// let path = Graph::new([(7, 8), (8, 9)], [(9, Some(Player::Left))])?;
/// assert_eq!(path.to_string(), "7-8 8-9 9:b");
/// assert_eq!(path.relabelled(), "0-1 1-2 0:b".parse::<Graph>()?.relabelled());
/// # Ok::<(), winways::Error>(())
/// ```
#[derive(Clone)]
pub struct Graph(pub(crate) Repr);

#[derive(Clone)]
pub(crate) enum Repr {
    /// Every graph whose names are all below 16, and no other.
    Small(Small),
    /// Up to 128 places.
    Medium(Induced<Double>),
    /// Up to 256 places.
    Large(Box<Induced<Quad>>),
    Huge(Box<Induced<Wide>>),
}

/// Runs `body` on a graph's [`Layout`], compiled once for each kind.
macro_rules! with_layout {
    ($graph:expr, |$layout:ident| $body:expr) => {
        match &$graph.0 {
            $crate::board::GraphRepr::Small($layout) => $body,
            $crate::board::GraphRepr::Medium($layout) => $body,
            $crate::board::GraphRepr::Large(large) => $crate::board::out_of_line(|| {
                let $layout = &**large;
                $body
            }),
            $crate::board::GraphRepr::Huge(huge) => $crate::board::out_of_line(|| {
                let $layout = &**huge;
                $body
            }),
        }
    };
}

pub(crate) use with_layout;

impl Graph {
    /// The vertices' names, from the least.
    #[must_use]
    #[inline(always)]
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = u64> {
        with_layout!(self, |graph| graph.vertices())
    }

    /// Each edge once, with the lesser name first.
    pub fn edges(&self) -> impl Iterator<Item = (u64, u64)> {
        self.vertices()
            .flat_map(|a| (self.neighbours(a).filter(move |&b| a < b)).map(move |b| (a, b)))
    }

    /// The neighbours of `vertex`, from the least; none if there is no such vertex.
    #[inline(always)]
    pub fn neighbours(&self, vertex: u64) -> impl Iterator<Item = u64> {
        with_layout!(self, |graph| match graph.find(vertex) {
            Some(place) => graph.neighbours(place),
            None => Names::default(),
        })
    }

    /// Who has coloured `vertex`, if there is such a vertex and anyone has.
    #[must_use]
    #[inline]
    pub fn colour(&self, vertex: u64) -> Option<Player> {
        with_layout!(self, |graph| {
            let place = graph.place(vertex)?;
            ([Player::Left, Player::Right].into_iter()).find(|&p| graph.coloured(p).contains(place))
        })
    }

    /// The graph with `vertex`, if there is one, in the colour of `player`.
    #[must_use]
    #[inline]
    pub fn with_colour(&self, vertex: u64, player: Player) -> Self {
        with_layout!(self, |graph| {
            let mut colours = [Player::Left, Player::Right].map(|p| graph.coloured(p));
            if let Some(place) = graph.find(vertex) {
                colours[player as usize].set(place, true);
                colours[player.opponent() as usize].set(place, false);
            }
            Self(graph.recoloured(colours).into())
        })
    }

    /// The graph with the two colours exchanged.
    #[must_use]
    #[inline]
    pub fn conjugate(&self) -> Self {
        with_layout!(self, |graph| {
            let colours = [Player::Right, Player::Left].map(|p| graph.coloured(p));
            Self(graph.recoloured(colours).into())
        })
    }

    /// The bytes owned beyond `size_of`, for [`Game::allocated_bytes`](crate::Game). Of edges that
    /// it shares with a larger graph, it counts a share by its number of vertices.
    #[must_use]
    #[inline]
    pub fn allocated_bytes(&self) -> usize {
        match &self.0 {
            Repr::Small(_) => 0,
            Repr::Medium(graph) => graph.shared_bytes(),
            Repr::Large(graph) => size_of_val(&**graph) + graph.shared_bytes(),
            Repr::Huge(graph) => {
                size_of_val(&**graph) + 3 * graph.present.allocated_bytes() + graph.shared_bytes()
            }
        }
    }

    pub(crate) fn contains(&self, vertex: u64) -> bool {
        with_layout!(self, |graph| graph.find(vertex).is_some())
    }

    /// The number of neighbours of `vertex`.
    #[inline]
    pub(crate) fn degree(&self, vertex: u64) -> usize {
        with_layout!(self, |graph| {
            (graph.find(vertex)).map_or(0, |place| graph.adjacent(place).len() as usize)
        })
    }

    /// Equality by the definition, for graphs whose places differ.
    fn equals_by_name(&self, other: &Self) -> bool {
        self.vertices().eq(other.vertices())
            && self.vertices().all(|vertex| {
                self.colour(vertex) == other.colour(vertex)
                    && self.neighbours(vertex).eq(other.neighbours(vertex))
            })
    }
}

impl From<Small> for Repr {
    #[inline]
    fn from(graph: Small) -> Self {
        Self::Small(graph)
    }
}

impl From<Induced<Double>> for Repr {
    #[inline]
    fn from(graph: Induced<Double>) -> Self {
        Self::Medium(graph)
    }
}

impl From<Induced<Quad>> for Repr {
    #[inline]
    fn from(graph: Induced<Quad>) -> Self {
        Self::Large(Box::new(graph))
    }
}

impl From<Induced<Wide>> for Repr {
    fn from(graph: Induced<Wide>) -> Self {
        Self::Huge(Box::new(graph))
    }
}

impl Default for Graph {
    fn default() -> Self {
        Self(Small::default().into())
    }
}

impl PartialEq for Graph {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let in_place = match (&self.0, &other.0) {
            (Repr::Small(a), Repr::Small(b)) => Some(a == b),
            (Repr::Small(_), _) | (_, Repr::Small(_)) => Some(false),
            (Repr::Medium(a), Repr::Medium(b)) => a.equals_in_place(b),
            (Repr::Large(a), Repr::Large(b)) => a.equals_in_place(b),
            (Repr::Huge(a), Repr::Huge(b)) => a.equals_in_place(b),
            _ => None,
        };
        in_place.unwrap_or_else(|| self.equals_by_name(other))
    }
}

impl Eq for Graph {}

impl Hash for Graph {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        with_layout!(self, |graph| graph.hash(state));
    }
}
