//! The rules among the words that mention a line: "n distinct positive integers (a_i <= 9)".

use std::ops::Range;

use super::Reader;
use crate::describe::language::{Sense, Sense::*, Word, has_relation, is_cautionary, is_denial};
use crate::describe::statement::layout::is_name;
use crate::describe::statement::sentence::Sentence;

/// Words that state a property wherever they stand in the mention of a line.
const PROPERTIES: [Sense; 29] = [
    Ascending,
    Descending,
    Positive,
    NonNegative,
    NonZero,
    Odd,
    Even,
    Prime,
    Multiple,
    NonEmpty,
    Binary,
    Palindrome,
    MadeOf,
    Distinct,
    Permutation,
    Increasing,
    Decreasing,
    NonDecreasing,
    NonIncreasing,
    Script,
    Length,
    AtMost,
    AtLeast,
    Less,
    Greater,
    Between,
    Places,
    LeadingZero,
    From,
];

impl Reader<'_> {
    /// Adds the rules in the words about a line, and says whether those may have more.
    pub(super) fn read_mention(
        &self,
        sentence: &Sentence,
        range: Range<usize>,
        names: &[String],
        lines: &mut Vec<String>,
    ) -> bool {
        let words = &sentence.words[range];
        let own_name = |word: &Word| {
            let name = self.renamed(
                Some(sentence.spelled(word)).filter(|it| word.sense == Formula && is_name(it))?,
            );
            let stem = |name: &str| name.split(['_', '[']).next().map(str::to_owned);
            names
                .iter()
                .find(|it| **it == name || **it == name.replace(['{', '}'], ""))
                .or_else(|| names.iter().find(|it| stem(it) == stem(&name)))
        };
        let first_name = words.iter().position(|it| own_name(it).is_some());
        let is_english = sentence.text.replace('—', "").is_ascii();
        let starts_gloss = |&at: &usize| {
            matches!(words[at].sense, Dash | Means | SuchThat)
                && is_english
                && first_name.is_none_or(|first| first < at)
                && words[..at].iter().any(|it| matches!(it.sense, Formula | Integer | Sense::Text))
        };
        let gloss = (0..words.len()).find(starts_gloss).unwrap_or(words.len());
        let subject = |window: &Range<usize>| {
            let is_listed = |it: &&Word| {
                own_name(it).is_some()
                    || matches!(it.sense, Comma | And | Aside)
                    || sentence.spelled(it) == "..."
            };
            let after: Vec<_> =
                words[window.end..].iter().take_while(is_listed).filter_map(own_name).collect();
            let before: Vec<_> = words[..window.start]
                .iter()
                .rev()
                .take_while(is_listed)
                .filter_map(own_name)
                .collect();
            let mut near = [after, before]
                .into_iter()
                .find(|it| !it.is_empty())
                .unwrap_or_else(|| names.iter().collect());
            near.dedup();
            near.into_iter().cloned().collect::<Vec<_>>().join(" and ")
        };
        let (mut is_read, mut is_partial) = (vec![false; words.len()], false);
        for (at, aside) in words.iter().enumerate().filter(|(_, it)| it.sense == Aside) {
            let text = sentence.spelled(aside);
            let (own, is_unclear) = self.in_brackets(&self.text.sentence(text, 0));
            let as_property = || {
                self.restated(&format!(
                    "{} is {}",
                    subject(&(at..at + 1)),
                    &text[1..text.len() - 1]
                ))
            };
            match own
                .is_empty()
                .then(as_property)
                .flatten()
                .filter(|_| !has_relation(text) && !names.is_empty())
            {
                Some(own) => lines.extend(own),
                None => is_partial |= is_unclear,
            }
            lines.extend(own);
            is_read[at] = true;
        }
        let is_edge = |it: &Word| {
            own_name(it).is_some()
                || matches!(
                    it.sense,
                    Unknown | Aside | Line | Lines | LineOn | Count | Contains | Dash | Means
                )
        };
        for trigger in
            (0..gloss).filter(|&at| PROPERTIES.contains(&words[at].sense) && !names.is_empty())
        {
            let is_text = |name: &String| self.layout.seen(name).is_some_and(|it| !it.is_numeric());
            let has_letters =
                words.iter().any(|it| matches!(it.sense, Sense::Text | Character | Script | Digit))
                    || names.iter().any(is_text);
            let mut material = words[trigger + 1..].iter().map(|it| it.sense);
            let is_of_lines = material.find(|it| !matches!(it, Filler | Number(_))) == Some(Line);
            if is_read[trigger] || words[trigger].sense == MadeOf && (!has_letters || is_of_lines) {
                continue;
            }
            let left = words[..trigger]
                .iter()
                .rposition(is_edge)
                .map_or(0, |at| at + 1)
                .max(trigger.saturating_sub(6));
            // In Korean, what is said of a noun ends with that noun.
            let ends_noun = |at: usize| {
                !is_english && words[at].sense == Is && words[at - 1].sense == Sense::Text
            };
            let end = (trigger + 1..gloss).find(|&at| ends_noun(at)).unwrap_or(gloss);
            let right = trigger
                + words[trigger..end]
                    .iter()
                    .take(24)
                    .take_while(|it| !is_edge(it) || it.sense == Unknown && is_english)
                    .count();
            let mut windows: Vec<Range<usize>> = (left..=trigger)
                .flat_map(|start| (trigger + 1..=right).map(move |end| start..end))
                .collect();
            windows.sort_by_key(|window| std::cmp::Reverse(window.len()));
            let is_count = |window: &Range<usize>| {
                matches!(words[window.start].sense, Formula | Number(_))
                    && !words[window.clone()].iter().take(3).any(|it| {
                        matches!(it.sense, Character | Script | Digit)
                            || it.sense == And && !is_english
                    })
            };
            let mut windows = windows.into_iter().filter(|it| {
                !is_read[it.start]
                    && !is_count(it)
                    && !matches!(
                        words[it.start].sense,
                        Is | Of | Filler | Comma | And | Given | Separated
                    )
            });
            let found = windows.find_map(|window| {
                let names = subject(&window);
                let is_text = names.split(" and ").all(|it| {
                    self.layout.seen(it).is_some_and(|it| {
                        !it.is_numeric() && it.values.iter().any(|it| it.len() > 1)
                    })
                });
                let noun =
                    if is_text && words[window.clone()].iter().all(|it| it.sense != Sense::Text) {
                        "string "
                    } else {
                        ""
                    };
                Some((
                    self.restated(&format!(
                        "{names} is {noun}{}",
                        sentence.span(&words[window.clone()])
                    ))?,
                    window,
                ))
            });
            if let Some((own, window)) = found {
                lines.extend(own);
                is_read[window].fill(true);
            }
        }
        let is_of_edges = names.iter().filter(|it| it.ends_with("_i")).count() > 1;
        if let Some(tree) = (1..gloss).find(|&at| words[at].sense == Tree && is_of_edges) {
            lines.push("tree()".to_owned());
            is_read[tree] = !matches!(words[tree - 1].sense, Binary);
        }
        let unread = |range: Range<usize>| {
            let mut text = sentence.span(&words[range.clone()]).to_owned();
            let start = words[range.clone()].iter().map(|it| it.range.start).min().unwrap_or(0);
            let is_layout = |at: usize| {
                is_read[at]
                    || matches!(words[at].sense, Separated | Exactly | Ordinal(_) | Number(_) | All)
                    || words[at].sense == Filler
                        && words.get(at + 1).is_some_and(|it| it.sense == Line)
            };
            for word in range.filter(|&at| is_layout(at)).map(|at| &words[at]) {
                text.replace_range(
                    word.range.start - start..word.range.end - start,
                    &" ".repeat(word.range.len()),
                );
            }
            text
        };
        let (head, tail) = (unread(0..gloss), unread(gloss..words.len()));
        is_partial
            || is_cautionary(&head)
            || Sentence::has_inequality(&head)
            || Sentence::has_inequality(&tail)
            || words[gloss..].iter().any(|it| it.sense == Guaranteed)
            || is_denial(&tail) && words[gloss..].iter().all(|it| it.sense != If)
    }
}
