//! The rows of a list, one at a time.

use std::borrow::Cow;

use hashbrown::HashSet;

use super::cell::{formula_error, whole};
use super::fields::{Hash, Separator, is_bare, is_blank, split, split_plain};
use super::layout::{Fields, Format, Layout};
use super::lines::Lines;
use super::titles::LONGEST;
use super::warning::{WarningKind, Warnings};
use crate::error::Error;
use crate::limits::Meter;
use crate::text::abridge;

/// A line with content.
#[derive(Clone, Debug, Default)]
pub(crate) struct Record<'a> {
    /// Counted from 1.
    pub(crate) line: usize,
    pub(crate) fields: Fields<'a>,
    /// Whether the format's `fits` accepts the fields.
    pub(crate) fits: bool,
    /// Whether they fit only with another separator than the file's.
    pub(crate) is_irregular: bool,
}

type Pair<'a> = [Cow<'a, str>; 2];
type Accepts = fn(&Pair) -> bool;

/// Two whole numbers on a file's first line, which may count its states and its rows.
#[derive(Clone, Copy)]
pub(crate) struct Counts {
    pub(crate) line: usize,
    pub(crate) states: usize,
    pub(crate) rows: usize,
}

impl Counts {
    pub(crate) fn opening(text: &str) -> Option<Self> {
        let (mut lines, mut fields) = (Lines::new(text), Vec::new());
        while fields.is_empty() {
            split(lines.next()?, Separator::Any, Hash::Comment, &mut fields).ok()?;
        }
        let [states, rows] = &fields[..] else {
            return None;
        };
        Some(Self {
            line: lines.read,
            states: whole(states)?,
            rows: whole(rows)?,
        })
    }
}

/// The records of a file, without comments, empty rows, the header and any title above it.
#[derive(Clone)]
pub(crate) struct Records<'a> {
    layout: Layout<'a>,
    record: Record<'a>,
    /// The whole file, and the latest line that was not plainly a row.
    text: &'a str,
    misfit: &'a str,
    /// Whether some row makes sense only with its `#` in a name, so that others' are names too.
    hash_is_text: bool,
    /// Whether a name in quotes begins with `#`.
    has_hash_name: bool,
    /// The first comment that could be a row, though it does not look like one.
    unlikely_row: Option<(usize, &'a str)>,
}

impl<'a> Records<'a> {
    pub(crate) fn new(text: &'a str, format: Format) -> Self {
        let (layout, old) = Layout::find(text, format);
        let old = old.map(|old| Self::laid_out(text, old));
        (old.filter(|old| old.clone().is_table())).unwrap_or_else(|| Self::laid_out(text, layout))
    }

    fn laid_out(text: &'a str, layout: Layout<'a>) -> Self {
        Self {
            hash_is_text: needs_hash(&layout),
            layout,
            record: Record::default(),
            text,
            misfit: "",
            has_hash_name: false,
            unlikely_row: None,
        }
    }

    /// Whether format version 1 read the whole file: it is rows, below a header or below a title that
    /// begins with none of their names.
    fn is_table(&mut self) -> bool {
        let (has_header, header) = (self.has_header(), self.layout.format.header);
        let (mut title, mut has_rows) = (HashSet::new(), false);
        // Among the rows it passed over empty ones, and the headers of files that were joined on.
        let is_skipped = |fields: &Fields| {
            fields.is_empty() || header(fields, &[]).is_some_and(|header| header.is_binding)
        };
        while let Ok(record) = self.read() {
            let Some(Record { fields, fits, .. }) = record else {
                return has_rows;
            };
            let mut names = fields.iter().take(2);
            match fits {
                true if names.any(|name| title.contains(name)) => break,
                true => has_rows = true,
                false if !(has_rows || has_header) && title.len() < 2 * LONGEST => {
                    title.extend(names.cloned());
                }
                false if is_skipped(fields) => {}
                false => break,
            }
        }
        false
    }

    /// Whether the file has a header. If not, its first records may be a title.
    pub(crate) fn has_header(&self) -> bool {
        self.layout.columns.is_some()
    }

    /// Whether its header is one that holds even if no row fits it.
    pub(crate) fn has_binding_header(&self) -> bool {
        self.layout.is_binding()
    }

    /// Whether a `title` is the header of an index, which stands in for a column that is missing.
    /// An empty first heading may also be that of the states, but they are named as others are.
    pub(crate) fn is_over_index(&self, title: &[Cow<str>]) -> bool {
        self.layout.is_numbered && title.len() <= 3 && title[0].is_empty()
    }

    /// The header's fields, if there is one.
    pub(crate) fn headings(&self) -> &[Cow<'a, str>] {
        &self.layout.headings
    }

    /// Whether a first column was passed over as the rows' numbers.
    pub(crate) fn has_index(&self) -> bool {
        self.layout.has_index
    }

