//! Two breadth-first searches. Both give `None` if square 100 cannot be reached.

use std::mem::replace;

use super::board::{GOAL, Jump, destinations, squares};

/// O(squares × 6), a level at a time and with no branch on a roll.
pub(super) fn bfs(jumps: &[Jump]) -> Option<u32> {
    let (leads_to, mut seen) = (destinations(jumps), [false; 256]);
    let (mut level, mut next_level) = (&mut [1; 256], &mut [0; 256]);
    let (mut len, mut rolls) = (1, 0);
    while !seen[usize::from(GOAL)] {
        let mut found = 0u8;
        for &square in level.get(..len).filter(|level| !level.is_empty())? {
            // Whatever rolls past square 100 can land on it too, so the search ends first.
            for &next in &leads_to[usize::from(square) + 1..][..6] {
                // The next roll overwrites this entry unless its square is new.
                next_level[usize::from(found)] = next;
                found = found.wrapping_add(u8::from(!replace(&mut seen[usize::from(next)], true)));
            }
        }
        (level, next_level, len, rolls) = (next_level, level, found.into(), rolls + 1);
    }
    Some(rolls)
}

/// O(rolls + jumps): a roll is a few shifts of the whole frontier, and each jump is taken once.
pub(super) fn bitset_frontier(jumps: &[Jump]) -> Option<u32> {
    let mut leads_to = [0; 128];
    let mut starts = 0u128;
    for &(from, to) in jumps {
        leads_to[usize::from(from)] = to;
        starts += 1 << from;
    }
    let (mut frontier, mut landed, mut rolls) = (1u128 << 1, 0, 0);
    while frontier != 0 {
        rolls += 1;
        let by_one_or_two = frontier << 1 | frontier << 2;
        let fresh = (by_one_or_two | by_one_or_two << 2 | by_one_or_two << 4) & !landed;
        // Whatever rolls past square 100 can land on it too, so the search ends before that matters.
        if fresh >> GOAL != 0 {
            return Some(rolls);
        }
        landed += fresh;
        frontier = squares(fresh & starts)
            .fold(fresh & !starts, |frontier, from| frontier | 1 << leads_to[usize::from(from)]);
    }
    None
}
