//! A source file, read as people really save it.

mod constants;
mod lexer;

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use regex_lite::Regex;

use super::language::Language;
use crate::base::units::{MEGABYTE, show_memory};
use crate::text::{decode, is_blank, printable};

const LARGEST: u64 = 16 * MEGABYTE;

#[derive(Clone)]
pub(super) struct Source {
    /// The path as the user gave it, for messages.
    pub(super) name: String,
    /// Absolute.
    pub(super) path: PathBuf,
    pub(super) language: Language,
    /// UTF-8, with plain line ends and plain spaces.
    pub(super) text: String,
    /// `text` with comments and strings blanked byte for byte.
    pub(super) code: String,
    strings: Vec<Range<usize>>,
}

impl Source {
    pub(super) fn read(path: &Path, language_tag: Option<&str>) -> Result<Self> {
        let name = printable(&path.to_string_lossy());
        let mut bytes = Vec::new();
        (File::open(path).and_then(|file| file.take(LARGEST + 1).read_to_end(&mut bytes)))
            .with_context(|| format!("cannot read {name}"))?;
        let language = language_tag.and_then(Language::named).or(Language::of_file(path));
        let language = language.with_context(|| {
            format!(
                "cannot tell the language of {name}: its name does not end in {}; any other \
                 program can be given as a command after `--`",
                Language::EXTENSIONS
            )
        })?;
        let fits = bytes.len() as u64 <= LARGEST;
        ensure!(fits, "{name} is over {}, too large for a source file", show_memory(LARGEST));
        Ok(Self::new(name, path::absolute(path)?, language, &decode_source(&bytes)))
    }

    fn new(name: String, path: PathBuf, language: Language, text: &str) -> Self {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let text = with_plain_spaces(&text, &lexer::lex(&text, language).code);
        let lexer::Lexed { code, strings } = lexer::lex(&text, language);
        Self { name, path, language, text, code, strings }
    }

    #[cfg(test)]
    pub(super) fn of_text(language: Language, text: &str) -> Self {
        Self::new("test".to_owned(), PathBuf::from("/test"), language, text)
    }

    pub(super) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// The contents of each string, as written.
    pub(super) fn strings(&self) -> impl Iterator<Item = &str> {
        self.strings.iter().map(|range| &self.text[range.clone()])
    }

    /// A copy in which `change` has rewritten strings. It is given the code before each one too.
    pub(super) fn with_strings(&self, change: impl Fn(&str, &str) -> Option<String>) -> Self {
        let mut text = self.text.clone();
        for range in self.strings.iter().rev() {
            if let Some(new) = change(&self.code[..range.start], &self.text[range.clone()]) {
                text.replace_range(range.clone(), &new);
            }
        }
        Self::new(self.name.clone(), self.path.clone(), self.language, &text)
    }

    /// Whether the code uses any of these space-separated names.
    pub(super) fn uses(&self, names: &str) -> bool {
        let names: Vec<_> = names.split_whitespace().collect();
        let mut words = self.code.split(|next: char| !next.is_alphanumeric() && next != '_');
        words.any(|word| names.contains(&word))
    }

    pub(super) fn matches(&self, regex: &str) -> bool {
        pattern(regex).is_match(&self.code)
    }

    pub(super) fn constants(&self) -> Vec<i64> {
        constants::constants(&self.code)
    }
}

/// Compiles one of our own patterns.
pub(super) fn pattern(regex: &str) -> Regex {
    Regex::new(regex).expect("a valid pattern")
}

/// What is not Unicode is taken for CP949. Comments in other encodings come out as harmless noise.
fn decode_source(bytes: &[u8]) -> Cow<'_, str> {
    decode(bytes).unwrap_or_else(|_| encoding_rs::EUC_KR.decode(bytes).0)
}

/// Code copied from a web page has no-break and zero-width spaces that compilers refuse.
fn with_plain_spaces(text: &str, code: &str) -> String {
    let plain = |(at, character): (usize, char)| {
        let in_code = code[at..].starts_with(character);
        if !in_code || character.is_ascii_whitespace() || !is_blank(character) {
            Some(character)
        } else {
            character.is_whitespace().then_some(' ')
        }
    };
    text.char_indices().filter_map(plain).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decodes_files_as_editors_save_them() {
        assert_eq!(decode_source(b"# \xC7\xB3\xBC\xB1\n"), "# 풍선\n");
        assert_eq!(decode_source(b"\xEF\xBB\xBFx"), "x");
        assert_eq!(decode_source(b"\xFF\xFEx\0"), "x");
        assert_eq!(decode_source(b"# caf\xE9\nx"), "# caf\u{FFFD}\nx");
    }

    #[test]
    fn cleans_spaces_in_code_and_leaves_strings_alone() {
        let source = Source::of_text(Language::Python, "\u{A0}a\u{200B} = '\u{A0}'\r\n");
        assert_eq!(source.text, " a = '\u{A0}'\n");
    }
}
