//! Planted bugs: wrong on purpose.

use std::collections::VecDeque;

use super::ring::{BalloonRing, MOST_BALLOONS, Ring, balloons_passed};
use crate::api::Attempt;
use crate::builtin::solver::{Solver, Steps};

pub(super) const ALL: &[Solver<BalloonRing>] = &[
    Solver::bug(
        "off-by-one",
        "forgets that popping has already moved it one step to the right",
        3,
        off_by_one,
    ),
    Solver::bug("counts-popped", "counts popped balloons as it walks", 4, counts_popped),
    Solver::bug("clamps", "stops at the ends instead of wrapping round", 3, clamps),
    Solver::bug(
        "rotates-empty",
        "goes on rotating after the last balloon has popped",
        1,
        rotates_empty,
    ),
    Solver::bug(
        "assumes-two",
        "looks for a second balloon even when there is only one",
        1,
        assumes_two,
    ),
    Solver::bug(
        "negative-remainder",
        "adds the length only once before taking a remainder",
        3,
        negative_remainder,
    ),
    Solver::bug(
        "whole-lap",
        "takes a leftward move of whole laps for no move at all",
        3,
        whole_lap,
    ),
    Solver::bug(
        "finds-by-move",
        "finds a balloon's number by its move, though moves may repeat",
        3,
        finds_by_move,
    ),
    Solver::bug("byte-moves", "keeps each move in a signed byte", 128, byte_moves),
    Solver::bug(
        "short-array",
        "numbers the balloons from 1 in an array of 1000",
        1000,
        short_array,
    ),
    Solver::bug(
        "thousand-marks-popped",
        "marks a popped balloon with 1000, which is a legal move",
        1000,
        thousand_marks_popped,
    ),
];

/// The usual list solution. `next` gets the popped balloon's rank, its move and how many remain.
fn by_ranks(moves: &[i64], next: impl Fn(i64, i64, i64) -> i64) -> Vec<u32> {
    let mut standing: Vec<u32> = (1..=moves.len() as u32).collect();
    let mut order = vec![standing.remove(0)];
    let mut rank = 0;
    while !standing.is_empty() {
        rank = next(rank, moves[order[order.len() - 1] as usize - 1], standing.len() as i64);
        order.push(standing.remove(rank as usize));
    }
    order
}

fn rightly(rank: i64, step: i64, remaining: i64) -> i64 {
    (rank + balloons_passed(step, remaining as usize) as i64) % remaining
}

fn off_by_one(ring: &Ring) -> Attempt<Vec<u32>> {
    Ok(by_ranks(&ring.moves, |rank, step, remaining| (rank + step).rem_euclid(remaining)))
}

fn clamps(ring: &Ring) -> Attempt<Vec<u32>> {
    Ok(by_ranks(&ring.moves, |rank, step, remaining| {
        (rank + step - i64::from(step > 0)).clamp(0, remaining - 1)
    }))
}

fn negative_remainder(ring: &Ring) -> Attempt<Vec<u32>> {
    Ok(by_ranks(&ring.moves, |rank, step, remaining| {
        (rank + step - i64::from(step > 0) + remaining) % remaining
    }))
}

fn whole_lap(ring: &Ring) -> Attempt<Vec<u32>> {
    Ok(by_ranks(&ring.moves, |rank, step, remaining| match step % remaining {
        0 if step < 0 => (rank - 1).rem_euclid(remaining),
        _ => rightly(rank, step, remaining),
    }))
}

fn byte_moves(ring: &Ring) -> Attempt<Vec<u32>> {
    Ok(by_ranks(&ring.moves, |rank, step, remaining| {
        rightly(rank, i64::from(step as i8), remaining)
    }))
}

fn short_array(ring: &Ring) -> Attempt<Vec<u32>> {
    let mut moves = [0; MOST_BALLOONS];
    moves[1..=ring.moves.len()].copy_from_slice(&ring.moves);
    Ok(by_ranks(&moves[1..=ring.moves.len()], rightly))
}

fn finds_by_move(ring: &Ring) -> Attempt<Vec<u32>> {
    let mut unclaimed: Vec<Option<i64>> = ring.moves.iter().copied().map(Some).collect();
    let claim = |balloon: u32| {
        let step = Some(ring.moves[balloon as usize - 1]);
        let first = unclaimed.iter().position(|&other| other == step).unwrap_or(0);
        unclaimed[first] = None;
        first as u32 + 1
    };
    Ok(by_ranks(&ring.moves, rightly).into_iter().map(claim).collect())
}

fn counts_popped(ring: &Ring) -> Attempt<Vec<u32>> {
    let count = ring.moves.len() as i64;
    let mut popped = vec![false; ring.moves.len()];
    let (mut order, mut here) = (vec![1], 0);
    while order.len() < ring.moves.len() {
        popped[here as usize] = true;
        let step = ring.moves[here as usize];
        here = (here + step).rem_euclid(count);
        while popped[here as usize] {
            here = (here + step.signum()).rem_euclid(count);
        }
        order.push(here as u32 + 1);
    }
    Ok(order)
}

fn rotates_empty(ring: &Ring) -> Attempt<Vec<u32>> {
    let mut standing: VecDeque<u32> = (1..=ring.moves.len() as u32).collect();
    let mut order = Vec::new();
    while let Some(balloon) = standing.pop_front() {
        order.push(balloon);
        let step = ring.moves[balloon as usize - 1];
        if step != 1 {
            standing.rotate_left(balloons_passed(step, standing.len()));
        }
    }
    Ok(order)
}

/// The usual array solution, which overwrites each popped move with `mark`, and stops once it has
/// popped `enough`.
fn by_marks(ring: &Ring, mark: i64, enough: impl Fn(usize) -> bool) -> Attempt<Vec<u32>> {
    let (mut moves, count) = (ring.moves.clone(), ring.moves.len());
    let mut steps = Steps::new(100 * (count * count) as u64);
    let (mut order, mut here) = (Vec::new(), 0);
    loop {
        let step = std::mem::replace(&mut moves[here], mark);
        order.push(here as u32 + 1);
        if enough(order.len()) {
            return Ok(order);
        }
        let remaining = (count - order.len()).max(1) as u64;
        for _ in 0..=(step.unsigned_abs() - 1) % remaining {
            loop {
                steps.spend(1)?;
                here = if step > 0 { here + 1 } else { here + count - 1 };
                here -= if here >= count { count } else { 0 };
                if moves[here] != mark {
                    break;
                }
            }
        }
    }
}

fn assumes_two(ring: &Ring) -> Attempt<Vec<u32>> {
    by_marks(ring, 0, |popped| popped > 1 && popped == ring.moves.len())
}

fn thousand_marks_popped(ring: &Ring) -> Attempt<Vec<u32>> {
    by_marks(ring, 1000, |popped| popped == ring.moves.len())
}
