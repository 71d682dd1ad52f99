//! What graphs and chains print so that any names read back.
//!
//! A name with a line break can hold anything, even lines that look like rows with another separator. So the
//! text opens with a notice, and its layout is not guessed.

use std::borrow::Cow;
use std::fmt;

use super::fields::LINE_ENDINGS;

const NOTICE: &str = "# spaces separate the fields, and quoted names run over several lines";

/// The name in quotes, unless it has only letters, digits and these `signs`.
pub(crate) fn quote<'a>(name: &'a str, signs: &str) -> Cow<'a, str> {
    match (name.chars()).all(|c| c.is_alphanumeric() || signs.contains(c)) {
        true => name.into(),
        false => format!("\"{}\"", name.replace('"', "\"\"")).into(),
    }
}

/// Writes the notice, if one of these `names` needs it.
pub(crate) fn write_notice(f: &mut fmt::Formatter<'_>, names: &[String]) -> fmt::Result {
    match names.iter().any(|name| name.contains(LINE_ENDINGS)) {
        true => writeln!(f, "{NOTICE}"),
        false => Ok(()),
    }
}

pub(super) fn has_notice(text: &str) -> bool {
    let rest = text.trim_start_matches('\u{feff}').strip_prefix(NOTICE);
    rest.is_some_and(|rest| rest.starts_with(LINE_ENDINGS))
}
