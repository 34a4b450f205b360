//! Gives a merit to the inputs that kill a mutant which the chosen tests would let live.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::merit::Merit;
use super::pool::{LARGEST_RUN, Pool};
use super::{Order, Test};
use crate::diagnose::Mutants;
use crate::report::Mutation;
use crate::search::{Case, Input};

/// A new choice pushes out others, which may have been a mutant's only killers.
const PASSES: usize = 3;
/// The most inputs of the pool that are tried on a mutant, with and without a clock to end that.
const TIMED_HUNT: usize = 1000;
const COUNTED_HUNT: usize = 96;

impl Order<'_> {
    pub(super) fn credit_killers(
        &self,
        pool: &mut Pool,
        mutants: &mut Mutants,
        time: Option<Duration>,
    ) {
        let (started, mut wanted) = (Instant::now(), mutants.all());
        let until = |share: f32| time.map(|it| it.mul_f32(share).saturating_sub(started.elapsed()));
        let is_small = |input: &&Input| input.size() <= LARGEST_RUN;
        for pass in 0..PASSES {
            let chosen = self.cover(pool).into_iter().map(|it| &pool.entries[it.at].input);
            let mut chosen = Vec::from_iter(chosen.filter(is_small));
            // The largest kill most.
            chosen.sort_by_key(|it| usize::MAX - it.size().min(30));
            let Some(mut living) = mutants.survivors(wanted.clone(), &chosen, until(1.0)) else {
                return;
            };
            if pass == 0 {
                let small =
                    Vec::from_iter(pool.entries.iter().map(|it| &it.input).filter(is_small));
                // A prime stride mixes the enumerated, the random and the bred.
                let mixed = (0..small.len()).map(|at| small[at * 7919 % small.len()]);
                let most = if time.is_some() { TIMED_HUNT } else { COUNTED_HUNT };
                mutants.survivors(living.clone(), &Vec::from_iter(mixed.take(most)), until(0.8));
                wanted.retain(|&it| mutants.killers(it).next().is_some());
                living.retain(|it| wanted.contains(it));
            }
            let killers: HashSet<_> =
                living.iter().flat_map(|&it| mutants.killers(it)).cloned().collect();
            for entry in pool.entries.iter_mut().filter(|it| killers.contains(&it.input)) {
                mutants.survivors(living.clone(), &[&entry.input], until(1.0));
                let killed =
                    living.iter().filter(|&&it| mutants.killers(it).any(|it| *it == entry.input));
                let merits = Vec::from_iter(
                    killed.map(|&it| Merit::Mutant(it)).filter(|it| !entry.merits.contains(it)),
                );
                entry.merits.extend(merits);
            }
        }
    }
}

/// Only a mutant that is known to differ runs on the large tests.
pub(super) fn account(mutants: &mut Mutants, tests: &[Test]) -> Option<Mutation> {
    tests.iter().for_each(|it| mutants.learn_answer(&it.input, &it.answer));
    let (small, large): (Vec<_>, Vec<_>) =
        tests.iter().map(|it| &it.input).partition(|it| it.size() <= LARGEST_RUN);
    let living = mutants.survivors(mutants.all(), &small, None)?;
    let (differing, alike): (Vec<_>, Vec<_>) =
        living.iter().partition(|&&it| mutants.killers(it).next().is_some());
    let survivor = |mutants: &Mutants, at: usize| {
        let killer = mutants.killers(at).min_by_key(|it| (it.size(), it.as_str()))?;
        Some((mutants.change(at), killer.clone()))
    };
    let survivors = mutants.survivors(differing, &large, None)?;
    let survivors = Vec::from_iter(survivors.into_iter().filter_map(|at| survivor(mutants, at)));
    let all = mutants.all().len();
    Some(Mutation {
        mutants: all as u64,
        killed: (all - alike.len() - survivors.len()) as u64,
        survivors,
    })
}
