//! Translates stock sentences into the notation, by the table in [`phrases`](super::phrases).

use std::sync::{LazyLock, OnceLock};

use regex_lite::{Captures, Regex};

use super::alphabet::describe_class;
use super::phrases::{SENTENCES, WORDINGS};
use super::statement::VariantName;
use super::traced::{Traced, pattern};
use crate::input::diagnostic::{Diagnostic, Result};

/// Rewritings that one sentence may take.
const STEPS: usize = 100;

const ORDINALS: [&str; 5] = ["first", "second", "third", "fourth", "fifth"];
const NUMERALS: [&str; 10] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];

/// A formula, and what limits where it applies.
#[derive(Clone, Default)]
pub(super) struct Clause {
    pub(super) text: Traced,
    pub(super) conditions: Vec<Traced>,
    pub(super) variant: Option<VariantName>,
    pub(super) over_all_cases: bool,
    /// If there is one, the text is the sentence that it governs, not yet translated.
    pub(super) quantifier: Option<Quantifier>,
}

#[derive(Clone, Copy)]
pub(super) enum Quantifier {
    /// It holds for some value of its index letter.
    SomeIndex,
    /// It holds for one of the values that it lists.
    OneOf,
    Not,
}

const QUANTIFIERS: [(char, Quantifier); 3] =
    [('∃', Quantifier::SomeIndex), ('∨', Quantifier::OneOf), ('¬', Quantifier::Not)];

static PATTERNS: [OnceLock<Regex>; SENTENCES.len()] = [const { OnceLock::new() }; SENTENCES.len()];

/// What may be a sentence: it has a word of prose, or is a bracket or a list of values.
static PROSE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"[A-Za-z]{2} | [A-Za-z]{2}|[^ -~⟦⟧÷]|\)$|^\w+:?$|= ?-?[\d(][^=<>]*,")
});
static LIST_WORDS: LazyLock<Regex> = LazyLock::new(|| pattern(r",? (?:and|or) "));
/// A word of prose among numbers or quoted words, as in "0 or positive".
static MIXED_CHOICE: LazyLock<Regex> = LazyLock::new(|| {
    let (value, word) = (r"(?:-?\d+|`[^`]*`)", "[a-z]{3,}");
    pattern(&format!("(?:^|, ?)(?:{value}, ?{word}|{word}, ?{value})(?:,|$)"))
});
static ARTICLES: LazyLock<Regex> = LazyLock::new(|| {
    let nouns = "integers|values|strings?|pairs|points|numbers|elements?|sequences?|coordinates";
    // Only a count may stand before the noun: "the first element of A" is not all of A.
    let counted = format!(r"(?:the|all) (?:\d\w*|[a-z]|{}) (?:{nouns})", NUMERALS.join("|"));
    pattern(&format!(
        r"(?i)^(?:(?:{counted}|each|every|all|both|any|of|the|given|input|{nouns}) )+|'s$"
    ))
});

fn compile(source: &str) -> Regex {
    let mut source = source.to_owned();
    for (name, wording) in WORDINGS.iter().rev() {
        source = source.replace(&format!("<{name}>"), wording);
    }
    for name in ["X", "A", "B", "S", "R", "L"] {
        let (group, placeholder) = (format!("(?P<{name}>"), format!("<{name}>"));
        if !source.contains(&group) {
            source = source.replace(&placeholder, &format!("{group}.+?)"));
        }
    }
    pattern(&format!("(?i)^(?:{source})$"))
}

/// The formulas that a sentence comes to.
pub(super) fn translate(sentence: Traced) -> Result<Vec<Clause>> {
    let (mut pending, mut done) =
        (vec![Clause { text: sentence, ..Clause::default() }], Vec::new());
    for _ in 0..STEPS {
        let Some(clause) = pending.pop() else { return Ok(done) };
        match rewrite(&clause)? {
            Some(clauses) => pending.extend(clauses.into_iter().rev()),
            None => done.push(clause),
        }
    }
    let span = pending.last().or(done.last()).map_or(0..0, |clause| clause.text.span());
    Err(Diagnostic::new(&span, "this sentence is too involved", "split it into several lines"))
}