    /// Warns of the first cell that `tells` something, in a column that is ignored, if only the two
    /// states' are used. Call it before any record is read.
    pub(crate) fn doubt_ignored(
        &mut self,
        tells: fn(&str) -> bool,
        doubt: &str,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        let layout = &mut self.layout;
        let Some((columns, _)) = layout
            .columns
            .as_ref()
            .filter(|_| layout.uses_only_states())
        else {
            return Ok(());
        };
        let (mut lines, mut fields) = (layout.lines.clone(), Vec::new());
        while let Some((line, row)) = lines.next_row(layout.separator) {
            meter.tick()?;
            let is_split = split(row, layout.separator, Hash::Comment, &mut fields).is_ok();
            layout.drop_margin(&mut fields);
            if is_split && (0..fields.len()).any(|at| !columns.contains(&at) && tells(&fields[at]))
            {
                layout.doubt(line, doubt);
                break;
            }
        }
        Ok(())
    }

    /// The latest record, which was irregular or did not fit, as two fields that the caller `accepts`. Such a line
    /// stands outside the table, so it need not keep to its columns or its separator.
    pub(crate) fn pair(&self, accepts: Accepts) -> Option<Pair<'a>> {
        self.pair_in(self.misfit, accepts)
    }

    /// The number of each line down to the header, with what [`pair`](Self::pair) makes of it. Call
    /// it before any record is read.
    pub(crate) fn pairs_above(
        &self,
        accepts: Accepts,
    ) -> impl Iterator<Item = (usize, Option<Pair<'a>>)> {
        let (mut lines, header) = (Lines::new(self.text), self.layout.lines.read);
        lines.title = self.layout.lines.title;
        let numbered = std::iter::from_fn(move || lines.next_row(self.layout.separator));
        (numbered.take_while(move |line| line.0 <= header))
            .map(move |(number, line)| (number, self.pair_in(line, accepts)))
    }

    fn pair_in(&self, line: &'a str, accepts: Accepts) -> Option<Pair<'a>> {
        let (layout, mut fields) = (&self.layout, Vec::new());
        let separators = [layout.separator].into_iter().chain(Separator::ALL);
        for separator in separators {
            if split(line, separator, Hash::Comment, &mut fields).is_err() {
                continue;
            }
            let is_own = separator == layout.separator;
            let margin = fields.iter().take_while(|field| field.is_empty()).count();
            let is_indexed = |first: usize| first > 0 && fields.len() == margin + 3;
            let first = layout
                .columns
                .as_ref()
                .and_then(|c| c.0.iter().copied().min());
            let index = is_own && first.is_some_and(is_indexed) && whole(&fields[margin]).is_some();
            if let [state, word] = &fields[margin + usize::from(index)..] {
                let pair = [state.clone(), word.clone()];
                let is_whole = |field: &Cow<str>| !field.contains(|c| layout.separator.matches(c));
                if accepts(&pair) && (is_own || pair.iter().all(is_whole)) {
                    return Some(pair);
                }
            }
        }
        None
    }

    /// The doubts about the lines that have been read.
    pub(crate) fn into_warnings(mut self) -> Warnings {
        if let Some((line, comment)) = self.unlikely_row.filter(|_| self.has_hash_name) {
            self.doubt_comment(line, comment);
        }
        self.layout.warnings
    }

    /// The next record, whether or not it fits.
    ///
    /// # Errors
    /// A line cannot be split: its quotes do not match, say.
    #[inline]
    pub(crate) fn read(&mut self) -> Result<Option<&Record<'a>>, Error> {
        let (layout, record) = (&mut self.layout, &mut self.record);
        let text = layout.lines.rest;
        if let Some(length) = split_plain(text, layout.separator, &mut record.fields)
            && layout.arrange(&mut record.fields)
            && !layout.begins_as_header(&record.fields)
        {
            layout.lines.rest = &text[length..];
            layout.lines.read += 1;
            (record.line, record.fits, record.is_irregular) = (layout.lines.read, true, false);
            return Ok(Some(&self.record));
        }
        Ok(self.read_carefully()?.then_some(&self.record))
    }

    fn read_carefully(&mut self) -> Result<bool, Error> {
        let own = self.layout.separator;
        while let Some((number, line)) = self.next_row() {
            let hash = match line.contains('#') {
                true => self.weigh_hash(number, line)?,
                false => Hash::Comment,
            };
            self.misfit = line;
            let (layout, record) = (&mut self.layout, &mut self.record);
            let fields = &mut record.fields;
            let is_regular = layout.fits(line, own, hash, fields);
            if (!is_regular || layout.begins_as_header(fields))
                && layout.repeats_header(number, line, is_regular)
            {
                continue;
            }
            layout.has_spaces |= is_regular && fields.iter().any(|field| field.contains(' '));
            // An empty cell is a fault to report, and no sign of another separator.
            let has_gap = fields.iter().any(|field| field.is_empty())
                || fields.len() == 1 && layout.cells(line).len() > 1;
            let may_differ = !layout.has_spaces && !has_gap;
            let holds_own = |field: &Cow<str>| field.contains(|c| own.matches(c));
            record.is_irregular = !is_regular
                && may_differ
                && Separator::ALL.into_iter().any(|other| {
                    layout.fits(line, other, hash, fields) && !fields.iter().any(holds_own)
                });
            (record.line, record.fits) = (number, is_regular || record.is_irregular);
            if record.fits {
                return Ok(true);
            }
            split(line, own, hash, fields).map_err(|fault| Error::parse(fault).at_line(number))?;
            layout.drop_margin(fields);
            if !(layout.is_remark(fields)).map_err(|error| error.at_line(number))? {
                layout.arrange(fields);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Warns where a quote may be a stray one, or may open a field that runs over several lines.
    fn next_row(&mut self) -> Option<(usize, &'a str)> {
        let layout = &mut self.layout;
        let (separator, before) = (layout.separator, layout.lines.clone());
        let (number, row) = layout.lines.next_row(separator)?;
        let more = layout.lines.read - number;
        let is_row = |line| layout.fits(line, separator, Hash::Comment, &mut Vec::new());
        let doubt = if more == 0 && is_bare(row) && before.may_open_field(separator) {
            "the quote on this line is skipped, but may open a field that a later line closes; \
             remove the quote, or the line breaks in that field"
        } else if more > 1 && !before.is_printed && before.skip(1).take(more - 1).any(is_row) {
            "a quoted field runs from this line over others that look like rows; if they are rows, \
             close the quote on this line"
        } else {
            return Some((number, row));
        };
        layout.doubt(number, doubt);
        Some((number, row))
    }

    /// Decides what a line's `#` is, and warns if it could be the other thing.
    fn weigh_hash(&mut self, number: usize, line: &'a str) -> Result<Hash, Error> {
        let both = Readings::of(line, &self.layout);
        if both.cut == both.whole {
            self.has_hash_name |= both.cut_fits && both.cut.iter().any(|f| f.starts_with('#'));
            return Ok(Hash::Comment);
        }
        let is_mark = self.layout.separator.is_mark();
        let (is_inline, is_attached) = (!both.cut.is_empty(), both.is_attached());
        let has_digit = both.follows(char::is_numeric);
        if let Some(error) = both.whole.iter().find_map(|field| formula_error(field))
            && is_attached
            && both.whole.len() > 1
        {
            if !both.cut_fits {
                return Err(error.at_line(number));
            }
            (self.layout.warnings).add(WarningKind::Comment, number, error.message());
        } else if !both.whole_fits || both.comment.is_empty() {
            // It can only be a comment.
        } else if self.hash_is_text && is_attached && (is_inline || has_digit) {
            return Ok(Hash::Text);
        } else if is_attached && (is_mark || is_inline || has_digit)
            || is_mark && is_inline && both.cut.len() < both.whole.len()
        {
            self.doubt_comment(number, both.comment);
        } else if is_mark || is_attached {
            self.unlikely_row.get_or_insert((number, both.comment));
        }
        Ok(Hash::Comment)
    }

    fn doubt_comment(&mut self, line: usize, comment: &str) {
        let doubt = format!(
            "`{}` is skipped as a comment; put quotes round a name with # in it, or write ## for \
             a comment",
            abridge(comment)
        );
        self.layout.warnings.add(WarningKind::Comment, line, doubt);
    }
}

/// A line with a `#`, read with it as a comment and with it as text.
struct Readings<'a> {
    comment: &'a str,
    cut: Fields<'a>,
    cut_fits: bool,
    whole: Fields<'a>,
    whole_fits: bool,
}

impl<'a> Readings<'a> {
    fn of(line: &'a str, layout: &Layout<'a>) -> Self {
        let (separator, mut cut, mut whole) = (layout.separator, Vec::new(), Vec::new());
        let comment = split(line, separator, Hash::Comment, &mut cut).unwrap_or("");
        Self {
            comment: if comment.starts_with("##") {
                ""
            } else {
                comment
            },
            cut_fits: layout.fits(line, separator, Hash::Comment, &mut cut),
            whole_fits: layout.fits(line, separator, Hash::Text, &mut whole),
            cut,
            whole,
        }
    }

    fn follows(&self, test: fn(char) -> bool) -> bool {
        self.comment.chars().nth(1).is_some_and(test)
    }

    /// People put a space after the `#` of a comment, and none in `Room #1`.
    fn is_attached(&self) -> bool {
        self.follows(|c| !is_blank(c))
    }
}

/// Whether a row of the table fits only with its `#` as text.
fn needs_hash(layout: &Layout) -> bool {
    if !layout.separator.is_mark() || !layout.lines.rest.contains('#') {
        return false;
    }
    let mut is_below_title = layout.columns.is_some();
    layout.lines.clone().any(|line| {
        if is_below_title && !line.contains('#') {
            return false;
        }
        let both = Readings::of(line, layout);
        let is_cut_short = !both.cut_fits && !both.cut.is_empty();
        let is_needed = is_below_title && is_cut_short && both.whole_fits && both.is_attached();
        is_below_title |= both.cut_fits || (is_cut_short && both.whole_fits);
        is_needed
    })
}
