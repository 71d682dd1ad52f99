//! A text as rows of cells, for a table that is mostly numbers.

use std::borrow::Cow;

use crate::error::Error;
use crate::limits::Meter;
use crate::records::cell::{formula_error, is_missing, is_nil, is_number};
use crate::records::fields::{Hash, Separator, is_markdown, split_cells};
use crate::records::layout::{Fields, SAMPLE};
use crate::records::lines::Lines;

/// A line of a table. Empty cells at its end are kept.
#[derive(Clone, Debug, Default)]
pub(crate) struct Row<'a> {
    pub(crate) line: usize,
    pub(crate) cells: Fields<'a>,
}

/// Whether a cell stands where a number would: a number, a mark for none, or a failed formula.
pub(super) fn is_entry(cell: &str) -> bool {
    is_number(cell)
        || is_nil(cell)
        || cell == "..."
        || is_missing(cell)
        || formula_error(cell).is_some()
}

impl Row<'_> {
    /// The cells up to the last that is not empty.
    pub(super) fn filled(&self) -> &[Cow<'_, str>] {
        let last = self.cells.iter().rposition(|cell| !cell.is_empty());
        &self.cells[..last.map_or(0, |last| last + 1)]
    }

    pub(super) fn is_blank(&self) -> bool {
        self.filled().is_empty()
    }

    /// How many empty cells it begins with.
    pub(super) fn margin(&self) -> usize {
        self.cells.iter().take_while(|cell| cell.is_empty()).count()
    }

    /// How many cells are entries, and how many are words besides a label before them.
    pub(super) fn census(&self) -> (usize, usize) {
        let cells = || self.cells.iter().filter(|cell| !cell.is_empty());
        let entries = cells().filter(|cell| is_entry(cell)).count();
        let words = cells().skip(1).filter(|cell| !is_entry(cell)).count();
        (entries, words)
    }
}

/// The rows of a text without its comments, and whether white space separates their cells.
pub(super) fn rows<'a>(text: &'a str, meter: &mut Meter) -> Result<(Vec<Row<'a>>, bool), Error> {
    let mut best = (0, Separator::Space);
    for separator in Separator::ALL.into_iter().filter(|&s| s != Separator::Any) {
        let mut score = 0;
        for row in Rows::new(text, separator).take(SAMPLE).flatten() {
            let (entries, words) = row.census();
            // Spaces also split a label into words, but none of them follows a number.
            let last = row
                .cells
                .iter()
                .rev()
                .take_while(|cell| is_entry(cell))
                .count();
            let is_row = match separator {
                Separator::Space => entries > 0 && last == entries,
                _ => entries > words,
            };
            score += usize::from(is_row && row.cells.len() > 1);
            meter.work(row.cells.len() as u64)?;
        }
        if score > best.0 {
            best = (score, separator);
        }
    }
    let (mut rows, mut bytes) = (Vec::new(), text.len());
    for row in Rows::new(text, best.1) {
        let row = row?;
        bytes += 2 * size_of::<Row>() + size_of_val(&*row.cells);
        meter.hold(0, bytes)?;
        meter.work(row.cells.len() as u64)?;
        rows.push(row);
    }
    let is_spaced = best.1 == Separator::Space;
    if is_spaced {
        rows.retain(|row| !row.is_blank());
        // pandas ends a printed table with its size.
        rows.pop_if(|row| row.cells.last().is_some_and(|last| last == "columns]"));
        while join_last_block(&mut rows).is_some() {}
        join_spaced_labels(&mut rows);
    }
    Ok((rows, is_spaced))
}

struct Rows<'a> {
    lines: Lines<'a>,
    separator: Separator,
    /// The labels that begin with `#`, which is no comment at the start of their rows.
    hashed: Vec<Cow<'a, str>>,
    /// Whether a row of numbers has been seen. A line above it that cannot be split is a title.
    has_begun: bool,
}

impl<'a> Rows<'a> {
    fn new(text: &'a str, separator: Separator) -> Self {
        Self {
            lines: Lines::new(text),
            separator,
            hashed: Vec::new(),
            has_begun: false,
        }
    }
}

