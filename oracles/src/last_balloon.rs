//! Pop one of two neighbours until one balloon is left; the smaller of a pair at most once.

use std::collections::BTreeSet;

use crate::{OutOfReach, require};

/// Plays every game, and counts the balloons that end one.
///
/// Reaches n = 14. O(2ⁿ·n²).
pub fn every_game(numbers: &[i64]) -> Result<usize, OutOfReach> {
    require(numbers.len() <= 14, "n = 14")?;
    // A position is the row that remains, and whether a smaller balloon has been popped.
    let mut positions = BTreeSet::from([(numbers.to_vec(), false)]);
    for _pop in 1..numbers.len() {
        let mut next = BTreeSet::new();
        for (row, spent) in positions {
            for (popped, other) in (1..row.len()).flat_map(|i| [(i - 1, i), (i, i - 1)]) {
                let pops_smaller = row[popped].cmp(&row[other]).is_lt();
                if !(spent && pops_smaller) {
                    let mut rest = row.clone();
                    rest.remove(popped);
                    next.insert((rest, spent || pops_smaller));
                }
            }
        }
        positions = next;
    }
    Ok(positions.iter().map(|(row, _)| row[0]).collect::<BTreeSet<_>>().len())
}

/// Counts the balloons that do not have a smaller one on both sides.
///
/// Reaches n = 50,000. O(n²).
pub fn both_sides(numbers: &[i64]) -> Result<usize, OutOfReach> {
    require(numbers.len() <= 50_000, "n = 50,000")?;
    let doomed = |i: usize| {
        let smaller = |other: &i64| other.cmp(&numbers[i]).is_lt();
        numbers[..i].iter().any(smaller) && numbers[i..].iter().any(smaller)
    };
    Ok((0..numbers.len()).filter(|&i| !doomed(i)).count())
}

/// Takes the balloons from smallest to largest, and counts those that stand outside the stretch
/// which the smaller ones span.
///
/// Reaches any size. O(n log n).
pub fn smallest_first(numbers: &[i64]) -> usize {
    let mut places: Vec<(i64, usize)> = numbers.iter().copied().zip(0..).collect();
    places.sort_unstable();
    let (mut leftmost, mut rightmost) = (usize::MAX, 0);
    let mut survivors = 0;
    for (_, place) in places {
        if !(leftmost..=rightmost).contains(&place) {
            survivors += 1;
        }
        (leftmost, rightmost) = (leftmost.min(place), rightmost.max(place));
    }
    survivors
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_follow_the_rules() {
        let ten = [-16, 27, 65, -2, 58, -92, -71, -68, -61, -33];
        for (row, count) in [(&[1][..], 1), (&[9, -1, -5], 3), (&[1, 3, 2], 2), (&ten, 6)] {
            assert_eq!(every_game(row), Ok(count));
            assert_eq!(both_sides(row), Ok(count));
            assert_eq!(smallest_first(row), count);
        }
    }

    #[test]
    fn the_slow_ones_refuse_beyond_their_reach() {
        let mut row: Vec<i64> = (0..50_001).collect();
        assert_eq!(every_game(&row[..14]), Ok(14));
        assert!(every_game(&row[..15]).is_err());
        row[1..].reverse();
        assert_eq!(both_sides(&row[..50_000]), Ok(2));
        assert!(both_sides(&row).is_err());
    }
}
