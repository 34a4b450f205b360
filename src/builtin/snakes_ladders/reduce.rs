//! Simpler boards.

use super::board::Jump;
use super::game::SnakesLadders;
use crate::api::Problem;
use crate::search::{Halt, Shrinker, delete_runs, lower};

/// Up to this size, a deletion that fails alone is tried with a change that might make up for it.
const LARGEST_REWORKED: usize = 8;

type Boards<'a> = &'a mut dyn Shrinker<SnakesLadders>;

pub(super) fn reduce(shrinker: Boards) -> Result<(), Halt> {
    delete_runs(shrinker.best().size(), |run| edit(shrinker, |jumps| _ = jumps.drain(run)))?;
    while shrinker.best().size() <= LARGEST_REWORKED && delete_and_rework(shrinker)? {}
    // Cutting out a stretch of empty board keeps the spacing of the jumps above it.
    for length in [24, 6, 1] {
        for end in 0..2 * shrinker.best().size() {
            while edit(shrinker, |jumps| {
                let floor = *square(jumps, end);
                shift(jumps, floor, -length);
            })? {}
        }
    }
    for end in 0..2 * shrinker.best().size() {
        let now = *square(&mut shrinker.best().0.jumps().to_vec(), end);
        lower(now.into(), 2, |lowered| {
            edit(shrinker, |jumps| *square(jumps, end) = lowered as u8)
        })?;
    }
    edit(shrinker, |jumps| jumps.sort_unstable()).map(drop)
}

/// Deletes a jump, and lets another take over one of its ends or moves another's end a little.
fn delete_and_rework(shrinker: Boards) -> Result<bool, Halt> {
    let size = shrinker.best().size();
    for (deleted, end) in (0..size).flat_map(|jump| (0..2 * size - 2).map(move |end| (jump, end))) {
        let mut rest = shrinker.best().0.jumps().to_vec();
        let (from, to) = rest.remove(deleted);
        let now = *square(&mut rest, end);
        let nudges = [1, -1, 2, -2, 3, -3, 6, -6].map(|by| now.saturating_add_signed(by));
        for moved in [from, to].into_iter().chain(nudges) {
            *square(&mut rest, end) = moved;
            if edit(shrinker, |jumps| jumps.clone_from(&rest))? {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// The `end`-th square in the text.
fn square(jumps: &mut [Jump], end: usize) -> &mut u8 {
    let (from, to) = &mut jumps[end / 2];
    if end.is_multiple_of(2) { from } else { to }
}

fn shift(jumps: &mut [Jump], floor: u8, by: i8) {
    for end in jumps.iter_mut().flat_map(|(from, to)| [from, to]).filter(|end| **end >= floor) {
        *end = end.saturating_add_signed(by);
    }
}

fn edit(shrinker: Boards, change: impl FnOnce(&mut Vec<Jump>)) -> Result<bool, Halt> {
    let mut jumps = shrinker.best().0.jumps().to_vec();
    change(&mut jumps);
    SnakesLadders::from_jumps(jumps).map_or(Ok(false), |board| shrinker.attempt(board))
}
