//! A text's lines, whatever ends them, and its rows, which a quoted field may carry over several.

use super::fields::{
    Hash, LINE_ENDINGS, Separator, UNCLOSED, is_bare, is_markdown, split, split_cells,
};
use super::printed::has_notice;

#[derive(Clone)]
pub(super) struct Lines<'a> {
    pub(super) rest: &'a str,
    /// The number of the last line given.
    pub(super) read: usize,
    /// So many lines are a title, in which a quote that is left open encloses nothing.
    pub(super) title: usize,
    /// Whether the text opens with the notice that its quotes all have partners.
    pub(super) is_printed: bool,
}

impl<'a> Lines<'a> {
    /// Skips the first line if it is the one with which Excel names the separator.
    pub(super) fn new(text: &'a str) -> Self {
        let mut lines = Self {
            rest: text,
            read: 0,
            title: 0,
            is_printed: has_notice(text),
        };
        let first = lines.clone().next().unwrap_or("");
        let first = first.trim_start_matches(['\u{feff}', '"']);
        if first.starts_with("sep=") && first.trim_end_matches('"').len() == 5 {
            lines.next();
        }
        lines
    }

    /// The next line and its number, with the lines after it that a quoted field runs over. A line
    /// of nothing but quotes and separators is an empty row, and opens no field.
    pub(super) fn next_row(&mut self, separator: Separator) -> Option<(usize, &'a str)> {
        let before = self.clone();
        let (line, number) = (self.next()?, self.read);
        if line.contains('"')
            && (self.is_printed || !is_bare(line))
            && let Some((row, after)) = before.long_row(separator)
        {
            *self = after;
            return Some((number, row));
        }
        Some((number, line))
    }

    /// Whether the next line opens a quote that closes among other text. Quotes on lines of their
    /// own, as round a pasted text, do not count.
    pub(super) fn may_open_field(&self, separator: Separator) -> bool {
        (self.long_row(separator))
            .is_some_and(|(row, _)| !row.rsplit(LINE_ENDINGS).take(1).all(is_bare))
    }

    /// The next row and the lines after it, if its first line opens a quote that another closes.
    fn long_row(&self, separator: Separator) -> Option<(&'a str, Self)> {
        let is_odd = |line: &&str| line.matches('"').count() % 2 == 1;
        let mut after = self.clone();
        let first = after.next().filter(is_odd)?;
        let fault = split_cells(first, separator, Hash::Comment, &mut Vec::new()).err();
        if fault != Some(UNCLOSED) || is_markdown(first) || after.read <= self.title {
            return None;
        }
        let last = after.find(is_odd)?;
        let row = &self.rest[..last.as_ptr().addr() + last.len() - self.rest.as_ptr().addr()];
        split(row, separator, Hash::Comment, &mut Vec::new()).ok()?;
        Some((row, after))
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let text = Some(self.rest).filter(|text| !text.is_empty())?;
        let (line, rest) = text.split_once(LINE_ENDINGS).unwrap_or((text, ""));
        let is_pair = text[line.len()..].starts_with("\r\n");
        self.rest = &rest[usize::from(is_pair)..];
        self.read += 1;
        Some(line)
    }
}
