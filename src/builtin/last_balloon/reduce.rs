//! Simpler rows.

use super::balloons::{BOUND, Balloons, LastBalloon};
use crate::builtin::permutation::ranks;
use crate::search::{Halt, Shrinker, delete_runs, lower};

/// Up to this size, values are lowered one at a time too.
const LARGEST_POLISHED: usize = 64;

pub(super) fn reduce(shrinker: &mut dyn Shrinker<LastBalloon>) -> Result<(), Halt> {
    let len = shrinker.best().numbers().len();
    delete_runs(len, |run| edit(shrinker, |numbers| _ = numbers.drain(run)))?;
    let ranks = ranks(shrinker.best().numbers());
    let len = ranks.len();
    // The same order in the smallest values: round zero, from zero, from one, or below zero.
    for lowest in [-(len as i64 - 1) / 2, 0, 1, -(len as i64)] {
        edit(shrinker, |numbers| {
            *numbers = ranks.iter().map(|&rank| lowest + rank as i64).collect()
        })?;
    }
    edit(shrinker, |numbers| numbers.sort_unstable_by_key(|it| (it.abs(), *it < 0)))?;
    if len > LARGEST_POLISHED {
        return Ok(());
    }
    let nearest_zero =
        |numbers: &[i64]| numbers.iter().copied().min_by_key(|it| it.abs()).unwrap_or(0);
    let before = shrinker.best().numbers().to_vec();
    let anchor = nearest_zero(&before);
    lower(anchor, 0, |moved| {
        edit(shrinker, |row| *row = before.iter().map(|it| it - anchor + moved).collect())
    })?;
    for at in 0..len {
        let number = shrinker.best().numbers()[at];
        lower(number, 0, |wanted| {
            edit(shrinker, |numbers| {
                // A value that is taken gives way to the next free one back towards the old.
                let mut free = (0..).map(|step| wanted + step * number.signum());
                let old = numbers[at];
                numbers[at] = free.find(|it| *it == old || !numbers.contains(it)).unwrap_or(old);
            })
        })?;
        for flipped in [1, -1, 2, -2, -shrinker.best().numbers()[at]] {
            if !shrinker.best().numbers().contains(&flipped) {
                edit(shrinker, |numbers| numbers[at] = flipped)?;
            }
        }
    }
    Ok(())
}

/// `change` must keep the numbers distinct.
fn edit(
    shrinker: &mut dyn Shrinker<LastBalloon>,
    change: impl FnOnce(&mut Vec<i64>),
) -> Result<bool, Halt> {
    let mut numbers = shrinker.best().numbers().to_vec();
    change(&mut numbers);
    let valid = !numbers.is_empty() && numbers.iter().all(|number| number.abs() <= BOUND);
    Ok(valid && shrinker.attempt(LastBalloon(Balloons { numbers }))?)
}
