//! Simpler rings.

use super::ring::{BalloonRing, balloons_passed};
use crate::search::{Halt, Shrinker, delete_runs, lower, simplify_runs};

pub(super) fn reduce(shrinker: &mut dyn Shrinker<BalloonRing>) -> Result<(), Halt> {
    delete_runs(shrinker.best().moves().len(), |run| edit(shrinker, |moves| _ = moves.drain(run)))?;
    while edit(shrinker, play_first_pop)? {}
    let size = shrinker.best().moves().len();
    simplify_runs(size, |run| {
        let simple = shrinker.best().moves()[run.clone()].iter().all(|&step| step == 1);
        Ok(simple || edit(shrinker, |moves| moves[run].fill(1))?)
    })?;
    for at in 0..size {
        let step = shrinker.best().moves()[at];
        lower(step, step.signum(), |shorter| edit(shrinker, |moves| moves[at] = shorter))?;
        edit(shrinker, |moves| moves[at] = moves[at].abs())?;
    }
    Ok(())
}

fn edit(
    shrinker: &mut dyn Shrinker<BalloonRing>,
    change: impl FnOnce(&mut Vec<i64>),
) -> Result<bool, Halt> {
    let mut moves = shrinker.best().moves().to_vec();
    change(&mut moves);
    Ok(!moves.is_empty() && shrinker.attempt(BalloonRing::nearest(moves))?)
}

/// The ring that the first pop leaves, renumbered from the second balloon to pop. Unlike any other
/// deletion, this keeps the rest of the game as it was.
fn play_first_pop(moves: &mut Vec<i64>) {
    let step = moves.remove(0);
    if !moves.is_empty() {
        let second = balloons_passed(step, moves.len());
        moves.rotate_left(second);
    }
}
