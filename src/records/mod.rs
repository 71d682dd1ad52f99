//! Delimited text, as spreadsheets save it and people type it.
//!
//! A file does not say what separates its fields, so the caller says what a row looks like, and
//! the separator is the one that gives the most such rows among the first lines.

mod encoding;
mod fields;
mod names;

use std::borrow::Cow;

pub(crate) use encoding::decode;
use fields::{Separator, split, split_plain};
pub(crate) use names::lookalikes;

use crate::error::Error;

/// How many lines with content decide the layout.
const SAMPLE: usize = 40;

/// What the rows of one kind of file look like.
#[derive(Clone, Copy)]
pub(crate) struct Format {
    /// Whether these fields have the shape of a row of data.
    pub(crate) fits: fn(&[Cow<str>]) -> bool,
    /// For a header, the column of each field of a row, in the row's order.
    pub(crate) header: fn(&[Cow<str>]) -> Option<Vec<usize>>,
}

/// A line with content.
#[derive(Debug, Default)]
pub(crate) struct Record<'a> {
    /// Counted from 1.
    pub(crate) line: usize,
    /// Without quotes, the white space around them, and empty ones at the end.
    pub(crate) fields: Vec<Cow<'a, str>>,
    /// Whether the format's `fits` accepts the fields.
    pub(crate) fits: bool,
    /// Whether they fit only with another separator than the file's.
    pub(crate) is_irregular: bool,
}

/// The records of a file, without comments, empty rows, the header and any title above it.
pub(crate) struct Records<'a> {
    format: Format,
    lines: Lines<'a>,
    separator: Separator,
    /// The empty columns to the left of the table.
    margin: usize,
    /// The header's columns, and how many it has.
    columns: Option<(Vec<usize>, usize)>,
    /// Whether names hold spaces, so that no other separator may be tried on a line.
    has_spaces: bool,
    record: Record<'a>,
}

#[derive(Clone)]
struct Lines<'a> {
    rest: &'a str,
    read: usize,
}

impl<'a> Iterator for Lines<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        const ENDINGS: [char; 5] = ['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}'];
        let text = Some(self.rest).filter(|text| !text.is_empty())?;
        let (line, rest) = text.split_once(ENDINGS).unwrap_or((text, ""));
        let is_pair = text[line.len()..].starts_with("\r\n");
        self.rest = &rest[usize::from(is_pair)..];
        self.read += 1;
        Some(line)
    }
}

impl<'a> Records<'a> {
    pub(crate) fn new(text: &'a str, format: Format) -> Self {
        let mut lines = Lines {
            rest: text,
            read: 0,
        };
        // Excel reads and writes a first line that names the separator.
        let first = lines.clone().next().unwrap_or("");
        let first = first.trim_start_matches(['\u{feff}', '"']);
        if first.starts_with("sep=") && first.trim_end_matches('"').len() == 5 {
            lines.next();
        }
        let mut best = None;
        for separator in Separator::ALL {
            let mut records = Self {
                format,
                lines: lines.clone(),
                separator,
                margin: 0,
                columns: None,
                has_spaces: false,
                record: Record::default(),
            };
            let score = records.survey();
            // `Any` fits whatever the others do, so it is the choice only if nothing else fits.
            let is_better = |(most, _): &((usize, usize), Self)| {
                score > *most && (separator != Separator::Any || (most.0 == 0 && score.0 > 0))
            };
            if best.as_ref().is_none_or(is_better) {
                best = Some((score, records));
            }
        }
        best.expect("there are separators").1
    }

