//! Why the command stopped, and its exit status.

use std::io::{self, Write};
use std::process::ExitCode;

use winways::{Error, ErrorKind, Limit};

const BAD_INPUT: u8 = 2;
const LIMIT_HIT: u8 = 3;

#[derive(Debug)]
pub enum Failure {
    /// An error, and the input that its line and column refer to.
    Answer(Error, Option<String>),
    Output(io::Error),
}

impl Failure {
    pub fn usage(message: impl Into<String>) -> Self {
        Error::new(ErrorKind::Invalid, message).into()
    }

    /// For `map_err`: says which input an error is about, such as a file's name.
    pub fn within(place: impl ToString) -> impl FnOnce(Error) -> Self {
        move |error| Self::Answer(error, Some(place.to_string()))
    }

    pub fn on_input_line(self, number: usize) -> Self {
        match self {
            Self::Answer(error, _) => Self::within("standard input")(error.at_line(number)),
            output => output,
        }
    }

    pub fn report(&self) -> ExitCode {
        let (text, status) = match self {
            // The reader, `head` perhaps, has all that it wanted.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Self::Output(error) => (format!("cannot write the answer: {error}"), BAD_INPUT),
            Self::Answer(error, place) => {
                let status = error.limit().map_or(BAD_INPUT, |_| LIMIT_HIT);
                (describe(error, place.as_deref()), status)
            }
        };
        let _ = writeln!(io::stderr(), "error: {text}");
        ExitCode::from(status)
    }
}

/// The library's wording, but with advice that names flags and not methods.
pub fn describe(error: &Error, place: Option<&str>) -> String {
    let line = error.line().map(|line| format!("line {line}"));
    let column = error.column().map(|column| format!("column {column}"));
    let place: Vec<String> = [place.map(str::to_owned), line, column]
        .into_iter()
        .flatten()
        .collect();
    let advice = match error.limit() {
        Some(Limit::Memory) => "; raise it with --max-memory",
        Some(Limit::Time) => "; raise it with --timeout",
        _ => "",
    };
    let colon = if place.is_empty() { "" } else { ": " };
    let message = error
        .message()
        .replace("`retrograde::Solver`", "this ruleset alone, not in a sum,");
    format!("{}{colon}{message}{advice}", place.join(", "))
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Answer(error, None)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}
