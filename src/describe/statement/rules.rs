//! What the sentences say about the values of a layout.

use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::layout::{Layout, is_name};
use super::sentence::{Sentence, Text};
use super::{Passage, gist, subjects};
use crate::describe::language::{
    Sense, Sense::*, Word, has_relation, is_cautionary, is_denial, is_explanation, is_guarantee,
    is_promise,
};
use crate::describe::notation::{Restater, Seen};
use crate::text::pattern;

/// A sentence, and the rules that were found in it.
#[derive(Clone, Default)]
pub(super) struct Reading {
    pub(super) passage: Passage,
    /// Whether it may say more than those.
    pub(super) is_partial: bool,
    /// Whether it may be about something else than the input, so that a rule that does not fit
    /// proves nothing.
    pub(super) is_incidental: bool,
    /// Whether it has a word such as "tree" in passing, which matters if the samples are like that.
    pub(super) is_suggestive: bool,
    /// Rules of which one that the samples meet is all that it says.
    pub(super) gist: Vec<String>,
}

/// Words that state a property wherever they stand in the mention of a line.
const PROPERTIES: [Sense; 27] = [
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

static NAME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#""[^"]*"| in \[\S*\]|[A-Za-z][A-Za-z0-9']*(?:_(?:\{[^{}]*\}|\w+))?"#)
});

struct Reader<'a> {
    text: &'a Text,
    layout: &'a Layout,
    restater: Restater,
    readings: Vec<Reading>,
}

pub(super) fn read(text: &Text, layout: &Layout) -> Vec<Reading> {
    let restater = Restater::new(&layout.seen, layout.renamed.keys().chain(&text.names));
    let mut reader = Reader { text, layout, restater, readings: Vec::new() };
    let implied = layout.implied.iter().map(|line| reader.renamed(line)).collect();
    reader.add("The format.", implied, false);
    for (at, sentence) in text.input.iter().enumerate() {
        reader.read_input(sentence, at);
    }
    for sentence in &text.constraints {
        reader.read_constraint(sentence);
    }
    for sentence in &text.elsewhere {
        reader.read_elsewhere(sentence);
    }
    reader.spell_out_lengths();
    reader.readings
}

