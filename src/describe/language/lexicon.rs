//! Looking wordings up.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex_lite::Regex;
use rustc_hash::FxHashMap;

use super::english::ENGLISH;
use super::japanese::JAPANESE;
use super::korean::KOREAN;
use super::{Sense, is_spaceless};
use crate::text::pattern;

pub(super) struct Language {
    /// Wordings are divided by `|`, and a hyphen in a text counts as a space.
    ///
    /// | In a wording | Says |
    /// |---|---|
    /// | `(s)` | This may be left out |
    /// | `(is/are)` | One of these; it may be left out too if they are endings, or have a space at one end |
    /// | `<` first | It follows its value, as "or less" would |
    /// | `-` first | It is a particle, which never starts a word |
    /// | `*` last | Any ending may follow |
    pub(super) wordings: &'static [(Sense, &'static str)],
    /// Patterns in a formula, and the notation for them.
    pub(super) spellings: &'static [(&'static str, &'static str)],
    /// A pattern for the words by which a sentence may restrict the input.
    pub(super) cautions: &'static str,
    /// The same for the few of them that do so even in a story, and for those that promise that.
    pub(super) guarantees: &'static str,
    pub(super) promises: &'static str,
    /// The same for those that rule something out even where a sentence explains what values mean.
    pub(super) denials: &'static str,
    /// The same for the words by which it only says what the input means, or how it is laid out.
    pub(super) explanations: &'static str,
    /// The same for phrases that have such a word, and yet rule nothing out.
    pub(super) harmless: &'static str,
    /// The same for the words by which a graph's edges have a direction.
    pub(super) directions: &'static str,
}

const LANGUAGES: [Language; 3] = [ENGLISH, KOREAN, JAPANESE];

/// In characters.
pub(super) const LONGEST_WORDING: usize = 48;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) sense: Sense,
    pub(super) follows_value: bool,
    pub(super) is_particle: bool,
    pub(super) takes_ending: bool,
}

/// The wordings of spaceless scripts are kept without spaces, since people differ on those.
static ENTRIES: LazyLock<FxHashMap<String, Vec<Entry>>> = LazyLock::new(|| {
    let mut entries = FxHashMap::<_, Vec<_>>::default();
    for &(sense, wordings) in LANGUAGES.iter().flat_map(|language| language.wordings) {
        for wording in wordings.split('|') {
            let entry = Entry {
                sense,
                follows_value: wording.starts_with('<'),
                is_particle: wording.starts_with('-'),
                takes_ending: wording.ends_with('*'),
            };
            for mut form in forms(wording.trim_matches(['<', '-', '*'])) {
                if form.contains(is_spaceless) {
                    form.retain(|it| it != ' ');
                }
                entries.entry(form).or_default().push(entry);
            }
        }
    }
    entries
});

fn forms(wording: &str) -> Vec<String> {
    let Some((before, rest)) = wording.split_once('(') else { return vec![wording.to_owned()] };
    let mut depth = 1;
    let closes = |character| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        depth == 0
    };
    let (inside, after) = rest.split_once(closes).expect("a wording closes its brackets");
    let choices: Vec<String> = inside.split('/').flat_map(forms).collect();
    let is_ending = before.ends_with(|last: char| last.is_ascii_alphabetic());
    let is_optional = !inside.contains('/') || is_ending || inside.trim() != inside;
    let choices = choices.into_iter().chain(is_optional.then(String::new));
    let ends = forms(after);
    choices
        .flat_map(|choice| ends.iter().map(move |end| format!("{before}{choice}{end}")))
        .collect()
}

pub(super) fn look_up(form: &str) -> &'static [Entry] {
    ENTRIES.get(form).map_or(&[], Vec::as_slice)
}

/// Each spelling that is no notation, and what to put for it.
pub(crate) fn respelled() -> &'static [(Regex, &'static str)] {
    static SPELLINGS: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
        let spellings = LANGUAGES.iter().flat_map(|language| language.spellings);
        spellings.map(|&(source, template)| (pattern(source), template)).collect()
    });
    &SPELLINGS
}

fn any_language(words: fn(&Language) -> &str) -> Regex {
    pattern(&format!("(?i){}", LANGUAGES.each_ref().map(words).join("|")))
}

fn without_harmless(text: &str) -> Cow<'_, str> {
    static HARMLESS: LazyLock<Regex> = LazyLock::new(|| any_language(|it| it.harmless));
    HARMLESS.replace_all(text, " ")
}

pub(crate) fn is_cautionary(text: &str) -> bool {
    static CAUTIONS: LazyLock<Regex> = LazyLock::new(|| any_language(|it| it.cautions));
    CAUTIONS.is_match(&without_harmless(text)) || is_guarantee(text) || is_denial(text)
}

pub(crate) fn is_denial(text: &str) -> bool {
    static DENIALS: LazyLock<Regex> = LazyLock::new(|| any_language(|it| it.denials));
    DENIALS.is_match(text) && DENIALS.is_match(&without_harmless(text))
}

pub(crate) fn is_guarantee(text: &str) -> bool {
    static GUARANTEES: LazyLock<Regex> = LazyLock::new(|| any_language(|it| it.guarantees));
    GUARANTEES.is_match(&without_harmless(text)) || is_promise(text)
}

pub(crate) fn is_promise(text: &str) -> bool {
    static PROMISES: LazyLock<Regex> = LazyLock::new(|| any_language(|it| it.promises));
    PROMISES.is_match(text) && PROMISES.is_match(&without_harmless(text))
}

pub(crate) fn is_directed(text: &str) -> bool {
    static DIRECTIONS: LazyLock<Regex> = LazyLock::new(|| any_language(|it| it.directions));
    DIRECTIONS.is_match(text)
}

pub(crate) fn is_explanation(text: &str) -> bool {
    static EXPLANATIONS: LazyLock<Regex> = LazyLock::new(|| any_language(|it| it.explanations));
    EXPLANATIONS.is_match(text) || without_harmless(text).trim().is_empty()
}
