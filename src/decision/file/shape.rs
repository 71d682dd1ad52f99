//! What the lines of a decision file look like.

use std::borrow::Cow;

use crate::error::Error;
use crate::markov::file::list::{PROBABILITY, WEIGHT, named_columns};
use crate::markov::probability::parse_weight;
use crate::records::cell::{is_numeric, is_total, total_error, whole};
use crate::records::{Fields, Format, Header, heading};
use crate::text::abridge;

pub(super) const FORMAT: Format = Format { fits, header };

const ACTION: &[&str] = &["action", "move", "choice", "decision", "option", "act"];
const REWARD: &[&str] = &["reward", "rewards", "cost", "gain", "payoff"];

/// The fields of a step. The action and the reward may be empty.
pub(super) struct Step<'a> {
    pub(super) from: &'a str,
    pub(super) action: &'a str,
    pub(super) to: &'a str,
    pub(super) probability: &'a str,
    pub(super) reward: &'a str,
}

impl<'a> Step<'a> {
    /// `has_actions` is false under a header that has rewards and no actions.
    #[inline]
    pub(super) fn of(fields: &'a [Cow<str>], has_actions: bool) -> Option<Self> {
        let [from, action, to, probability, reward]: [&str; 5] = match fields {
            [from, to, probability] => [from, "", to, probability, ""],
            [from, to, probability, reward] if !has_actions => [from, "", to, probability, reward],
            [from, action, to, probability] => [from, action, to, probability, ""],
            [from, action, to, probability, reward] if has_actions => {
                [from, action, to, probability, reward]
            }
            _ => return None,
        };
        Some(Self {
            from,
            action,
            to,
            probability,
            reward,
        })
    }
}

#[inline]
fn fits(fields: &[Cow<str>]) -> bool {
    Step::of(fields, true).is_some_and(|step| {
        !step.from.is_empty()
            && !step.to.is_empty()
            && is_numeric(step.probability)
            && (step.reward.is_empty() || is_numeric(step.reward))
    })
}

/// The columns that a header names.
pub(super) struct Columns {
    ends: [usize; 2],
    probability: usize,
    pub(super) action: Option<usize>,
    pub(super) reward: Option<usize>,
}

impl Columns {
    pub(super) fn of(fields: &[Cow<str>]) -> Option<Self> {
        let [from, to, probability] = named_columns(fields);
        let ends = heading::ends(fields).or(from.zip(to).map(Into::into))?;
        let probability = probability
            .or_else(|| heading::column(fields, PROBABILITY))
            .or_else(|| heading::column(fields, WEIGHT))?;
        let reward = heading::column(fields, REWARD);
        // Whatever it is called, a lone column between the two states is the action.
        let between = Some(ends[0] + 1)
            .filter(|&at| at + 1 == ends[1] && at != probability && Some(at) != reward)
            .filter(|&at| !fields[at].is_empty());
        let columns = Self {
            ends,
            probability,
            action: heading::column(fields, ACTION).or(between),
            reward,
        };
        let all = columns.in_order();
        let is_distinct = (1..all.len()).all(|at| !all[..at].contains(&all[at]));
        is_distinct.then_some(columns)
    }

    pub(super) fn in_order(&self) -> Vec<usize> {
        let ([from, to], probability) = (self.ends.map(Some), Some(self.probability));
        let all = [from, self.action, to, probability, self.reward];
        all.into_iter().flatten().collect()
    }
}

fn header(fields: &[Cow<str>], below: &[Fields]) -> Option<Header> {
    let columns = Columns::of(fields).map(|columns| columns.in_order());
    // Headings in other words still show an index column, which must not pass for the states.
    let is_numbered = |row: &Fields| row.first().and_then(|first| whole(first)).is_some();
    let has_index = || {
        matches!(fields, [first, rest @ ..] if first.is_empty() && (3..=5).contains(&rest.len())
            && rest.iter().all(|heading| !heading.is_empty() && !is_numeric(heading)))
            && below.iter().all(is_numbered)
    };
    Some(Header {
        columns: columns.or_else(|| has_index().then(|| (1..fields.len()).collect()))?,
        is_sure: true,
        is_binding: true,
    })
}

/// Whether it is a header with rewards and no probabilities, which its rewards would pass for.
pub(super) fn lacks_probabilities(fields: &[Cow<str>]) -> bool {
    heading::ends(fields).is_some()
        && heading::column(fields, REWARD).is_some()
        && Columns::of(fields).is_none()
}

/// Whether it names the actions' column out of its usual place, but too few others to be followed.
pub(super) fn misplaces_action(fields: &[Cow<str>]) -> bool {
    let margin = fields.iter().take_while(|field| field.is_empty()).count();
    let has = |words: &&[&str]| heading::column(fields, words).is_some();
    heading::column(fields, ACTION).is_some_and(|action| action != margin + 1)
        && [heading::FROM, heading::TO, PROBABILITY, WEIGHT]
            .iter()
            .any(has)
        && (4..=5).contains(&(fields.len() - margin))
}

/// Whether a column under this heading would change the game, so that ignoring it is a doubt.
pub(super) fn is_telling(heading: &str) -> bool {
    let has = |words| heading::column(&[heading.into()], words).is_some();
    has(REWARD) || has(&["player", "owner", "mover", "turn", "who"])
}

/// Why a line is neither a step nor a fact about a state.
pub(super) fn fault(fields: &[Cow<str>], has_actions: bool) -> Error {
    if Columns::of(fields).is_some() {
        return Error::parse(
            "this header is not the table's first line; move it, or put # before it",
        );
    }
    if lacks_probabilities(fields) {
        return Error::parse(
            "this header has no column of probabilities; add one, of 1s if every step is certain",
        );
    }
    let found = abridge(&fields.join("`, `"));
    match (fields, Step::of(fields, has_actions)) {
        ([label, ..], _) if is_total(label) => total_error("row", label),
        ([_, _], _) => Error::parse(format!(
            "expected a state and then `max`, `min` or its payoff, found `{found}`"
        )),
        (_, Some(step)) if step.from.is_empty() || step.to.is_empty() => {
            Error::parse("a state's name is empty")
        }
        ([_, _, last], _) if last.chars().all(char::is_alphabetic) => Error::parse(format!(
            "expected `from action to probability` or `from to probability`, found `{found}`; \
             the probability is missing"
        )),
        (_, Some(step)) => parse_weight(step.probability)
            .err()
            .unwrap_or_else(|| not_an_amount(step.reward)),
        _ => Error::parse(format!(
            "expected 3 to 5 fields, `from action to probability reward`, found {}: `{found}`; \
             put quotes round a name or a decimal with a separator in it",
            fields.len()
        )),
    }
}

pub(super) fn not_an_amount(text: &str) -> Error {
    Error::parse(format!(
        "expected a reward or payoff, such as 3, -1/2 or 0.25, found `{}`",
        abridge(text)
    ))
}
