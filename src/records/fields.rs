//! One line, split into fields.

use std::borrow::Cow;

use super::cell::{is_dictionary, opens_dictionary};

pub(super) const LINE_ENDINGS: [char; 5] = ['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}'];

/// What stands between fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Separator {
    /// This character, with any white space around it.
    Mark(u8),
    /// A run of white space.
    Space,
    /// A run of white space, commas and semicolons.
    Any,
}

impl Separator {
    pub(super) const TAB: Self = Self::Mark(b'\t');

    /// In the order of preference: a name may hold those that come later.
    pub(super) const ALL: [Self; 6] = [
        Self::Mark(b';'),
        Self::TAB,
        Self::Mark(b','),
        Self::Space,
        Self::Mark(b'|'),
        Self::Any,
    ];

    pub(super) fn is_mark(self) -> bool {
        matches!(self, Self::Mark(_))
    }

    pub(super) fn matches(self, c: char) -> bool {
        match self {
            Self::Mark(mark) => c == char::from(mark),
            Self::Space => is_blank(c),
            Self::Any => is_blank(c) || c == ',' || c == ';',
        }
    }

    /// What is dropped before a field.
    fn is_padding(self, c: char) -> bool {
        match self {
            Self::Mark(_) => is_blank(c) && !self.matches(c),
            _ => self.matches(c),
        }
    }
}

/// White space, and the invisible marks that editors leave: a byte-order mark, a zero-width space
/// and the end-of-file mark of DOS.
pub(super) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// What a `#` is, at the start of a field or after a space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hash {
    Comment,
    Text,
}

pub(super) const UNCLOSED: &str = "a quote is not closed";

/// Splits `line` into `fields`, without the empty ones at its end, and returns its comment. An
/// error says why it cannot be split so.
pub(super) fn split<'a>(
    line: &'a str,
    separator: Separator,
    hash: Hash,
    fields: &mut Vec<Cow<'a, str>>,
) -> Result<&'a str, &'static str> {
    let result = split_cells(line, separator, hash, fields);
    while fields.pop_if(|field| field.is_empty()).is_some() {}
    // Quotes can make names of separators.
    let has_names = || line.contains('"') && fields.iter().filter(|f| !f.is_empty()).count() > 1;
    if is_markdown(line) || (is_bare(line) && !(result.is_ok() && has_names())) {
        fields.clear();
        return Ok("");
    }
    result
}

/// Whether the line looks like a row of empty cells, which is empty whatever separates them.
pub(crate) fn is_bare(line: &str) -> bool {
    line.chars().all(|c| Separator::Any.matches(c) || c == '"')
}

/// Whether the line is a fence, or the rule under a table's header.
pub(super) fn is_markdown(line: &str) -> bool {
    let is_rule = || line.trim_matches(['|', '-', ':', ' ']).is_empty() && line.contains("--");
    line.starts_with("```") || (line.starts_with('|') && is_rule())
}

/// As [`split`], but every empty cell that a separator closes is kept.
pub(super) fn split_cells<'a>(
    line: &'a str,
    separator: Separator,
    hash: Hash,
    fields: &mut Vec<Cow<'a, str>>,
) -> Result<&'a str, &'static str> {
    fields.clear();
    let mut rest = line;
    loop {
        rest = rest.trim_start_matches(|c| separator.is_padding(c));
        if rest.is_empty() || (hash == Hash::Comment && rest.starts_with('#')) {
            return Ok(rest);
        }
        // networkx ends a row with a Python dictionary, whatever separators that holds.
        if fields.len() == 2 && is_dictionary(rest.trim_end()) {
            fields.push(rest.trim_end().into());
            return Ok("");
        }
        let is_quoted = rest.starts_with('"');
        if is_quoted {
            let field;
            (field, rest) = unquote(&rest[1..]).ok_or(UNCLOSED)?;
            fields.push(field);
        }
        let (text, after) = rest
            .split_once(|c| separator.matches(c))
            .unwrap_or((rest, ""));
        let comment = (text.match_indices('#').map(|(at, _)| at))
            .find(|&at| hash == Hash::Comment && text[..at].ends_with(is_blank));
        let text = text[..comment.unwrap_or(text.len())].trim_matches(is_blank);
        if separator == Separator::Space && text.ends_with([',', ';']) {
            return Err(
                "a field ends in a comma or semicolon, though spaces separate the fields; \
                 if this line is a title, put # before it",
            );
        } else if fields.is_empty() && splits_dictionary(text, after, separator) {
            return Err(
                "a separator splits a dictionary; put quotes round a name with a brace in it",
            );
        } else if !is_quoted {
            fields.push(text.into());
        } else if !text.is_empty() {
            return Err("text follows a closing quote");
        }
        rest = comment.map_or(after, |at| &rest[at..]);
    }
}

