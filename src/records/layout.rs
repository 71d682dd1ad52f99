//! Where a list's table stands in its file: the separator, the margin, the header and any index.
//!
//! A file does not say what separates its fields, so the separator is the one that gives the most
//! rows of the caller's [`Format`] among the first lines.

use std::borrow::Cow;

use super::cell::{is_numeric, whole};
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
    /// If not, a line that could be a row is the header only if no other line has its names.
    pub(crate) is_sure: bool,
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
    /// Whether the first column numbers the rows, under no heading that says so.
    pub(super) has_index: bool,
    /// Whether names hold spaces, so that no other separator may be tried on a line.
    pub(super) has_spaces: bool,
    pub(super) warnings: Warnings,
}

/// How well a separator suits a file. The earlier fields count for more.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    /// There is a header, and every line below it fits.
    is_perfect: bool,
    /// The lines that fit, the header among them.
    fitting: usize,
    /// Where none fits: those that would if `#` began no comment, and those that are split at all.
    near: (usize, usize),
}

/// The first lines with content.
#[derive(Default)]
struct Sample<'a> {
    rows: Vec<Fields<'a>>,
    /// Each row's number and text.
    texts: Vec<(usize, &'a str)>,
    after: Vec<Lines<'a>>,
}

impl<'a> Layout<'a> {
    pub(super) fn find(text: &'a str, format: Format) -> Self {
        let mut best: Option<(Score, Self)> = None;
        let lines = Lines::new(text);
        let separators: &[Separator] = match lines.is_printed {
            true => &[Separator::Space],
            false => &Separator::ALL,
        };
        for &separator in separators {
            let mut layout = Self {
                format,
                separator,
                lines: lines.clone(),
                margin: 0,
                columns: None,
                headings: Vec::new(),
                has_index: false,
                has_spaces: false,
                warnings: Warnings::default(),
            };
            let score = layout.survey();
            // `Any` fits whatever the others do, so it is the choice only if nothing else fits.
            let is_better = |(most, _): &(Score, Self)| match separator {
                Separator::Any => most.fitting == 0 && score.fitting > 0,
                _ => score > *most,
            };
            if best.as_ref().is_none_or(is_better) {
                best = Some((score, layout));
            }
        }
        best.expect("there are separators").1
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

    /// How many lines stand above the header, if no row does.
    fn title_length(&self) -> Option<usize> {
        let (mut lines, mut fields) = (self.lines.clone(), Vec::new());
        for _ in 0..SAMPLE {
            if split(lines.next()?, self.separator, Hash::Comment, &mut fields).is_ok() {
                let margin = fields.iter().take_while(|field| field.is_empty()).count();
                let fields = &fields[margin..];
                let fits = (self.format.fits)(fields);
                match (self.format.header)(fields, &[]) {
                    Some(header) if header.is_sure || !fits => return Some(lines.read - 1),
                    _ if fits => return None,
                    _ => {}
                }
            }
        }
        None
    }

    fn sample(&mut self) -> Sample<'a> {
        let (mut lines, mut sample) = (self.lines.clone(), Sample::default());
        while sample.rows.len() < SAMPLE
            && let Some((number, line)) = lines.next_row(self.separator)
        {
            let mut fields = Vec::new();
            if split(line, self.separator, Hash::Comment, &mut fields).is_ok() && !fields.is_empty()
            {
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
    fn survey(&mut self) -> Score {
        if !self.lines.is_printed {
            self.lines.title = self.title_length().unwrap_or(0);
        }
        let sample = self.sample();
        let plain = self.clone();
        let mut top = self.find_header(&sample);
        let mut fitting = self.count_fitting(&sample.rows[top..]);
        if fitting < sample.rows.len() - top
            && let Some((mut indexed, start)) = plain.with_index(&sample, fitting)
        {
            fitting = indexed.count_fitting(&sample.rows[start..]);
            (*self, top) = (indexed, start);
        }
        let has_header = self.columns.is_some();
        if !has_header {
            self.doubt_first_column(&sample);
        }
        // A quoted field may run over many lines, which another separator would take for rows. So each
        // of its lines counts.
        let more_lines = |at: usize| match sample.after[at].read - sample.texts[at].0 {
            0 => 0,
            more => more * self.count_fitting(&sample.rows[at..=at]),
        };
        let more_lines: usize = (top..sample.rows.len()).map(more_lines).sum();
        let mut score = Score {
            is_perfect: has_header && fitting > 0 && top + fitting == sample.rows.len(),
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
        score
    }

    /// A column that is numbered under an empty heading is an index, unless the rows need it.
    fn doubt_first_column(&mut self, sample: &Sample) {
        if let [header, rows @ ..] = &sample.rows[..]
            && header.first().is_some_and(|first| first.is_empty())
            && rows.iter().all(|row| row.len() <= header.len())
            && rows.len() > 1
            && counts_up(rows)
        {
            let doubt = "the first column has no heading and looks like an index, but is read as \
                         states; if it is an index, a column is missing";
            (self.warnings).add(WarningKind::Layout, sample.texts[0].0, doubt);
        }
    }

    fn count_fitting(&mut self, rows: &[Fields]) -> usize {
        let mut count = 0;
        for mut fields in rows.iter().cloned() {
            if self.arrange(&mut fields) {
                self.has_spaces |= fields.iter().any(|field| field.contains(' '));
                count += 1;
            }
        }
        count
    }

    /// Returns how many rows of the sample the header and the title take up.
    fn find_header(&mut self, sample: &Sample<'a>) -> usize {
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

    /// The layout in which the first column numbers the rows, as in pandas and R, if it fits more
    /// rows than `rival`; and where in the sample those rows begin.
    fn with_index(mut self, sample: &Sample<'a>, rival: usize) -> Option<(Self, usize)> {
        let mut next = usize::MAX;
        let is_numbered = |row: &&Fields| match row.first().and_then(|first| whole(first)) {
            Some(number) if row.len() > 2 => number < std::mem::replace(&mut next, number),
            _ => false,
        };
        let top = sample.rows.len() - sample.rows.iter().rev().take_while(is_numbered).count();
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
        let header = (self.format.header)(headings, &unnumbered);
        let has_names = rows.iter().all(|row| !is_numeric(&row[1]));
        let is_likely = rival == 0 && rows.len() > 1 && counts_up(rows);
        if !(is_sure || is_likely && (header.is_some() || has_names)) {
            return None;
        }
        let width = width.max(headings.len() + 1);
        let columns = header.map_or_else(|| (0..width - 1).collect(), |header| header.columns);
        self.columns = Some((
            columns.into_iter().map(|column| column + 1).collect(),
            width,
        ));
        let title = &above[..top.saturating_sub(1)];
        let is_data =
            |row: &Fields| row.len() >= width && (row[0].is_empty() || whole(&row[0]).is_some());
        if self.count_fitting(rows) <= rival || title.iter().any(is_data) {
            return None;
        }
        if !is_sure {
            let doubt = "the first column is taken for the rows' numbers, and is ignored; \
                         a header that names every column settles it";
            (self.warnings).add(WarningKind::Layout, sample.texts[top].0, doubt);
        }
        if let Some(header) = top.checked_sub(1) {
            self.lines = sample.after[header].clone();
        }
        (self.headings, self.has_index) = (headings.to_vec(), true);
        Some((self, top))
    }
}

/// Whether the rows' first fields count from 0 or from 1.
fn counts_up(rows: &[Fields]) -> bool {
    let numbers = || rows.iter().map(|row| whole(row.first()?));
    (0..2).any(|first| numbers().eq((first..first + rows.len()).map(Some)))
}
