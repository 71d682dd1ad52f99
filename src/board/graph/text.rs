//! Graphs as text.

use std::fmt::{self, Debug, Display};
use std::str::FromStr;

use super::Graph;
use super::draft::Builder;
use super::named::Named;
use crate::board::list::{items, listed, read_vertex};
use crate::error::Error;
use crate::game::Player;
use crate::text::Word;

impl Graph {
    /// A line for each vertex, with its colour and its neighbours.
    ///
    /// ```
    /// let graph: winways::board::Graph = "0-1 1:b".parse()?;
    /// assert_eq!(graph.diagram(), "0    -- 1:b\n1:b  -- 0");
    /// # Ok::<(), winways::Error>(())
    /// ```
    #[must_use]
    pub fn diagram(&self) -> String {
        let Some(last) = self.vertices().last() else {
            return self.to_string();
        };
        let width = last.to_string().len() + 2;
        let lines = self.vertices().map(|vertex| {
            let neighbours: Vec<_> = (self.neighbours(vertex).map(|n| self.label(n))).collect();
            match neighbours.is_empty() {
                true => self.label(vertex),
                false => format!("{:width$}  -- {}", self.label(vertex), neighbours.join(" ")),
            }
        });
        lines.collect::<Vec<_>>().join("\n")
    }

    fn label(&self, vertex: u64) -> String {
        match self.colour(vertex) {
            Some(Player::Left) => format!("{vertex}:b"),
            Some(Player::Right) => format!("{vertex}:r"),
            None => vertex.to_string(),
        }
    }
}

/// Reads `5`, `5:b` or `5:r`.
pub(crate) fn read_coloured(word: Word<'_>) -> Result<(u64, Option<Player>), Error> {
    let Some((vertex, colour)) = word.split_once(':') else {
        return Ok((read_vertex(word)?, None));
    };
    let vertex = read_vertex(vertex)?;
    match colour.text {
        "b" | "B" => Ok((vertex, Some(Player::Left))),
        "r" | "R" => Ok((vertex, Some(Player::Right))),
        _ => Err(colour.expected("the colour `b` or `r`")),
    }
}

impl Display for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let edges = self.edges().map(|(a, b)| format!("{a}-{b}"));
        let notable = |&v: &u64| self.colour(v).is_some() || self.neighbours(v).next().is_none();
        let vertices = self.vertices().filter(notable).map(|v| self.label(v));
        f.pad(&listed(edges.chain(vertices)))
    }
}

impl Debug for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl FromStr for Graph {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut builder = Builder::default();
        let mut words = items(text, "edges such as `0-1`")?.peekable();
        let mut named = None;
        if let Some(word) = words.next_if(|&word| Named::is_named(word)) {
            let graph = named.insert(Named::read(word)?);
            ((0..graph.order).try_for_each(|vertex| builder.vertex(vertex, None)))
                .map_err(|error| word.locate(error))?;
        }
        for word in words {
            let added = match word.split_once('-') {
                Some((a, b)) => builder.edge(read_vertex(a)?, read_vertex(b)?),
                None => read_coloured(word).map(|(name, colour)| builder.vertex(name, colour))?,
            };
            added.map_err(|error| word.locate(error))?;
        }
        Ok(builder.finish(named.iter().flat_map(Named::edges)))
    }
}
