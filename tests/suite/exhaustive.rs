//! Every small input: how many there are, and that all solvers and oracles agree on them.

use std::collections::HashSet;

use banrye::internal::Shipped;
use banrye::problems::{BalloonRing, LastBalloon, SnakesLadders, UnfairPuzzle};
use banrye::{Problem, Settings, enumerate};

use crate::Parsed;

/// The inputs of `size`, having checked that they are valid, distinct and answered alike.
fn all_checked<P: Parsed>(inputs: impl Iterator<Item = P>) -> Vec<P> {
    let (inputs, mut texts): (Vec<P>, _) = (inputs.collect(), HashSet::new());
    for input in &inputs {
        assert_eq!(input.to_string().parse().as_ref(), Ok(input));
        assert!(texts.insert(input.to_string()), "twice:\n{input}");
        let expected = input.oracle();
        for solver in P::correct_solvers() {
            assert_eq!(input.solved_by(solver), expected, "{solver} on\n{input}");
        }
    }
    inputs
}

#[test]
fn there_are_2n_to_the_n_rings() {
    for size in 1..=5 {
        assert_eq!(all_checked(enumerate::<BalloonRing>(size)).len(), (2 * size).pow(size as u32));
    }
    assert_eq!(enumerate::<BalloonRing>(0).count(), 0);
}

#[test]
fn there_are_n_factorial_squared_puzzles_and_2n_n_factorial_good_ones() {
    for size in 1..=5 {
        let (puzzles, factorial) =
            (all_checked(enumerate::<UnfairPuzzle>(size)), (1..=size).product::<usize>());
        let good = puzzles.iter().filter(|puzzle| puzzle.oracle()).count();
        assert_eq!(puzzles.len(), factorial * factorial);
        assert_eq!(good, if size >= 3 { 2 * size * factorial } else { puzzles.len() });
    }
}

#[test]
fn each_ladder_comes_with_every_snake_on_the_other_96_squares() {
    let snakes = 96 * 95 / 2;
    let boards = all_checked(enumerate::<SnakesLadders>(2).take(10 * snakes));
    let runs = boards.chunk_by(|a, b| a.ladders() == b.ladders());
    assert_eq!(runs.map(<[_]>::len).collect::<Vec<_>>(), [snakes; 10]);
}

#[test]
fn the_balloon_oracles_agree_on_every_ordering() {
    let settings = Settings::default().max_size(6).cases(6000);
    for solver in LastBalloon::correct_solvers() {
        let orderings = std::sync::Mutex::new(HashSet::new());
        let report = banrye::check_with(&settings, |row: &LastBalloon| {
            let rank = |number| row.numbers().iter().filter(|&other| other < number).count();
            orderings.lock().unwrap().insert(row.numbers().iter().map(rank).collect::<Vec<_>>());
            row.solved_by(solver)
        });
        let report = report.unwrap();
        assert!(report.counterexample.is_none(), "{solver}: {report}");
        assert_eq!(orderings.into_inner().unwrap().len(), 1 + 2 + 6 + 24 + 120 + 720);
        assert_eq!(report.exhaustive_up_to, 0, "orderings are only representatives");
    }
}
