//! Two breadth-first searches. Both give `None` if square 100 cannot be reached.

use std::mem::replace;

use super::board::{GOAL, Jump, destinations, squares};

/// O(squares × 6), with no branch on a roll. A byte indexes each table, so none needs a check.
pub(super) fn bfs(jumps: &[Jump]) -> Option<u32> {
    let leads_to = destinations(jumps);
    let (mut seen, mut queue) = ([false; 256], [(1, 0u8); 256]);
    let (mut head, mut tail) = (0u8, 1u8);
    while head < tail {
        let (square, rolls) = queue[usize::from(head)];
        if square >= GOAL - 6 {
            return Some(u32::from(rolls) + 1);
        }
        head += 1;
        let later = rolls + 1;
        for &next in &leads_to[usize::from(square) + 1..][..6] {
            // The next roll overwrites this entry unless its square is new.
            queue[usize::from(tail)] = (next, later);
            tail = tail.wrapping_add(u8::from(!replace(&mut seen[usize::from(next)], true)));
        }
    }
    None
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
