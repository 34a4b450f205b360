//! Planted bugs: wrong on purpose.

use std::collections::VecDeque;

use super::board::{Board, GOAL, Jump, destinations, landings};
use super::game::SnakesLadders;
use crate::api::Attempt;
use crate::builtin::solver::{Solver, Steps};

const SQUARES: usize = GOAL as usize + 1;

pub(super) const ALL: &[Solver<SnakesLadders>] = &[
    Solver::bug("optional-snakes", "treats snakes as optional", 2, optional_snakes),
    Solver::bug("optional-ladders", "treats ladders as optional", 3, optional_ladders),
    Solver::bug(
        "visited-jump",
        "marks a jump's own square as visited, and overwrites its end",
        2,
        visited_jump,
    ),
    Solver::bug("never-snakes", "never rides a snake", 3, never_snakes),
    Solver::bug(
        "requeues",
        "queues the end of a jump again each time it lands on the start",
        3,
        requeues,
    ),
    Solver::bug(
        "infinity-plus-one",
        "adds one to the infinite distance behind six jumps in a row",
        6,
        infinity_plus_one,
    ),
    Solver::bug(
        "misses-gap",
        "never rolls a 1 to a plain square, so it misses the gap before a wall",
        6,
        misses_gap,
    ),
    Solver::bug(
        "two-passes",
        "sweeps the board twice, so it rides one snake at most",
        4,
        two_passes,
    ),
    Solver::bug(
        "seventeen-rolls",
        "gives up after 17 rolls, as many as an empty board takes",
        5,
        seventeen_rolls,
    ),
    Solver::bug(
        "three-passes",
        "sweeps the board three times, so it rides two snakes at most",
        5,
        three_passes,
    ),
    Solver::bug("short-array", "has room for only 29 jumps", 30, short_array),
];

/// Breadth-first search in which `moves` says where a roll from a square, to a landing, whose jump
/// leads to a destination, may leave the player. 0 if it never arrives.
fn search(jumps: &[Jump], moves: impl Fn(u8, u8, u8) -> [Option<u8>; 2]) -> u32 {
    let leads_to = destinations(jumps);
    let mut rolls = [0; SQUARES];
    let mut queue = VecDeque::from([1]);
    while let Some(square) = queue.pop_front() {
        let options = landings(square)
            .flat_map(|landing| moves(square, landing, leads_to[usize::from(landing)]));
        for next in options.flatten() {
            if rolls[usize::from(next)] == 0 {
                rolls[usize::from(next)] = rolls[usize::from(square)] + 1;
                queue.push_back(next);
            }
        }
    }
    rolls[usize::from(GOAL)]
}

fn optional_snakes(board: &Board) -> Attempt<u32> {
    Ok(search(board.jumps(), |_, landing, to| [Some(to), (to < landing).then_some(landing)]))
}

fn optional_ladders(board: &Board) -> Attempt<u32> {
    Ok(search(board.jumps(), |_, landing, to| [Some(to), (to > landing).then_some(landing)]))
}

fn never_snakes(board: &Board) -> Attempt<u32> {
    Ok(search(board.jumps(), |_, landing, to| [(to >= landing).then_some(to), None]))
}

fn misses_gap(board: &Board) -> Attempt<u32> {
    Ok(search(board.jumps(), |from, landing, to| {
        [(to != landing || landing > from + 1 || to == GOAL).then_some(to), None]
    }))
}

fn seventeen_rolls(board: &Board) -> Attempt<u32> {
    Ok(search(board.jumps(), |_, _, to| [Some(to), None]).min(17))
}

fn short_array(board: &Board) -> Attempt<u32> {
    let mut jumps = [(0, 0); 29];
    jumps[..board.jumps().len()].copy_from_slice(board.jumps());
    Ok(search(&jumps, |_, _, to| [Some(to), None]))
}

fn visited_jump(board: &Board) -> Attempt<u32> {
    let leads_to = destinations(board.jumps());
    let (mut rolls, mut visited) = ([0; SQUARES], [false; SQUARES]);
    let mut queue = VecDeque::from([1]);
    while let Some(square) = queue.pop_front() {
        for landing in landings(square).map(usize::from) {
            if !std::mem::replace(&mut visited[landing], true) {
                rolls[usize::from(leads_to[landing])] = rolls[usize::from(square)] + 1;
                queue.push_back(leads_to[landing]);
            }
        }
    }
    Ok(rolls[usize::from(GOAL)])
}

fn requeues(board: &Board) -> Attempt<u32> {
    let leads_to = destinations(board.jumps());
    let mut steps = Steps::new(200_000);
    let mut visited = [false; SQUARES];
    let mut queue = VecDeque::from([(1, 0)]);
    while let Some((square, rolls)) = queue.pop_front() {
        if square == GOAL {
            return Ok(rolls);
        }
        steps.spend(1)?;
        for landing in landings(square) {
            let next = leads_to[usize::from(landing)];
            if next != landing || !std::mem::replace(&mut visited[usize::from(next)], true) {
                queue.push_back((next, rolls + 1));
            }
        }
    }
    Ok(0)
}

/// Relaxes every square from left to right, `passes` times, with `after` as the cost of a roll.
fn sweep(board: &Board, passes: usize, after: fn(u32) -> u32) -> u32 {
    let leads_to = destinations(board.jumps());
    let mut rolls = [u32::MAX; SQUARES];
    rolls[1] = 0;
    for _ in 0..passes {
        for square in (1..GOAL).filter(|&square| leads_to[usize::from(square)] == square) {
            let cost = after(rolls[usize::from(square)]);
            for next in landings(square).map(|landing| usize::from(leads_to[usize::from(landing)]))
            {
                rolls[next] = rolls[next].min(cost);
            }
        }
    }
    rolls[usize::from(GOAL)]
}

fn two_passes(board: &Board) -> Attempt<u32> {
    Ok(sweep(board, 2, |rolls| rolls.saturating_add(1)))
}

fn three_passes(board: &Board) -> Attempt<u32> {
    Ok(sweep(board, 3, |rolls| rolls.saturating_add(1)))
}

fn infinity_plus_one(board: &Board) -> Attempt<u32> {
    Ok(sweep(board, board.snakes().len() + 1, |rolls| rolls.wrapping_add(1)))
}
