//! The text of a `problem.toml`, and errors that point into it.

use std::ops::Range;
use std::path::{Path, PathBuf};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anyhow::{Error, Result, anyhow};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::literal::source_offset;
use crate::files;
use crate::input::Diagnostic;
use crate::text::{TextError, is_blank, printable};

pub(super) type Value<'a> = Spanned<DeValue<'a>>;

const USE_LITERAL_STRING: &str =
    "between double quotes TOML gives backslashes a meaning; put TeX between ''' and ''' instead";
/// TeX commands that start like an escape, which TOML then swallows without complaint.
const SWALLOWED: [&str; 9] =
    [r"\times", r"\text", r"\frac", r"\neq", r"\ne ", r"\right", r"\rbrace", r"\rvert", r"\bmod"];
/// How many lines with spaces from a web page are mended before that is given up.
const MOST_MENDED: usize = 50;

pub(super) struct Document {
    pub(super) path: PathBuf,
    text: String,
}

pub(super) struct Mistake {
    span: Option<Range<usize>>,
    message: String,
    help: Option<String>,
    /// Later ones, which are shown with it.
    others: Vec<Mistake>,
}

impl Mistake {
    pub(super) fn new(span: Option<Range<usize>>, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), help: None, others: Vec::new() }
    }

    pub(super) fn at<T>(place: &Spanned<T>, message: impl Into<String>) -> Self {
        Self::new(Some(place.span()), message)
    }

    pub(super) fn besides(self, others: Vec<Self>) -> Self {
        Self { others, ..self }
    }

    pub(super) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

impl Document {
    pub(super) fn read(path: &Path) -> Result<Self> {
        let mut text = files::read_settings(path)?;
        // TOML takes only ASCII spaces around its keys. Replacing the others moves no column.
        let is_odd =
            |character: char| is_blank(character) && !matches!(character, ' ' | '\t' | '\n');
        for _ in 0..MOST_MENDED {
            let error = DeTable::parse(&text).err().and_then(|error| error.span());
            let Some(line) = error.map(|span| line_around(&text, span.start)) else { break };
            if !text[line.clone()].contains(is_odd) {
                break;
            }
            text.replace_range(line.clone(), &text[line].replace(is_odd, " "));
        }
        Ok(Self { path: path.to_owned(), text })
    }

    pub(super) fn table(&self) -> Result<DeTable<'_>, Mistake> {
        DeTable::parse(&self.text).map(Spanned::into_inner).map_err(|error| {
            let mistake = Mistake::new(error.span(), error.message());
            let line = &self.text[line_around(&self.text, error.span().map_or(0, |it| it.start))];
            if line.contains('\\') && error.message().contains("escape") {
                mistake.help(USE_LITERAL_STRING)
            } else if line.contains(['“', '”', '‘', '’']) {
                mistake.help("TOML needs straight quotes: \" or '''")
            } else {
                mistake
            }
        })
    }

    /// A value as it is written.
    pub(super) fn source(&self, value: &Value<'_>) -> &str {
        &self.text[value.span()]
    }

    /// Places a diagnostic about the content of the string `value`.
    pub(super) fn within(&self, value: &Value<'_>, diagnostic: &Diagnostic) -> Mistake {
        let (literal, Diagnostic { span, message, help, .. }) = (self.source(value), diagnostic);
        let [start, end] =
            [span.start, span.end].map(|at| value.span().start + source_offset(literal, at));
        let is_swallowed = literal.starts_with('"')
            && SWALLOWED.iter().any(|command| literal.replace(r"\\", "").contains(command));
        let help = if is_swallowed { Some(USE_LITERAL_STRING.to_owned()) } else { help.clone() };
        Mistake { help, ..Mistake::new(Some(start..end.max(start)), message) }
    }

    pub(super) fn error(&self, Mistake { span, message, help, others }: &Mistake) -> Error {
        let (name, message) = (files::shown(&self.path), printable(message));
        let Some(span) = span else {
            let help = help.as_ref().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
            return anyhow!("{name}: {message}{help}");
        };
        let place = AnnotationKind::Primary.span(span.clone());
        let snippet = Snippet::source(&self.text).path(&name).annotation(place);
        let group = Level::ERROR.no_name().primary_title(message).element(snippet);
        let help = help.iter().map(|help| Level::HELP.message(printable(help)));
        let others: String =
            others.iter().map(|it| format!("\n\nerror: {}", self.error(it))).collect();
        anyhow!(Renderer::plain().render(&[group.elements(help)]) + &others)
    }

    /// A mistake in one line.
    pub(super) fn note(&self, Mistake { span, message, help, .. }: &Mistake) -> String {
        let place = TextError::at(&self.text, span.as_ref().map_or(0, |span| span.start), message);
        let help = help.as_ref().map(|help| format!("; {help}")).unwrap_or_default();
        printable(&format!("Warning: {}, {place}{help}", files::shown(&self.path)))
    }
}

fn line_around(text: &str, offset: usize) -> Range<usize> {
    let (before, after) = text.as_bytes().split_at(offset.min(text.len()));
    let is_break = |&byte: &u8| byte == b'\n';
    let start = before.iter().rposition(is_break).map_or(0, |at| at + 1);
    start..before.len() + after.iter().position(is_break).unwrap_or(after.len())
}
