//! Tells code from comments and strings, well enough to search the code with patterns.

use std::ops::Range;

use crate::run::language::Language;

pub(super) struct Blanked {
    /// The text with comments and strings blanked byte for byte, so that offsets agree.
    pub(super) code: String,
    /// The contents of each string.
    pub(super) strings: Vec<Range<usize>>,
}

pub(super) fn blank_out(text: &str, language: Language) -> Blanked {
    let mut blanked = Blanked { code: String::with_capacity(text.len()), strings: Vec::new() };
    while let Some(first) = text[blanked.code.len()..].chars().next() {
        let (before, rest) = text.split_at(blanked.code.len());
        let length = if let Some(length) = comment_length(rest, language) {
            length
        } else if let Some(quote) = opening_quote(before, rest, language) {
            let (inside, closed) = string_length(&rest[quote.len()..], quote, language);
            let start = before.len() + quote.len();
            blanked.strings.push(start..start + inside);
            inside + quote.len() * if closed { 2 } else { 1 }
        } else {
            blanked.code.push(first);
            continue;
        };
        blanked
            .code
            .extend(rest[..length].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
    }
    blanked
}

fn comment_length(rest: &str, language: Language) -> Option<usize> {
    let is_python = language == Language::Python;
    if rest.starts_with(if is_python { "#" } else { "//" }) {
        Some(rest.find('\n').unwrap_or(rest.len()))
    } else if !is_python && let Some(inside) = rest.strip_prefix("/*") {
        Some(inside.find("*/").map_or(rest.len(), |end| end + 4))
    } else {
        None
    }
}

fn opening_quote(before: &str, rest: &str, language: Language) -> Option<&'static str> {
    if !rest.starts_with(|first: char| first.is_ascii_punctuation()) {
        return None;
    }
    let quote = language.profile().quotes.split(' ').find(|quote| rest.starts_with(quote))?;
    let separates_digits =
        language == Language::Cpp && before.ends_with(|last: char| last.is_ascii_digit());
    let is_lifetime = language == Language::Rust
        && !rest[1..].starts_with('\\')
        && rest.chars().nth(2) != Some('\'');
    (quote != "'" || !(separates_digits || is_lifetime)).then_some(quote)
}

/// The length of a string's contents, and whether a quote closes it.
fn string_length(rest: &str, quote: &str, language: Language) -> (usize, bool) {
    let spans_lines = quote.len() == 3 || quote == "`" || language == Language::Rust;
    let mut characters = rest.char_indices();
    while let Some((at, character)) = characters.next() {
        if rest[at..].starts_with(quote) {
            return (at, true);
        } else if character == '\\' {
            characters.next();
        } else if character == '\n' && !spans_lines {
            return (at, false);
        }
    }
    (rest.len(), false)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(text: &str, language: Language) -> String {
        let blanked = blank_out(text, language);
        assert_eq!(blanked.code.len(), text.len());
        blanked.code.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn blanks_comments_and_strings() {
        assert_eq!(words("a // 풍선 \"\nb /* ' */ c \"\\\"//\" d", Language::C), "a b c d");
        assert_eq!(words("a '''\n#''' b // 2 # c", Language::Python), "a b // 2");
        assert_eq!(words("1'000 '\"' x", Language::Cpp), "1'000 x");
        assert_eq!(words("&'a str '\\'' 'x' y", Language::Rust), "&'a str y");
        assert_eq!(words("a `\n` b 'open\nc \"\\", Language::JavaScript), "a b c");
    }
}
