//! Graph files: one move a line, `from to [left|right]`.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::str::FromStr;

use super::graph::{Builder, GraphGame};
use crate::limits::Meter;
use crate::records::{Format, Record, Records, decode, lookalikes};
use crate::text::abridge;
use crate::{Error, Game, Limits, Player, Position};

const FORMAT: Format = Format {
    fits: |fields| edge(fields).is_some(),
    header,
};

/// The most lines above the first move that may be a title.
const LONGEST_TITLE: usize = 100;

fn is_one_of(field: &str, words: &[&str]) -> bool {
    words.iter().any(|word| field.eq_ignore_ascii_case(word))
}

fn edge<'a>(fields: &'a [Cow<str>]) -> Option<(&'a str, &'a str, Option<Player>)> {
    let [from, to, rest @ ..] = fields else {
        return None;
    };
    let owner = match rest {
        [] => None,
        [player] if is_one_of(player, &["left", "l"]) => Some(Player::Left),
        [player] if is_one_of(player, &["right", "r"]) => Some(Player::Right),
        [player] if is_one_of(player, &["both", "either"]) => None,
        _ => return None,
    };
    (!from.is_empty() && !to.is_empty()).then_some((from, to, owner))
}

/// Any two words could be a move, so a header begins `from`, `to`, or else names all three
/// columns. The player is in the column of that name, or else in the third.
fn header(fields: &[Cow<str>]) -> Option<Vec<usize>> {
    let column = |names| fields.iter().position(|field| is_one_of(field, names));
    let states = [column(&["from"])?, column(&["to"])?];
    let is_usual = states == [0, 1];
    let third = (is_usual && fields.len() > 2).then_some(2);
    let player = column(&["player", "mover", "owner"]).or(third);
    (is_usual || player.is_some()).then(|| states.into_iter().chain(player).collect())
}

impl GraphGame<String> {
    /// Reads a graph file. For text that is already a `str`, and the default limits, use `parse`.
    ///
    /// Each line is a move, `from to`, with `left` or `right` after it if only that player may make
    /// it. Spaces, tabs, commas or semicolons separate the fields. The file may be as a spreadsheet
    /// saves it: with quotes, a header that begins `from`, `to`, empty rows and `#` comments, in
    /// UTF-8, UTF-16 or Windows-1252.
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
    /// A line is malformed, and the error names it; there is no move; or the work passes `limits`.
    pub fn from_bytes(bytes: &[u8], limits: &Limits) -> Result<Self, Error> {
        read(&decode(bytes)?, &mut limits.start())
    }
}

impl FromStr for GraphGame<String> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        read(text, &mut Limits::default().start())
    }
}

fn read(text: &str, meter: &mut Meter) -> Result<GraphGame<String>, Error> {
    let (mut records, mut builder) = (Records::new(text, FORMAT), Builder::new());
    // Lines that may be a title, with the fault that each would otherwise be.
    let mut titles: Vec<(Vec<Cow<str>>, Error)> = Vec::new();
    let may_have_title = !records.has_header();
    while let Some(record) = records.read()? {
        if let Some((from, to, owner)) = edge(&record.fields) {
            builder.add(from.to_owned(), to.to_owned(), owner);
        } else if record.fields.is_empty() {
            // The row has something only in a column that is ignored.
        } else if header(&record.fields)
            .is_some_and(|columns| columns.iter().copied().eq(0..columns.len()))
        {
            // A title of two words reads as a move, and hides the header below it.
        } else if may_have_title && builder.state_count() == 0 && titles.len() < LONGEST_TITLE {
            titles.push((record.fields.clone(), fault(record)));
        } else {
            return Err(fault(record));
        }
        meter.hold(builder.state_count(), 2 * text.len() + builder.bytes())?;
        meter.tick()?;
    }
    let graph = builder.finish();
    let is_empty = graph.states().len() == 0;
    // A mistyped first move must not pass for a title.
    let is_state = |field: &Cow<str>| graph.validate(&field.to_string()).is_ok();
    match (titles.into_iter()).find(|(fields, _)| is_empty || fields.iter().take(2).any(is_state)) {
        Some((_, fault)) => Err(fault),
        None if is_empty => Err(Error::parse(
            "the file has no moves; each line is `from to [left|right]`",
        )),
        None => check_spelling(&graph).map(|()| graph),
    }
}

/// Of two spellings of one state, one would have no moves and silently end the game.
fn check_spelling(graph: &GraphGame<String>) -> Result<(), Error> {
    let names = graph.names();
    for (odd, usual, reason) in lookalikes(names) {
        let pair = [&names[odd], &names[usual]];
        if pair.iter().any(|name| graph.leaving(name).next().is_none()) {
            let [odd, usual] = pair.map(|name| abridge(name));
            return Err(Error::parse(format!(
                "`{odd}` and `{usual}` {reason}; spell them alike or, if they are two states, rename one"
            )));
        }
    }
    Ok(())
}

/// Why a line is no move.
fn fault(record: &Record) -> Error {
    let message = match &record.fields[..] {
        [from, to] | [from, to, _] if from.is_empty() || to.is_empty() => {
            "a state's name is empty".to_owned()
        }
        [_, _, player] => format!(
            "expected `left`, `right` or nothing after the two states, found `{}`",
            abridge(player)
        ),
        fields => {
            let advice = match fields.len() {
                4.. => "; put quotes round a name with a separator in it, or # before a remark",
                _ => "",
            };
            let (count, found) = (fields.len(), abridge(&fields.join("`, `")));
            format!(
                "expected 2 or 3 fields, `from to [left|right]`, found {count}: `{found}`{advice}"
            )
        }
    };
    Error::parse(message).at_line(record.line)
}

/// Writes a graph file. It reads back as the same graph if the states print as distinct names on
/// one line, with no white space at their ends, and no two that look like spellings of one.
impl<S: Position + Display> Display for GraphGame<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |state: &S| match state.to_string() {
            name if name.chars().all(|c| c.is_alphanumeric() || c == '_') => name,
            name => format!("\"{}\"", name.replace('"', "\"\"")),
        };
        writeln!(f, "from to player")?;
        self.edges().try_for_each(|(from, to, owner)| {
            let owner = match owner {
                Some(Player::Left) => " left",
                Some(Player::Right) => " right",
                None => "",
            };
            writeln!(f, "{} {}{owner}", name(from), name(to))
        })
    }
}
