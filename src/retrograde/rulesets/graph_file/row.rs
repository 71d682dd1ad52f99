//! What one line of a graph file is: a move, a header or a fault.

use std::borrow::Cow;

use crate::records::cell::{
    attribute, is_dictionary, is_numeric, is_one_of, is_total, total_error,
};
use crate::records::{Fields, Format, Header, Record, heading, is_in_order};
use crate::text::abridge;
use crate::{Error, Player};

pub(super) const FORMAT: Format = Format {
    fits: |fields| edge(fields).is_some(),
    header,
};

const PLAYER: &[&str] = &["player", "mover", "owner"];

/// Who alone may move, by a word in the player's column; or `None` if it is no such word.
fn owner(word: &str) -> Option<Option<Player>> {
    match word {
        _ if is_one_of(word, &["left", "l"]) => Some(Some(Player::Left)),
        _ if is_one_of(word, &["right", "r"]) => Some(Some(Player::Right)),
        _ => is_one_of(word, &["both", "either"]).then_some(None),
    }
}

pub(super) fn edge<'a>(fields: &'a [Cow<str>]) -> Option<(&'a str, &'a str, Option<Player>)> {
    let [from, to, rest @ ..] = fields else {
        return None;
    };
    let owner = match rest {
        [] => None,
        [field] if is_dictionary(field) => attribute(field, PLAYER).map_or(Some(None), owner)?,
        [player] => owner(player)?,
        _ => return None,
    };
    (!from.is_empty() && !to.is_empty()).then_some((from, to, owner))
}

fn from_and_to(fields: &[Cow<str>]) -> Option<[usize; 2]> {
    let column = |name| fields.iter().position(|field| is_one_of(field, &[name]));
    Some([column("from")?, column("to")?])
}

/// A header names the two states' columns. Any two words could be a move, so it is sure to be one
/// only if it begins `from to`, or names the player's column too.
fn header(fields: &[Cow<str>], below: &[Fields]) -> Option<Header> {
    let exact = |names| fields.iter().position(|field| is_one_of(field, names));
    let sure = from_and_to(fields);
    let is_move = edge(fields).is_some();
    let named = exact(PLAYER).or_else(|| heading::column(fields, PLAYER));
    let side = heading::column(fields, &["side", "turn", "who"]);
    // With no heading for the player, `start end` may be the states of that name.
    let is_state = |&column: &usize| {
        named.or(side).is_none() && below.iter().any(|row| row.contains(&fields[column]))
    };
    let likely =
        || heading::likely_ends(fields).filter(|ends| !is_move && !ends.iter().any(is_state));
    let states = sure.or_else(|| heading::ends(fields)).or_else(likely)?;
    // A second header, of a file that was joined on, says nothing about what a column holds.
    let is_row = |row: &&Fields| edge(row).is_some() || from_and_to(row).is_none();
    let rows = Vec::from_iter(below.iter().filter(is_row));
    let cells = |column: usize| {
        (rows.iter().filter_map(move |row| row.get(column))).filter(|cell| !cell.is_empty())
    };
    // Sides in other words are a fault to report, and no column to ignore.
    let is_side =
        |cell: &Cow<str>| is_player(cell) || is_one_of(cell, &["blue", "red", "black", "white"]);
    // An index has no heading, and comes first.
    let is_index = |column: usize| fields[column].is_empty() && column < states[0];
    let others = || (0..fields.len()).filter(|&c| !states.contains(&c) && !is_index(c));
    let is_third = states == [0, 1] && fields.len() > 2;
    let third = (is_third && (cells(2).next().is_none() || cells(2).any(is_side))).then_some(2);
    // Under a bare `to from`, a player follows the two states.
    let unnamed = (states == [1, 0] && fields.len() == 2).then_some(2);
    let player = (named.or(third).or(unnamed).or(side))
        .or_else(|| others().find(|&column| cells(column).any(is_side)));
    let opens_with_all =
        (named.or(side)).is_some_and(|player| player.max(states[0]).max(states[1]) == 2);
    let is_binding = sure == Some([0, 1]) || sure.and(exact(PLAYER)).is_some();
    let is_sure = is_binding || opens_with_all;
    // Otherwise the rows must have states in those columns, and the line must not name a player.
    let has_states = |column| below.iter().any(|row| row.len() > column);
    let is_doubtful = (is_move && fields.len() > 2) || !states.into_iter().all(has_states);
    (is_sure || !is_doubtful).then(|| Header {
        columns: states.into_iter().chain(player).collect(),
        is_sure,
        is_binding,
    })
}

/// Whether a line among the moves is only a header, `from to` and so on in the usual order.
pub(super) fn is_repeated_header(fields: &[Cow<str>]) -> bool {
    header(fields, &[]).is_some_and(|header| is_in_order(&header.columns))
}

/// The error for a first line that is a header without one of the states' columns.
pub(super) fn missing_column(fields: &[Cow<str>]) -> Option<Error> {
    let has = |names| fields.iter().any(|field| is_one_of(field, names));
    let name = match (has(&["from", "source"]), has(&["to", "target"])) {
        (true, false) => "to",
        (false, true) => "from",
        _ => return None,
    };
    let message =
        format!("the column `{name}` is missing from this header; a graph needs `from` and `to`");
    let count = fields.iter().filter(|field| !field.is_empty()).count();
    let has_owner = fields.last().is_some_and(|last| is_player(last));
    (count == 1 || (has(PLAYER) && !has_owner)).then(|| Error::parse(message))
}

pub(super) fn is_player(field: &str) -> bool {
    owner(field).is_some()
}

/// Why a line is no move.
pub(super) fn fault(record: &Record) -> Error {
    let message = match &record.fields[..] {
        [label, _, ..] if is_total(label) => return total_error("row", label).at_line(record.line),
        [from, to] | [from, to, _] if from.is_empty() || to.is_empty() => {
            "a state's name is empty".to_owned()
        }
        [_, arrow, ..] if matches!(&**arrow, "->" | "--") => {
            format!("`{arrow}` is Graphviz's notation; write a move as `from to`")
        }
        [_, _, player] => {
            let advice = match is_numeric(player) {
                true => "; to ignore a column, name it in a header such as `from to weight`",
                false => "",
            };
            let player = abridge(player);
            format!(
                "expected `left`, `right` or nothing after the two states, found `{player}`{advice}"
            )
        }
        fields => {
            let advice = match fields {
                [_, rest @ ..] if rest.len() > 2 && rest.iter().all(|field| is_numeric(field)) => {
                    "; give each move a line, not a matrix or lists of neighbours"
                }
                [_, _, _, _, ..] => {
                    "; put quotes round a name with a separator in it, or # before a remark"
                }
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
