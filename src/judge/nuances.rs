//! What comparing tokens may get wrong for a problem that has no checker. It is only remarked on.

use std::sync::{Mutex, OnceLock};

use super::comparison::rule_within;
use crate::base::sync::lock;
use crate::search::Ruling;
use crate::text::{excerpt, same_tokens, tokens};

/// Statements seldom allow a larger error.
const LIKELY_TOLERANCE: f64 = 1e-4;
const SHOWN_LINE: usize = 40;

#[derive(Default)]
pub(crate) struct Nuances {
    /// An expected line, and the one that was accepted for it.
    respaced: OnceLock<[String; 2]>,
    /// Of the latest ruling, which after a failure is the counterexample's.
    near_miss: Mutex<Option<NearMiss>>,
}

/// How two outputs differ, if a statement may well allow that.
#[derive(Clone, Copy)]
enum NearMiss {
    Rounding,
    LetterCase,
}

impl NearMiss {
    fn of(expected: &[u8], actual: &[u8]) -> Option<Self> {
        let is_real = expected.contains(&b'.') || actual.contains(&b'.');
        if same_tokens(&expected.to_ascii_lowercase(), &actual.to_ascii_lowercase()) {
            Some(Self::LetterCase)
        } else {
            let is_near = is_real
                && matches!(rule_within(LIKELY_TOLERANCE, expected, actual), Ruling::Accepted);
            is_near.then_some(Self::Rounding)
        }
    }

    fn advice(self) -> &'static str {
        match self {
            Self::Rounding => {
                "The outputs differ only in the last digits of real numbers. If the statement \
                 allows an error, the program may be right: the problem needs a checker or a \
                 `tolerance`."
            }
            Self::LetterCase => {
                "The outputs differ only in letter case. If the statement allows any case, the \
                 program may be right: the problem needs `ignore-case = true`."
            }
        }
    }
}

/// What may reconcile an oracle with a sample that it contradicts.
pub(super) fn advice(stored: &[u8], answer: &[u8]) -> Option<&'static str> {
    let [wanted, got] = [stored, answer].map(|output| tokens(output).collect::<Vec<_>>());
    let is_alike =
        wanted.len() > 1 && got.len() > 1 && (wanted.len() == got.len() || wanted[0] == got[0]);
    NearMiss::of(stored, answer).map(NearMiss::advice).or(is_alike.then_some(
        "The outputs have the same shape. If several answers are right, the problem needs a \
         `checker`, or `several-answers = true`.",
    ))
}

impl Nuances {
    pub(crate) fn observe(&self, ruling: &Ruling, expected: &[u8], actual: &[u8]) {
        let is_rejected = matches!(ruling, Ruling::Rejected(_));
        *lock(&self.near_miss) = is_rejected.then(|| NearMiss::of(expected, actual)).flatten();
        if !is_rejected && expected != actual && self.respaced.get().is_none() {
            let is_respaced = |&(a, b): &(&[u8], &[u8])| a != b && same_tokens(a, b);
            if let Some((a, b)) = lines(expected).zip(lines(actual)).find(is_respaced) {
                let shown = |line| excerpt(&String::from_utf8_lossy(line), SHOWN_LINE);
                self.respaced.get_or_init(|| [a, b].map(shown));
            }
        }
    }

    pub(crate) fn note(&self, found_counterexample: bool) -> Option<String> {
        if found_counterexample {
            return lock(&self.near_miss).map(|it| it.advice().to_owned());
        }
        self.respaced.get().map(|[expected, actual]| {
            format!(
                "The line `{actual}` was accepted for `{expected}`, since only tokens are \
                 compared. Where spaces are part of the answer, a judge will refuse it."
            )
        })
    }
}

fn lines(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end)
}
