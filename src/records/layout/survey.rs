//! Choosing among a file's possible layouts.
//!
//! A file does not say what separates its fields, so the separator is the one that gives the most
//! rows of the caller's [`Format`] among the first lines.

use std::cmp::Reverse;

use super::joined::is_copy;
use super::{Format, Layout, Sample, is_in_order};
use crate::records::fields::{Hash, Separator};
use crate::records::lines::Lines;
use crate::records::warning::WarningKind;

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
    /// Whether it is rows that fit, below nothing but a title.
    is_table: bool,
}

impl Sample<'_> {
    /// Whether the rows that are `fitting` come last, and no line above begins with their names.
    fn is_table(&self, fitting: &[usize]) -> bool {
        let (title, rows) = self.rows.split_at(self.rows.len() - fitting.len());
        let is_name = |field| (rows.iter()).any(|row| row.iter().take(2).any(|name| name == field));
        fitting.first() == Some(&title.len())
            && !title.iter().any(|line| line.iter().take(2).any(is_name))
    }
}

impl<'a> Layout<'a> {
    /// A file that is a table as it stands is read so, as format version 1 requires. Only for others
    /// is a header or an index guessed.
    pub(in crate::records) fn find(text: &'a str, format: Format) -> Self {
        let lines = Lines::new(text);
        let separators: &[Separator] = match lines.is_printed {
            true => &[Separator::Space],
            false => &Separator::ALL,
        };
        let sampled = |&separator| Self::sampled(lines.clone(), separator, format);
        let samples = Vec::from_iter(separators.iter().map(sampled));
        let (survey, mut plain) = Self::best(&samples, false);
        if survey.score.is_perfect && plain.separator.is_mark() {
            return plain;
        }
        let (rival, guessed) = Self::best(&samples, true);
        // A mere guess does not split names that stand between tabs.
        if (plain.separator, guessed.separator) == (Separator::TAB, Separator::Space)
            && plain.has_spaces
        {
            return plain;
        }
        let differs = guessed.separator != plain.separator;
        // Rows that all fit a header's commas are a table with other separators only by chance, and
        // `Any` is the last resort.
        let is_surer =
            differs && (guessed.separator.is_mark() || plain.separator == Separator::Any);
        // A header may save rows from passing for titles, but not by turning round those that fit.
        let saves_rows = plain.columns.is_none()
            && rival.score.fitting > survey.score.fitting + 1
            && (guessed.columns.as_ref())
                .is_some_and(|(columns, _)| differs || is_in_order(columns));
        let is_table = survey.score.is_perfect || (survey.is_table && plain.columns.is_none());
        let needs_guess = match rival.score.is_perfect && (is_surer || saves_rows) {
            true => rival.score >= survey.score,
            false => rival.score > survey.score && !is_table,
        };
        if needs_guess {
            return guessed;
        } else if differs && rival.score.is_perfect && rival.score > survey.score {
            plain.doubt_separator(guessed.lines.read);
        }
        plain
    }

    /// Warns that the `line` is a header with another separator.
    fn doubt_separator(&mut self, line: usize) {
        let doubt = "this line looks like a header, but the rows fit better with another \
                     separator; name every column and separate all lines alike, or put # before it";
        self.warnings.add(WarningKind::Layout, line, doubt);
    }

    fn best(samples: &[(Self, Sample<'a>)], may_guess: bool) -> (Survey, Self) {
        let mut rivals = Vec::from_iter(samples.iter().map(|(layout, sample)| {
            let mut layout = Self {
                may_guess,
                ..layout.clone()
            };
            (layout.survey(sample), layout)
        }));
        // Between spaces it may be a sentence, unless every word is needed to put the columns in order.
        let is_headed = |(_, rival): &&(Survey, Self)| {
            rival.columns.as_ref().is_some_and(|(columns, width)| {
                rival.separator.is_mark() || (columns.len() == *width && !is_in_order(columns))
            })
        };
        let header = (rivals.iter().find(is_headed)).map(|(_, rival)| rival.lines.read);
        // `Any` fits whatever the others do, so it is the choice only if nothing else fits.
        let is_any = |rival: &(Survey, Self)| rival.1.separator == Separator::Any;
        if !(rivals.iter()).all(|rival| (rival.0.score.fitting > 0) == is_any(rival)) {
            rivals.retain(|rival| !is_any(rival));
        }
        // A tab is white space too, and spaces must not make a title of what are rows between tabs.
        let place = |of| rivals.iter().position(|(_, rival)| rival.separator == of);
        if let (Some(tabs), Some(spaces)) = (place(Separator::TAB), place(Separator::Space)) {
            let [by_tabs, by_spaces] = [tabs, spaces].map(|at| rivals[at].0.score.fitting);
            rivals[spaces].0.score.is_perfect &= by_spaces > by_tabs;
        }
        rivals.sort_by_key(|rival| Reverse(rival.0.score));
        let (survey, mut best) = rivals.remove(0);
        if let (Some(line), None) = (header, &best.columns) {
            best.doubt_separator(line);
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

    /// Finds the header and the index, and moves past the header.
    fn survey(&mut self, sample: &Sample<'a>) -> Survey {
        let plain = self.clone();
        let mut top = self.find_header(sample);
        let mut rows = self.fitting(sample, top);
        if top + rows.len() < sample.rows.len()
            && let Some((indexed, start)) = plain.with_index(sample, rows.len())
        {
            (*self, top) = (indexed, start);
            rows = self.fitting(sample, top);
        }
        let (has_header, fitting) = (self.columns.is_some(), rows.len());
        if !has_header {
            self.doubt_first_column(sample);
        }
        let more = |at: usize| sample.after[at].read - sample.texts[at].0;
        // A quoted field may run over many lines, which another separator would take for rows. So each
        // of its lines counts.
        let more_lines: usize = rows.iter().map(|&at| more(at)).sum();
        let is_good = |at| rows.contains(&at) || self.is_remark(&sample.rows[at]) == Ok(true);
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
            is_table: sample.is_table(&rows),
        }
    }

    /// The places of the sample's rows that fit, from `top` on.
    pub(super) fn fitting(&mut self, sample: &Sample, top: usize) -> Vec<usize> {
        Vec::from_iter((top..sample.rows.len()).filter(|&at| {
            let mut fields = sample.rows[at].clone();
            let fits = !is_copy(&fields, &self.headings) && self.arrange(&mut fields);
            self.has_spaces |= fits && fields.iter().any(|field| field.contains(' '));
            fits
        }))
    }
}
