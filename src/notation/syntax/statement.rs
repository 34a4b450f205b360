//! The constraints, line by line.

use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::lexer::{Lexeme, Token, tokenize};
use super::parser::Parser;
use super::sentences::{Clause, translate};
use super::term::Term;
use super::traced::{Traced, pattern};
use super::vocabulary::{Vocabulary, is_index_letter};
use super::{copied, tex};
use crate::notation::diagnostic::{Diagnostic, Result};

/// A condition that the input meets wherever all of `provided` is met.
#[derive(Clone, Debug)]
pub(crate) struct Statement {
    pub(crate) term: Term,
    pub(crate) provided: Vec<Term>,
    /// The one kind of query that it is about.
    pub(crate) variant: Option<VariantName>,
    pub(crate) over_all_cases: bool,
    /// The sentence in plain notation.
    pub(crate) text: String,
    pub(crate) span: Range<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum VariantName {
    /// The number that its line starts with.
    Literal(u32),
    /// From 1.
    Position(usize),
}

/// For a line with one of these words, the form that probably says it.
const FORMS: [(&str, &str); 7] = [
    ("real decimal", "the notation has integers and strings only; use a `generator` for reals"),
    (
        "tree graph connected cycle edges",
        "write `tree(u, v)`, `simple(u, v)`, `connected(u, v)` or `dag(u, v)`",
    ),
    (
        "distinct different unique same twice duplicate",
        "write `distinct(A)`, or `distinct(x, y)` for pairs",
    ),
    ("permutation", "write `permutation(P)`"),
    ("sum total", "write `sum(N) <= 2*10^5`"),
    ("sorted ascending descending increasing decreasing", "write `A_i <= A_{i+1}`"),
    (
        "string length letter character contain",
        "write `S in [a-z]`, `1 <= |S| <= 100` or `count(S, \"x\") >= 1`",
    ),
];

static BULLET: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:(?:[-*+•・·◦▪–]|\\item) +|[•・◦▪])"));

/// A full stop between a sentence and the range that belongs to it.
static STOP_BEFORE_RANGE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"([a-z`])\. ?(\([^()]*\b[ijk]\b[^()]*\))$"));

pub(crate) fn parse_constraints(
    text: &str,
    vocabulary: &Vocabulary,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<Statement>> {
    let mut statements = Vec::new();
    for line in copied::mend(text, true)?.lines().filter(|line| !line.text.starts_with('#')) {
        let plain = tex::to_plain(&line.replace(&BULLET, ""))?;
        for sentence in sentences(&plain.replace(&STOP_BEFORE_RANGE, "$1 $2")) {
            let mut reader = Reader { sentence: &sentence, vocabulary, warnings };
            for clause in translate(sentence.clone())? {
                let statement = reader.statement(&clause);
                statements.push(statement.map_err(|error| advise(error, &sentence, text))?);
            }
        }
    }
    Ok(statements)
}

/// Splits a line at full stops and semicolons that are not quoted.
fn sentences(line: &Traced) -> Vec<Traced> {
    let (mut sentences, mut start, mut quoted) = (Vec::new(), 0, false);
    let text = &line.text;
    for (at, character) in text.char_indices() {
        quoted ^= matches!(character, '`' | '⟦' | '⟧');
        let (before, after) = (&text[..at], &text[at + character.len_utf8()..]);
        let is_last = after.is_empty() || after.starts_with(' ');
        let is_stop = match character {
            '.' => {
                is_last
                    && !before.ends_with(['.', '{'])
                    && ![" or ", " and ", " is ", " of ", ", "]
                        .iter()
                        .any(|word| before.ends_with(word))
            }
            ',' => after.is_empty(),
            other => other == ';' && before.matches('(').count() == before.matches(')').count(),
        };
        if is_stop && !quoted {
            sentences.push(line.slice(start..at).trimmed());
            start = at + 1;
        }
    }
    sentences.push(line.slice(start..text.len()).trimmed());
    sentences.retain(|sentence| !sentence.text.is_empty());
    sentences
}

fn advise(error: Diagnostic, sentence: &Traced, whole: &str) -> Diagnostic {
    if whole.contains('\u{200B}') && sentence.text.len() < 12 || sentence.text.chars().count() <= 3
    {
        return Diagnostic::new(&error.span, error.message, copied::ADVICE);
    }
    error
}

struct Reader<'a> {
    sentence: &'a Traced,
    vocabulary: &'a Vocabulary,
    warnings: &'a mut Vec<Diagnostic>,
}

