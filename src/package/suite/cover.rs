//! Set cover: few inputs that between them have every merit.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};

use super::merit::Merit;
use super::pool::Entry;
use crate::search::Case;

/// An entry of the pool, with the merits that no earlier choice had, the worthiest first.
pub(super) struct Choice<'a> {
    pub(super) at: usize,
    pub(super) reasons: Vec<&'a Merit>,
}

/// Covers the merits rank by rank, greedily, until there are `most` choices. Unless it `fills` them up,
/// being random is no merit.
pub(super) fn cover(pool: &[Entry], most: usize, fills: bool) -> Vec<Choice<'_>> {
    let mut holders: HashMap<&Merit, usize> = HashMap::new();
    pool.iter().flat_map(|it| &it.merits).for_each(|merit| *holders.entry(merit).or_default() += 1);
    // For each entry, the merits that are still wanted, and how much for their rarity.
    let weighed = |merit| (merit, 1.0 / (holders[merit] as f64).sqrt());
    let mut wanted: Vec<Vec<(&Merit, f64)>> =
        pool.iter().map(|entry| entry.merits.iter().map(weighed).collect()).collect();
    let mut chosen = Vec::new();
    for rank in 0..Merit::RANKS - u8::from(!fills) {
        while let Some(at) = best(pool, &wanted, rank).filter(|_| chosen.len() < most) {
            let mut reasons = Vec::from_iter(wanted[at].iter().map(|it| it.0));
            let covered: HashSet<&Merit> = reasons.iter().copied().collect();
            wanted.iter_mut().for_each(|own| own.retain(|it| !covered.contains(it.0)));
            reasons.sort();
            chosen.push(Choice { at, reasons });
        }
    }
    chosen
}

/// The entry that brings most of one rank. Of the inputs that kill as many programs, that is the
/// smallest, and of the random ones the first. Otherwise it is the one that brings most besides.
fn best(pool: &[Entry], wanted: &[Vec<(&Merit, f64)>], rank: u8) -> Option<usize> {
    let worth = |at: usize| {
        let own = || wanted[at].iter().filter(|it| it.0.rank() == rank);
        let finer = wanted[at].iter().filter(|it| !matches!(it.0, Merit::Random(_)));
        let (besides, smallness) = (finer.map(|it| it.1).sum(), -(pool[at].input.size() as f64));
        let worth: [f64; 3] = match own().next()?.0 {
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