    /// Finds the margin and the header, moves past the header, and counts the rows that fit
    /// and, to choose for a file in which none does, the rows that are split at all.
    fn survey(&mut self) -> (usize, usize) {
        let (mut lines, mut sample) = (self.lines.clone(), Vec::new());
        while let Some(line) = lines.next().filter(|_| sample.len() < SAMPLE) {
            let mut fields = Vec::new();
            if split(line, self.separator, &mut fields).is_ok() && !fields.is_empty() {
                sample.push((fields, lines.clone()));
            }
        }
        let margins = sample.iter().filter_map(|(fields, _)| {
            let margin = fields.iter().position(|field| !field.is_empty())?;
            (fields.len() > margin + 1).then_some(margin)
        });
        self.margin = margins.min().unwrap_or(0);
        let divided = sample.iter().filter(|(fields, _)| fields.len() > 1).count();
        let mut score = 0;
        let mut sample = sample.into_iter().peekable();
        while let Some((fields, after)) = sample.next() {
            self.record.fields = fields;
            self.drop_margin();
            let fields = &self.record.fields;
            // A sentence can hold a header's words, but then names columns that the rows lack.
            let next = sample.peek().filter(|_| self.separator == Separator::Space);
            let width = next.map_or(usize::MAX, |(next, _)| next.len());
            let is_usable = |columns: &Vec<usize>| {
                (columns.iter().enumerate()).all(|(i, &column)| column == i || column < width)
            };
            if let Some(columns) =
                (self.format.header)(fields).filter(|c| score == 0 && is_usable(c))
            {
                (self.columns, self.lines) = (Some((columns, fields.len())), after);
                score += 1;
            } else if self.arrange() {
                self.note_spaces();
                score += 1;
            }
        }
        (score, if score == 0 { divided } else { 0 })
    }

    fn drop_margin(&mut self) {
        let fields = &mut self.record.fields;
        if fields.iter().take_while(|f| f.is_empty()).count() >= self.margin {
            fields.drain(..self.margin);
        }
    }

    /// Puts the fields in the format's order, and says whether they fit.
    #[inline]
    fn arrange(&mut self) -> bool {
        let fields = &mut self.record.fields;
        // A row longer than the header is left whole: a separator has split one of its fields.
        if let Some((columns, width)) = &self.columns
            && fields.len() <= *width
            && !columns.iter().copied().eq(0..*width)
        {
            let take = |&column: &usize| fields.get_mut(column).map(std::mem::take);
            *fields = columns
                .iter()
                .map(take)
                .map(Option::unwrap_or_default)
                .collect();
            while fields.pop_if(|field| field.is_empty()).is_some() {}
        }
        (self.format.fits)(fields)
    }

    fn note_spaces(&mut self) {
        self.has_spaces |= self.record.fields.iter().any(|field| field.contains(' '));
    }

    /// Whether the file has a header. If not, its first records may be a title.
    pub(crate) fn has_header(&self) -> bool {
        self.columns.is_some()
    }

    /// The next record, whether or not it fits.
    ///
    /// # Errors
    /// A line cannot be split: its quotes do not match, say.
    #[inline]
    pub(crate) fn read(&mut self) -> Result<Option<&Record<'a>>, Error> {
        let text = self.lines.rest;
        if let Some(length) = split_plain(text, self.separator, &mut self.record.fields)
            && self.arrange()
        {
            self.lines.rest = &text[length..];
            self.lines.read += 1;
            let record = &mut self.record;
            (record.line, record.fits, record.is_irregular) = (self.lines.read, true, false);
            return Ok(Some(record));
        }
        Ok(self.read_carefully()?.then_some(&self.record))
    }

    fn read_carefully(&mut self) -> Result<bool, Error> {
        while let Some(line) = self.lines.next() {
            self.record.line = self.lines.read;
            let mut others = Separator::ALL.into_iter();
            let is_regular = self.fits_with(line, self.separator);
            if is_regular {
                self.note_spaces();
            }
            // An empty cell is a fault to report, and no sign of another separator.
            let may_differ = !self.has_spaces && !self.record.fields.iter().any(|f| f.is_empty());
            let own = self.separator;
            let holds_own = |field: &Cow<str>| field.contains(|c| own.matches(c));
            self.record.is_irregular = !is_regular
                && may_differ
                && others.any(|other| {
                    self.fits_with(line, other) && !self.record.fields.iter().any(holds_own)
                });
            self.record.fits = is_regular || self.record.is_irregular;
            if self.record.fits {
                return Ok(true);
            }
            split(line, self.separator, &mut self.record.fields)
                .map_err(|fault| Error::parse(fault).at_line(self.record.line))?;
            self.drop_margin();
            let fields = &self.record.fields;
            // A spreadsheet quotes a comment that holds its separator.
            let is_comment = fields.len() == 1 && fields[0].starts_with('#');
            let is_repeated_header = self.has_header() && (self.format.header)(fields).is_some();
            if !(fields.is_empty() || is_comment || is_repeated_header) {
                self.arrange();
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn fits_with(&mut self, line: &'a str, separator: Separator) -> bool {
        let is_split = split(line, separator, &mut self.record.fields).is_ok();
        self.drop_margin();
        is_split && !self.record.fields.is_empty() && self.arrange()
    }
}
