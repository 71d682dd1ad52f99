//! Headers among the rows: files that were joined each bring their own.

use std::borrow::Cow;

use super::Layout;
use crate::error::Error;
use crate::records::warning::WarningKind;

impl<'a> Layout<'a> {
    /// Whether a row that fits begins with a state's heading. Few do, and this is quick to see.
    #[inline]
    pub(in crate::records) fn begins_as_header(&self, row: &[Cow<str>]) -> bool {
        let is_heading = |&column: &usize| {
            (self.headings.get(column - usize::from(self.has_index)))
                .is_some_and(|heading| heading.eq_ignore_ascii_case(&row[0]))
        };
        (self.columns.as_ref()).is_some_and(|(columns, _)| columns[..2].iter().any(is_heading))
    }

    /// Whether a line is the header again, and so is to be skipped. It warns of one that has the
    /// header's words, and `fits` as a row.
    pub(in crate::records) fn repeats_header(
        &mut self,
        number: usize,
        line: &'a str,
        fits: bool,
    ) -> bool {
        if self.headings.is_empty() {
            return false;
        }
        let cells = self.cells(line);
        if is_copy(&cells, &self.headings) && !self.header_may_be_row {
            return true;
        }
        let [mut one, mut other] = [&cells, &self.headings].map(|row| Vec::from_iter(words(row)));
        one.sort();
        other.sort();
        if fits && one == other {
            let doubt = "this line has the header's words, but is read as data; if it is a header, \
                         put # before it, and keep the columns in one order";
            self.warnings.add(WarningKind::Layout, number, doubt);
        }
        false
    }

    /// Whether a line that does not fit is to be skipped: an empty row, a comment that a spreadsheet
    /// has put in quotes, or a second header.
    ///
    /// # Errors
    /// It is a header for other columns, whose rows would be misread.
    pub(in crate::records) fn is_remark(&self, fields: &[Cow<str>]) -> Result<bool, Error> {
        let columns = match (fields, &self.columns) {
            ([], _) => return Ok(true),
            ([only], _) => return Ok(only.starts_with('#')),
            (_, None) => return Ok(false),
            _ if is_copy(fields, &self.headings) => return Ok(true),
            (_, Some((columns, _))) => columns,
        };
        match (self.format.header)(fields, &[]).filter(|header| header.is_sure) {
            Some(header) if header.columns.iter().zip(columns).any(|(a, b)| a != b) => {
                Err(Error::parse(
                    "this header has its columns in another order than the first; put them in one order",
                ))
            }
            header => Ok(header.is_some()),
        }
    }
}

/// A row's words, whatever its capitals and its empty cells.
fn words(row: &[Cow<str>]) -> impl Iterator<Item = String> {
    (row.iter().filter(|cell| !cell.is_empty())).map(|word| word.to_ascii_lowercase())
}

pub(super) fn is_copy(one: &[Cow<str>], other: &[Cow<str>]) -> bool {
    words(one).eq(words(other))
}
