//! A doubly linked ring, held as indices.

use super::ring::balloons_passed;

/// O(N²) time at worst, as a walk is at most half the ring; O(N) memory.
pub(super) fn solve(moves: &[i64]) -> Vec<u32> {
    let count = moves.len() as u32;
    let mut next: Vec<u32> = (1..count).chain([0]).collect();
    let mut previous: Vec<u32> = [count - 1].into_iter().chain(0..count - 1).collect();
    let walk =
        |links: &[u32], from: u32, steps: usize| (0..steps).fold(from, |at, _| links[at as usize]);
    let mut order = Vec::with_capacity(moves.len());
    let mut here = 0;
    for remaining in (1..moves.len()).rev() {
        order.push(here + 1);
        let (before, after) = (previous[here as usize], next[here as usize]);
        next[before as usize] = after;
        previous[after as usize] = before;
        let forwards = balloons_passed(moves[here as usize], remaining);
        let backwards = remaining - 1 - forwards;
        here = if forwards <= backwards {
            walk(&next, after, forwards)
        } else {
            walk(&previous, before, backwards)
        };
    }
    order.push(here + 1);
    order
}
