//! `winways sequence`.

use winways::impartial::rulesets::{Grundy, Octal, Subtraction};
use winways::impartial::sequence::NimSequence;
use winways::{Error, ErrorKind};

use crate::failure::Failure;
use crate::field::Field;
use crate::report::Report;
use crate::session::Session;

/// The field `values` is built whole before it is printed.
const MOST_LISTED: u64 = 10_000_000;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Fields: last, max, sum, period, preperiod; and values, only when asked for.

Examples:
  winways sequence kayles --up-to 200
  winways sequence 0.16 --up-to 1000000000000000000
  winways sequence subtraction:1,3,4 --up-to 20 --fields values")]
pub struct Arguments {
    /// `kayles`, `grundy`, `subtraction:1,3,4`, or an octal code such as `0.07` or `4.7`
    ruleset: String,
    /// The largest heap
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    up_to: u64,
}

/// The nim-sequence of the ruleset with this name.
pub fn named(ruleset: &str) -> Result<NimSequence, Failure> {
    let is_code = |c: char| c.is_ascii_digit() || c == '.' || c == '·';
    match (ruleset, ruleset.split_once(':')) {
        ("kayles", _) => Ok(Octal::kayles().sequence()),
        ("grundy", _) => Ok(Grundy::new().sequence()),
        (_, Some(("subtraction", set))) => (set.parse().map(|game: Subtraction| game.sequence()))
            .map_err(Failure::within("the subtraction set")),
        _ if ruleset.starts_with(is_code) => (ruleset.parse().map(|game: Octal| game.sequence()))
            .map_err(Failure::within("the octal code")),
        _ => Err(Failure::usage(format!(
            "`{ruleset}` has no nim-sequence here; use `kayles`, `grundy`, `subtraction:1,3,4` \
             or an octal code such as `0.77`"
        ))),
    }
}

pub fn run(arguments: &Arguments, session: &Session) -> Result<(), Failure> {
    let sequence = named(&arguments.ruleset)?.with_limits(session.limits());
    let up_to = arguments.up_to;
    let usual = ["last", "max", "sum", "period", "preperiod"];
    let mut report = Report::new(session, &usual, &["values"])?;
    if report.wants("values") && up_to > MOST_LISTED {
        let message = format!("`values` lists heaps up to {MOST_LISTED}, not {up_to}");
        return Err(Error::new(ErrorKind::Limit, message).into());
    }
    report.field("last", || Ok(Field::text(sequence.value(up_to)?.get())))?;
    report.field("max", || Ok(Field::text(sequence.max(up_to)?.get())))?;
    report.field("sum", || Ok(Field::text(sequence.sum(up_to)?)))?;
    report.field("period", || {
        Ok(match sequence.period(up_to)? {
            Some(proved) => Field::text(proved.period()),
            None => Field::Null.shown_as(format!("not proved by heaps 0 to {up_to}")),
        })
    })?;
    report.field("preperiod", || {
        Ok((sequence.period(up_to)?).map(|proved| Field::text(proved.preperiod())))
    })?;
    report.field("values", || {
        let values = sequence.values(up_to)?.map(|value| value.get().to_string());
        Ok(match session.options.json {
            true => Field::list(values),
            false => Field::list(in_rows(values)),
        })
    })?;
    report.finish()
}

/// Twenty values to a line, after the heap that it starts with.
fn in_rows(values: impl Iterator<Item = String>) -> Vec<String> {
    const ROW: usize = 20;
    let values = Vec::from_iter(values);
    let width = values.iter().map(String::len).max().unwrap_or(0);
    let margin = (values.len() - 1).to_string().len();
    let line = |(row, values): (usize, &[String])| {
        let cells = Vec::from_iter(values.iter().map(|value| format!("{value:>width$}")));
        format!("{:margin$}: {}", row * ROW, cells.join(" "))
    };
    values.chunks(ROW).enumerate().map(line).collect()
}
