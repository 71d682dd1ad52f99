//! `winways survey`.

use crate::Error;
use crate::command::failure::Failure;
use crate::command::field::Field;
use crate::command::graphs::Graphs;
use crate::command::report::Report;
use crate::command::session::Session;
use crate::command::{games, measures};
use crate::partizan::Calculator;
use crate::survey::{Entry, Shard, Survey};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Fields: positions, distinct_values, hottest; and only when asked for, values (each with a smallest
position), counts (each with its number of positions) and scope (which positions were taken).

Examples:
  winways survey domineering --up-to 12
  winways survey toads --up-to 6 --fields values
  winways survey node-kayles --up-to 7 --fields counts")]
pub struct Arguments {
    /// An impartial or a partizan ruleset
    ruleset: String,
    /// The largest size: the cells of a board, the length of a strip, the tokens of a heap
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    up_to: usize,
}

const FIELDS: [&str; 6] = [
    "scope",
    "positions",
    "distinct_values",
    "hottest",
    "values",
    "counts",
];

pub fn run(arguments: &Arguments, session: &Session) -> Result<(), Failure> {
    let rules = games::open(&arguments.ruleset, Graphs::default(), session)?;
    let surveyor = rules.surveyor()?.with_limits(session.limits());
    #[cfg(feature = "parallel")]
    let surveyor = surveyor.with_threads(session.options.threads.map_or(usize::MAX, Into::into));
    // People are told the scope unasked.
    let first = usize::from(session.options.json);
    let extra = [&FIELDS[..first], &FIELDS[4..]].concat();
    let mut report = Report::new(session, &FIELDS[first..4], &extra)?;
    let survey = surveyor.up_to(arguments.up_to, Shard::WHOLE)?;

    let scope = surveyor
        .scope()
        .map(|scope| scope.replace('N', &arguments.up_to.to_string()));
    report.field("scope", || Ok(scope))?;
    report.field("positions", || Ok(Field::text(survey.positions())))?;
    report.field("distinct_values", || {
        Ok(Field::text(survey.distinct_values()))
    })?;
    report.field("hottest", || {
        Ok(survey.hottest().map(|entry| {
            let temperature = entry.temperature().clone().into();
            Field::map([("position", example(entry)), ("temperature", temperature)])
        }))
    })?;
    report.field("values", || by_value(&survey, example, session))?;
    report.field("counts", || {
        by_value(&survey, |entry| Field::text(entry.count()), session)
    })?;
    report.finish()
}

fn example(entry: &Entry<String>) -> Field {
    Field::text(entry.example())
}

/// Something about each value, in the order of their examples.
fn by_value(
    survey: &Survey<String>,
    item: fn(&Entry<String>) -> Field,
    session: &Session,
) -> Result<Field, Error> {
    let limits = session.limits();
    let calculator = &mut Calculator::new().with_limits(limits.clone());
    let pair = |entry: &Entry<String>| {
        limits.check()?;
        let text = match measures::text(entry.value(), calculator, session)? {
            Field::Text(text) | Field::Abridged(text) => text,
            _ => entry.value().to_string(),
        };
        Ok((text, item(entry)))
    };
    survey
        .entries()
        .map(pair)
        .collect::<Result<_, _>>()
        .map(Field::Map)
}