/// Whether a line is two fields only because of a separator inside networkx's dictionary.
fn splits_dictionary(before: &str, after: &str, separator: Separator) -> bool {
    after.trim_end().ends_with('}')
        && opens_dictionary(before)
        && !after.contains(|c| separator.matches(c))
}

/// The text up to the closing quote, in which two quotes are one; and what follows.
fn unquote(text: &str) -> Option<(Cow<'_, str>, &str)> {
    let mut end = text.find('"')?;
    while text[end + 1..].starts_with('"') {
        end += 2 + text[end + 2..].find('"')?;
    }
    let field = match text[..end].trim_matches(is_blank) {
        field if field.contains('"') => field.replace("\"\"", "\"").into(),
        field => field.into(),
    };
    Some((field, &text[end + 1..]))
}

/// Splits the first line of `text` in one pass, if it is nothing but visible ASCII fields with one
/// separator between them, and gives the length of the line with its ending.
#[inline]
pub(super) fn split_plain<'a>(
    text: &'a str,
    separator: Separator,
    fields: &mut Vec<Cow<'a, str>>,
) -> Option<usize> {
    let mark = match separator {
        Separator::Mark(mark) => mark,
        Separator::Space => b' ',
        Separator::Any => return None,
    };
    fields.clear();
    let (bytes, mut start) = (text.as_bytes(), 0);
    loop {
        let end = start + plain_length(&bytes[start..], mark)?;
        if end == start || matches!(bytes[end - 1], b',' | b';') || bytes[start] == b'{' {
            return None;
        }
        fields.push(text[start..end].into());
        match bytes[end..] {
            [b'\r', b'\n', ..] => return Some(end + 2),
            [b'\n' | b'\r', ..] => return Some(end + 1),
            _ if bytes[end] == mark => start = end + 1,
            _ => return None,
        }
    }
}

/// The place of the first byte that is `mark`, or is not from `$` to `~`. It looks at eight at a
/// time, since a loop over single bytes would mispredict the end of every field.
#[inline]
fn plain_length(bytes: &[u8], mark: u8) -> Option<usize> {
    const ONES: u64 = u64::MAX / 255;
    // A borrow or a carry can mark further bytes, but only after one that is rightly marked.
    let below = |word: u64, bound: u8| word.wrapping_sub(ONES * u64::from(bound)) & !word;
    let mut at = 0;
    while let Some(&eight) = bytes[at..].first_chunk() {
        let word = u64::from_le_bytes(eight);
        let (is_mark, is_high) = (
            below(word ^ (ONES * u64::from(mark)), 1),
            word.wrapping_add(ONES) | word,
        );
        let stops = (below(word, b'$') | is_mark | is_high) & (ONES << 7);
        if stops != 0 {
            return Some(at + stops.trailing_zeros() as usize / 8);
        }
        at += 8;
    }
    let rest = bytes[at..].iter().position(|&byte| !is_plain(byte, mark));
    rest.map(|length| at + length)
}

#[inline]
fn is_plain(byte: u8, mark: u8) -> bool {
    (b'$'..=b'~').contains(&byte) && byte != mark
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn eight_bytes_at_a_time_find_the_same_end() {
        for (first, second) in (0..=255).flat_map(|a| (0..=255).map(move |b| (a, b))) {
            for (at, mark) in [(0, b' '), (6, b','), (7, b';'), (13, b'|'), (17, b'\t')] {
                let mut bytes = [b'~'; 19];
                (bytes[at], bytes[at + 1]) = (first, second);
                let end = bytes.iter().position(|&byte| !is_plain(byte, mark));
                assert_eq!(plain_length(&bytes, mark), end);
            }
        }
    }
}
