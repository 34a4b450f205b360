//! What comparing tokens may get wrong for a problem that has no checker. It is only remarked on.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::comparison::rule_within;
use crate::search::Ruling;
use crate::text::{excerpt, same_tokens};

/// Statements seldom allow a larger error.
const LIKELY_TOLERANCE: f64 = 1e-4;
const SHOWN_LINE: usize = 40;

#[derive(Default)]
pub(crate) struct Nuances {
    /// An expected line, and the one that was accepted for it.
    respaced: OnceLock<[String; 2]>,
    /// Of the latest ruling, which after a failure is the counterexample's.
    is_only_rounding: AtomicBool,
}

impl Nuances {
    pub(crate) fn observe(&self, ruling: &Ruling, expected: &[u8], actual: &[u8]) {
        let is_rejected = matches!(ruling, Ruling::Rejected(_));
        let is_only_rounding = is_rejected
            && (expected.contains(&b'.') || actual.contains(&b'.'))
            && matches!(rule_within(LIKELY_TOLERANCE, expected, actual), Ruling::Accepted);
        self.is_only_rounding.store(is_only_rounding, Relaxed);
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
            return self.is_only_rounding.load(Relaxed).then(|| {
                "The outputs differ only in the last digits of real numbers. If the statement \
                 allows an error, the program may be right: the problem needs a checker or a \
                 `tolerance`."
                    .to_owned()
            });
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