fn rewrite(clause: &Clause) -> Result<Option<Vec<Clause>>> {
    let text = &clause.text;
    if clause.quantifier.is_some() || !PROSE.is_match(&text.text) {
        return Ok(None);
    }
    let found = SENTENCES.iter().zip(&PATTERNS).find_map(|((source, meaning), compiled)| {
        Some((compiled.get_or_init(|| compile(source)).captures(&text.text)?, meaning))
    });
    let Some((captures, meaning)) = found else { return Ok(None) };
    if let Some(help) = meaning.strip_prefix('?') {
        return Err(Diagnostic::new(&text.span(), "this can be read in two ways", help));
    }
    let sentence = |mut template: &str| {
        let mut next = clause.clone();
        for (sign, quantifier) in QUANTIFIERS {
            if let Some(rest) = template.strip_prefix(sign) {
                (template, next.quantifier) = (rest, Some(quantifier));
            }
        }
        next.over_all_cases |= template.ends_with('¶');
        next.variant =
            next.variant.or_else(|| template.ends_with('§').then(|| variant(&captures))?);
        let mut parts = template.trim_end_matches(['¶', '§']).split('@');
        next.text = fill(parts.next().unwrap_or_default(), text, &captures)?;
        for condition in parts {
            next.conditions.push(fill(condition, text, &captures)?);
        }
        Ok(next)
    };
    meaning
        .split("; ")
        .filter(|template| !template.is_empty())
        .map(sentence)
        .collect::<Result<_>>()
        .map(Some)
}

fn variant(captures: &Captures) -> Option<VariantName> {
    if let Some(literal) = captures.name("K") {
        return Some(VariantName::Literal(literal.as_str().parse().ok()?));
    }
    ordinal(captures.name("O")?.as_str()).map(VariantName::Position)
}

/// 2 for "second" and for "2nd".
fn ordinal(word: &str) -> Option<usize> {
    let spelled = ORDINALS.iter().position(|known| known.eq_ignore_ascii_case(word));
    let digits = word.trim_end_matches(|last: char| !last.is_ascii_digit());
    spelled.map(|at| at + 1).or_else(|| digits.parse().ok())
}

fn fill(template: &str, text: &Traced, captures: &Captures) -> Result<Traced> {
    let mut filled = Traced::default();
    for (at, piece) in template.split('$').enumerate() {
        let (name, plain) = piece.split_at(at.min(1));
        if name == "K" {
            let number = match variant(captures) {
                Some(VariantName::Literal(literal)) => format!("`{literal}`"),
                Some(VariantName::Position(position)) => position.to_string(),
                None => String::new(),
            };
            filled.push(&number, text.span());
        } else if let Some(found) = captures.name(name) {
            let part = adapt(name, text.slice(found.range()))?;
            filled.append(&part, 0..part.text.len());
        }
        filled.push(plain, text.span());
    }
    Ok(filled.trimmed())
}

/// Puts a captured phrase into the form that its place in a formula needs.
fn adapt(name: &str, phrase: Traced) -> Result<Traced> {
    let replaced = |text: &str| {
        let mut replaced = Traced::default();
        replaced.push(text, phrase.span());
        replaced
    };
    let numeral = match phrase.text.as_str() {
        "once" => Some(1),
        "twice" => Some(2),
        word if name == "N" => ordinal(word),
        word => NUMERALS.iter().position(|numeral| *numeral == word),
    };
    Ok(match (name, numeral) {
        ("X" | "Y", _) if phrase.text.contains(" or ") => {
            let help = "write a formula such as `A = 0 or B = 0`, or `and` if it is true of each";
            let message = "it is not clear which of these this is about";
            return Err(Diagnostic::new(&phrase.span(), message, help));
        }
        ("X" | "Y", _) => phrase.replace(&ARTICLES, "").replace(&LIST_WORDS, ", "),
        ("M", _) => {
            let members = phrase.replace(&LIST_WORDS, ", ");
            if MIXED_CHOICE.is_match(&members.text) {
                let help = "put each word in quotes, or write a formula such as `x = 0 or x >= 5`";
                let message = "it is not clear whether these words are values";
                return Err(Diagnostic::new(&phrase.span(), message, help));
            }
            members
        }
        ("A" | "B" | "N", Some(number)) => replaced(&number.to_string()),
        ("L", _) => replaced(&describe_class(&phrase.text).ok_or_else(|| {
            let help = "list them in a class: `S in [a-z0-9?]`";
            Diagnostic::new(&phrase.span(), "it is not clear which characters these are", help)
        })?),
        _ => phrase,
    })
}
