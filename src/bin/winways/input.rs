//! Expressions and positions, from the arguments or a line at a time from standard input.

use std::io::{self, BufRead, Write};

use winways::{Error, ErrorKind};

use crate::failure::Failure;
use crate::field::{LONGEST_TEXT, abridge};
use crate::session::Session;

/// Calls `answer` with `inputs`; or if one is `-`, with each line of standard input in its place.
/// It stops at the first error, so the answers always line up with the lines that are not blank.
pub fn for_each(
    session: &Session,
    mut inputs: Vec<String>,
    mut answer: impl FnMut(&[String]) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let dashes = Vec::from_iter((0..inputs.len()).filter(|&index| inputs[index] == "-"));
    let index = match dashes[..] {
        [] => return answer(&inputs),
        [index] => index,
        _ => {
            return Err(Failure::usage(
                "only one position can be read from standard input",
            ));
        }
    };
    let limits = session.limits();
    for (number, line) in (1..).zip(io::stdin().lock().lines()) {
        let unreadable = |error| Error::new(ErrorKind::Io, format!("cannot read it: {error}"));
        let place = |failure: Failure| failure.on_input_line(number);
        let line = line.map_err(|error| place(unreadable(error).into()))?;
        inputs[index] = line.trim_start_matches('\u{feff}').trim_end().to_owned();
        if inputs[index].is_empty() {
            continue;
        }
        // An answer that comes straight from a theorem or a table never looks at the clock.
        limits.check().map_err(|error| place(error.into()))?;
        if !session.options.json {
            writeln!(
                io::stdout(),
                "{}> {}",
                if number > 1 { "\n" } else { "" },
                abridge(&inputs[index], LONGEST_TEXT, &mut false)
            )?;
        }
        answer(&inputs).map_err(place)?;
    }
    Ok(())
}

/// Puts the flags first and `--` before the rest, so that an argument such as `-1/2` is input.
pub fn separate_flags(command: &clap::Command, mut arguments: Vec<String>) -> Vec<String> {
    const FREE_FORM: [&str; 5] = ["value", "solve", "compare", "play", "draw"];
    let takes_value = |flag: &str| {
        let mut known = command
            .get_subcommands()
            .chain([command])
            .flat_map(clap::Command::get_arguments);
        known.any(|known| {
            known.get_long() == flag.strip_prefix("--") && known.get_action().takes_values()
        })
    };
    let is_flag = |text: &str| {
        let long = text
            .strip_prefix("--")
            .is_some_and(|name| name.len() > 1 && name.starts_with(char::is_lowercase));
        long || text == "-h"
    };
    let mut rest = arguments.iter().skip(1).cloned();
    let (mut flags, mut words) = (Vec::new(), Vec::new());
    while let Some(argument) = rest.next() {
        if argument == "--" {
            words.extend(rest.by_ref());
        } else if is_flag(&argument) {
            let value = takes_value(&argument).then(|| rest.next()).flatten();
            flags.push(value.map_or(argument.clone(), |value| format!("{argument}={value}")));
        } else {
            words.push(argument);
        }
    }
    if words
        .first()
        .is_some_and(|name| FREE_FORM.contains(&name.as_str()))
    {
        arguments.truncate(1);
        arguments.push(words.remove(0));
        arguments.extend(flags.into_iter().chain(["--".to_owned()]).chain(words));
    }
    arguments
}
