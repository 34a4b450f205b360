//! The sentences of a statement, in plain notation.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::page::{Block, Kind, Page};
use crate::describe::language::{Sense, Word, bracket_len, has_relation, is_guarantee, words};
use crate::describe::notation;
use crate::text::pattern;

pub(super) struct Text {
    /// Only those of the story and of the output that may say something of the input.
    pub(super) elsewhere: Vec<Sentence>,
    pub(super) constraints: Vec<Sentence>,
    pub(super) input: Vec<Sentence>,
    /// The words that stand in formulas.
    pub(super) names: BTreeSet<String>,
}

#[derive(Clone, Debug)]
pub(super) struct Sentence {
    pub(super) text: String,
    pub(super) words: Vec<Word>,
    /// The position of its block in the section.
    pub(super) block: usize,
}

static IN_FORMULA: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"\\(?:text\w*|operatorname|mathrm) ?\{[^}]* [^}]*\}|\\[A-Za-z]+|([A-Za-z]+)")
});
static QUOTED_CODE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"["'‘“«]\$?(`[^`]+`|\\texttt\{[^}]+\})\$?["'’”»]|`["']([^`]+)["']`"#)
});
static DASH: LazyLock<Regex> =
    LazyLock::new(|| pattern(r" (?:[–−-]|--+) (the|an?|number|amount) "));
static ELLIPSIS: LazyLock<Regex> = LazyLock::new(|| pattern(r"([\w}])\.\.\.+(\w)"));

impl Text {
    pub(super) fn of(page: &Page) -> Self {
        let blocks =
            page.input.iter().chain(&page.constraints).filter(|it| it.kind != Kind::Verbatim);
        let formulas = blocks.flat_map(|block| block.text.split('$').skip(1).step_by(2));
        let names = formulas
            .flat_map(|it| IN_FORMULA.captures_iter(it))
            .filter_map(|found| Some(found.get(1)?.as_str()));
        let is_word = |name: &str| {
            name.len() > 1
                && matches!(
                    name,
                    "th" | "st"
                        | "nd"
                        | "rd"
                        | "and"
                        | "or"
                        | "if"
                        | "for"
                        | "is"
                        | "in"
                        | "not"
                        | "all"
                        | "of"
                )
        };
        let names = names.filter(|name| !is_word(name)).map(str::to_owned).collect();
        let mut text =
            Self { elsewhere: Vec::new(), constraints: Vec::new(), input: Vec::new(), names };
        let may_matter =
            |raw: &str| is_guarantee(raw) || raw.contains(['≤', '≦', '<']) || raw.contains("\\le");
        text.elsewhere = [&page.story, &page.output]
            .into_iter()
            .flat_map(|it| text.sentences(it, &may_matter))
            .collect();
        text.constraints = text.sentences(&page.constraints, &|_| true);
        text.input = text.sentences(&page.input, &|_| true);
        text
    }

    fn sentences(&self, blocks: &[Block], is_wanted: &dyn Fn(&str) -> bool) -> Vec<Sentence> {
        let (mut sentences, mut headings) = (Vec::new(), Vec::<(usize, String)>::new());
        let depth = |block: &Block| if let Kind::Item(depth) = block.kind { depth } else { 0 };
        for (at, block) in blocks
            .iter()
            .enumerate()
            .filter(|(_, it)| it.kind != Kind::Verbatim && is_wanted(&it.text))
        {
            headings.retain(|(outer, _)| *outer < depth(block));
            let mut own: Vec<String> =
                split(&block.text).into_iter().filter(|it| is_wanted(it)).map(plain).collect();
            // "For a query of type 1:" applies to the items under it.
            let is_frame = |it: &mut String| {
                matches!(
                    self.sentence(it, at).words.first(),
                    Some(Word { sense: Sense::For | Sense::In | Sense::If, .. })
                )
            };
            let has_items = blocks.get(at + 1).is_some_and(|next| depth(next) > depth(block));
            let heading = own.pop_if(|last| has_items && depth(block) > 0 && is_frame(last));
            let frames: String =
                headings.iter().map(|(_, heading)| format!("{heading}, ")).collect();
            sentences.extend(
                own.iter()
                    .filter(|it| !it.is_empty())
                    .map(|it| self.sentence(&format!("{frames}{it}"), at)),
            );
            let without_end = |it: String| {
                it.split(", the following")
                    .next()
                    .unwrap_or_default()
                    .trim_end_matches([':', ','])
                    .to_owned()
            };
            headings.extend(heading.map(|heading| (depth(block), without_end(heading))));
        }
        sentences
    }

