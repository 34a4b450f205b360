//! Bytes to characters, for files as editors and shells really save them.

use std::borrow::Cow;

use super::TextError;

/// Decodes UTF-8, or UTF-16 with a byte-order mark, and drops the mark.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, TextError> {
    match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes).map(Cow::Owned),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes).map(Cow::Owned),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => utf8(rest).map(Cow::Borrowed),
    }
}

/// Whether a character only separates tokens: any kind of space, or one that shows nothing.
pub(crate) fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200B}' | '\u{FEFF}' | '\u{1A}')
}

pub(crate) fn is_minus(character: char) -> bool {
    matches!(character, '-' | '\u{2212}')
}

fn utf8(bytes: &[u8]) -> Result<&str, TextError> {
    str::from_utf8(bytes).map_err(|error| {
        let (valid, rest) = bytes.split_at(error.valid_up_to());
        let message = format!("byte 0x{:02X} is not UTF-8; save the file as UTF-8", rest[0]);
        TextError::at(&String::from_utf8_lossy(valid), valid.len(), message)
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, TextError> {
    let (pairs, odd_byte) = bytes.as_chunks::<2>();
    let damaged = |text: &str| {
        TextError::at(text, text.len(), "the UTF-16 text is damaged here; save the file as UTF-8")
    };
    let mut text = String::with_capacity(pairs.len());
    for character in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(character.map_err(|_| damaged(&text))?);
    }
    if odd_byte.is_empty() { Ok(text) } else { Err(damaged(&text)) }
}
