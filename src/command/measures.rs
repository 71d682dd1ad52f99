//! The fields that come from a short game's value.

use crate::partizan::{Calculator, Value};
use crate::{BigRational, BigUint, Error, ErrorKind, Player};

use crate::command::failure::Failure;
use crate::command::field::{Field, LONGEST_TEXT};
use crate::command::report::Report;
use crate::command::session::Session;

pub const FIELDS: [&str; 8] = [
    "outcome",
    "value",
    "left_stop",
    "right_stop",
    "mean",
    "temperature",
    "birthday",
    "atomic_weight",
];

/// The fields that come from a value, but only when they are asked for.
pub const CALCULUS: [&str; 5] = [
    "latex",
    "uptimal",
    "extended_atomic_weight",
    "follower_count",
    "stop_count",
];

/// A canonical form can be exponentially longer as text than in memory.
pub const LONGEST_VALUE: usize = 100_000_000;

/// All the [`FIELDS`] but the outcome, and those of the [`CALCULUS`].
pub fn describe(
    report: &mut Report<'_>,
    value: &Value,
    calculator: &mut Calculator,
    session: &Session,
) -> Result<(), Failure> {
    report.field("value", || text(value, calculator, session))?;
    report.field("left_stop", || Ok(value.stop(Player::Left)))?;
    report.field("right_stop", || Ok(value.stop(Player::Right)))?;
    report.field("mean", || calculator.mean(value))?;
    report.field("temperature", || calculator.temperature(value))?;
    report.field("birthday", || calculator.birthday(value).map(count))?;
    // JSON keeps the narrower meaning of `atomic_weight`, which programs rely on.
    let stands_for_both = !session.options.json && !report.wants("extended_atomic_weight");
    for (name, is_extended) in [
        ("atomic_weight", stands_for_both),
        ("extended_atomic_weight", true),
    ] {
        report.field(name, || {
            let weight = match is_extended {
                true => calculator.extended_atomic_weight(value)?,
                false => calculator.atomic_weight(value)?,
            };
            (weight.map(|weight| text(&weight, calculator, session))).transpose()
        })?;
    }
    report.field("latex", || {
        latex(&|longest| value.latex_abridged(longest), session)
    })?;
    report.field("uptimal", || {
        Ok(calculator.uptimal(value)?.map(Field::text))
    })?;
    report.field("follower_count", || {
        Ok(count(calculator.followers(value)?.len().into()))
    })?;
    report.field("stop_count", || calculator.stop_count(value).map(count))
}

fn count(count: BigUint) -> BigRational {
    BigRational::from_integer(count.into())
}

/// The field for any value's `latex_abridged`. What people see compiles even where it is abridged.
pub fn latex(abridged: &dyn Fn(usize) -> String, session: &Session) -> Result<Field, Error> {
    /// Far more than LaTeX can set as one formula.
    const LONGEST: usize = 1_000_000;
    let json = session.options.json;
    match abridged(if json { LONGEST } else { LONGEST_TEXT }) {
        whole if !whole.contains(r"\ldots") => Ok(Field::Verbatim(whole)),
        start if !json => Ok(Field::Abridged(start)),
        _ => Err(Error::new(
            ErrorKind::Limit,
            format!("the value has more than {LONGEST} characters, which is too long for LaTeX"),
        )),
    }
}

pub fn text(value: &Value, calculator: &mut Calculator, session: &Session) -> Result<Field, Error> {
    if let Some(number) = value.as_number() {
        return Ok(number.into());
    }
    if !session.options.json {
        let text = format!("{value:#.LONGEST_TEXT$}");
        return Ok(if text.ends_with("...") {
            Field::Abridged(text)
        } else {
            text.into()
        });
    }
    // The size is the cheaper to find, and the text is never shorter.
    let (size, longest) = (calculator.size(value)?, LONGEST_VALUE.into());
    if size > longest || calculator.text_len(value)? > longest {
        let message = format!(
            "the canonical form has {size} positions, and more than {LONGEST_VALUE} characters as \
             text; leave it out with --fields"
        );
        return Err(Error::new(ErrorKind::Limit, message));
    }
    Ok(Field::text(value))
}
