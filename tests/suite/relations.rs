//! Relations between answers, which hold at sizes that no literal oracle reaches.

use banrye::Problem;
use banrye::internal::Shipped;
use banrye::problems::{BalloonRing, LastBalloon, SnakesLadders, UnfairPuzzle};

use crate::{holds, row};

const TIMES: usize = 100;

/// A ring `TIMES` as long as the judge allows, made by repeating a generated one.
fn long_ring(ring: &BalloonRing) -> Vec<i64> {
    ring.moves().iter().cycle().take(ring.size() * TIMES).map(|step| step * 7).collect()
}

fn popping_order(solver: &str, moves: &[i64]) -> Vec<u32> {
    BalloonRing::prepared(solver, &format!("{}\n{}", moves.len(), row(moves)))().unwrap()
}

#[test]
fn a_mirrored_ring_pops_in_the_mirrored_order() {
    holds::<BalloonRing>(200, 1000, |ring| {
        let moves = long_ring(ring);
        let mirror = |balloon: usize| (moves.len() - balloon) % moves.len();
        let mirrored: Vec<i64> = (0..moves.len()).map(|at| -moves[mirror(at)]).collect();
        let expected = popping_order("linked-ring", &moves)
            .into_iter()
            .map(|it| mirror(it as usize - 1) as u32 + 1);
        expected.eq(popping_order("rank-select", &mirrored))
    });
}

#[test]
fn moves_at_the_ends_of_the_integers_are_whole_laps_longer() {
    // Both leave the same remainders by 1, 2, 3 and 4 as 7 and -8 do.
    for solver in ["linked-ring", "rank-select"] {
        let extreme = popping_order(solver, &[i64::MAX, i64::MIN, i64::MIN, i64::MAX, 1]);
        assert_eq!(extreme, popping_order("popped-flags", &[7, -8, -8, 7, 1]));
    }
}

#[test]
fn relabelling_swapping_or_moving_a_puzzle_keeps_its_verdict() {
    holds::<UnfairPuzzle>(2000, 1_000_000, |puzzle| {
        let len = puzzle.size();
        let relabel = |sequence: &[u32]| -> Vec<u32> {
            sequence.iter().map(|&it| puzzle.first()[it as usize - 1]).collect()
        };
        let mut moved = relabel(puzzle.first());
        moved.reverse();
        moved.rotate_left(len / 3);
        let twin: UnfairPuzzle =
            format!("{len} {} {}", row(&relabel(puzzle.second())), row(&moved)).parse().unwrap();
        twin.solved_by("rotation-check") == puzzle.solved_by("rotation-check")
    });
}

#[test]
fn the_order_of_a_boards_lines_does_not_matter() {
    holds::<SnakesLadders>(2000, 30, |board| {
        let lines = board.ladders().iter().rev().chain(board.snakes().iter().rev());
        let lines: Vec<u8> = lines.flat_map(|&(from, to)| [from, to]).collect();
        let text = format!("{} {} {}", board.ladders().len(), board.snakes().len(), row(&lines));
        text.parse::<SnakesLadders>().unwrap().solved_by("bitset-frontier")
            == board.solved_by("bfs")
    });
}

#[test]
fn reversing_or_scaling_a_row_of_balloons_keeps_its_count() {
    holds::<LastBalloon>(2000, 1_000_000, |balloons| {
        let changed: Vec<i64> =
            balloons.numbers().iter().rev().map(|number| number * 1000 + 7).collect();
        let count = LastBalloon::prepared("running-minima", &format!("{changed:?}"))();
        count == Some(balloons.solved_by("running-minima"))
    });
}
