//! How a problem proposes simpler cases, and the two moves that every reducer is made of.

use std::ops::Range;

/// Shrinking must stop now: its budget is spent, or it was interrupted.
#[derive(Debug)]
pub(crate) struct Halt;

/// The shrinking loop as a reducer sees it.
pub(crate) trait Shrinker<C> {
    /// The simplest failing case so far.
    fn best(&self) -> &C;

    /// Makes a valid `case` the best if it is simpler and fails in the same way. A case that is
    /// no simpler, or was tried before, is turned down without a run.
    fn attempt(&mut self, case: C) -> Result<bool, Halt>;
}

pub(crate) trait Reducer<C>: Sync {
    /// One round of attempts, boldest first. It is called again for as long as a round helps.
    fn reduce(&self, shrinker: &mut dyn Shrinker<C>) -> Result<(), Halt>;
}

/// Deletes runs from a sequence of `len` items. `delete` tries one range of the sequence as it now
/// stands, and says whether that was kept.
///
/// It bisects for the shortest failing prefix first, since a failure that needs size alone then
/// costs a logarithmic number of runs, and goes on with halves, quarters and so on.
pub(crate) fn delete_runs(
    mut len: usize,
    mut delete: impl FnMut(Range<usize>) -> Result<bool, Halt>,
) -> Result<(), Halt> {
    let mut too_short = 0;
    while too_short + 1 < len {
        let middle = too_short.midpoint(len);
        if delete(middle..len)? {
            len = middle;
        } else {
            too_short = middle;
        }
    }
    let mut run = len.div_ceil(2);
    while run > 0 {
        let (mut start, mut misses) = (0, 0);
        while start < len && misses < PATIENCE {
            let end = len.min(start + run);
            if delete(start..end)? {
                len -= end - start;
                misses = 0;
            } else {
                start = end;
                misses += 1;
            }
        }
        run = if run > 1 { run.div_ceil(2) } else { 0 };
    }
    Ok(())
}

/// Misses in a row after which a sequence is taken to need its length.
const PATIENCE: usize = 64;

/// Moves `value` as near to `goal` as `set` allows, and returns where it ends. `set` tries one
/// value, and says whether that was kept.
pub(crate) fn lower(
    mut value: i64,
    goal: i64,
    mut set: impl FnMut(i64) -> Result<bool, Halt>,
) -> Result<i64, Halt> {
    let step = if value < goal { -1 } else { 1 };
    let mut refused = goal;
    for near_goal in 0..value.abs_diff(goal).min(3) as i64 {
        refused = goal + step * near_goal;
        if set(refused)? {
            return Ok(refused);
        }
    }
    while value.abs_diff(refused) > 1 {
        let middle = value.midpoint(refused);
        if set(middle)? {
            value = middle;
        } else {
            refused = middle;
        }
    }
    Ok(value)
}
