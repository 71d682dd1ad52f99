//! Where a list's table stands in its file: the separator, the margin, the header and any index.
//!
//! A file does not say what separates its fields, so the separator is the one that gives the most
//! rows of the caller's [`Format`] among the first lines.

mod header;
mod index;

use std::borrow::Cow;
use std::cmp::Reverse;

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

pub(crate) struct Header {
    /// The column of each field of a row, in the row's order.
    pub(crate) columns: Vec<usize>,
    /// Whether its words leave no doubt. If they do, the other lines must bear it out: where it could
    /// be a row, none of them may have its names.
    pub(crate) is_sure: bool,
}

#[derive(Clone)]
pub(super) struct Layout<'a> {
    pub(super) format: Format,
    pub(super) separator: Separator,
    /// Whether it may have a header or an index that could also be something else.
    may_guess: bool,
    /// The lines below the header.
    pub(super) lines: Lines<'a>,
    /// The empty columns to the left of the table.
    margin: usize,
    /// The header's columns, and how many the table has.
    pub(super) columns: Option<(Vec<usize>, usize)>,
    pub(super) headings: Fields<'a>,
    /// Whether a copy of the header is a row too, as `from to` is in a graph.
    header_may_be_row: bool,
    /// Whether the first column numbers the rows, under no heading that says so.
    pub(super) has_index: bool,
    /// Whether names hold spaces, so that no other separator may be tried on a line.
    pub(super) has_spaces: bool,
    pub(super) warnings: Warnings,
}

/// How well a separator suits a file. The earlier fields count for more.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    /// There is a header, and every line below it fits or is a remark.
    is_perfect: bool,
    /// The lines that fit, the header among them.
    fitting: usize,
    /// Where none fits: those that would if `#` began no comment, and those that are split at all.
    near: (usize, usize),
}

/// What the sample looks like with one separator.
struct Survey {
    score: Score,
    /// The line of the first row that runs over several.
    long_row: Option<usize>,
    /// How many rows fit, and take one line each.
    short_rows: usize,
    /// Whether some row fits, and so do all those after it.
    is_table: bool,
}

/// The first lines with content.
#[derive(Default)]
struct Sample<'a> {
    rows: Vec<Fields<'a>>,
    /// Each row's number and text.
    texts: Vec<(usize, &'a str)>,
    after: Vec<Lines<'a>>,
    /// How many rows come before the last line that cannot be split.
    before_fault: Option<usize>,
}

impl<'a> Layout<'a> {
    /// A file that is a table as it stands is read so, as format version 1 requires. Only for others
    /// is a header or an index guessed.
    pub(super) fn find(text: &'a str, format: Format) -> Self {
        let (survey, plain) = Self::best(text, format, false);
        if survey.score.is_perfect {
            return plain;
        }
        let (rival, guessed) = Self::best(text, format, true);
        // Rows that all fit a header's commas are a table with other separators only by chance.
        let is_chance = rival.score.is_perfect
            && guessed.separator.is_mark()
            && guessed.separator != plain.separator;
        let is_table = survey.is_table && plain.columns.is_none() && !is_chance;
        match is_table || rival.score <= survey.score {
            true => plain,
            false => guessed,
        }
    }