impl Reader<'_> {
    fn add(&mut self, source: &str, lines: Vec<String>, is_partial: bool) -> &mut Reading {
        let passage = Passage { source: source.to_owned(), lines };
        self.readings.push(Reading {
            passage,
            is_partial,
            is_suggestive: is_guarantee(source),
            ..Reading::default()
        });
        self.readings.last_mut().expect("one was just added")
    }

    /// A sentence "in other words" needs to be understood only once.
    fn add_sentence(
        &mut self,
        sentence: &Sentence,
        at: usize,
        lines: Vec<String>,
        mut is_partial: bool,
    ) {
        if sentence
            .words
            .iter()
            .find(|it| it.sense != Filler)
            .is_some_and(|it| it.sense == InOtherWords)
            && let Some(previous) = self.readings.last_mut()
        {
            previous.is_partial &= is_partial || lines.is_empty();
            is_partial = false;
        }
        let gist = gist::of(sentence, at, self.text, self.layout);
        self.add(&sentence.text, lines, is_partial).gist = gist;
    }

    fn restated(&self, text: &str) -> Option<Vec<String>> {
        let lines = self.restater.restate(text)?;
        // Only a misreading compares two numbers.
        lines.iter().all(|line| NAME.is_match(line)).then_some(())?;
        Some(lines.iter().map(|line| self.renamed(line)).collect())
    }

    /// A line with the names that the layout has for the statement's.
    fn renamed(&self, line: &str) -> String {
        let rename = |found: &Captures| {
            let name = found[0].replace(['{', '}'], "");
            let other_case = |it: &&String| {
                name.len() == 1
                    && it.eq_ignore_ascii_case(&name)
                    && self.layout.seen(&name).is_none()
                    && !"ijk".contains(&name)
            };
            let mut known = self.layout.seen.iter().map(|it| &it.name);
            self.layout
                .renamed
                .get(&name)
                .or_else(|| known.find(other_case))
                .cloned()
                .unwrap_or_else(|| found[0].to_owned())
        };
        NAME.replace_all(line, rename).into_owned()
    }

    /// In "a string s of length n", the input may not have n.
    fn spell_out_lengths(&mut self) {
        let lines = self.readings.iter().flat_map(|it| &it.passage.lines);
        let definitions: Vec<(String, String)> = lines
            .filter_map(|line| line.split_once(" = "))
            .filter(|(length, _)| length.starts_with("length(") && !length.contains(','))
            .filter(|(_, name)| is_name(name) && self.layout.seen(name).is_none())
            .map(|(length, name)| (length.to_owned(), name.to_owned()))
            .collect();
        for (length, name) in definitions {
            for lines in self.readings.iter_mut().map(|it| &mut it.passage.lines) {
                lines.retain(|line| *line != format!("{length} = {name}"));
                for line in lines {
                    let spelled = |it: &Captures| {
                        if it[0] == name { length.clone() } else { it[0].to_owned() }
                    };
                    *line = NAME.replace_all(line, spelled).into_owned();
                }
            }
        }
    }

    fn is_bounded(&self, name: &str) -> bool {
        let stem = name.split('_').next();
        let lines = self
            .readings
            .iter()
            .skip(1)
            .flat_map(|it| &it.passage.lines)
            .filter(|it| it.contains("<"));
        lines
            .flat_map(|line| NAME.find_iter(line))
            .any(|found| found.as_str().split('_').next() == stem)
    }

    /// The rules of a sentence that is understood as a whole, but for remarks that only explain.
    fn stated(&self, sentence: &Sentence, at: usize) -> Option<Vec<String>> {
        let whole = |sentence: &Sentence| {
            let is_about_nothing = |lines: &Vec<String>| {
                lines.iter().any(|line| {
                    !has_relation(line)
                        && !line.contains(['(', '{', '['])
                        && !line.contains(" hold")
                        && !line.contains(" is ")
                        && !line.contains(" are ")
                })
            };
            self.restated(&sentence.text).filter(|it| !is_about_nothing(it)).or_else(|| {
                let named = subjects::named(sentence, at, self.text, self.layout, &|it| {
                    self.is_bounded(it)
                });
                named.iter().find_map(|it| self.restated(it))
            })
        };
        let has_formula_sum =
            sentence.has(&[Sum]) && sentence.words.last().is_some_and(|it| it.sense == Aside);
        let as_it_stands = || whole(sentence);
        let shortened = || {
            let words = &sentence.words;
            let is_remark = |it: &Word| {
                let text = sentence.spelled(it);
                let repeats_sum =
                    sentence.has(&[Sum]) && text.trim_start_matches(['(', ' ']).starts_with("sum");
                it.sense == Aside
                    && (repeats_sum || !Sentence::has_inequality(text) && !is_guarantee(text))
            };
            let explains = |at: usize| match words[at].sense {
                InOtherWords => true,
                Dash | Means | SuchThat => {
                    !is_cautionary(sentence.span(&words[at..]))
                        && !has_relation(sentence.span(&words[at..]))
                }
                _ => false,
            };
            let end = (1..words.len())
                .find(|&at| explains(at))
                .map_or(sentence.text.len(), |at| words[at].range.start);
            let mut shorter = sentence.text[..end].to_owned();
            for remark in words.iter().rev().filter(|it| is_remark(it) && it.range.end <= end) {
                shorter.replace_range(remark.range.clone(), "");
            }
            (shorter != sentence.text)
                .then(|| whole(&self.text.sentence(shorter.trim(), sentence.block)))?
        };
        if has_formula_sum {
            shortened().or_else(as_it_stands)
        } else {
            as_it_stands().or_else(shortened)
        }
    }

    /// The rules in the longest start of a sentence that is understood, if more is only added to it.
    fn at_the_start(&self, sentence: &Sentence, at: usize) -> Vec<String> {
        let ends = (3..sentence.words.len())
            .rev()
            .filter(|&end| matches!(sentence.words[end].sense, And | Comma));
        let is_joined = !sentence.has(&[Or, If, Except, For]) && !sentence.text.contains("...");
        let start =
            |end: usize| self.text.sentence(sentence.span(&sentence.words[..end]), sentence.block);
        let mut starts =
            ends.take(4).filter(|_| is_joined).map(start).filter(|it| it.has(&[Is, MadeOf]));
        starts.find_map(|it| self.stated(&it, at)).unwrap_or_default()
    }

    fn only_explains(&self, sentence: &Sentence) -> bool {
        let text = &sentence.text;
        let has_something = sentence
            .words
            .iter()
            .any(|it| !matches!(it.sense, Filler | Colon | Comma | Guaranteed));
        // "U is the highest price, and N is the number of bids."
        let definitions = sentence
            .words
            .windows(2)
            .filter(|it| it[0].sense == Formula && it[1].sense == Is)
            .count();
        let defines = definitions > 1
            || definitions == 1 && (sentence.has(&[Count]) || text.starts_with('`'));
        let is_bound = |it: &[Word]| {
            matches!(it[0].sense, AtMost | AtLeast | Less | Greater)
                && it[1].sense == Formula
                && !sentence.has(&[If, ForExample])
        };
        let is_bounding = Sentence::has_inequality(text) || sentence.words.windows(2).any(is_bound);
        // No number is ever written with one.
        let is_about_zeros = sentence.has(&[LeadingZero])
            && !sentence.has(&[Formula, And, Positive])
            && self.layout.seen.iter().all(Seen::is_numeric);
        let denies = is_denial(text) && !sentence.has(&[If, May, ForExample]);
        !has_something
            || is_about_zeros
            || defines && !is_bounding && !is_cautionary(text)
            || is_explanation(text) && !is_guarantee(text) && !is_bounding && !denies
    }

    /// The rules in its brackets, and whether any other bracket may have one.
    fn in_brackets(&self, sentence: &Sentence) -> (Vec<String>, bool) {
        let (mut lines, mut is_partial) = (Vec::new(), false);
        for aside in sentence.words.iter().filter(|it| it.sense == Aside) {
            let inside = sentence.spelled(aside);
            for part in inside[1..inside.len() - 1].split(';') {
                let part = self.without_index_range(part.trim().trim_end_matches('.'));
                let part = self.text.sentence(part, sentence.block);
                let is_index_range =
                    part.words.iter().all(|it| matches!(it.sense, Formula | Comma))
                        && NAME.find_iter(&part.text).any(|it| {
                            matches!(it.as_str(), "i" | "j")
                                && !self.layout.renamed.contains_key(it.as_str())
                                && self.layout.seen(it.as_str()).is_none()
                        })
                        && !part.text.contains(['_', '[']);
                match self.stated(&part, usize::MAX) {
                    _ if is_index_range => {}
                    Some(own) => lines.extend(own),
                    None => {
                        is_partial |=
                            is_cautionary(&part.text) || Sentence::has_inequality(&part.text)
                    }
                }
            }
        }
        (lines, is_partial)
    }

    /// `1 <= a_i <= 9, 1 <= i <= n` is about every `a_i`.
    fn without_index_range<'t>(&self, formulas: &'t str) -> &'t str {
        static RANGE: LazyLock<Regex> = LazyLock::new(|| {
            pattern(
                r"^(.*_.*?)(?:(?:, ?| for (?:each|all) )(?:[01] ?<= ?[ij] ?<=?[^,]*|i ?= ?1,.*))+$",
            )
        });
        let is_letter = !self.layout.renamed.contains_key("i") && self.layout.seen("i").is_none();
        RANGE
            .captures(formulas)
            .filter(|_| is_letter)
            .and_then(|it| it.get(1))
            .map_or(formulas, |it| it.as_str())
    }

    fn read_constraint(&mut self, sentence: &Sentence) {
        let (at, clauses) = (usize::MAX, self.text.clauses(sentence));
        let (lines, is_partial) = match self.stated(sentence, at) {
            _ if sentence.is_one_bracket() => self.in_brackets(sentence),
            Some(lines) => (lines, false),
            None if clauses.len() > 1 => {
                return clauses.iter().for_each(|it| self.read_constraint(it));
            }
            None => {
                let lines = [self.in_brackets(sentence).0, self.at_the_start(sentence, at)];
                (lines.concat(), !self.only_explains(sentence))
            }
        };
        self.add_sentence(sentence, at, lines, is_partial);
    }

    fn read_input(&mut self, sentence: &Sentence, at: usize) {
        let layout = self.layout;
        let places = layout.lines.iter().flat_map(|(mention, names)| {
            mention
                .places
                .iter()
                .filter(|place| place.0 == at)
                .map(move |place| (place.1.clone(), &names[..]))
        });
        let places: Vec<_> = places.collect();
        let form = layout.form_blocks.iter().find(|(block, _)| *block == sentence.block);
        let (is_one_bracket, clauses) = (sentence.is_one_bracket(), self.text.clauses(sentence));
        // "`1 x` (1 <= x <= 9)" is no formula.
        let shows_form = form.is_some()
            && matches!(&sentence.words[..], [line, aside, ..] if line.sense == Formula && aside.sense == Aside);
        let whole = self.stated(sentence, at).filter(|_| !is_one_bracket && !shows_form);
        let (mut lines, is_partial) = match whole {
            Some(lines) => (lines, false),
            None if is_one_bracket => self.in_brackets(sentence),
            None if places.is_empty() && clauses.len() > 1 => {
                return clauses.iter().for_each(|it| self.read_input(it, at));
            }
            None if places.is_empty() => {
                let (mut lines, is_partial) = self.in_brackets(sentence);
                lines.extend(self.at_the_start(sentence, at));
                let rest: String = sentence
                    .words
                    .iter()
                    .filter(|it| it.sense != Aside)
                    .flat_map(|it| [sentence.spelled(it), " "])
                    .collect();
                let is_harmless = if form.is_some() {
                    !is_promise(&rest) && !is_cautionary(&rest)
                } else {
                    self.only_explains(&self.text.sentence(&rest, 0))
                        || !sentence.text.is_ascii() && self.only_explains(sentence)
                };
                (lines, is_partial || !is_harmless)
            }
            None => {
                let (mut lines, mut is_partial) = (Vec::new(), false);
                for (range, names) in places {
                    is_partial |= self.read_mention(sentence, range, names, &mut lines);
                }
                (lines, is_partial)
            }
        };
        if let Some((_, kind)) = form.filter(|(_, kind)| kind.parse::<u8>().is_ok()) {
            lines
                .iter_mut()
                .filter(|it| !it.contains("queries("))
                .for_each(|line| *line = format!("For queries of type {kind}, {line}"));
        }
        self.add_sentence(sentence, at, lines, is_partial);
    }

    /// Adds the rules in the words about a line, and says whether those may have more.
    fn read_mention(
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
                .find(|it| **it == name)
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

    /// The story may bound a value as it introduces it, or give a guarantee.
    fn read_elsewhere(&mut self, sentence: &Sentence) {
        // A story also assumes things about its world.
        let is_about_values = sentence.has(&[Input, Given, Formula]);
        let is_assumed = ["assum", "가정"].iter().any(|it| sentence.text.contains(it));
        let is_promised = is_promise(&sentence.text) && (is_about_values || !is_assumed);
        if let Some(lines) = self.restated(&sentence.text).filter(|_| is_promised) {
            return self.add_sentence(sentence, usize::MAX, lines, false);
        }
        // A statement that lists its format lists its constraints too.
        if !is_promised && self.layout.lines.is_empty() {
            return;
        }
        let is_news = |line: &String| {
            let names = || NAME.find_iter(line).map(|it| it.as_str());
            names().all(|it| self.layout.seen(it).is_some())
                && names().any(|it| !self.is_bounded(it))
        };
        let lines = self.in_brackets(sentence).0.into_iter().filter(is_news).collect();
        let gist = gist::of(sentence, usize::MAX, self.text, self.layout);
        let reading = self.add(&sentence.text, lines, is_promised);
        (reading.is_incidental, reading.gist) = (true, gist);
        reading.is_suggestive &= sentence.has(&[Given, Tree, Permutation])
            || sentence.words.last().is_some_and(|it| it.sense == Distinct);
        reading.is_suggestive |= is_denial(&sentence.text) && !sentence.has(&[If, SuchThat, May]);
    }
}
