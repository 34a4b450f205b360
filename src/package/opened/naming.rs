//! Sizes and parts of inputs, in the words of the problem's description.

use std::sync::Mutex;

use super::Package;
use super::samples::MOST_TESTS;
use crate::base::rng::Rng;
use crate::base::sync::lock;
use crate::input::model::ROOT;
use crate::search::{Case, Input, Judge, Rigor, Source, Wish};
use crate::text::{excerpt, tokens};

const LARGEST_MADE: usize = 10_000;
const QUOTED: usize = 24;

/// The inputs whose sizes a pass reports: the largest that was answered, and the largest and the
/// smallest that were not. A size alone does not tell an input's counts.
#[derive(Default)]
pub(super) struct Extremes(Mutex<[Option<Input>; 3]>);

impl Extremes {
    pub(super) fn add(&self, input: &Input, is_answered: bool) {
        let [answered, largest, smallest] = &mut *lock(&self.0);
        let larger = if is_answered { answered } else { largest };
        if larger.as_ref().is_none_or(|it| it.size() < input.size()) {
            *larger = Some(input.clone());
        }
        if !is_answered && smallest.as_ref().is_none_or(|it| it.size() > input.size()) {
            *smallest = Some(input.clone());
        }
    }
}

impl Package {
    pub(super) fn counts_at(&self, size: usize) -> Option<String> {
        let notation = self.notation()?;
        let has_one_count =
            matches!(notation.counts()[..], [only] if notation.model().scope_of(only) == ROOT);
        let made =
            || notation.small(Wish::new(size, 0, Rng::new(0))).filter(|it| it.size() == size);
        let seen = lock(&self.extremes.0).iter().flatten().find(|it| it.size() == size).cloned();
        let input = seen.or_else(|| (has_one_count && size <= LARGEST_MADE).then(made)?)?;
        notation.describe(input.as_str())
    }

    pub(super) fn part_at(&self, input: &Input, answer: &str, token: usize) -> Option<String> {
        let lines = Vec::from_iter(answer.lines().filter(|it| !it.trim().is_empty()));
        let line = index_of(token, lines.iter().map(|it| tokens(it.as_bytes()).count()))?;
        let tests =
            self.packer().filter(|_| input.tests() <= MOST_TESTS).and_then(|it| it.split(input));
        if let Some(tests) = tests.filter(|it| it.len() > 1) {
            let length = |test| Some(tokens(&self.expect(test, Rigor::Quick).ok()??).count());
            let lengths: Option<Vec<_>> = tests.iter().map(length).collect();
            let at = match lengths {
                Some(lengths)
                    if lengths.iter().sum::<usize>() == tokens(answer.as_bytes()).count() =>
                {
                    index_of(token, lengths.into_iter())
                }
                None if self.notation()?.model().cases != ROOT && lines.len() == tests.len() => {
                    Some(line)
                }
                _ => None,
            };
            return Some(format!("test case {}", at? + 1));
        }
        let samples = self.inputs.loaded().ok()?.iter().filter_map(|it| {
            Some((
                it.input.as_str(),
                it.answer.as_ref()?.1.trim_ascii().split(|&it| it == b'\n').count(),
            ))
        });
        let (number, query) = self.notation()?.query(
            input.as_str(),
            (line, lines.len()),
            &Vec::from_iter(samples),
        )?;
        Some(format!("query {number} ({})", excerpt(&query, QUOTED)))
    }
}

/// Which of some runs, of these lengths, has the item with `before` others before it.
fn index_of(before: usize, mut lengths: impl Iterator<Item = usize>) -> Option<usize> {
    let mut end = 0;
    lengths.position(|length| {
        end += length;
        end > before
    })
}
