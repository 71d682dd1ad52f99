//! The layout that format version 1 found, which a file keeps unless a header corrects it.
//!
//! That version knew no index and only the binding headers. Any other line above the first row was
//! a title, and the separator was simply the one that gave the most rows.

use std::cmp::Reverse;

use super::choice::{Samples, candidates, surveys};
use super::survey::Survey;
use super::{Headers, Layout};
use crate::records::fields::Separator;

/// The file as version 1 saw it.
pub(super) fn survey<'a>(samples: &Samples<'a>) -> Survey<'a> {
    let rows = |survey: &Survey| {
        // It took a graph's third column for the players, so no row with other words there fitted.
        let rows = if survey.layout.uses_only_states() {
            0
        } else {
            survey.short_rows
        };
        rows + usize::from(survey.header_line().is_some())
    };
    let all = candidates(surveys(samples, Headers::Binding)).into_iter();
    (all.min_by_key(|survey| Reverse(rows(survey)))).expect("some separator is a candidate")
}

/// The `old` layout, if it differs from the `choice` and may be right.
pub(super) fn rival<'a>(
    choice: &Survey,
    mut old: Survey<'a>,
    samples: &Samples,
) -> Option<Layout<'a>> {
    let is_overruled = match choice.layout.separator == old.layout.separator {
        true => choice.header_line() == old.header_line() || corrects_columns(choice, &old),
        // The choice has already weighed a quoted line break against a row on each line.
        false => choice.long_row.is_some() || corrects_separator(choice, &old, samples),
    };
    if is_overruled || old.layout.uses_only_states() {
        return None;
    }
    if let Some(line) = choice.header_line().or(choice.rival_header) {
        let doubt = format!(
            "this line could be a header, but is taken for a title, since the rows fit without it \
             from line {}; correct the lines above that, or put # before them",
            old.first_row?
        );
        old.layout.doubt(line.max(1), &doubt);
    }
    Some(old.layout)
}

/// Whether the `new` layout's header shows that the `old` one takes the same cells wrongly.
fn corrects_columns(new: &Survey, old: &Survey) -> bool {
    let layout = &new.layout;
    let Some((columns, _)) = layout.columns.as_ref().filter(|_| new.is_credible()) else {
        return false;
    };
    if old.header_line().is_some() {
        // Files that were joined each bring a header, with rows between them.
        return new.first_row.is_some() && new.first_row <= old.header_line();
    }
    let moves_states = layout.header.is_some() && columns[..2] != [0, 1] && new.first_row.is_some();
    // The old rows have three cells at most.
    let has_same_cells = !layout.has_index && columns.iter().all(|&column| column < 3);
    moves_states
        || old.drops(new.sure_row)
        || has_same_cells && new.score.is_perfect && !old.drops(new.first_row)
}

/// Whether the `new` layout shows that the `old` one splits the lines wrongly.
fn corrects_separator(new: &Survey, old: &Survey, samples: &Samples) -> bool {
    let (own, other) = (new.layout.separator, old.layout.separator);
    // Names may hold a mark by chance, but hardly two and then a player, as in `1,2;3,4;left`.
    if old.has_players && new.has_in_names(other) {
        return false;
    }
    // Spaces and tabs may give the same states, and then only the columns are in question.
    if new.names == old.names && !corrects_columns(new, old) {
        return false;
    }
    let has_lower_header = || {
        samples.iter().any(|(layout, sample)| {
            layout.separator == other
                && Survey::of(layout, sample, Headers::Likely).header_line() > new.header_line()
        })
    };
    let is_borne_out = match &new.layout.header {
        None => new.layout.has_index && new.header_line() < old.first_row,
        // Runs of separators only pass over a margin, if the columns are side by side and in order.
        Some(header)
            if matches!(own, Separator::Mark(mark) if other.matches(mark.into()))
                && header.columns[0] > 0
                && header.columns.is_sorted_by(|a, b| a + 1 == *b) =>
        {
            new.score.is_perfect
        }
        Some(_) => new.first_row.is_some(),
    };
    // Spaces also split the headings that stand between tabs.
    let splits_headings = (own, other) == (Separator::Space, Separator::TAB) && new.header_has_tab;
    let is_better = old.drops(new.first_row) || is_borne_out && !splits_headings;
    let is_telling = own.is_mark() || new.is_credible();
    (old.drops(new.sure_row) || is_better && is_telling) && !has_lower_header()
}

impl Survey<'_> {
    /// Whether its header or index is unlike a title such as `From,May,to,June`, which has other
    /// words between the states' headings, and more words than a row has cells.
    fn is_credible(&self) -> bool {
        let Some(header) = &self.layout.header else {
            return self.layout.has_index;
        };
        let (columns, width) = (&header.columns, self.layout.headings.len());
        let has_rows_shape = match width {
            // Three cells leave no room for a sentence, but three words do.
            ..=3 => self.layout.separator.is_mark() || width == columns.len(),
            _ => self.full_rows > 1,
        };
        header.is_sure || columns[0].abs_diff(columns[1]) == 1 || has_rows_shape
    }

    /// Whether it takes this line for a title.
    fn drops(&self, line: Option<usize>) -> bool {
        line.is_some() && line < self.first_row
    }
}
