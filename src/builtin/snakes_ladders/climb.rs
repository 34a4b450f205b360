//! Hill-climbing towards boards with a rare feature. The features come from the rules alone.

use super::board::{GOAL, Jump, destinations, free_squares, is_ladder, landings};
use super::solvers::bitset_frontier;
use crate::base::rng::Rng;

const STEPS: usize = 48;
/// Counting the jumps that matter solves the board once for each, so it is for small boards.
const MOST_JUMPS_WEIGHED: usize = 8;

/// Takes valid jumps to valid jumps of the same kinds.
pub(super) fn towards_a_rare_feature(mut jumps: Vec<Jump>, rng: &mut Rng) -> Vec<Jump> {
    let feature: fn(&[Jump], u32) -> u32 = match rng.index(4) {
        0 => |_, rolls| rolls,
        1 | 2 if jumps.len() <= MOST_JUMPS_WEIGHED => jumps_that_matter,
        _ => |jumps, _| snakes_needed(jumps),
    };
    let score = |jumps: &[Jump]| bitset_frontier(jumps).map(|rolls| feature(jumps, rolls));
    let mut best = score(&jumps);
    for _ in 0..STEPS {
        let at = rng.index(jumps.len());
        let (before, moved) = (jumps[at], nudged(&jumps, at, rng));
        jumps[at] = moved;
        match if moved == before { None } else { score(&jumps) } {
            score if score >= best => best = score,
            _ => jumps[at] = before,
        }
    }
    jumps
}

/// A square that is mostly within a roll of some jump's end.
pub(super) fn square_near(jumps: &[Jump], rng: &mut Rng) -> u8 {
    let other = rng.pick(jumps);
    let anywhere = rng.int(2..=99) as u8;
    let near = i64::from(rng.pick(&[other.0, other.1, other.1, anywhere, anywhere]));
    (near + rng.int(-6..=6)).clamp(2, 99) as u8
}

/// The jump with one end moved to a free square near some jump's end, if that keeps its kind.
fn nudged(jumps: &[Jump], at: usize, rng: &mut Rng) -> Jump {
    let (jump, square) = (jumps[at], square_near(jumps, rng));
    let moved = if rng.one_in(2) { (square, jump.1) } else { (jump.0, square) };
    let fits = free_squares(jumps) >> square & 1 == 1 && is_ladder(&moved) == is_ladder(&jump);
    if fits { moved } else { jump }
}

/// Moves the joints of a route, where one jump ends and the next starts, until its shortcuts are
/// gone and a best route must ride every leg. `jumps[first..]` are the legs, in order.
pub(super) fn tighten_route(jumps: &mut [Jump], first: usize, rng: &mut Rng) {
    let joints = first + 1..jumps.len();
    let mut best = (0, 0);
    for _ in 0..STEPS * joints.len() / 2 {
        let next = rng.size(joints.start..=joints.end - 1);
        let (arriving, leaving) = (jumps[next - 1], jumps[next]);
        let end = i64::from(arriving.1) + rng.pick(&[1, -1]) * (1 + rng.any_scale(40) as i64);
        let (end, start) = (end.clamp(2, 99) as u8, (end + rng.int(1..=6)).clamp(2, 99) as u8);
        let free = free_squares(jumps) | 1 << arriving.1 | 1 << leaving.0;
        let moved = [(arriving.0, end), (start, leaving.1)];
        let same_kinds = moved.iter().map(is_ladder).eq([arriving, leaving].iter().map(is_ladder));
        if end < start && (free >> end) & (free >> start) & 1 == 1 && same_kinds {
            jumps[next - 1..=next].copy_from_slice(&moved);
            let rolls = bitset_frontier(jumps).filter(|&rolls| rolls >= best.0);
            match rolls.map(|rolls| (rolls, snakes_needed(jumps))).filter(|&score| score >= best) {
                Some(score) => best = score,
                None => jumps[next - 1..=next].copy_from_slice(&[arriving, leaving]),
            }
        }
    }
}

/// How many jumps would change the answer by their absence. Where all do, the board is as small
/// as its story allows, which is what a smallest counterexample looks like.
fn jumps_that_matter(jumps: &[Jump], rolls: u32) -> u32 {
    let mut rest = jumps[1..].to_vec();
    let matters = |&left_out: &usize| {
        if left_out > 0 {
            rest[left_out - 1] = jumps[left_out - 1];
        }
        bitset_frontier(&rest) != Some(rolls)
    };
    (0..jumps.len()).filter(matters).count() as u32
}

/// The fewest snakes that a best route rides.
fn snakes_needed(jumps: &[Jump]) -> u32 {
    let leads_to = destinations(jumps);
    // Rolls and then snakes, for each square; squares are settled in order of rolls.
    let mut cost = [(u8::MAX, 0); GOAL as usize + 1];
    cost[1] = (0, 0);
    let mut queue = Vec::with_capacity(cost.len());
    queue.push(1);
    let mut taken = 0;
    while let Some(&square) = queue.get(taken).filter(|&&square| square != GOAL) {
        taken += 1;
        let (rolls, ridden) = cost[usize::from(square)];
        for landing in landings(square) {
            let next = leads_to[usize::from(landing)];
            let known = &mut cost[usize::from(next)];
            if known.0 == u8::MAX {
                queue.push(next);
            }
            *known = (*known).min((rolls + 1, ridden + u32::from(next < landing)));
        }
    }
    cost[usize::from(GOAL)].1
}
