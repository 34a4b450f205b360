//! What can be judged where several outputs are right and there is no checker: only whether an
//! output says that there is an answer at all.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::base::units::counted;
use crate::search::Ruling;
use crate::text::{same_tokens, tokens};

const VERDICTS: [&[u8]; 4] = [b"yes", b"no", b"possible", b"impossible"];

#[derive(Default)]
pub(crate) struct Several {
    /// Whether answers have negative numbers, so that -1 need not mean that there is none.
    has_negatives: AtomicBool,
    unjudged: AtomicU64,
}

impl Several {
    pub(super) fn rule(&self, expected: &[u8], actual: &[u8]) -> Ruling {
        if same_tokens(expected, actual) {
            return Ruling::Accepted;
        }
        let is_negative = |token: &[u8]| matches!(token, [b'-', b'0'..=b'9', ..]) && token != b"-1";
        self.has_negatives.fetch_or(tokens(expected).any(is_negative), Relaxed);
        if self.verdicts(expected).ne(self.verdicts(actual)) {
            Ruling::Rejected(
                "several answers are right, but the outputs differ on whether there is one"
                    .to_owned(),
            )
        } else if tokens(actual).next().is_none() {
            Ruling::Rejected("the output is empty".to_owned())
        } else {
            self.unjudged.fetch_add(1, Relaxed);
            Ruling::Accepted
        }
    }

    /// The lines that say yes or no.
    fn verdicts<'a>(&self, output: &'a [u8]) -> impl Iterator<Item = &'a [u8]> {
        let minus_one_refuses = !self.has_negatives.load(Relaxed);
        let is_verdict = move |line: &&[u8]| {
            VERDICTS.iter().any(|word| word.eq_ignore_ascii_case(line))
                || minus_one_refuses && *line == b"-1"
        };
        output.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).filter(is_verdict)
    }

    pub(super) fn note(&self) -> String {
        format!(
            "Several answers are right and there is no checker, so only crashes, limits, and yes \
             against no or -1 were judged. {} differed from the oracle's in other ways, and may be \
             wrong. A `checker` in problem.toml would judge them.",
            counted(self.unjudged.load(Relaxed), "output")
        )
    }
}