    fn best(text: &'a str, format: Format, may_guess: bool) -> (Survey, Self) {
        let lines = Lines::new(text);
        let separators: &[Separator] = match lines.is_printed {
            true => &[Separator::Space],
            false => &Separator::ALL,
        };
        let mut rivals = Vec::from_iter(separators.iter().map(|&separator| {
            let mut layout = Self {
                format,
                separator,
                may_guess,
                lines: lines.clone(),
                margin: 0,
                columns: None,
                headings: Vec::new(),
                header_may_be_row: false,
                has_index: false,
                has_spaces: false,
                warnings: Warnings::default(),
            };
            (layout.survey(), layout)
        }));
        // `Any` fits whatever the others do, so it is the choice only if nothing else fits.
        let is_any = |rival: &(Survey, Self)| rival.1.separator == Separator::Any;
        if !(rivals.iter()).all(|rival| (rival.0.score.fitting > 0) == is_any(rival)) {
            rivals.retain(|rival| !is_any(rival));
        }
        rivals.sort_by_key(|rival| Reverse(rival.0.score));
        let (survey, mut best) = rivals.remove(0);
        let is_headed =
            |rival: &&(Survey, Self)| rival.1.separator.is_mark() && rival.1.columns.is_some();
        if let (Some((_, headed)), None) = (rivals.iter().find(is_headed), &best.columns) {
            let doubt = "this line looks like a header, but the rows fit better with another \
                         separator; name every column, and separate all lines alike";
            best.warnings
                .add(WarningKind::Layout, headed.lines.read, doubt);
        }
        // Format version 1 has a row on each line. So with no header to say otherwise, a file that is
        // a table in that way stays one. Spaces do not count, since they divide any words.
        let is_plain = |(other, rival): &(Survey, Self)| {
            (other.is_table && other.long_row.is_none() && other.short_rows >= survey.short_rows)
                && rival.separator != Separator::Space
        };
        if let (Some(line), None) = (survey.long_row, &best.columns)
            && let Some((survey, mut plain)) = rivals.into_iter().find(is_plain)
        {
            let doubt = "the quote on this line is read as text, but with another separator it opens \
                         a field that a later line closes; a header settles it";
            plain.warnings.add(WarningKind::Layout, line, doubt);
            return (survey, plain);
        }
        (survey, best)
    }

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

    /// Whether a line that does not fit is to be skipped: an empty row, a comment that a spreadsheet
    /// has put in quotes, or a second header.
    pub(super) fn is_remark(&self, fields: &[Cow<str>]) -> bool {
        let is_sure = || (self.format.header)(fields, &[]).is_some_and(|header| header.is_sure);
        match fields {
            [] => true,
            [only] => only.starts_with('#'),
            _ => self.columns.is_some() && (self.is_copy_of_header(fields) || is_sure()),
        }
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

    /// Finds the margin, the header and the index, and moves past the header.
    fn survey(&mut self) -> Survey {
        if !self.lines.is_printed {
            self.lines.title = self.open_title().unwrap_or(0);
        }
        let sample = self.sample();
        let plain = self.clone();
        let mut top = self.find_header(&sample);
        let mut rows = self.fitting(&sample, top);
        if top + rows.len() < sample.rows.len()
            && let Some((indexed, start)) = plain.with_index(&sample, rows.len())
        {
            (*self, top) = (indexed, start);
            rows = self.fitting(&sample, top);
        }
        let (has_header, fitting) = (self.columns.is_some(), rows.len());
        if !has_header {
            self.doubt_first_column(&sample);
        }
        let more = |at: usize| sample.after[at].read - sample.texts[at].0;
        // A quoted field may run over many lines, which another separator would take for rows. So each
        // of its lines counts.
        let more_lines: usize = rows.iter().map(|&at| more(at)).sum();
        let is_good = |at| rows.contains(&at) || self.is_remark(&sample.rows[at]);
        let all_fit = (top..sample.rows.len()).all(is_good) && sample.before_fault < Some(top);
        let mut score = Score {
            is_perfect: has_header && fitting > 0 && all_fit,
            fitting: fitting + more_lines + usize::from(has_header),
            near: (0, 0),
        };
        if score.fitting == 0 {
            let is_near = |(_, line): &&(usize, &'a str)| {
                self.fits(line, self.separator, Hash::Text, &mut Vec::new())
            };
            score.near = (
                sample.texts.iter().filter(is_near).count(),
                sample.rows.iter().filter(|row| row.len() > 1).count(),
            );
        }
        let long_row = (0..sample.rows.len()).find(|&at| more(at) > 0);
        Survey {
            score,
            long_row: long_row.map(|at| sample.texts[at].0),
            short_rows: rows.iter().filter(|&&at| more(at) == 0).count(),
            is_table: rows.first() == Some(&(sample.rows.len() - rows.len())),
        }
    }

    /// The places of the sample's rows that fit, from `top` on.
    fn fitting(&mut self, sample: &Sample, top: usize) -> Vec<usize> {
        Vec::from_iter((top..sample.rows.len()).filter(|&at| {
            let mut fields = sample.rows[at].clone();
            let fits = !self.is_copy_of_header(&fields) && self.arrange(&mut fields);
            self.has_spaces |= fits && fields.iter().any(|field| field.contains(' '));
            fits
        }))
    }
}
