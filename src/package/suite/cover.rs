//! Set cover: few inputs that between them have every merit.

use std::cmp::Ordering;
use std::collections::HashMap;

use super::merit::Merit;
use super::pool::Entry;
use crate::search::Case;

/// An entry of the pool, with the merits that no earlier choice had, the worthiest first.
pub(super) struct Choice<'a> {
    pub(super) at: usize,
    pub(super) reasons: Vec<&'a Merit>,
}

/// A merit that no choice has yet. The fewer entries have it, the more it weighs.
struct Wanted<'a> {
    merit: &'a Merit,
    number: usize,
    weight: f64,
}

/// Covers the merits rank by rank, greedily, until there are `most` choices. Unless it `fills` them up,
/// being random is no merit.
pub(super) fn cover(pool: &[Entry], most: usize, fills: bool) -> Vec<Choice<'_>> {
    let (mut numbers, mut holders) = (HashMap::new(), Vec::new());
    let mut wanted: Vec<Vec<Wanted>> = Vec::new();
    for entry in pool {
        let number = |merit| {
            let next = numbers.len();
            let number = *numbers.entry(merit).or_insert(next);
            holders.resize(numbers.len(), 0.0_f64);
            holders[number] += 1.0;
            Wanted { merit, number, weight: 0.0 }
        };
        wanted.push(entry.merits.iter().map(number).collect());
    }
    wanted.iter_mut().flatten().for_each(|it| it.weight = holders[it.number].sqrt().recip());
    let (mut chosen, mut is_covered) = (Vec::new(), vec![false; numbers.len()]);
    for rank in 0..Merit::RANKS - u8::from(!fills) {
        while let Some(at) = best(pool, &wanted, rank).filter(|_| chosen.len() < most) {
            let mut reasons = Vec::from_iter(wanted[at].iter().map(|it| it.merit));
            wanted[at].iter().for_each(|it| is_covered[it.number] = true);
            wanted.iter_mut().for_each(|own| own.retain(|it| !is_covered[it.number]));
            reasons.sort();
            chosen.push(Choice { at, reasons });
        }
    }
    chosen
}

/// The entry that brings most of one rank. Of the inputs that kill as many programs, that is the
/// smallest, and of the random ones the first. Otherwise it is the one that brings most besides.
fn best(pool: &[Entry], wanted: &[Vec<Wanted>], rank: u8) -> Option<usize> {
    let worth = |at: usize| {
        let own = || wanted[at].iter().filter(|it| it.merit.rank() == rank);
        let finer = wanted[at].iter().filter(|it| !matches!(it.merit, Merit::Random(_)));
        let (besides, smallness) =
            (finer.map(|it| it.weight).sum(), -(pool[at].input.size() as f64));
        let worth: [f64; 3] = match own().next()?.merit {
            Merit::Kills(_) => [own().count() as f64, smallness, 0.0],
            Merit::Random(_) => [0.0; 3],
            Merit::Nuance(_) => [besides, smallness, 0.0],
            _ => [own().count() as f64, besides, smallness],
        };
        Some((worth, at))
    };
    let worths = (0..pool.len()).rev().filter_map(worth);
    worths.max_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(Ordering::Equal)).map(|it| it.1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Input;

    fn chosen(entries: &[(usize, &[Merit])], most: usize) -> Vec<usize> {
        let entry =
            |(size, merits): &(usize, &[Merit])| Entry::new(Input::new("", *size), merits.to_vec());
        cover(&Vec::from_iter(entries.iter().map(entry)), most, true)
            .iter()
            .map(|it| it.at)
            .collect()
    }

    #[test]
    fn one_input_that_does_the_work_of_two_takes_their_place() {
        use Merit::{Bound, Kills};
        let entries: [(usize, &[Merit]); 5] = [
            (1, &[Bound(0)]),
            (1, &[Bound(1)]),
            (9, &[Bound(0), Bound(1)]),
            (7, &[Kills(0), Bound(0)]),
            (5, &[Kills(0)]),
        ];
        assert_eq!(chosen(&entries, 9), [4, 2]);
        assert_eq!(chosen(&entries, 1), [4]);
    }
}
