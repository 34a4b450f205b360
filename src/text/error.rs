//! The error for text that breaks a rule.

use std::fmt;

/// Where a text breaks a rule, and which rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextError {
    pub(crate) line: usize,
    pub(crate) column: usize,
    pub(crate) message: String,
}

impl TextError {
    /// An error at byte `offset` of `text`. Lines and columns count characters, from 1.
    pub(crate) fn at(text: &str, offset: usize, message: impl Into<String>) -> Self {
        let before = &text.as_bytes()[..offset.min(text.len())];
        let ends_line = |&at: &usize| match before[at] {
            b'\r' => text.as_bytes().get(at + 1) != Some(&b'\n'),
            byte => byte == b'\n',
        };
        let (breaks, start) = (0..before.len())
            .filter(ends_line)
            .fold((0, 0), |(breaks, _), at| (breaks + 1, at + 1));
        let starts_character = |byte: &&u8| !(0x80..0xC0).contains(*byte);
        let column = before[start..].iter().filter(starts_character).count() + 1;
        Self { line: breaks + 1, column, message: message.into() }
    }
}

impl fmt::Display for TextError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.message)
    }
}

impl std::error::Error for TextError {}
