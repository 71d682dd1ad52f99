//! `winways value`.

use crate::loopy::Calculator as LoopyCalculator;
use crate::partizan::{Calculator, Explanation, Simplification, Value};
use crate::{BigUint, Error, ErrorKind};

use crate::command::failure::Failure;
use crate::command::field::{Field, LONGEST_TEXT};
use crate::command::measures::{CALCULUS, FIELDS, LONGEST_VALUE, describe};
use crate::command::report::Report;
use crate::command::session::Session;
use crate::command::{input, loopy, misere};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Fields: outcome, value, left_stop, right_stop, mean, temperature, birthday, atomic_weight.
A value with cycles also has left_result, right_result, kind, onside and offside. Any value has
these if --fields names them, and degree, onside_positions, offside_positions and grundy.
Also when named: latex, uptimal, extended_atomic_weight, follower_count, stop_count, and
explanation, which says which options are dominated and which reverse.

Functions: cool(g, t), freeze(g), heat(g, t), overheat(g, from, to), reduce(g), norton(g, unit),
conway(g, h), power(g, n), power_to(g, n), times(n, g).

Examples:
  winways value '{2,3|4,5}'
  winways value '3|2||1 + ^*' --json
  winways value 'upon + {0|pass} + tis'
  winways value 'cool({3|1}, 1)' --fields value,latex
  winways value '{-1,^|1}' --fields explanation
  winways value '+-2 + Tiny(1)' --fields mean,temperature")]
pub struct Arguments {
    /// A value or a sum of values, or `-` to read one a line from standard input
    #[arg(required = true)]
    expression: Vec<String>,
    /// Read an impartial game, in which whoever moves last loses
    #[arg(long)]
    misere: bool,
}

pub fn run(arguments: &Arguments, session: &Session) -> Result<(), Failure> {
    if arguments.misere {
        return misere::value(arguments.expression.join(" "), session);
    }
    let mut calculator = Calculator::new();
    input::for_each(session, [arguments.expression.join(" ")].into(), |inputs| {
        let extra = [extra_fields(), vec!["explanation"]].concat();
        let mut report = Report::new(session, &FIELDS, &extra)?;
        calculator.set_limits(session.limits());
        let value = match calculator.parse(&inputs[0]) {
            Err(error) if error.kind() == ErrorKind::Parse => {
                let mut calculator = LoopyCalculator::new().with_limits(session.limits());
                return loopy::value(&calculator.parse(&inputs[0])?, session);
            }
            value => value?,
        };
        report.field("outcome", || Ok(Field::from(value.outcome())))?;
        describe(&mut report, &value, &mut calculator, session)?;
        loopy::results(&mut report, || Ok(value.outcome().into()))?;
        loopy::describe(&mut report, &value.clone().into(), session)?;
        report.field("grundy", || {
            Ok(value.as_nimber().map(|n| Field::text(n.get())))
        })?;
        report.field("explanation", || {
            explanation(&calculator.explain(&inputs[0])?, &mut calculator, session)
        })?;
        report.finish()
    })
}

/// The fields that any two-player game gives when they are asked for.
pub fn extra_fields() -> Vec<&'static str> {
    [&loopy::FIELDS[..], &CALCULUS].concat()
}

/// A sentence a step for people, and an object a step in JSON.
fn explanation(
    explanation: &Explanation,
    calculator: &mut Calculator,
    session: &Session,
) -> Result<Field, Error> {
    if !session.options.json {
        let sentence = |step| match format!("{step:#.LONGEST_TEXT$}") {
            text if text.contains("...") => Field::Abridged(text),
            text => text.into(),
        };
        return Ok(match explanation.steps() {
            [] => Field::text(explanation),
            steps => Field::list(steps.iter().map(sentence)),
        });
    }
    let mut length = BigUint::ZERO;
    let mut text = |value: &Value| {
        length += calculator.text_len(value)?;
        if length > LONGEST_VALUE.into() {
            let message = format!("the explanation has more than {LONGEST_VALUE} characters");
            return Err(Error::new(ErrorKind::Limit, message));
        }
        Ok(Field::text(value))
    };
    let mut steps = Vec::new();
    for step in explanation.steps() {
        let (player, option, reason, rest) = match step {
            Simplification::Dominated { player, option, by } => {
                (player, option, "dominated", vec![("by", text(by)?)])
            }
            Simplification::Reversed {
                player,
                option,
                through,
                replacements,
            } => {
                let replacements = replacements
                    .iter()
                    .map(&mut text)
                    .collect::<Result<_, _>>()?;
                let rest = vec![
                    ("through", text(through)?),
                    ("replacements", Field::List(replacements)),
                ];
                (player, option, "reversed", rest)
            }
        };
        let start = [
            ("player", player.to_string().to_lowercase().into()),
            ("option", text(option)?),
            ("reason", Field::text(reason)),
        ];
        steps.push(Field::map(start.into_iter().chain(rest)));
    }
    Ok(Field::List(steps))
}
