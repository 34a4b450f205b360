//! What the search knows of an input, and the one definition of "simpler".

use std::borrow::Cow;
use std::cmp::Ordering;
use std::sync::Arc;

/// A valid input.
pub(crate) trait Case: Clone + Send + Sync {
    fn size(&self) -> usize;

    /// Canonical judge text: exactly what a program gets.
    fn text(&self) -> Cow<'_, str>;
}

/// A valid input held as judge text: the case of every search that runs a program.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Input {
    text: Arc<str>,
    size: usize,
}

impl Input {
    pub(crate) fn new(text: impl Into<Arc<str>>, size: usize) -> Self {
        Self { text: text.into(), size }
    }

    pub(crate) fn of(case: &impl Case) -> Self {
        Self::new(case.text(), case.size())
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.text
    }
}

impl Case for Input {
    fn size(&self) -> usize {
        self.size
    }

    fn text(&self) -> Cow<'_, str> {
        Cow::Borrowed(&self.text)
    }
}

/// Orders inputs from simplest: by size, then by how far their numbers are from zero in all,
/// then token by token.
pub(super) fn compare_simplicity(a: &Input, b: &Input) -> Ordering {
    fn keys(input: &Input) -> impl Iterator<Item = (u64, bool, usize, &str)> {
        input.text.split_ascii_whitespace().map(|token| {
            let number = token.parse::<i64>().unwrap_or(0);
            (number.unsigned_abs(), number < 0, token.len(), token)
        })
    }
    let total = |input| keys(input).map(|key| u128::from(key.0)).sum::<u128>();
    (a.size.cmp(&b.size)).then_with(|| total(a).cmp(&total(b))).then_with(|| keys(a).cmp(keys(b)))
}