    pub(super) fn sentence(&self, text: &str, block: usize) -> Sentence {
        let words = words(text, &|word| word.len() > 1 && self.names.contains(word));
        Sentence { text: text.to_owned(), words, block }
    }
}

impl Sentence {
    pub(super) fn spelled(&self, word: &Word) -> &str {
        &self.text[word.range.clone()]
    }

    /// The text that some of its words span.
    pub(super) fn span(&self, words: &[Word]) -> &str {
        let start = words.iter().map(|word| word.range.start).min().unwrap_or(0);
        &self.text[start..words.iter().map(|word| word.range.end).max().unwrap_or(0)]
    }

    pub(super) fn has(&self, senses: &[Sense]) -> bool {
        self.words.iter().any(|word| senses.contains(&word.sense))
    }

    /// Whether it compares by more than `=`, which mostly explains what a value means.
    pub(super) fn has_inequality(text: &str) -> bool {
        has_relation(&text.replace("!=", "<").replace('=', ""))
    }
}

pub(super) fn plain(raw: &str) -> String {
    let unquoted = QUOTED_CODE.replace_all(raw, |found: &regex_lite::Captures| {
        found.get(1).map_or_else(|| format!("`{}`", &found[2]), |it| it.as_str().to_owned())
    });
    let plain = notation::plain(&DASH.replace_all(&unquoted, " — $1 ").replace('．', "."));
    let plain = ELLIPSIS.replace_all(&plain, "$1 ... $2");
    let is_stop = plain.ends_with('.')
        && !plain.ends_with("..")
        && !plain.ends_with(" or .")
        && !plain.ends_with(" and .");
    plain[..plain.len() - usize::from(is_stop)].trim().trim_end_matches([',', ';']).to_owned()
}

/// Splits at full stops outside formulas, quotations and brackets.
fn split(text: &str) -> Vec<&str> {
    let (mut sentences, mut start, mut at) = (Vec::new(), 0, 0);
    while let Some(character) = text[at..].chars().next() {
        let (before, rest) = text.split_at(at);
        let enclosed = match character {
            '$' => rest[1..].find('$').map(|len| len + 2),
            '`' | '(' => bracket_len(rest),
            _ => None,
        };
        at += enclosed.unwrap_or(character.len_utf8());
        let after = &text[at..];
        let is_abbreviation =
            ["i.e", "i. e", "e.g", " i", " e", ".", "etc"].iter().any(|it| before.ends_with(it))
                && !after.trim_start().starts_with(char::is_uppercase);
        let is_stop = match character {
            '.' => after.starts_with(' ') && !is_abbreviation || before.ends_with('다'),
            // A formula may hold the full stop of its sentence.
            '$' | '(' => {
                (text[..at].ends_with(".$") && !text[..at].ends_with("..$")
                    || character == '('
                        && text[start..at].trim_start().starts_with('(')
                        && !after.starts_with(['.', ',']))
                    && after.starts_with(' ')
                    && after[1..].starts_with(|it: char| it.is_uppercase() || !it.is_ascii())
                    && !after[1..].starts_with(['은', '는', '이', '가'])
            }
            other => matches!(other, '。' | '．'),
        };
        if is_stop {
            sentences.push(&text[start..at]);
            start = at;
        }
    }
    sentences.push(&text[start..]);
    sentences
}
