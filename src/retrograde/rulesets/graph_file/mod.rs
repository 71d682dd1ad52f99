//! Graph files: one move a line, `from to [left|right]`.

mod moves;
mod row;

use std::fmt::{self, Display};
use std::str::FromStr;

use hashbrown::HashSet;

use super::graph::GraphGame;
use crate::limits::Meter;
use crate::records::{
    Counts, Records, Warning, Warnings, decode, is_bare, lookalikes, quote, refuse_foreign,
    write_notice,
};
use crate::{Error, Limits, Player, Position};
use moves::Moves;

/// The two ways in which a file can give a graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GraphFormat {
    /// A move on each line.
    List,
    /// The same, after a line with the numbers of states and of moves, as in programming contests.
    /// Where the states are numbered, from 0 or from 1, those that no move names are added.
    Counted,
}

/// Reads graph files, and keeps its doubts as [`Warning`]s.
///
/// Each line is a move, `from to`, with `left` or `right` after it if only that player may make it.
/// After the first move, a line with one name adds a state. The file may be as a spreadsheet,
/// pandas, R or networkx saves it.
///
/// ```
/// use winways::retrograde::rulesets::{GraphFormat, GraphReader};
///
/// let file = b"4 2\n1 2\n2 3\n";
/// let mut reader = GraphReader::new();
/// assert_eq!(reader.read(file)?.edges().count(), 3);
/// assert_eq!(reader.warnings()[0].line(), Some(1));
/// let graph = reader.with_format(GraphFormat::Counted).read(file)?;
/// assert_eq!((graph.states().len(), graph.edges().count()), (4, 2));
/// # Ok::<(), winways::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct GraphReader {
    format: Option<GraphFormat>,
    limits: Limits,
    warnings: Warnings,
    /// Whether the caller hears no warnings.
    is_strict: bool,
}

impl GraphReader {
    /// A reader with the default limits. It reads a list, and warns if that may be counted.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads every file in this format.
    #[must_use]
    pub fn with_format(mut self, format: GraphFormat) -> Self {
        self.format = Some(format);
        self
    }

    /// Sets the limits of each reading.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// The warnings of the last reading, whether or not it failed.
    #[must_use]
    pub fn warnings(&self) -> &[Warning] {
        self.warnings.as_slice()
    }

    /// Reads a file in UTF-8, UTF-16 or Windows-1252.
    ///
    /// # Errors
    /// A line is malformed, and the error names it; there is no move; a counted file has other
    /// counts than it says; or the work passes the limits.
    pub fn read(&mut self, bytes: &[u8]) -> Result<GraphGame<String>, Error> {
        self.warnings = Warnings::default();
        let meter = &mut self.limits.start();
        self.read_text(&decode(bytes, meter)?, meter)
    }

    fn read_text(&mut self, text: &str, meter: &mut Meter) -> Result<GraphGame<String>, Error> {
        refuse_foreign(text)?;
        let counts = Counts::opening(text);
        let counted = match self.format {
            Some(GraphFormat::Counted) => Some(counts.ok_or_else(|| {
                Error::parse("a counted file opens with two numbers: of states, and of moves")
            })?),
            _ => None,
        };
        let mut records = Records::new(text, row::FORMAT);
        let mut moves = Moves::new(text.len());
        let added = moves.read(&mut records, counted, meter);
        self.warnings = records.into_warnings();
        added?;
        match (counted, counts) {
            (Some(counts), _) => moves.complete(counts, meter)?,
            (None, Some(counts)) if self.format.is_none() => moves.doubt(counts),
            _ => {}
        }
        moves.finish(self.is_strict, &mut self.warnings)
    }

    fn strict(limits: Limits) -> Self {
        Self {
            limits,
            is_strict: true,
            ..Self::default()
        }
    }
}

impl GraphGame<String> {
    /// Reads a graph file as a [`GraphReader`] does, but drops its warnings. For text that is
    /// already a `str`, and the default limits, use `parse`.
    ///
    /// ```
    /// use winways::{Limits, retrograde::rulesets::GraphGame};
    ///
    /// let file = b"From;To;Player\r\nstart;\"dead end\";Left\r\nstart;start;\r\n";
    /// let graph = GraphGame::from_bytes(file, &Limits::default())?;
    /// assert_eq!(graph, "start \"dead end\" left\nstart start".parse()?);
    /// # Ok::<(), winways::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`GraphReader::read`]; or a state with no move differs from another only in the
    /// Unicode form of its accents or its width.
    pub fn from_bytes(bytes: &[u8], limits: &Limits) -> Result<Self, Error> {
        GraphReader::strict(limits.clone()).read(bytes)
    }
}

impl FromStr for GraphGame<String> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let limits = Limits::default();
        GraphReader::strict(limits.clone()).read_text(text, &mut limits.start())
    }
}

/// Writes a graph file. It reads back as the same graph if there is a move, and the states print as
/// distinct names with no white space at their ends.
impl<S: Position + Display> Display for GraphGame<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = Vec::from_iter(self.states().map(S::to_string));
        write_notice(f, &names)?;
        writeln!(f, "from to player")?;
        for (from, to, owner) in self.edges() {
            let owner = match owner {
                Some(Player::Left) => " left",
                Some(Player::Right) => " right",
                None => "",
            };
            let [from, to] = [from, to].map(|state| quote(&state.to_string(), "_").into_owned());
            writeln!(f, "{from} {to}{owner}")?;
        }
        // A dead end needs a line of its own if no move names it, or it looks like a misspelling.
        let entered: HashSet<&S> = self.edges().map(|edge| edge.1).collect();
        let ends = Vec::from_iter(self.states().map(|s| self.leaving(s).next().is_none()));
        let has_lookalikes = !lookalikes(&names, |state| ends[state]).is_empty();
        (self.states().zip(&names).zip(ends))
            .filter(|&((state, _), is_end)| is_end && (has_lookalikes || !entered.contains(state)))
            .try_for_each(|((_, name), _)| match quote(name, "_") {
                name if is_bare(&name) => writeln!(f, "{name} # a state, and no empty row"),
                name => writeln!(f, "{name}"),
            })
    }
}
