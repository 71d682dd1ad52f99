//! Telling a list's header from its title and its rows.

use std::borrow::Cow;

use super::{Fields, Header, Layout, SAMPLE, Sample};
use crate::records::fields::{Hash, LINE_ENDINGS, Separator, split};
use crate::records::warning::WarningKind;

impl<'a> Layout<'a> {
    /// Returns how many rows of the sample the header and the title take up.
    pub(super) fn find_header(&mut self, sample: &Sample<'a>) -> usize {
        /// A title has few lines that read as rows.
        const MOST_ABOVE: usize = 5;
        let mut above: Vec<usize> = Vec::new();
        for (at, fields) in sample.rows.iter().enumerate() {
            let (below, fits) = (&sample.rows[at + 1..], (self.format.fits)(fields));
            // A sentence can hold a header's words, but then names columns that the rows lack.
            let next = below.first().filter(|_| self.separator == Separator::Space);
            let width = next.map_or(usize::MAX, Vec::len);
            // Bars that are not in quotes belong to a Markdown table.
            let is_barred = |(row, (_, text)): (&Fields, &(usize, &str))| {
                row.iter().any(|field| field == "|") && !text.contains("\"|\"")
            };
            let mut both = sample.rows.iter().zip(&sample.texts).skip(at).take(2);
            let has_bars = self.separator == Separator::Space && both.any(is_barred);
            let is_usable = |header: &Header| {
                let mut columns = header.columns.iter().enumerate();
                !has_bars && columns.all(|(i, &column)| column == i || column < width)
            };
            if let Some(header) = (self.format.header)(fields, below).filter(is_usable) {
                let is_unsure = fits && !header.is_sure;
                let is_apart =
                    |&row: &usize| self.stands_apart(&sample.rows[row], sample.texts[row].1);
                let is_header = (above.is_empty() && !is_unsure)
                    || (!below.is_empty() && above.iter().chain(fits.then_some(&at)).all(is_apart));
                if is_header {
                    if let Some(&first) = above.first().filter(|_| is_unsure) {
                        let doubt = "this line is taken for a title, and a line below it for the \
                                     header; if they are data, put a header above them";
                        (self.warnings).add(WarningKind::Layout, sample.texts[first].0, doubt);
                    }
                    self.columns = Some((header.columns, fields.len()));
                    (self.headings, self.lines) = (fields.clone(), sample.after[at].clone());
                    return at + 1;
                } else if above.is_empty() && !below.is_empty() {
                    let doubt = "this line looks like a header, but other lines have its names, so \
                                 it is read as data; if it is a header, put # before it";
                    (self.warnings).add(WarningKind::Layout, sample.texts[at].0, doubt);
                }
            }
            above.extend(fits.then_some(at));
            if above.len() > MOST_ABOVE {
                break;
            }
        }
        0
    }

    /// Whether no other line of the file has either of the names with which this `row` begins.
    fn stands_apart(&self, row: &[Cow<str>], text: &str) -> bool {
        let (names, mut fields) = (&row[..2], Vec::new());
        !self.lines.clone().any(|line| {
            line != text
                && names.iter().any(|name| line.contains(&**name))
                && [self.separator, Separator::Any]
                    .into_iter()
                    .any(|separator| {
                        split(line, separator, Hash::Comment, &mut fields).is_ok()
                            && fields.iter().any(|field| names.contains(field))
                    })
        })
    }

    /// The number of a line that leaves a quote open above the header, and so would swallow it.
    pub(super) fn open_title(&self) -> Option<usize> {
        let mut lines = self.lines.clone();
        let rows = std::iter::from_fn(|| lines.next_row(self.separator));
        // Rows that cannot be split count too, or a wrong separator would read the whole file.
        let counts =
            |&(_, row): &(usize, &'a str)| row.contains('"') || !self.cells(row).is_empty();
        for (number, row) in rows.filter(counts).take(SAMPLE) {
            if self.is_header(row) {
                break;
            }
            let later = || row.split(LINE_ENDINGS).skip(1);
            // One word and a quote are no row, so they are the end of a field.
            let ends_in_row = later()
                .last()
                .is_some_and(|last| self.cells(last).len() != 1);
            if ends_in_row && later().any(|line| self.is_header(line)) {
                return Some(number);
            } else if (self.format.fits)(&self.cells(row)) {
                break;
            }
        }
        None
    }

    /// A row's fields without any margin, or none if it cannot be split.
    fn cells(&self, row: &'a str) -> Fields<'a> {
        let mut fields = Vec::new();
        if split(row, self.separator, Hash::Comment, &mut fields).is_err() {
            fields.clear();
        }
        fields
            .into_iter()
            .skip_while(|field| field.is_empty())
            .collect()
    }

    /// Between spaces a sentence can hold a header's words, so there it takes more to be one.
    fn is_header(&self, row: &'a str) -> bool {
        (self.format.header)(&self.cells(row), &[]).is_some_and(|header| {
            header.is_sure || header.columns.len() > 2 || self.separator != Separator::Space
        })
    }
}
