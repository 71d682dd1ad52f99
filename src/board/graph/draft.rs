//! Making a graph, an edge at a time.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::induced::{Host, Induced};
use super::layout::Layout;
use super::small::Small;
use super::{Graph, Repr};
use crate::board::{Bits, Wide};
use crate::error::{Error, Limit};
use crate::game::Player;

const MOST_VERTICES: usize = 4096;

/// A graph whose vertices are fixed, and whose edges and colours are being filled in by place.
pub(crate) struct Draft(Kind);

enum Kind {
    Small(Small),
    /// The host, then the present places and those of each colour.
    Hosted(Host, [Wide; 3]),
}

impl Draft {
    /// The vertices `0..order`, each in the place of its name.
    #[inline]
    pub(crate) fn numbered(order: u32) -> Self {
        if order <= Small::PLACES {
            return Self::small(0u64.below(order));
        }
        let present = no_places(order).below(order);
        Self::hosted(Host::edgeless(order, order, None), present)
    }

    /// The vertices `names`, which ascend.
    pub(super) fn named(names: Vec<u64>) -> Self {
        let (order, last) = (names.len() as u32, names.last().copied().unwrap_or(0));
        if last < Small::PLACES.into() {
            return Self::small(names.iter().map(|name| 1 << name).sum());
        }
        let mut present = no_places(order);
        // Names can be their own places, which spares every look-up, if few places stay vacant.
        if last < (2 * order).min(order.next_multiple_of(128)).into() {
            (names.iter()).for_each(|&name| present.set(name as u32, true));
            return Self::hosted(Host::edgeless(order, last as u32 + 1, None), present);
        }
        let host = Host::edgeless(order, order, Some(names.into()));
        Self::hosted(host, present.below(order))
    }

    #[inline]
    fn small(present: u64) -> Self {
        Self(Kind::Small(Small {
            present: present as u16,
            ..Small::default()
        }))
    }

    #[inline]
    fn hosted(host: Host, present: Wide) -> Self {
        let none = present.cleared();
        Self(Kind::Hosted(host, [present, none.clone(), none]))
    }

    /// The place of one of the vertices.
    pub(super) fn place(&self, name: u64) -> u32 {
        let place = match &self.0 {
            Kind::Small(small) => small.place(name),
            Kind::Hosted(host, _) => host.place(name),
        };
        place.expect("the draft was made with this vertex")
    }

    /// Adds one direction of an edge. The caller adds the other.
    #[inline(always)]
    pub(crate) fn link(&mut self, from: u32, to: u32) {
        match &mut self.0 {
            Kind::Small(small) => small.rows[(from % Small::PLACES) as usize] |= 1 << to,
            Kind::Hosted(host, _) => host.link(from, to),
        }
    }

    #[inline]
    pub(crate) fn paint(&mut self, place: u32, player: Player) {
        match &mut self.0 {
            Kind::Small(small) => small.colours[player as usize] |= 1 << place,
            Kind::Hosted(_, [_, colours @ ..]) => colours[player as usize].set(place, true),
        }
    }

    #[inline(always)]
    pub(crate) fn finish(self) -> Graph {
        Graph(match self.0 {
            Kind::Small(small) => Repr::Small(small),
            Kind::Hosted(host, sets) => match host.places() {
                ..=128 => Repr::Medium(induced(host, &sets)),
                129..=256 => Repr::Large(Box::new(induced(host, &sets))),
                _ => Repr::Huge(Box::new(induced(host, &sets))),
            },
        })
    }
}

/// An empty set as wide as a host's rows.
#[inline]
fn no_places(order: u32) -> Wide {
    Wide::with_capacity(order.next_multiple_of(128) as usize)
}

fn induced<B: Bits>(host: Host, sets: &[Wide; 3]) -> Induced<B> {
    let [present, colours @ ..] = sets.each_ref().map(|set| B::from_words(set.words()));
    Induced {
        host: Arc::new(host),
        present,
        colours,
    }
}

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
        Ok(builder.finish([]))
    }
}

/// Gathers and checks edges and vertices that come by name, in any order.
#[derive(Default)]
pub(super) struct Builder {
    colours: BTreeMap<u64, Option<Player>>,
    edges: Vec<(u64, u64)>,
}

impl Builder {
    pub(super) fn vertex(&mut self, name: u64, colour: Option<Player>) -> Result<(), Error> {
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

    pub(super) fn edge(&mut self, a: u64, b: u64) -> Result<(), Error> {
        if a == b {
            let message = format!("{a}-{b} is a loop, but an edge must join two vertices");
            return Err(Error::invalid(message));
        }
        self.edges.push((a, b));
        self.vertex(a, None).and_then(|()| self.vertex(b, None))
    }

    /// `more` edges, between vertices that it has, go straight into the graph: they may be millions.
    pub(super) fn finish(self, more: impl IntoIterator<Item = (u64, u64)>) -> Graph {
        let mut draft = Draft::named(self.colours.keys().copied().collect());
        for (a, b) in self.edges.into_iter().chain(more) {
            let (a, b) = (draft.place(a), draft.place(b));
            draft.link(a, b);
            draft.link(b, a);
        }
        for (name, colour) in self.colours {
            (colour.into_iter()).for_each(|player| draft.paint(draft.place(name), player));
        }
        draft.finish()
    }
}
