//! What a running search shows of itself, for a progress bar to poll.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::base::sync::lock;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Phase {
    #[default]
    Searching,
    FullSize,
    Shrinking {
        size: usize,
    },
}

#[derive(Debug, Default)]
pub(crate) struct Progress {
    phase: Mutex<Phase>,
    cases: AtomicU64,
}

impl Progress {
    pub(crate) fn phase(&self) -> Phase {
        *lock(&self.phase)
    }

    pub(crate) fn cases(&self) -> u64 {
        self.cases.load(Ordering::Relaxed)
    }

    pub(super) fn enter(&self, phase: Phase) {
        *lock(&self.phase) = phase;
    }

    pub(super) fn count(&self, cases: u64) {
        self.cases.fetch_add(cases, Ordering::Relaxed);
    }
}
