//! Where a list's table stands in its file: the separator, the margin, the header and any index.

mod choice;
mod header;
mod index;
mod joined;
mod survey;
mod version_1;

use std::borrow::Cow;
use std::cell::OnceCell;

use super::fields::{Hash, Separator, split};
use super::lines::Lines;
use super::warning::{WarningKind, Warnings};

/// How many lines with content decide the layout.
pub(super) const SAMPLE: usize = 40;

/// A row's fields, without quotes, the white space around them, and empty ones at the end.
pub(crate) type Fields<'a> = Vec<Cow<'a, str>>;

/// What the rows of one kind of file look like.
#[derive(Clone, Copy)]
pub(crate) struct Format {
    /// Whether these fields have the shape of a row of data, which begins with two names.
    pub(crate) fits: fn(&[Cow<str>]) -> bool,
    /// Recognises a header, given some of the rows below it.
    pub(crate) header: fn(&[Cow<str>], &[Fields]) -> Option<Header>,
}

#[derive(Clone)]
pub(crate) struct Header {
    /// The column of each field of a row, in the row's order.
    pub(crate) columns: Vec<usize>,
    /// Whether its words leave no doubt. If not, the other lines must bear it out: where it could
    /// be a row, none of them may have its names.
    pub(crate) is_sure: bool,
    /// Whether it holds even if no row fits it. Format version 1 knew no other headers.
    pub(crate) is_binding: bool,
}

/// Which lines may be taken for the header. Each kind includes those before it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Headers {
    Binding,
    Likely,
    /// Also one that could be a title, and an index that could be states.
    Guessed,
}

#[derive(Clone)]
pub(super) struct Layout<'a> {
    pub(super) format: Format,
    pub(super) separator: Separator,
    /// The lines below the header.
    pub(super) lines: Lines<'a>,
    /// The empty columns to the left of the table.
    margin: usize,
    /// The header's columns, and how many the table has.
    pub(super) columns: Option<(Vec<usize>, usize)>,
    pub(super) headings: Fields<'a>,
    /// What the headings say. An index may stand below headings that say nothing.
    header: Option<Header>,
    /// Whether a copy of the header is a row too, as `from to` is in a graph.
    header_may_be_row: bool,
    /// Whether the first column numbers the rows, under no heading that says so.
    pub(super) has_index: bool,
    /// Whether there is no header, and each row goes from a whole number to a name that is none.
    pub(super) is_numbered: bool,
    /// Whether names hold spaces, so that no other separator may be tried on a line.
    pub(super) has_spaces: bool,
    pub(super) warnings: Warnings,
}

/// The first lines with content.
#[derive(Default)]
struct Sample<'a> {
    rows: Vec<Fields<'a>>,
    /// Each row's number and text.
    texts: Vec<(usize, &'a str)>,
    after: Vec<Lines<'a>>,
    /// Whether no other line has a row's names. Finding out takes a pass over the whole file.
    is_apart: Vec<OnceCell<bool>>,
    /// How many rows come before the last line that cannot be split.
    before_fault: Option<usize>,
}

/// Whether a header's `columns` are the table's first, as they are in a file with no header.
pub(crate) fn is_in_order(columns: &[usize]) -> bool {
    columns.iter().copied().eq(0..columns.len())
}

impl<'a> Layout<'a> {
    /// Splits a line, puts its fields in the format's order, and says whether they fit.
    pub(super) fn fits(
        &self,
        line: &'a str,
        separator: Separator,
        hash: Hash,
        fields: &mut Fields<'a>,
    ) -> bool {
        let is_split = split(line, separator, hash, fields).is_ok();
        self.drop_margin(fields);
        is_split && !fields.is_empty() && self.arrange(fields)
    }

    /// Whether its header is one that holds even if no row fits it.
    pub(super) fn is_binding(&self) -> bool {
        (self.header.as_ref()).is_some_and(|header| header.is_binding)
    }

    /// Whether the table has more columns than the two states', and all of them are ignored.
    pub(super) fn uses_only_states(&self) -> bool {
        (self.columns.as_ref()).is_some_and(|(columns, width)| columns.len() == 2 && *width > 2)
    }

    /// Whether a row has one state, an empty cell for the other, and something in an ignored column.
    fn is_dead_end(&self, row: &[Cow<str>]) -> bool {
        self.columns.as_ref().is_some_and(|(columns, width)| {
            let is_empty = |&column: &usize| row.get(column).is_none_or(|cell| cell.is_empty());
            (columns[1] + 1..=*width).contains(&row.len())
                && !is_empty(&columns[0])
                && columns[1..].iter().all(is_empty)
        })
    }

    pub(super) fn doubt(&mut self, line: usize, doubt: &str) {
        self.warnings.add(WarningKind::Layout, line, doubt);
    }

    pub(super) fn drop_margin(&self, fields: &mut Fields) {
        if fields.iter().take_while(|f| f.is_empty()).count() >= self.margin {
            fields.drain(..self.margin);
        }
    }

    /// Puts the fields in the format's order, and says whether they fit.
    #[inline]
    pub(super) fn arrange(&self, fields: &mut Fields) -> bool {
        // A row longer than the header is left whole: a separator has split one of its fields.
        if let Some((columns, width)) = &self.columns
            && fields.len() <= *width
            && !columns.iter().copied().eq(0..*width)
        {
            let take = |&column: &usize| fields.get_mut(column).map(std::mem::take);
            *fields = (columns.iter().map(take).map(Option::unwrap_or_default)).collect();
            while fields.pop_if(|field| field.is_empty()).is_some() {}
        }
        (self.format.fits)(fields)
    }

    /// The first lines with this `separator`, and a layout that has their margin and no header yet.
    fn sampled(lines: Lines<'a>, separator: Separator, format: Format) -> (Self, Sample<'a>) {
        let mut layout = Self {
            format,
            separator,
            lines,
            margin: 0,
            columns: None,
            headings: Vec::new(),
            header: None,
            header_may_be_row: false,
            has_index: false,
            is_numbered: false,
            has_spaces: false,
            warnings: Warnings::default(),
        };
        if !layout.lines.is_printed {
            layout.lines.title = layout.open_title().unwrap_or(0);
        }
        let sample = layout.sample();
        (layout, sample)
    }

    fn sample(&mut self) -> Sample<'a> {
        let (mut lines, mut sample) = (self.lines.clone(), Sample::default());
        while sample.rows.len() < SAMPLE
            && let Some((number, line)) = lines.next_row(self.separator)
        {
            let mut fields = Vec::new();
            if split(line, self.separator, Hash::Comment, &mut fields).is_err() {
                sample.before_fault = Some(sample.rows.len());
            } else if !fields.is_empty() {
                sample.rows.push(fields);
                sample.texts.push((number, line));
                sample.after.push(lines.clone());
                sample.is_apart.push(OnceCell::new());
            }
        }
        let margins = sample.rows.iter().filter_map(|fields| {
            let margin = fields.iter().position(|field| !field.is_empty())?;
            (fields.len() > margin + 1).then_some(margin)
        });
        self.margin = margins.min().unwrap_or(0);
        (sample.rows.iter_mut()).for_each(|fields| self.drop_margin(fields));
        sample
    }
}
