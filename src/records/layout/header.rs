//! Telling a list's header from its title and its rows.

use std::borrow::Cow;

use super::joined::is_copy;
use super::{Fields, Format, Header, Headers, Layout, SAMPLE, Sample, is_in_order};
use crate::records::cell::{is_numeric, is_one_of};
use crate::records::fields::{Hash, LINE_ENDINGS, Separator, split, split_cells};

impl<'a> Layout<'a> {
    /// Returns how many rows of the sample the header and the title take up.
    pub(super) fn find_header(&mut self, sample: &Sample<'a>, headers: Headers) -> usize {
        /// A title has few lines that read as rows.
        const MOST_ABOVE: usize = 5;
        let (mut above, mut doubts): (Vec<usize>, _) = (Vec::new(), Vec::new());
        for (at, fields) in sample.rows.iter().enumerate() {
            let (below, fits) = (&sample.rows[at + 1..], (self.format.fits)(fields));
            let is_usable = |header: &Header| {
                (header.is_binding
                    || headers != Headers::Binding && !self.is_above_header(sample, at))
                    && self.is_usable(header, sample, at)
            };
            if let Some(header) = (self.format.header)(fields, below).filter(is_usable) {
                let is_unsure = fits && !header.is_sure;
                let rows = Vec::from_iter(below.iter().filter(|row| !is_copy(row, fields)));
                let is_apart = |&row: &usize| {
                    *sample.is_apart[row].get_or_init(|| self.stands_apart(&sample.rows[row]))
                };
                let is_guess = (!fits && self.is_guess(&header, fields, below))
                    || (!self.separator.is_mark() && is_next_state(&header, fields));
                let may_guess =
                    || headers == Headers::Guessed && self.allows_guess(&header, fields, &rows);
                if is_guess && !may_guess() {
                    let doubt = "this line is not taken for the header; if it is one, put the columns \
                                 in the usual order";
                    doubts.extend((!is_in_order(&header.columns)).then_some((at, doubt)));
                } else if (above.is_empty() && !is_unsure)
                    || (!rows.is_empty() && above.iter().chain(fits.then_some(&at)).all(is_apart))
                {
                    self.doubt_title(sample, &above, is_unsure);
                    if is_guess && !is_in_order(&header.columns) {
                        self.doubt_guess(sample, at);
                    }
                    let width = fields.len().max(header.columns.len());
                    self.columns = Some((header.columns.clone(), width));
                    self.header_may_be_row = fits && header.is_sure;
                    self.header = Some(header);
                    (self.headings, self.lines) = (fields.clone(), sample.after[at].clone());
                    return at + 1;
                } else if above.is_empty() && !rows.is_empty() {
                    let doubt = "this line looks like a header, but other lines have its names, so \
                                 it is read as data; if it is a header, put # before it";
                    doubts.push((at, doubt));
                } else if let Some(&row) = above.iter().find(|&&row| is_label(&sample.rows[row])) {
                    let doubt = "this line is read as data, though a line below it looks like a \
                                 header; if it is a title, put # before it";
                    doubts.push((row, doubt));
                }
            }
            above.extend(fits.then_some(at));
            if above.len() > MOST_ABOVE {
                break;
            }
        }
        for (at, doubt) in doubts {
            self.doubt(sample.texts[at].0, doubt);
        }
        0
    }

    /// Whether the line below the sample's row `at` is surely a header, and so makes that a title.
    fn is_above_header(&self, sample: &Sample, at: usize) -> bool {
        let Some((next, below)) = sample.rows[at + 1..].split_first() else {
            return false;
        };
        let Format { fits, header } = self.format;
        // `from to left` is a move, and so is `from to` below another line of two words.
        let is_row = fits(next) && (next.len() > 2 || fits(&sample.rows[at]));
        !is_row && header(next, below).is_some_and(|header| header.is_sure)
    }

    /// Whether the sample's row `at`, which has a header's words, can stand above these rows.
    fn is_usable(&self, header: &Header, sample: &Sample, at: usize) -> bool {
        let (fields, below) = (&sample.rows[at], &sample.rows[at + 1..]);
        match self.separator {
            Separator::Mark(_) => true,
            Separator::Any => !(has_two_words(header, fields) && lacks_columns(header, below)),
            Separator::Space => {
                !has_bars(sample, at)
                    && (!lacks_columns(header, below) || ends_in_empty_cells(header, sample, at))
            }
        }
    }

    /// A title can hold a header's words, as `Moves from here to there` and `From:,May,To:,June` do.
    /// In cells of their own they are no guess if they are neighbours, or the cells suit the rows.
    fn is_guess(&self, header: &Header, fields: &[Cow<str>], below: &[Fields]) -> bool {
        let (from, to) = (header.columns[0], header.columns[1]);
        let suits_rows =
            || !fields[from].ends_with(':') && below.iter().any(|row| row.len() == fields.len());
        !(header.is_sure || (self.separator.is_mark() && (from.abs_diff(to) == 1 || suits_rows())))
    }

