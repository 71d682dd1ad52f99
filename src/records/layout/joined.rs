//! Headers among the rows: files that were joined each bring their own.

use std::borrow::Cow;

use super::Layout;
use crate::error::Error;
use crate::records::cell::is_one_of;
use crate::records::heading::{FROM, TO};

impl<'a> Layout<'a> {
    /// Whether a row that fits begins as a header might. Few do, and this is quick to see.
    #[inline]
    pub(in crate::records) fn begins_as_header(&self, row: &[Cow<str>]) -> bool {
        !self.headings.is_empty()
            && (self.is_heading(&row[0]) || is_one_of(&row[0], FROM) || is_one_of(&row[0], TO))
    }

    fn is_heading(&self, field: &str) -> bool {
        (self.headings.iter()).any(|heading| heading.eq_ignore_ascii_case(field))
    }

    /// Whether a line is the header again, and so is to be skipped. It warns of one that has a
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
        // Two words that are not this header's are likelier a row.
        let is_likely = || cells.len() > 2 || cells.iter().all(|cell| self.is_heading(cell));
        if fits && is_likely() && self.header_in(cells).is_some() {
            let doubt = "this line has a header's words, but is read as data; if it is a header, \
                         put # before it, and keep the columns in one order";
            self.doubt(number, doubt);
        }
        false
    }

    /// Whether a line that does not fit is to be skipped: an empty row, a comment that a spreadsheet
    /// has put in quotes, or a second header.
    ///
    /// # Errors
    /// It is a header for other columns, whose rows would be misread.
    pub(in crate::records) fn is_remark(&self, fields: &[Cow<str>]) -> Result<bool, Error> {
        let (columns, width) = match (fields, &self.columns) {
            ([], _) => return Ok(true),
            ([only], _) => return Ok(only.starts_with('#')),
            (_, None) => return Ok(false),
            _ if is_copy(fields, &self.headings) => return Ok(true),
            (_, Some(table)) => table,
        };
        // A second file's title may hold a header's words.
        let is_sentence = !self.separator.is_mark() && fields.len() > *width;
        match (self.format.header)(fields, &[]).filter(|header| header.is_sure) {
            Some(header)
                if !is_sentence && header.columns.iter().zip(columns).any(|(a, b)| a != b) =>
            {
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
