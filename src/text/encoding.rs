//! Bytes to characters, for files as editors and shells really save them.

use std::borrow::Cow;

use super::TextError;

/// Decodes UTF-8, or UTF-16 with a byte-order mark, and drops the mark. Bytes that are neither
/// become U+FFFD, and then there is a complaint as well.
pub(crate) fn decode_lossy(bytes: &[u8]) -> (Cow<'_, str>, Option<String>) {
    let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    let complaint = || format!("the text here is not {}; save the file as UTF-8", encoding.name());
    (text, is_damaged.then(complaint))
}

/// The same, for a text in which every character counts.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, TextError> {
    let (text, complaint) = decode_lossy(bytes);
    let Some(complaint) = complaint else { return Ok(text) };
    Err(TextError::at(&text, text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0), complaint))
}

/// Whether a character only separates tokens: any kind of space, or one that shows nothing.
pub(crate) fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200B}' | '\u{FEFF}' | '\u{1A}')
}

pub(crate) fn is_minus(character: char) -> bool {
    matches!(character, '-' | '\u{2212}')
}
