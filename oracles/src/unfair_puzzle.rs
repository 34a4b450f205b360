//! Can reversals and one-step rotations turn one permutation of 1..=n into another?

use std::collections::BTreeSet;

use crate::{OutOfReach, require};

/// Makes both moves on every sequence reached, until nothing new appears.
///
/// Reaches n = 1,000. O(n² log n).
pub fn closure(first: &[u32], second: &[u32]) -> Result<bool, OutOfReach> {
    require(first.len() <= 1_000, "n = 1,000")?;
    let mut reached = BTreeSet::new();
    let mut waiting = vec![first.to_vec()];
    while let Some(sequence) = waiting.pop() {
        if !reached.contains(&sequence) {
            let (mut reversed, mut rotated) = (sequence.clone(), sequence.clone());
            reversed.reverse();
            rotated.rotate_left(1);
            waiting.extend([reversed, rotated]);
            reached.insert(sequence);
        }
    }
    Ok(reached.contains(second))
}

/// Bends each sequence into a circle, and compares who stands next to whom. Neither move changes
/// that, and the neighbours fix a circle up to those moves.
///
/// Reaches any size. O(n log n).
pub fn neighbour_pairs(first: &[u32], second: &[u32]) -> bool {
    fn pairs(circle: &[u32]) -> Vec<(u32, u32)> {
        let followers = circle.iter().cycle().skip(1);
        let mut pairs: Vec<_> =
            circle.iter().zip(followers).map(|(&a, &b)| (a.min(b), a.max(b))).collect();
        pairs.sort_unstable();
        pairs
    }
    pairs(first) == pairs(second)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_follow_the_rules() {
        for (second, good) in [([4, 3, 2, 1, 5], true), ([1, 2, 4, 3, 5], false)] {
            assert_eq!(closure(&[1, 2, 3, 4, 5], &second), Ok(good));
            assert_eq!(neighbour_pairs(&[1, 2, 3, 4, 5], &second), good);
        }
    }

    #[test]
    fn the_closure_refuses_beyond_its_reach() {
        let row: Vec<u32> = (1..=1_001).collect();
        assert_eq!(closure(&row[..1_000], &row[..1_000]), Ok(true));
        assert!(closure(&row, &row).is_err());
    }
}