impl<'a> Iterator for Rows<'a> {
    type Item = Result<Row<'a>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (line, text) = self.lines.next_row(self.separator)?;
            // Only a `#` that stands alone begins a comment after a cell: `Room #1` is a label.
            let remark = text.find(" # ").filter(|&at| !text[at..].contains('"'));
            let text = text[..remark.unwrap_or(text.len())].trim_end_matches([' ', '\\']);
            let mut row = Row {
                line,
                cells: Vec::new(),
            };
            let split = split_cells(text, self.separator, Hash::Text, &mut row.cells);
            let is_comment = text.trim_start().starts_with('#')
                && row.cells.first().is_none_or(|first| {
                    !self.hashed.contains(first) && formula_error(first).is_none()
                });
            if is_comment || is_markdown(text) || (split.is_err() && !self.has_begun) {
                continue;
            }
            if let Err(fault) = split {
                return Some(Err(Error::parse(fault).at_line(line)));
            }
            if matches!(self.separator, Separator::Mark(mark) if text.ends_with(char::from(mark))) {
                row.cells.push("".into());
            }
            if !self.has_begun {
                let hashed = row.cells.iter().filter(|cell| cell.starts_with('#'));
                self.hashed.extend(hashed.cloned());
                self.has_begun = matches!(row.census(), (2.., 0));
            }
            if !row.cells.is_empty() {
                row.cells.shrink_to_fit();
                return Some(Ok(row));
            }
        }
    }
}

/// R and pandas print a wide table as blocks of columns, each with a header and all the rows'
/// labels. Moves the last block to the right of the one before it, if the rows end so.
fn join_last_block(rows: &mut Vec<Row>) -> Option<()> {
    let (last, earlier) = rows.split_last()?;
    let is_same = |a: &Row, b: &Row| a.cells[0] == b.cells[0];
    let height = 1 + earlier.iter().rev().position(|row| is_same(row, last))?;
    let start = rows.len().checked_sub(2 * height)?;
    let (left, right) = rows[start..].split_at(height);
    let has_corner = is_same(&left[0], &right[0]);
    let is_headed = |block: &[Row]| {
        block[0].cells.len() + usize::from(!has_corner) == block[height - 1].cells.len()
    };
    let is_repeated = left.iter().zip(right).skip(1).all(|(a, b)| is_same(a, b));
    let is_bare = has_corner && is_entry(&left[0].cells[0]);
    if height < 3 || is_bare || !(is_repeated && is_headed(left) && is_headed(right)) {
        return None;
    }
    for (index, row) in rows.split_off(start + height).into_iter().enumerate() {
        let skipped = usize::from(index > 0 || has_corner);
        (rows[start + index].cells).extend(row.cells.into_iter().skip(skipped));
    }
    Some(())
}

/// Spaces split a label such as `long rally`. In a square table the header has the rows' labels
/// in order, which shows where each one ends.
fn join_spaced_labels(rows: &mut [Row]) {
    let is_numbers =
        |row: &&Row| row.cells.len() > 1 && row.cells.last().is_some_and(|c| is_entry(c));
    let most = rows.iter().rev().take_while(is_numbers).count();
    // The header ends in a number too if a label does, as `state 2`.
    for size in [most, most.saturating_sub(1)] {
        let top = rows.len() - size;
        let header = (0..top).rev().find(|&at| rows[at].cells.len() > 1);
        let lengths = rows[top..]
            .iter()
            .map(|row| row.cells.len().checked_sub(size));
        let Some((header, lengths)) = header.zip(lengths.collect::<Option<Vec<_>>>()) else {
            continue;
        };
        let labels = || (rows[top..].iter().zip(&lengths)).map(|(row, &n)| &row.cells[..n]);
        if lengths.iter().all(|&n| n > 0)
            && labels().any(|words| words.len() > 1 && !words.iter().all(|word| is_entry(word)))
            && rows[header]
                .cells
                .ends_with(&Vec::from_iter(labels().flatten().cloned()))
        {
            let labels = Vec::from_iter(labels().map(|words| Cow::from(words.join(" "))));
            for ((row, n), label) in rows[top..].iter_mut().zip(lengths).zip(&labels) {
                row.cells.splice(..n, [label.clone()]);
            }
            rows[header].cells = labels;
            return;
        }
    }
}
