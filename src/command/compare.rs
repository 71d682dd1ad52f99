//! `winways compare`.

use std::cmp::Ordering;

use crate::ErrorKind;
use crate::command::failure::Failure;
use crate::command::field::Field;
use crate::command::games::{Rulesets, Solvable};
use crate::command::graphs::Graphs;
use crate::command::input;
use crate::command::report::Report;
use crate::command::session::Session;
use crate::text::abridge;

#[derive(Debug, clap::Args)]
#[command(
    override_usage = "winways compare [OPTIONS] [RULESET] POSITION POSITION",
    after_help = "\
Field: order, one of <, =, > and || (confused), from Left's side.

Examples:
  winways compare '^' '*'
  winways compare towers 'WBB WBB WB' W"
)]
pub struct Arguments {
    /// A ruleset and two positions, or two values; `-` for one of the two reads one a line
    #[arg(required = true, num_args = 2..=3, value_name = "GAME")]
    words: Vec<String>,
    #[command(flatten)]
    graphs: Graphs,
}

pub fn run(arguments: &Arguments, session: &Session) -> Result<(), Failure> {
    let (name, positions) = match &arguments.words[..] {
        [name, a, b] => (name.as_str(), [a, b]),
        [name, _] if session.is_ruleset(name) => {
            return Err(Failure::usage(format!(
                "expected two positions after `{name}`"
            )));
        }
        [a, b] => (session.sole_ruleset().unwrap_or("value"), [a, b]),
        _ => return Err(Failure::usage("expected a ruleset and two positions")),
    };
    let rulesets = Rulesets::named(&[name.to_owned()], arguments.graphs, session)?;
    rulesets.require_last_move()?;
    input::for_each(session, positions.map(String::clone).into(), |positions| {
        let mut report = Report::new(session, &["order"], &[])?;
        let a = rulesets
            .solvable(&positions[..1], session)
            .map_err(|failure| match &arguments.words[..] {
                [first, _] if name == "value" => blame_misspelling(failure, first, session),
                _ => failure,
            })?;
        let b = rulesets.solvable(&positions[1..], session)?;
        report.field("order", || {
            let order = match (a, b) {
                (Solvable::Short(a), Solvable::Short(b)) => a.compare(&b)?,
                (a, b) => {
                    (a.into_loopy().with_limits(session.limits())).compare(&b.into_loopy())?
                }
            };
            let (sign, meaning) = match order {
                Some(Ordering::Less) => ("<", "the second is better for Left"),
                Some(Ordering::Equal) => ("=", "they are worth the same"),
                Some(Ordering::Greater) => (">", "the first is better for Left"),
                None => ("||", "confused: neither is always as good as the other"),
            };
            Ok(Field::text(sign).shown_as(format!("{sign} ({meaning})")))
        })?;
        report.finish()
    })
}

/// The first of two words is read as a value, but may have been meant for a ruleset.
fn blame_misspelling(failure: Failure, word: &str, session: &Session) -> Failure {
    let is_name = word.chars().all(|c| c.is_alphabetic() || c == '-');
    let is_unread =
        matches!(&failure, Failure::Answer(error, _) if error.kind() == ErrorKind::Parse);
    let alike = session.catalogue.alike(word);
    if !is_name || !is_unread || alike.is_empty() {
        return failure;
    }
    Failure::usage(format!(
        "`{}` is no value and no ruleset; expected two values, or a ruleset such as {} and two \
         positions",
        abridge(word),
        alike.join(" or ")
    ))
}
