//! Names that a program may have spelled in two ways.

use hashbrown::HashMap;

/// Pairs of indices of different `names` that may be meant as one, with the reason: a whole number
/// beside a spreadsheet's `1.0` or `1E+00`, accents stored in two ways, or full-width characters.
pub(crate) fn lookalikes(names: &[String]) -> Vec<(usize, usize, &'static str)> {
    let mut pairs = Vec::new();
    let mut compare = |odd: fn(&str) -> Option<String>, usual: fn(&str) -> String, reason| {
        let indexed = || names.iter().enumerate();
        let keys: HashMap<_, _> = indexed()
            .filter_map(|(i, name)| Some((odd(name)?, i)))
            .collect();
        if !keys.is_empty() {
            let plain = indexed().filter(|(_, name)| odd(name).is_none());
            pairs.extend(plain.filter_map(|(i, name)| Some((*keys.get(&usual(name))?, i, reason))));
        }
    };
    compare(
        whole_number,
        str::to_owned,
        "are one number, written in two ways",
    );
    let decomposed =
        |name: &str| (!name.is_ascii() && name.contains(is_accent)).then(|| outline(name));
    compare(
        decomposed,
        outline,
        "differ only in their accents, which are stored in two ways",
    );
    compare(
        narrowed,
        str::to_owned,
        "differ only in the width of their characters",
    );
    pairs
}

/// The name with its full-width digits, letters and signs in ASCII, if it has any.
fn narrowed(name: &str) -> Option<String> {
    let narrow = |c: char| match c {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - 0xfee0),
        _ => None,
    };
    name.contains(|c| narrow(c).is_some())
        .then(|| name.chars().map(|c| narrow(c).unwrap_or(c)).collect())
}

/// The digits of a whole number that is written with a point, a comma or an exponent.
fn whole_number(name: &str) -> Option<String> {
    let is_number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    if is_number(name) || !name.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let split = name.split_once("E+").or(name.split_once("e+"));
    let (mantissa, exponent) = split.unwrap_or((name, "0"));
    let (before, after) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    // Without an exponent, `1,0` is more likely a pair of coordinates.
    let is_pair = split.is_none() && name.contains(',');
    let after = after.trim_end_matches('0');
    let zeros = usize::from(exponent.parse::<u8>().ok()?).checked_sub(after.len())?;
    (is_number(before) && is_number(after) && !is_pair)
        .then(|| [before, after, &"0".repeat(zeros)].concat())
}

fn is_accent(c: char) -> bool {
    ('\u{300}'..='\u{36f}').contains(&c)
}

/// The name with one mark for every accented Latin letter, whichever way it is stored.
fn outline(name: &str) -> String {
    const MARK: char = '\u{300}';
    let mut outline = String::new();
    for c in name.chars() {
        if is_accent(c) {
            outline.pop();
        }
        let is_accented = matches!(c, '\u{c0}'..='\u{24f}' | '\u{1e00}'..='\u{1eff}');
        outline.push(if is_accent(c) || is_accented { MARK } else { c });
    }
    outline
}
