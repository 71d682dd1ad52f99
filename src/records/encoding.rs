//! From a file's bytes to its text.

use std::borrow::Cow;

use crate::error::Error;

/// Reads UTF-8 or UTF-16, with or without a byte-order mark, and else Windows-1252.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    let text = match bytes {
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            return Err(Error::parse(
                "this is a workbook or an archive, not text; save the sheet as CSV",
            ));
        }
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
        [1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes)?,
        [0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes)?,
        _ => match str::from_utf8(bytes) {
            Ok(text) => text.into(),
            Err(error) => windows_1252(bytes, error.valid_up_to())?,
        },
    };
    if text.as_bytes().contains(&0) {
        return Err(Error::parse(
            "the file holds zero bytes, so it is not text in UTF-8 or UTF-16",
        ));
    }
    Ok(text)
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Cow<'_, str>, Error> {
    let (pairs, rest) = bytes.as_chunks();
    let text: Result<String, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
    match text {
        Ok(text) if rest.is_empty() => Ok(text.into()),
        _ => Err(Error::parse(
            "the file begins as UTF-16, but is damaged or is not text",
        )),
    }
}

/// `valid` bytes were good UTF-8.
fn windows_1252(bytes: &[u8], valid: usize) -> Result<Cow<'_, str>, Error> {
    const FROM_0X80: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    // With two encodings in one file, one name would be read as two.
    if bytes.utf8_chunks().any(|chunk| !chunk.valid().is_ascii()) && !bytes.contains(&0) {
        let line = 1 + bytes[..valid].iter().filter(|&&byte| byte == b'\n').count();
        let error = Error::parse("this is not UTF-8, as other parts are; save the file as UTF-8");
        return Err(error.at_line(line));
    }
    let special: Vec<char> = FROM_0X80.chars().collect();
    let convert = |&byte: &u8| match byte {
        0x80..0xa0 => special[usize::from(byte - 0x80)],
        _ => char::from(byte),
    };
    Ok(bytes.iter().map(convert).collect())
}
