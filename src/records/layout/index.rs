//! A first column that only numbers the rows.

use super::{Fields, Headers, Layout, Sample};
use crate::records::cell::{is_numeric, whole};

impl<'a> Layout<'a> {
    /// A column that is numbered under an empty heading is an index, unless the rows need it.
    pub(super) fn doubt_first_column(&mut self, sample: &Sample, fitting: &[usize]) {
        let top = fitting.first().map_or(0, |first| first.saturating_sub(1));
        if let [header, rows @ ..] = &sample.rows[top..]
            && header.first().is_some_and(|first| first.is_empty())
            && rows.iter().all(|row| row.len() <= header.len())
            && rows.len() > 1
            && rows
                .iter()
                .map(|row| whole(&row[0]))
                .is_sorted_by(|a, b| a.is_some() && a < b)
        {
            let doubt = "the first column has no heading and looks like an index, but is read as \
                         states; if it is an index, a column is missing";
            self.doubt(sample.texts[top].0, doubt);
        }
    }

    /// The layout in which the first column numbers the rows, as in pandas and R, if it fits more
    /// rows than `rival`; and where in the sample those rows begin.
    pub(super) fn with_index(
        mut self,
        sample: &Sample<'a>,
        rival: usize,
        headers: Headers,
    ) -> Option<(Self, usize)> {
        let mut next = usize::MAX;
        let is_in_index = |row: &&Fields| match row.first().and_then(|first| whole(first)) {
            Some(number) if row.len() > 2 => number < std::mem::replace(&mut next, number),
            _ => false,
        };
        let top = sample.rows.len() - sample.rows.iter().rev().take_while(is_in_index).count();
        let (above, rows) = sample.rows.split_at(top);
        let width = rows.iter().map(Vec::len).max()?;
        // The index has an empty heading. Where that is left out, the header is indented or quoted.
        let (headings, is_sure) = match above.last().map(Vec::as_slice) {
            Some([first, rest @ ..]) if first.is_empty() && rest.len() + 1 >= width => (rest, true),
            Some(all) if all.len() + 1 == width => {
                (all, sample.texts[top - 1].1.starts_with([' ', '"']))
            }
            _ => (&[][..], false),
        };
        let unnumbered = Vec::from_iter(rows.iter().map(|row| row[1..].to_vec()));
        let mut header = (self.format.header)(headings, &unnumbered);
        let has_names = rows.iter().all(|row| !is_numeric(&row[1]));
        let is_likely =
            headers == Headers::Guessed && rival == 0 && rows.len() > 1 && counts_up(rows);
        if !(is_sure || is_likely && (header.is_some() || has_names)) {
            return None;
        }
        let width = width.max(headings.len() + 1);
        (header.iter_mut().flat_map(|header| &mut header.columns)).for_each(|column| *column += 1);
        let columns = header
            .as_ref()
            .map_or_else(|| (1..width).collect(), |header| header.columns.clone());
        (self.columns, self.header) = (Some((columns, width)), header);
        let title = &above[..top.saturating_sub(1)];
        let is_data =
            |row: &Fields| row.len() >= width && (row[0].is_empty() || whole(&row[0]).is_some());
        if self.fitting(sample, top).len() <= rival || title.iter().any(is_data) {
            return None;
        }
        if !is_sure {
            let doubt = "the first column is taken for the rows' numbers, and is ignored; \
                         a header that names every column settles it";
            self.doubt(sample.texts[top].0, doubt);
        }
        if let Some(header) = top.checked_sub(1) {
            self.lines = sample.after[header].clone();
        }
        (self.headings, self.has_index) = (headings.to_vec(), true);
        Some((self, top))
    }
}

/// Whether a row that fits goes from a whole number to a name that is none.
pub(super) fn is_numbered(row: &Fields) -> bool {
    whole(&row[0]).is_some() && whole(&row[1]).is_none()
}

/// Whether the rows' first fields count from 0 or from 1.
fn counts_up(rows: &[Fields]) -> bool {
    let numbers = || rows.iter().map(|row| whole(row.first()?));
    (0..2).any(|first| numbers().eq((first..first + rows.len()).map(Some)))
}