    /// Between spaces, a guess may move columns only if most rows have as many fields as it has.
    fn allows_guess(&self, header: &Header, fields: &[Cow<str>], rows: &[&Fields]) -> bool {
        // A player in the last column may be left out.
        let width =
            |row: &Fields| row.len() + usize::from(header.columns.get(2) == Some(&row.len()));
        let as_wide = rows.iter().filter(|row| width(row) == fields.len()).count();
        self.separator.is_mark() || is_in_order(&header.columns) || 2 * as_wide > rows.len()
    }

    /// Warns of a guess if a line below it makes sense without it, as a row or as the real header.
    fn doubt_guess(&mut self, sample: &Sample, at: usize) {
        let Format { fits, header } = self.format;
        let makes_sense = |row: usize| {
            let (fields, below) = (&sample.rows[row], &sample.rows[row + 1..]);
            !is_copy(fields, &sample.rows[at]) && (fits(fields) || header(fields, below).is_some())
        };
        if (at + 1..sample.rows.len()).any(makes_sense) {
            let doubt = "this line is taken for the header; if it is a title, put # before it";
            self.doubt(sample.texts[at].0, doubt);
        }
    }

    /// Warns of the lines `above` the header that could be rows. But `My game` and `Chain version 1`
    /// are much likelier to be titles.
    fn doubt_title(&mut self, sample: &Sample, above: &[usize], is_header_unsure: bool) {
        let is_words = |row: usize| {
            self.separator == Separator::Space
                && (sample.rows[row].get(2)).is_none_or(|third| is_numeric(third))
        };
        if let Some(&row) = (above.iter()).find(|&&row| is_header_unsure || !is_words(row)) {
            let doubt = "this line is taken for a title, and a line below it for the header; if \
                         they are data, put a header above them";
            self.doubt(sample.texts[row].0, doubt);
        }
    }

    /// Whether the names with which this `row` begins are on no line of the file but its copies.
    fn stands_apart(&self, row: &[Cow<str>]) -> bool {
        let (names, mut fields) = (&row[..2], Vec::new());
        !self.lines.clone().any(|line| {
            names.iter().any(|name| line.contains(&**name))
                && !is_copy(&self.cells(line), row)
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
    pub(in crate::records) fn cells(&self, row: &'a str) -> Fields<'a> {
        let mut fields = Vec::new();
        if split(row, self.separator, Hash::Comment, &mut fields).is_err() {
            fields.clear();
        }
        fields
            .into_iter()
            .skip_while(|field| field.is_empty())
            .collect()
    }

    /// What header a row could be. The rows below it are not known, so it stands in for them.
    pub(super) fn header_in(&self, cells: Fields) -> Option<Header> {
        let rows = [cells];
        (self.format.header)(&rows[0], &rows)
    }

    /// Between spaces a sentence can hold a header's words, so there it takes more to be one.
    fn is_header(&self, row: &'a str) -> bool {
        self.header_in(self.cells(row)).is_some_and(|header| {
            header.is_sure || header.columns.len() > 2 || self.separator != Separator::Space
        })
    }
}

/// Whether a row begins as `Figure 2` does, whose number may be a state's by chance.
fn is_label(row: &[Cow<str>]) -> bool {
    !is_numeric(&row[0]) && is_numeric(&row[1])
}

/// Bars that are not in quotes, in this row or the next, belong to a Markdown table.
fn has_bars(sample: &Sample, at: usize) -> bool {
    let mut both = sample.rows.iter().zip(&sample.texts).skip(at).take(2);
    both.any(|(row, (_, text))| row.iter().any(|field| field == "|") && !text.contains("\"|\""))
}

/// Whether both states' headings go on with the same word, as in `From node To node`.
fn has_two_words(header: &Header, fields: &[Cow<str>]) -> bool {
    let [one, other] = [0, 1].map(|end| fields.get(header.columns[end] + 1));
    one == other
}

/// `Next state` or `To state` is likelier one heading than the two states' in the wrong order.
fn is_next_state(header: &Header, fields: &[Cow<str>]) -> bool {
    let (from, to) = (header.columns[0], header.columns[1]);
    from == to + 1
        && is_one_of(&fields[to], &["next", "to"])
        && is_one_of(&fields[from], &["state"])
}

/// Whether the row below the sample's row `at` is short only because its last cells are empty: it has
/// the two states, and some row has as many cells as the header. Between tabs, words are no sign of
/// columns.
fn ends_in_empty_cells(header: &Header, sample: &Sample, at: usize) -> bool {
    let width = |text: &str| {
        let mut cells = Vec::new();
        split_cells(text, Separator::Space, Hash::Comment, &mut cells).map(|_| cells.len())
    };
    let full = width(sample.texts[at].1);
    let is_full = |(_, text): &(usize, &str)| !text.contains('\t') && width(text) == full;
    let has_states = |row: &Fields| header.columns[0].max(header.columns[1]) < row.len();
    sample.rows.get(at + 1).is_some_and(has_states) && sample.texts[at + 1..].iter().any(is_full)
}

/// A title can hold a header's words, but then names columns that the next row lacks.
fn lacks_columns(header: &Header, below: &[Fields]) -> bool {
    let width = below.first().map_or(usize::MAX, Vec::len);
    (header.columns.iter().enumerate()).any(|(i, &column)| column != i && column >= width)
}
