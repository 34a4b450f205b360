//! Simpler pairs.

use super::puzzle::{Permutations, UnfairPuzzle};
use crate::api::Problem;
use crate::builtin::permutation::identity;
use crate::search::{Halt, Shrinker, delete_runs};

/// Up to this size, the order of the values is polished one swap at a time.
const LARGEST_POLISHED: usize = 64;

pub(super) fn reduce(shrinker: &mut dyn Shrinker<UnfairPuzzle>) -> Result<(), Halt> {
    let rows: [fn(&Permutations) -> Vec<u32>; 3] =
        [|pair| identity(pair.first.len()), |pair| pair.second.clone(), |pair| pair.first.clone()];
    for row in rows {
        delete_runs(shrinker.best().size(), |run| {
            edit(shrinker, |pair| remove_values(pair, &row(pair)[run]))
        })?;
    }
    edit(shrinker, |pair| {
        let mut labels = vec![0; pair.first.len() + 1];
        (1..).zip(&pair.first).for_each(|(label, &value)| labels[value as usize] = label);
        relabel(pair, &labels);
    })?;
    edit(shrinker, |pair| pair.second = pair.first.clone())?;
    edit(shrinker, |pair| pair.second[1..].reverse())?;
    let size = shrinker.best().size();
    if size <= LARGEST_POLISHED {
        for start in 1..size {
            edit(shrinker, |pair| pair.second.rotate_left(start))?;
            edit(shrinker, |pair| pair.first.rotate_left(start))?;
        }
        for (near, far) in (0..size).flat_map(|near| (near + 1..size).map(move |far| (near, far))) {
            edit(shrinker, |pair| {
                let mut labels: Vec<u32> = (0..=size as u32).collect();
                labels.swap(pair.first[near] as usize, pair.first[far] as usize);
                relabel(pair, &labels);
            })?;
            edit(shrinker, |pair| pair.second.swap(near, far))?;
        }
    }
    Ok(())
}

fn edit(
    shrinker: &mut dyn Shrinker<UnfairPuzzle>,
    change: impl FnOnce(&mut Permutations),
) -> Result<bool, Halt> {
    let mut pair = shrinker.best().0.clone();
    change(&mut pair);
    Ok(!pair.first.is_empty() && shrinker.attempt(UnfairPuzzle(pair))?)
}

/// Takes `values` out of both sequences, and closes up the numbering.
fn remove_values(pair: &mut Permutations, values: &[u32]) {
    let mut labels = vec![1; pair.first.len() + 1];
    values.iter().chain([&0]).for_each(|&value| labels[value as usize] = 0);
    labels.iter_mut().filter(|label| **label != 0).zip(1..).for_each(|(label, next)| *label = next);
    relabel(pair, &labels);
}

/// Replaces each value by its label, or drops it if that is 0.
fn relabel(pair: &mut Permutations, labels: &[u32]) {
    for row in [&mut pair.first, &mut pair.second] {
        row.retain_mut(|value| {
            *value = labels[*value as usize];
            *value != 0
        });
    }
}
