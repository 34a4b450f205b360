//! What the processes below one have used, and what they are doing.

use std::time::Duration;

use super::tree;

#[derive(Default)]
pub(super) struct Footprint {
    pub(super) time: Duration,
    pub(super) memory: u64,
    pub(super) activity: Activity,
}

/// That of several threads is the greatest of theirs.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(target_os = "macos", allow(dead_code, reason = "it does not tell the waits apart"))]
pub(super) enum Activity {
    #[default]
    Asleep,
    /// Waiting for input, or for a timer.
    Polling,
    /// Waiting for input and nothing else.
    Reading,
    /// Running, or waiting for its turn to.
    Busy,
}

pub(super) fn descendants(root: u32) -> Vec<i32> {
    let mut found = tree::children(root as i32);
    let mut asked = 0;
    while let Some(&pid) = found.get(asked) {
        found.extend(tree::children(pid));
        asked += 1;
    }
    found
}

pub(super) fn below(root: u32) -> Footprint {
    descendants(root).into_iter().map(tree::footprint).fold(Footprint::default(), |all, one| {
        Footprint {
            time: all.time + one.time,
            memory: all.memory + one.memory,
            activity: all.activity.max(one.activity),
        }
    })
}
