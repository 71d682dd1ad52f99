//! Which state each row and each column of a grid is.

use std::borrow::Cow;

use hashbrown::{HashMap, HashSet};

use super::Grid;
use super::header::{NumberedHeader, is_numbering};
use super::sheet::{Row, is_entry};
use crate::error::Error;
use crate::records::WarningKind;
use crate::records::cell::{is_one_of, is_total, total_error, whole};
use crate::text::abridge;

impl<'a> Grid<'a> {
    /// The header: the first of the rows, if it has numbers for names, or else the line `above`.
    pub(super) fn take_header(
        &mut self,
        above: Option<Row<'a>>,
        is_spaced: bool,
    ) -> Option<Row<'a>> {
        let (margin, width) = (self.margin(), self.width());
        let above = above.filter(|row| {
            let length = row.filled().len();
            length + 1 >= width && !(is_spaced && length > width)
        });
        // A title or a date may stand above the numbers, and is narrower than they are.
        let is_narrow = |row: &Row| {
            let is_worded = row
                .cells
                .get(margin)
                .is_some_and(|c| !c.is_empty() && !is_entry(c));
            let cells = row.filled().len().saturating_sub(margin);
            cells == 0 || is_worded && (cells == 1 || cells == 2 && width > margin + 2)
        };
        let top = self.rows.iter().take_while(|row| is_narrow(row)).count();
        let (first, rest) = self.rows[top..].split_first()?;
        match NumberedHeader::of(first, rest, margin) {
            Some(NumberedHeader::Matched) => return self.rows.drain(..=top).next_back(),
            Some(kind) if above.is_none() => {
                if kind == NumberedHeader::Rising {
                    self.warn("this row is taken for the states' names; if it is not, the matrix has a row too many");
                }
                return self.rows.drain(..=top).next_back();
            }
            _ => {}
        }
        let has_labels = self.rows[top..].iter().any(|row| has_label(row, margin));
        if above.is_none() && !has_labels {
            let title = self.rows[..top].iter().rposition(|row| !row.is_blank());
            self.rows.drain(..title.map_or(0, |last| last + 1));
        }
        above
    }

    fn take_labels(&mut self) {
        self.rows.retain(|row| !row.is_blank());
        self.labels = (self.rows.iter_mut().map(|row| row.cells.remove(0))).collect();
    }

    pub(super) fn name_columns(&mut self, mut header: Row<'a>) {
        const CORNERS: [&str; 5] = ["state", "from", "index", "id", "unnamed: 0"];
        self.header_line = header.line;
        let margin = self.margin().min(header.margin());
        self.drop_margin(margin);
        header.cells.drain(..margin);
        self.move_worded_columns(&mut header);
        let is_short = self.width() == header.filled().len() + 1 && header.margin() == 0;
        let has_words = self.rows.iter().any(|row| has_label(row, 0));
        let is_named = |row: &Row| header.cells[1..].contains(&row.cells[0]);
        let has_corner = !is_short
            && (header.margin() > 0
                || is_one_of(&header.cells[0], &CORNERS)
                || has_words
                || !is_entry(&header.cells[0]) && self.filled_rows().all(is_named));
        // Where the last column is empty, only the cells that separators close show a short header.
        let is_longer = |row: &Row| row.cells.len() == header.cells.len() + 1;
        let is_short =
            is_short || has_words && header.margin() == 0 && self.filled_rows().all(is_longer);
        let has_blank_corner = header.margin() > 0;
        header.cells.truncate(header.filled().len());
        if header.cells.is_empty() {
            let message = "this header names only columns of notes, and no state";
            return self.refuse(Error::parse(message), header.line);
        }
        self.columns = header.cells.split_off(usize::from(has_corner && !is_short));
        if is_short || has_corner {
            self.take_labels();
            self.match_labels();
            self.is_evident |= has_blank_corner && has_words;
            let is_label = |corner: &Cow<str>| !corner.is_empty() && !is_one_of(corner, &CORNERS);
            if header.cells.first().is_some_and(is_label) {
                self.refuse_mistyped_row();
            }
        } else {
            self.place_rows(self.columns.len());
            self.labels = self.columns.iter().take(self.rows.len()).cloned().collect();
        }
        let mut seen = HashSet::new();
        let twice = self
            .columns
            .iter()
            .find(|name| name.is_empty() || !seen.insert(&**name));
        let fault = twice.map(|name| match &**name {
            "" => "a column has no name".to_owned(),
            name => format!("two columns are named `{}`", abridge(name)),
        });
        drop(seen);
        if let Some(fault) = fault {
            self.refuse(Error::parse(fault), header.line);
        }
    }

    /// Of two rows, a first with one mistyped entry has words enough to pass for the header.
    fn refuse_mistyped_row(&mut self) {
        if let ([label], [one, other]) = (&self.labels[..], &self.columns[..])
            && is_entry(one) != is_entry(other)
            && !self.columns.contains(label)
        {
            let word = abridge(if is_entry(one) { other } else { one });
            let message = format!(
                "expected a probability, found `{word}`; if this line names the columns, leave its \
                 first cell empty"
            );
            self.refuse(Error::parse(message), self.header_line);
        }
    }

    /// A later column of words holds either the rows' labels, which go first, or notes, which go.
    fn move_worded_columns(&mut self, header: &mut Row<'a>) {
        const NOTES: [&str; 5] = ["note", "notes", "comment", "comments", "description"];
        if self
            .rows
            .iter()
            .any(|row| row.cells.len() > header.cells.len())
        {
            return;
        }
        for column in (1..header.cells.len()).rev() {
            let name = &header.cells[column];
            let is_worded = self.filled_rows().all(|row| has_label(row, column));
            let is_last = column > 2 && column + 1 == header.filled().len();
            let is_state = self.filled_rows().any(|row| row.cells[0] == *name);
            let is_label = |row: &Row| header.cells.contains(&row.cells[column]);
            let has_labels = is_worded
                && self
                    .filled_rows()
                    .all(|row| !has_label(row, 0) && is_label(row));
            let has_notes = !is_state
                && (is_one_of(name, &NOTES)
                    || is_worded && is_last && self.filled_rows().count() > 1);
            for row in self.rows.iter_mut().chain([&mut *header]) {
                match row.cells.get_mut(..=column) {
                    Some(cells) if has_labels => cells.rotate_right(1),
                    Some(_) if has_notes => drop(row.cells.remove(column)),
                    _ => {}
                }
            }
            if has_labels {
                return;
            }
        }
    }

    /// Makes the rows' labels and the columns' names the same states, where a program has written
    /// one of them in its own way.
    fn match_labels(&mut self) {
        for label in self.labels.iter_mut().chain(&mut self.columns) {
            // R prints `[2,]` and `[,2]`.
            let number = label.trim_matches(['[', ',', ']']);
            if label.starts_with('[') && label.contains(',') && whole(number).is_some() {
                *label = number.to_owned().into();
            }
        }
        let rows: HashSet<&Cow<str>> = self.labels.iter().collect();
        let mut renamed: HashMap<String, _> =
            rows.iter().map(|&row| (as_r_name(row), row)).collect();
        let taken: HashSet<_> = self.columns.iter().cloned().collect();
        renamed.retain(|_, label| !taken.contains(*label));
        for column in &mut self.columns {
            if let Some(&label) = renamed.get(&**column).filter(|_| !rows.contains(column)) {
                *column = label.clone();
            }
        }
        drop((renamed, rows));
        // A name alone that no column has is a remark, or the name of the index.
        let columns: HashSet<Cow<str>> = self.columns.iter().cloned().collect();
        let rows = std::mem::take(&mut self.labels)
            .into_iter()
            .zip(self.rows.drain(..));
        (self.labels, self.rows) = rows
            .filter(|(label, row)| {
                !row.is_blank() || columns.contains(label) || whole(label).is_some()
            })
            .unzip();
        let shared = self
            .labels
            .iter()
            .filter(|label| columns.contains(*label))
            .count();
        self.is_evident = 2 * shared > self.labels.len().min(self.columns.len());
        if shared > 0 {
            self.doubt_odd_label();
        } else if is_numbering(&self.columns) && self.labels.len() <= self.columns.len() {
            let named = self.labels.len();
            self.columns[..named].clone_from_slice(&self.labels);
        } else if is_numbering(&self.labels) && self.labels.len() <= self.columns.len() {
            self.labels = self.columns[..self.labels.len()].to_vec();
        } else if self.labels.len() > 1 {
            self.warn(
                "no row has the name of a column, so play ends after one step; give a state the \
                 same name in both",
            );
        }
    }

    /// Where the rows follow the columns but for one or two, those are likely to be misspelled.
    fn doubt_odd_label(&mut self) {
        let pairs = self.labels.iter().zip(&self.columns).zip(&self.rows);
        let odd = Vec::from_iter(pairs.filter(|((label, column), _)| label != column).take(3));
        if let [((label, column), row)] | [((label, column), row), _] = odd[..]
            && !self.columns.contains(label)
            && !self.labels.contains(column)
        {
            let (label, column) = (abridge(label), abridge(column));
            let doubt = format!(
                "the row `{label}` has no column, and the column `{column}` in its place has no \
                 row; spell them alike or, if they are two states, give each a row"
            );
            self.warnings.add(WarningKind::Spelling, row.line, doubt);
        }
    }

    /// For a matrix with no header, in which the rows' order is the columns'.
    pub(super) fn name_rows(&mut self) {
        let (margin, width) = (self.margin(), self.width());
        let firsts = Vec::from_iter(self.filled_rows().map(|row| row.cells[margin].clone()));
        let is_numbered = is_numbering(&firsts)
            && margin + firsts.len() + 1 == width
            && self.filled_rows().all(|row| row.cells.len() >= width);
        let words = self
            .rows
            .iter()
            .filter(|row| has_label(row, margin))
            .count();
        if !is_numbered && 2 * words <= firsts.len() {
            return self.number_states();
        }
        self.drop_margin(margin);
        // Names alone at the top are a title, as far as there are more rows than columns.
        self.rows.retain(|row| !row.is_blank());
        let widest = self
            .rows
            .iter()
            .map(|row| row.cells.len())
            .max()
            .unwrap_or(0);
        let title = self
            .rows
            .iter()
            .take_while(|row| row.filled().len() < 2)
            .count();
        self.rows
            .drain(..title.min((self.rows.len() + 1).saturating_sub(widest)));
        self.take_labels();
        self.columns = self.labels.clone();
    }

    pub(super) fn number_states(&mut self) {
        let (rows, margin, mut width) = (self.filled_rows().count(), self.margin(), self.width());
        // The last columns may be empty, and still closed by their separators.
        if self.filled_rows().all(|row| row.cells.len() >= rows) {
            width = width.max(rows);
        }
        // A square of cells is the matrix, whichever of them are empty.
        let size = self.rows.len();
        let is_boxed = self.rows.iter().all(|row| row.cells.len() == size);
        if is_boxed
            && rows < size
            && rows + margin == width
            && self.rows[..rows].iter().any(Row::is_blank)
        {
            self.warn("an empty row and an empty column are taken for a state; if they are a margin, remove them");
        }
        if is_boxed {
            width = size;
        } else if margin > 0 {
            let blank = self.rows.iter().take_while(|row| row.is_blank()).count();
            self.rows.drain(..blank);
        }
        if self.rows.len() < width && width <= rows + margin {
            self.rows.retain(|row| !row.is_blank());
            self.drop_margin(width - rows);
            self.warn("the empty first column is taken for a margin; if it is a state, give every state a row");
            width = rows;
        }
        self.place_rows(width);
        self.columns = (0..width).map(|state| state.to_string().into()).collect();
        self.labels = self.columns.iter().take(self.rows.len()).cloned().collect();
    }

    /// Decides whether rows of empty cells are states, where only its place says whose a row is.
    fn place_rows(&mut self, width: usize) {
        let filled = self.filled_rows().count();
        self.rows
            .retain(|row| !row.is_blank() || (filled < width && row.cells.len() >= width));
        while self.rows.len() > width && self.rows.pop_if(|row| row.is_blank()).is_some() {}
        let height = self.rows.len();
        if height < width {
            self.warn(format!(
                "the matrix has {width} columns but rows for only {height}, so the last states are \
                 taken for endings; label the rows, or give each ending a row"
            ));
        } else if let Some(row) = self.rows.get(width) {
            let label = row.cells.first().filter(|label| is_total(label));
            let fault = label
                .map(|label| total_error("row", label))
                .unwrap_or_else(|| {
                    Error::parse(format!(
                        "the matrix is not square: it has {width} columns and {height} rows"
                    ))
                });
            self.is_evident |= width > 4 || label.is_some();
            self.refuse(fault, row.line);
        }
    }
}

fn has_label(row: &Row, margin: usize) -> bool {
    (row.cells.get(margin)).is_some_and(|cell| !cell.is_empty() && !is_entry(cell))
}

/// The name that R gives a data frame's column: `long.rally` for `long rally`, `X1` for `1`.
fn as_r_name(label: &str) -> String {
    let prefix = if label.starts_with(char::is_alphabetic) {
        ""
    } else {
        "X"
    };
    prefix.to_owned() + &label.replace(|c: char| !c.is_alphanumeric() && c != '_', ".")
}
