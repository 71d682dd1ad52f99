//! What one field may hold.

use crate::error::Error;
use crate::text::abridge;

pub(crate) fn is_one_of(field: &str, words: &[&str]) -> bool {
    words.iter().any(|word| field.eq_ignore_ascii_case(word))
}

/// Whether a field is meant as a number, rightly written or not.
#[inline]
pub(crate) fn is_numeric(field: &str) -> bool {
    if let [b'0'..=b'9', rest @ ..] = field.as_bytes()
        && rest.iter().all(|&byte| byte != b' ')
    {
        return true;
    }
    is_signed_or_spaced_number(field)
}

#[cold]
fn is_signed_or_spaced_number(field: &str) -> bool {
    let digits = field.trim_start_matches(['+', '-', '\u{2212}', '.', ',']);
    // Two words are rather the ends of two fields, unless they are parts of `1 / 4` or `25 %`.
    let is_joined = |(before, after): (&str, &str)| {
        before.ends_with('/') || after.trim_start().starts_with(['/', '%'])
    };
    digits.starts_with(char::is_numeric)
        && (!digits.bytes().any(|byte| byte == b' ')
            || digits.split_once(' ').is_some_and(is_joined))
}

/// The number that a field of digits alone holds.
pub(crate) fn whole(field: &str) -> Option<usize> {
    field.parse().ok().filter(|_| !field.starts_with('+'))
}

/// Whether the field is a mark that a matrix has for 0.
pub(crate) fn is_nil(field: &str) -> bool {
    matches!(field, "." | "-")
}

/// Whether the field is a program's word for a missing number.
pub(crate) fn is_missing(field: &str) -> bool {
    is_one_of(field, &["nan", "na", "<na>"])
}

/// Whether the field is the label of a row or a column of sums.
pub(crate) fn is_total(field: &str) -> bool {
    let words = ["total", "totals", "grand total", "sum", "all"];
    is_one_of(field.trim_end_matches(':'), &words)
}

/// The error for a row or a column, `part`, that is labelled as one of sums.
pub(crate) fn total_error(part: &str, label: &str) -> Error {
    Error::parse(format!(
        "the {part} `{label}` holds totals, and is no state; remove it"
    ))
}

/// The error for a field in which a spreadsheet's formula has failed, as in `#DIV/0!`.
pub(crate) fn formula_error(field: &str) -> Option<Error> {
    let code = field.strip_prefix('#')?;
    let is_word = code.starts_with(char::is_uppercase) && !code.contains(char::is_lowercase);
    (is_word && (code.ends_with(['!', '?']) || code == "N/A")).then(|| {
        Error::parse(format!(
            "a cell holds the spreadsheet error `{}`; mend its formula",
            abridge(field)
        ))
    })
}

/// Whether the field is one Python dictionary, as networkx writes after an edge. A set is not.
#[inline]
pub(crate) fn is_dictionary(field: &str) -> bool {
    let closes_at_end = || closing_brace(field) == Some(field.len() - 1);
    field == "{}" || (field.starts_with("{'") && field.contains("':") && closes_at_end())
}

/// Whether the field ends inside such a dictionary, as it does if a comma there has split it.
pub(super) fn opens_dictionary(field: &str) -> bool {
    let rest = field.find(" {'").map(|at| &field[at + 1..]);
    rest.is_some_and(|rest| rest.contains("':") && closing_brace(rest).is_none())
}

/// Where the brace with which the text begins is closed.
fn closing_brace(text: &str) -> Option<usize> {
    let mut depth = 0;
    text.bytes().position(|byte| {
        depth += isize::from(byte == b'{') - isize::from(byte == b'}');
        depth == 0
    })
}

/// The value in a dictionary of the first of `keys` that it has.
pub(crate) fn attribute<'a>(dictionary: &'a str, keys: &[&str]) -> Option<&'a str> {
    let entries = || (dictionary.split(['{', ',', '}'])).filter_map(|entry| entry.split_once(':'));
    let bare = |text: &'a str| text.trim().trim_matches('\'');
    let value = |key| entries().find(|(name, _)| is_one_of(bare(name), &[key]));
    (keys.iter().find_map(|&key| value(key))).map(|(_, value)| without_type(bare(value)))
}

/// The number in `np.float64(0.5)`, which is how NumPy prints one inside a list or a dictionary.
pub(super) fn without_type(field: &str) -> &str {
    let call = (field.strip_prefix("np.")).and_then(|call| call.strip_suffix(')')?.split_once('('));
    call.map_or(field, |(_, number)| number)
}

/// Whether a cell is written as one number, and nothing else.
pub(crate) fn is_number(cell: &str) -> bool {
    let is_sign = |c: char| c.is_numeric() || "+-.,/%eE \u{a0}\u{2044}\u{ff05}\u{2212}".contains(c);
    // `0,0,1` is a row that was not split, and `18-25` is a label.
    let is_one = || {
        let is_exponent = |(at, _)| at == 0 || cell[..at].ends_with(['e', 'E']);
        cell.split('/')
            .all(|part| part.matches(['.', ',']).count() < 2)
            && cell.match_indices('-').all(is_exponent)
    };
    is_numeric(cell) && cell.chars().all(is_sign) && is_one()
}