impl Reader<'_> {
    fn statement(&mut self, clause: &Clause) -> Result<Statement> {
        let mut provided = Vec::new();
        let term = self.formula(&clause.text, &mut provided)?;
        for condition in &clause.conditions {
            self.proviso(condition, &mut provided)?;
        }
        let Clause { variant, over_all_cases, .. } = *clause;
        let (text, span) = (
            self.sentence.text.replace('⟦', "[").replace('⟧', "]").replace('÷', "/"),
            self.sentence.span(),
        );
        Ok(Statement { term, provided, variant, over_all_cases, text, span })
    }

    fn proviso(&mut self, condition: &Traced, provided: &mut Vec<Term>) -> Result<()> {
        for part in translate(condition.clone())? {
            if !part.conditions.is_empty() || part.variant.is_some() {
                return Err(self.not_understood());
            }
            let term = self.formula(&part.text, provided)?;
            provided.extend(term.conjuncts().into_iter().cloned());
        }
        Ok(())
    }

    fn formula(&mut self, text: &Traced, provided: &mut Vec<Term>) -> Result<Term> {
        let unknown = |word: &&str| {
            word.len() > 1 && word.chars().all(char::is_alphabetic) && self.is_prose(word)
        };
        let unquoted = text
            .text
            .split(" in {")
            .take(1)
            .flat_map(|part| part.split(['`', '⟦', '⟧']).step_by(2));
        if unquoted.flat_map(|part| part.split([' ', ',', '(', ')'])).filter(unknown).count() > 1 {
            return Err(self.not_understood());
        }
        let text = self.without_asides(text, provided)?;
        let tokens = tokenize(&text, self.vocabulary)?;
        self.warn_of_flat_powers(&tokens);
        let is_prose = |token: &Token| match &token.lexeme {
            Lexeme::Word(word) => word.len() > 2 && self.is_prose(word),
            _ => false,
        };
        let term = Parser::new(&tokens, self.vocabulary).condition();
        term.map_err(|error| {
            if tokens.is_empty() || tokens.iter().any(is_prose) {
                self.not_understood()
            } else {
                error
            }
        })
    }

    fn is_prose(&self, word: &str) -> bool {
        !self.vocabulary.knows(word)
            && !self.vocabulary.is_reserved(word)
            && self.vocabulary.split(word).is_none()
    }

    /// Takes out remarks such as `(=131072)`, and provisos such as `(2 <= i <= N)`.
    fn without_asides(&mut self, text: &Traced, provided: &mut Vec<Term>) -> Result<Traced> {
        let (mut kept, mut done) = (Traced::default(), 0);
        for aside in asides(&text.text) {
            let inside = text.slice(aside.start + 1..aside.end - 1).trimmed();
            let is_word = |character: char| character.is_alphanumeric() || character == '\'';
            let has_letter = inside.text.split(|character| !is_word(character)).any(|word| {
                is_index_letter(word) && (!self.vocabulary.names.contains(word) || word == "i")
            });
            if !has_letter && inside.text.contains(['<', '>', '!']) {
                let help = "give a further constraint a line of its own; write a condition as `… \
                    if t = 1`";
                return Err(Diagnostic::new(
                    &inside.span(),
                    "it is not clear what this bracket means",
                    help,
                ));
            } else if !inside.text.starts_with('=') {
                self.proviso(&inside, provided)?;
            }
            kept.append(text, done..aside.start);
            done = aside.end;
        }
        kept.append(text, done..text.text.len());
        Ok(kept)
    }

    fn warn_of_flat_powers(&mut self, tokens: &[Token]) {
        for (at, token) in tokens.iter().enumerate() {
            let Lexeme::Number(number @ (104..=109 | 1018), 1) = token.lexeme else { continue };
            let is_base = tokens.get(at + 1).is_some_and(|next| next.is("^"));
            if !is_base && self.warnings.iter().all(|warning| warning.span != token.span) {
                let power = format!("10^{}", &number.to_string()[2..]);
                let message =
                    format!("{number} may be {power} with its exponent flattened by copying");
                self.warnings.push(Diagnostic::new(
                    &token.span,
                    message,
                    format!("if so, write `{power}`"),
                ));
            }
        }
    }

    fn not_understood(&self) -> Diagnostic {
        let text = self.sentence.text.to_lowercase();
        let fits = |(words, _): &&(&str, &str)| words.split(' ').any(|word| text.contains(word));
        let form = FORMS
            .iter()
            .find(fits)
            .map_or("write a formula such as `1 <= A_i <= N`", |form| form.1);
        let help = format!(
            "{form}; a condition that the notation cannot state belongs in a `validator` program, \
             and a line that starts with `#` is a comment"
        );
        Diagnostic::new(&self.sentence.span(), "this constraint is not understood", help)
    }
}

/// The brackets that have a comparison directly inside them, outermost only.
fn asides(text: &str) -> Vec<Range<usize>> {
    let (mut found, mut open, mut quoted) = (Vec::<Range<usize>>::new(), Vec::new(), false);
    for (at, character) in text.char_indices() {
        quoted ^= matches!(character, '`' | '⟦' | '⟧');
        match character {
            _ if quoted => {}
            '(' | '{' => open.push((at, false)),
            '<' | '>' | '=' => open.last_mut().into_iter().for_each(|last| last.1 = true),
            ')' | '}' => {
                if let Some((start, true)) = open
                    .pop()
                    .filter(|&(start, _)| character == ')' && text[start..].starts_with('('))
                {
                    found.retain(|inner| inner.start < start);
                    found.push(start..at + 1);
                }
            }
            _ => {}
        }
    }
    found.retain(|aside| aside.len() < text.len());
    found
}
