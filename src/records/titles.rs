//! The lines above a list's first row, which may be its title or may be mistyped rows.

use std::borrow::Cow;

use super::layout::Fields;
use crate::error::Error;

/// The most lines that a title may have.
pub(super) const LONGEST: usize = 100;

/// A line that is no row, with the fault that it is if it is no title either.
pub(crate) struct Title<'a> {
    pub(crate) fields: Fields<'a>,
    pub(crate) fault: Error,
}

/// Only the whole file shows whether they are titles, so they are kept until its end.
#[derive(Default)]
pub(crate) struct Titles<'a>(Vec<Title<'a>>);

impl<'a> Titles<'a> {
    /// Whether a line that is no row can be passed over. One that `is_above` the rows is kept. One
    /// among them must be a copy, as files that were joined each bring their title.
    pub(crate) fn admit(
        &mut self,
        fields: &[Cow<'a, str>],
        is_above: bool,
        fault: impl FnOnce() -> Error,
    ) -> bool {
        let is_copy = self.iter().any(|title| title.fields == fields);
        let is_new = !is_copy && is_above && self.0.len() < LONGEST;
        if is_new {
            let (fields, fault) = (fields.to_vec(), fault());
            self.0.push(Title { fields, fault });
        }
        is_copy || is_new
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Title<'a>> {
        self.0.iter()
    }

    pub(crate) fn retain(&mut self, is_kept: impl FnMut(&Title<'a>) -> bool) {
        self.0.retain(is_kept);
    }

    /// The fault of the first line with a digit, as the likeliest to be meant for a row that holds a
    /// number; or else of the first line.
    pub(crate) fn likeliest_fault(&self) -> Option<Error> {
        let lacks_digit =
            |title: &&Title| !title.fields.iter().any(|f| f.contains(char::is_numeric));
        Some(self.iter().min_by_key(lacks_digit)?.fault.clone())
    }
}
