//! The notation that all sums share: `a + b` for a position, and `2: move` for a move in `b`.

use crate::error::Error;
use crate::text::Word;

const PLUS: &str = " + ";

/// Stands for a component that a solver has split away.
const ABSENT: &str = "_";

/// Joins the components, bracketing any that would not otherwise come apart again.
pub(super) fn join(terms: impl IntoIterator<Item = Option<String>>) -> String {
    let term = |term: Option<String>| match term {
        None => ABSENT.to_owned(),
        Some(text) if needs_brackets(&text) => format!("({text})"),
        Some(text) => text,
    };
    terms.into_iter().map(term).collect::<Vec<_>>().join(PLUS)
}

fn needs_brackets(text: &str) -> bool {
    text.contains(PLUS) || text.starts_with('(') || matches!(text, "" | ABSENT)
}

pub(super) fn split(text: &str) -> Vec<Option<Word<'_>>> {
    let (mut terms, mut start, mut depth) = (Vec::new(), 0, 0usize);
    for (at, c) in text.char_indices() {
        match c {
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            ' ' if depth == 0 && at >= start && text[at..].starts_with(PLUS) => {
                terms.push(&text[start..at]);
                start = at + PLUS.len();
            }
            _ => {}
        }
    }
    terms.push(&text[start..]);
    let terms = terms.into_iter().map(str::trim).map(|term| {
        let inner = term
            .strip_prefix('(')
            .and_then(|term| term.strip_suffix(')'));
        (term != ABSENT).then(|| Word::new(text).part(inner.unwrap_or(term)))
    });
    terms.collect()
}

pub(crate) fn format_move(index: usize, mv: &str) -> String {
    format!("{}: {mv}", index + 1)
}

/// The text of the component's number, and the move there.
pub(crate) fn split_move(text: &str) -> Result<(Word<'_>, Word<'_>), Error> {
    let word = Word::new(text);
    let what = "a component's number and a move there, such as `2: ...`";
    word.split_once(':').ok_or_else(|| word.expected(what))
}

/// The index of the component, and the move there.
pub(super) fn parse_move(text: &str) -> Result<(usize, Word<'_>), Error> {
    let (number, mv) = split_move(text)?;
    let index = number
        .count::<usize>("a component's number")?
        .checked_sub(1);
    Ok((
        index.ok_or_else(|| number.expected("a component's number, from 1"))?,
        mv,
    ))
}

pub(super) fn no_component(index: usize) -> Error {
    Error::illegal_move(format!("the sum has no component {}", index as u128 + 1))
}

/// Each component's diagram, under its number.
pub(crate) fn diagram(diagrams: impl IntoIterator<Item = (usize, String)>) -> String {
    let numbered = |(index, diagram): (usize, String)| {
        let lines: Vec<String> = diagram.lines().map(|line| format!("  {line}")).collect();
        format!("{}:\n{}", index + 1, lines.join("\n"))
    };
    diagrams
        .into_iter()
        .map(numbered)
        .collect::<Vec<_>>()
        .join("\n")
}
