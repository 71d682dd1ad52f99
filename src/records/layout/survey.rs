//! How well one separator suits a file's first lines.

use super::index::is_numbered;
use super::joined::is_copy;
use super::{Fields, Headers, Layout, Sample};
use crate::records::cell::{is_number, is_numeric};
use crate::records::fields::{Hash, Separator};

/// The earlier fields count for more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Score {
    /// There is a header, and every line below it fits or is a remark.
    pub(super) is_perfect: bool,
    /// The lines that fit, the header among them.
    pub(super) fitting: usize,
    /// Where none fits: those that would if `#` began no comment, and those that are split at all.
    near: (usize, usize),
}

/// What the sample looks like with one separator.
pub(super) struct Survey<'a> {
    /// With the header and the index that were found.
    pub(super) layout: Layout<'a>,
    pub(super) score: Score,
    pub(super) header_has_tab: bool,
    /// The line of the first row that fits.
    pub(super) first_row: Option<usize>,
    /// The first line below the header that can hardly be units or a remark, even if it does not fit.
    pub(super) sure_row: Option<usize>,
    /// The line of the first row that runs over several.
    pub(super) long_row: Option<usize>,
    /// How many rows fit, and take one line each.
    pub(super) short_rows: usize,
    /// How many rows fit, and have a cell below the last heading.
    pub(super) full_rows: usize,
    /// The states of the rows that fit.
    pub(super) names: Fields<'a>,
    /// Whether a row that fits has three cells, and no number in the third.
    pub(super) has_players: bool,
    /// Whether it is rows that fit, below nothing but a title.
    pub(super) is_table: bool,
    /// A line that is a header with another separator.
    pub(super) rival_header: Option<usize>,
}

impl<'a> Survey<'a> {
    /// Finds the header, among such `headers`, and the index.
    pub(super) fn of(bare: &Layout<'a>, sample: &Sample<'a>, headers: Headers) -> Self {
        let mut layout = bare.clone();
        let mut top = layout.find_header(sample, headers);
        let mut rows = layout.fitting(sample, top);
        if top + rows.len() < sample.rows.len()
            && headers != Headers::Binding
            && let Some(indexed) = bare.clone().with_index(sample, rows.len(), headers)
        {
            (layout, top) = indexed;
            rows = layout.fitting(sample, top);
        }
        let (has_header, fitting) = (layout.columns.is_some(), rows.len());
        if !has_header {
            layout.is_numbered = rows.iter().all(|&at| is_numbered(&sample.rows[at]));
            layout.doubt_first_column(sample, &rows);
        }
        let line = |at: usize| sample.texts[at].0;
        let more = |at: usize| sample.after[at].read - line(at);
        // A quoted field may run over many lines, which another separator would take for rows. So each
        // of its lines counts.
        let more_lines: usize = rows.iter().map(|&at| more(at)).sum();
        let is_good = |at| rows.contains(&at) || layout.is_remark(&sample.rows[at]) == Ok(true);
        let all_fit = (top..sample.rows.len()).all(is_good) && sample.before_fault < Some(top);
        let mut score = Score {
            is_perfect: has_header && fitting > 0 && all_fit,
            fitting: fitting + more_lines + usize::from(has_header),
            near: (0, 0),
        };
        if score.fitting == 0 {
            let is_near = |(_, text): &&(usize, &'a str)| {
                layout.fits(text, layout.separator, Hash::Text, &mut Vec::new())
            };
            score.near = (
                sample.texts.iter().filter(is_near).count(),
                sample.rows.iter().filter(|row| row.len() > 1).count(),
            );
        }
        let width = layout.columns.as_ref().map_or(0, |(_, width)| *width);
        let states = (layout.columns.as_ref()).map_or(&[0, 1][..], |(columns, _)| &columns[..2]);
        let cells = || rows.iter().map(|&at| &sample.rows[at]);
        let names = cells().flat_map(|row| states.iter().filter_map(|&column| row.get(column)));
        Self {
            names: names.cloned().collect(),
            has_players: cells().any(|row| row.len() == 3 && !is_numeric(&row[2])),
            layout,
            score,
            header_has_tab: top > 0 && sample.texts[top - 1].1.contains('\t'),
            first_row: rows.first().copied().map(line),
            sure_row: sample.sure_row(top, width, &rows).map(line),
            long_row: (0..sample.rows.len()).find(|&at| more(at) > 0).map(line),
            short_rows: rows.iter().filter(|&&at| more(at) == 0).count(),
            full_rows: cells().filter(|row| row.len() == width).count(),
            is_table: sample.is_table(&rows),
            rival_header: None,
        }
    }

    /// Whether a state's name has another `separator` in it, other than a space.
    pub(super) fn has_in_names(&self, separator: Separator) -> bool {
        (separator.is_mark() && separator != self.layout.separator)
            && (self.names.iter()).any(|name| name.contains(|c| separator.matches(c)))
    }

    pub(super) fn header_line(&self) -> Option<usize> {
        (self.layout.columns.as_ref()).map(|_| self.layout.lines.read)
    }
}

impl Sample<'_> {
    /// The first line from `top` on that has a row's width and a number, or that continues others:
    /// it is the second that is `fitting`, or has a name from above. `name,name,side` does neither.
    fn sure_row(&self, top: usize, width: usize, fitting: &[usize]) -> Option<usize> {
        (top..self.rows.len()).find(|&at| {
            let (row, above) = (&self.rows[at], &self.rows[top..at]);
            let names = || above.iter().flat_map(|line| line.iter().take(2));
            let continues = || {
                fitting.get(1) == Some(&at)
                    || names().any(|name| !name.is_empty() && row[..2].contains(name))
            };
            (3..=width).contains(&row.len())
                && (row.iter().any(|cell| is_number(cell)) || row[0] != row[1] && continues())
        })
    }

    /// Whether the rows that are `fitting` come last, and no line above begins with their names.
    fn is_table(&self, fitting: &[usize]) -> bool {
        let (title, rows) = self.rows.split_at(self.rows.len() - fitting.len());
        let is_name = |field| (rows.iter()).any(|row| row.iter().take(2).any(|name| name == field));
        fitting.first() == Some(&title.len())
            && !title.iter().any(|line| line.iter().take(2).any(is_name))
    }
}

impl Layout<'_> {
    /// The places of the sample's rows that fit, from `top` on.
    pub(super) fn fitting(&mut self, sample: &Sample, top: usize) -> Vec<usize> {
        Vec::from_iter((top..sample.rows.len()).filter(|&at| {
            let mut fields = sample.rows[at].clone();
            let fits = !is_copy(&fields, &self.headings) && self.arrange(&mut fields);
            self.has_spaces |= fits && fields.iter().any(|field| field.contains(' '));
            fits || self.is_dead_end(&sample.rows[at])
        }))
    }
}
