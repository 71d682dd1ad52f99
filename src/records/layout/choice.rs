//! Choosing among a file's possible layouts.
//!
//! A file does not say what separates its fields, so the separator is the one that gives the most
//! rows of the caller's [`Format`] among the first lines. It is chosen up to twice, with other
//! [`Headers`] allowed, since the more a header is doubted, the more the rows must bear it out.

use std::cmp::Reverse;

use super::survey::Survey;
use super::{Format, Headers, Layout, Sample, is_in_order, version_1};
use crate::records::fields::Separator;
use crate::records::lines::Lines;

/// A sample of the file for each separator.
pub(super) type Samples<'a> = [(Layout<'a>, Sample<'a>)];

impl<'a> Layout<'a> {
    /// The likeliest layout, and one that format version 1 found, which holds if the whole file fits.
    pub(in crate::records) fn find(text: &'a str, format: Format) -> (Self, Option<Self>) {
        let lines = Lines::new(text);
        let separators: &[Separator] = match lines.is_printed {
            true => &[Separator::Space],
            false => &Separator::ALL,
        };
        let sampled = |&separator| Self::sampled(lines.clone(), separator, format);
        let samples = Vec::from_iter(separators.iter().map(sampled));
        let mut choice = likely_or_guessed(&samples);
        let old = version_1::survey(&samples);
        doubt_separator(&mut choice, &old, &samples);
        let old = version_1::rival(&choice, old, &samples);
        if let Some(line) = choice.rival_header {
            let doubt = "this line looks like a header, but the rows fit better with another \
                         separator; name every column and separate all lines alike, or put # before it";
            choice.layout.doubt(line, doubt);
        }
        (choice.layout, old)
    }
}

/// A file that is a table as it stands is read so. Only for others is a header or an index guessed.
fn likely_or_guessed<'a>(samples: &Samples<'a>) -> Survey<'a> {
    let mut likely = best(samples, Headers::Likely);
    if likely.score.is_perfect && likely.layout.separator.is_mark() {
        return likely;
    }
    let guessed = best(samples, Headers::Guessed);
    let (own, other) = (likely.layout.separator, guessed.layout.separator);
    // A mere guess does not split names that stand between tabs.
    if (own, other) == (Separator::TAB, Separator::Space) && likely.layout.has_spaces {
        return likely;
    }
    let (differs, has_header) = (own != other, likely.header_line().is_some());
    // Rows that all fit a header's commas are a table with other separators only by chance, and
    // `Any` is the last resort.
    let is_surer = differs && (other.is_mark() || own == Separator::Any);
    // A header may save rows from passing for titles, but not by turning round those that fit.
    let saves_rows = !has_header
        && guessed.score.fitting > likely.score.fitting + 1
        && (guessed.layout.columns.as_ref())
            .is_some_and(|(columns, _)| differs || is_in_order(columns));
    let is_table = likely.score.is_perfect || (likely.is_table && !has_header);
    let is_better = guessed.score > likely.score;
    let needs_guess = match guessed.score.is_perfect && (is_surer || saves_rows) {
        true => guessed.score >= likely.score,
        false => is_better && !is_table,
    };
    if needs_guess {
        return guessed;
    } else if differs && guessed.score.is_perfect && is_better {
        likely.rival_header = likely.rival_header.or(guessed.header_line());
    }
    likely
}

/// Warns if a mark in the names also makes a table: the one that format version 1 found, or one with
/// players where only spaces speak against it, as in `New York|Oslo|left`.
fn doubt_separator(choice: &mut Survey, old: &Survey, samples: &Samples) {
    let is_weak = choice.layout.separator == Separator::Space && !choice.layout.is_binding();
    let is_rival = |(layout, sample): &(Layout, Sample)| {
        choice.has_in_names(layout.separator) && {
            let other = Survey::of(layout, sample, Headers::Binding);
            let is_old = layout.separator == old.layout.separator;
            (other.is_table && other.short_rows >= choice.short_rows)
                && (is_old || is_weak && other.has_players)
        }
    };
    if let Some(line) = choice.first_row.filter(|_| samples.iter().any(is_rival)) {
        let doubt = "the rows also fit with another separator, which is read as part of their names; \
                     put quotes round the names";
        choice.layout.doubt(line, doubt);
    }
}

/// The file with each separator.
pub(super) fn surveys<'a>(samples: &Samples<'a>, headers: Headers) -> Vec<Survey<'a>> {
    let survey = |(layout, sample): &(Layout<'a>, _)| Survey::of(layout, sample, headers);
    samples.iter().map(survey).collect()
}

/// `Any` fits whatever the others do, so it may be the choice only if nothing else fits.
pub(super) fn candidates(mut all: Vec<Survey>) -> Vec<Survey> {
    let is_any = |survey: &Survey| survey.layout.separator == Separator::Any;
    if !(all.iter()).all(|survey| (survey.score.fitting > 0) == is_any(survey)) {
        all.retain(|survey| !is_any(survey));
    }
    all
}

/// The layout of the separator that suits the file best.
fn best<'a>(samples: &Samples<'a>, headers: Headers) -> Survey<'a> {
    let all = surveys(samples, headers);
    // Between spaces it may be a sentence, unless every word is needed to put the columns in order.
    let is_headed = |Survey { layout, .. }: &&Survey| {
        layout.columns.as_ref().is_some_and(|(columns, width)| {
            layout.separator.is_mark() || (columns.len() == *width && !is_in_order(columns))
        })
    };
    let header = all.iter().find(is_headed).and_then(Survey::header_line);
    let mut rivals = candidates(all);
    // A tab is white space too, and spaces must not make a title of what are rows between tabs.
    let place = |of| rivals.iter().position(|rival| rival.layout.separator == of);
    if let (Some(tabs), Some(spaces)) = (place(Separator::TAB), place(Separator::Space)) {
        let [by_tabs, by_spaces] = [tabs, spaces].map(|at| rivals[at].score.fitting);
        rivals[spaces].score.is_perfect &= by_spaces > by_tabs;
    }
    rivals.sort_by_key(|rival| Reverse(rival.score));
    let mut best = rivals.remove(0);
    if best.header_line().is_some() {
        return best;
    }
    // Format version 1 has a row on each line. So with no header to say otherwise, a file that is a
    // table in that way stays one. Spaces do not count, since they divide any words.
    let is_plain = |rival: &Survey| {
        (rival.is_table && rival.long_row.is_none() && rival.short_rows >= best.short_rows)
            && rival.layout.separator != Separator::Space
    };
    if let Some(line) = best.long_row
        && let Some(mut plain) = rivals.into_iter().find(is_plain)
    {
        let doubt = "the quote on this line is read as text, but with another separator it opens a \
                     field that a later line closes; a header settles it";
        plain.layout.doubt(line, doubt);
        return plain;
    }
    best.rival_header = header;
    best
}
