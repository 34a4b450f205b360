//! Two breadth-first searches. Both give `None` if square 100 cannot be reached.

use std::collections::VecDeque;

use super::board::{GOAL, Jump, destinations, landings, squares};

/// O(squares × 6).
pub(super) fn bfs(jumps: &[Jump]) -> Option<u32> {
    let leads_to = destinations(jumps);
    let mut seen = [false; GOAL as usize + 1];
    let mut queue = VecDeque::with_capacity(seen.len());
    queue.push_back((1, 0));
    while let Some((square, rolls)) = queue.pop_front() {
        for next in landings(square).map(|landing| leads_to[usize::from(landing)]) {
            if next == GOAL {
                return Some(rolls + 1);
            }
            if !std::mem::replace(&mut seen[usize::from(next)], true) {
                queue.push_back((next, rolls + 1));
            }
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
