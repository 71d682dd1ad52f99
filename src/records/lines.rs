//! A text's lines, whatever ends them.

use super::fields::{Hash, Separator, UNCLOSED, is_bare, is_markdown, split, split_cells};

const LINE_ENDINGS: [char; 5] = ['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}'];

/// Whether a row that is written so would be read, in part or whole, as empty rows.
pub(crate) fn looks_empty(row: &str) -> bool {
    let mut lines = row.split(LINE_ENDINGS);
    lines.next().is_some_and(is_bare) && lines.next_back().is_none_or(is_bare)
}

#[derive(Clone)]
pub(super) struct Lines<'a> {
    pub(super) rest: &'a str,
    /// The number of the last line given.
    pub(super) read: usize,
}

impl<'a> Lines<'a> {
    /// Skips the first line if it is the one with which Excel names the separator.
    pub(super) fn new(text: &'a str) -> Self {
        let mut lines = Self {
            rest: text,
            read: 0,
        };
        let first = lines.clone().next().unwrap_or("");
        let first = first.trim_start_matches(['\u{feff}', '"']);
        if first.starts_with("sep=") && first.trim_end_matches('"').len() == 5 {
            lines.next();
        }
        lines
    }

    /// The next line and its number, with the lines after it that a quoted field runs over.
    pub(super) fn next_row(&mut self, separator: Separator) -> Option<(usize, &'a str)> {
        let text = self.rest;
        let (line, number) = (self.next()?, self.read);
        let is_odd = |line: &&str| line.matches('"').count() % 2 == 1;
        let opens_quote =
            || split_cells(line, separator, Hash::Comment, &mut Vec::new()) == Err(UNCLOSED);
        if is_odd(&line) && !is_markdown(line) && opens_quote() {
            let mut ahead = self.clone();
            // Quotes on lines of their own, as round a pasted text, enclose no field.
            if let Some(last) = ahead.find(is_odd)
                && !(is_bare(line) && is_bare(last))
            {
                let row = &text[..last.as_ptr().addr() + last.len() - text.as_ptr().addr()];
                if split(row, separator, Hash::Comment, &mut Vec::new()).is_ok() {
                    *self = ahead;
                    return Some((number, row));
                }
            }
        }
        Some((number, line))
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
