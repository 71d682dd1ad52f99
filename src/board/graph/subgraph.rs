//! The parts of a graph.

use std::sync::Arc;

use super::{COLOURS, Graph};

impl Graph {
    /// The graph without these `vertices` and their edges. Names that it lacks are ignored.
    #[must_use]
    pub fn without(&self, vertices: impl IntoIterator<Item = u64>) -> Self {
        let mut kept = vec![true; self.order as usize];
        for index in vertices.into_iter().filter_map(|name| self.index(name)) {
            kept[index as usize] = false;
        }
        self.induced(&Vec::from_iter(
            (0..self.order).filter(|&index| kept[index as usize]),
        ))
    }

    /// Gives each connected component, with its names and colours, for
    /// [`Game::split`](crate::Game::split).
    ///
    /// ```
    /// use winways::board::Graph;
    ///
    /// let mut parts = Vec::new();
    /// let path: Graph = "0-1 1-2 2-3 3:b".parse()?;
    /// path.without([1]).components(|part| parts.push(part.to_string()));
    /// assert_eq!(parts, ["0", "2-3 3:b"]);
    /// # Ok::<(), winways::Error>(())
    /// ```
    pub fn components(&self, mut component: impl FnMut(Self)) {
        let mut rest = Vec::from_iter(0..self.order);
        while !rest.is_empty() {
            let (mut found, mut next) = (vec![rest.remove(0)], 0);
            while let Some(&from) = found.get(next) {
                found.extend(rest.extract_if(.., |&mut to| self.bit(COLOURS + from, to)));
                next += 1;
            }
            found.sort_unstable();
            component(self.induced(&found));
        }
    }

    /// The subgraph on `indices`, which ascend.
    fn induced(&self, indices: &[u32]) -> Self {
        let mut graph = Self::edgeless(indices.len() as u32);
        let rows = (0..COLOURS).chain(indices.iter().map(|index| COLOURS + index));
        for (row, old_row) in (0..).zip(rows) {
            for (column, &index) in (0..).zip(indices) {
                graph.set_bit(row, column, self.bit(old_row, index));
            }
        }
        graph.named(indices.iter().map(|&index| self.name(index)).collect())
    }

    /// This numbered graph with `names`, which ascend.
    pub(super) fn named(mut self, names: Vec<u64>) -> Self {
        let numbered = self.vertices().eq(names.iter().copied());
        self.names = (!numbered).then(|| Arc::new(names));
        self
    }
}
