//! What the headings of columns say.

use std::borrow::Cow;

pub(crate) const FROM: &[&str] = &["from", "source", "src", "origin", "current"];
pub(crate) const TO: &[&str] = &["to", "target", "dst", "destination", "next"];

/// A heading's one telling word: `from` for `From state` and for `FromNodeId`.
fn keyword(heading: &str) -> String {
    const FILLERS: [&str; 6] = ["id", "name", "state", "node", "vertex", "position"];
    let mut word = heading.to_lowercase();
    word.retain(char::is_alphanumeric);
    let shorter = FILLERS.iter().fold(&*word, |word, filler| {
        let rest = word.strip_suffix(filler).or(word.strip_prefix(filler));
        rest.filter(|rest| !rest.is_empty()).unwrap_or(word)
    });
    shorter.to_owned()
}

/// The column whose heading is the first of `names` that any is.
pub(crate) fn column(headings: &[Cow<str>], names: &[&str]) -> Option<usize> {
    let keywords = Vec::from_iter(headings.iter().map(|heading| keyword(heading)));
    (names.iter()).find_map(|name| keywords.iter().position(|keyword| keyword == name))
}

/// The columns of an edge's two states, by headings that are seldom the names of states.
pub(crate) fn ends(headings: &[Cow<str>]) -> Option<[usize; 2]> {
    let to = column(headings, TO).or_else(|| column(headings, &["dest"]))?;
    let from = column(headings, FROM).or_else(|| column(headings, &["state"]))?;
    Some([from, to])
}

/// The same, by headings that may well be states, and so need other evidence.
pub(crate) fn likely_ends(headings: &[Cow<str>]) -> Option<[usize; 2]> {
    let pair = |[from, to]: [&str; 2]| Some([column(headings, &[from])?, column(headings, &[to])?]);
    ([["start", "end"], ["parent", "child"], ["var1", "var2"]].into_iter()).find_map(pair)
}
