//! The search as a Rust programmer meets it.

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use banrye::internal::Shipped;
use banrye::problems::{BalloonRing, LastBalloon, SnakesLadders, UnfairPuzzle};
use banrye::{Problem, Settings, Verdict, check_with};

use crate::{Parsed, for_each_problem};

for_each_problem!(a_seed_gives_the_same_valid_cases_whatever_the_jobs);

/// The inputs that a search with these settings runs.
fn inputs<P: Parsed>(settings: Settings) -> Vec<P> {
    let seen = Mutex::new(Vec::new());
    let report = check_with(&settings, |input: &P| {
        seen.lock().unwrap().push(input.clone());
        input.solved_by(P::correct_solvers()[0])
    });
    let (report, seen) = (report.unwrap(), seen.into_inner().unwrap());
    assert_eq!((report.verdict, report.cases), (Verdict::Passed, seen.len() as u64), "{report}");
    seen
}

fn a_seed_gives_the_same_valid_cases_whatever_the_jobs<P: Parsed>() {
    let texts = |seed, jobs| {
        let inputs =
            inputs::<P>(Settings::default().seed(seed).jobs(jobs).cases(3000).max_size(300));
        let mut texts: Vec<String> = inputs.iter().map(P::to_string).collect();
        assert!(texts.iter().all(|text| text.parse::<P>().is_ok_and(|input| input.size() <= 300)));
        texts.sort();
        texts
    };
    assert_eq!(texts(5, 1).len(), 3000);
    assert_eq!(texts(5, 1), texts(5, 4));
    assert_ne!(texts(5, 1), texts(6, 1));
}

/// A short search's inputs, having checked that they are valid and span all sizes.
fn spanning<P: Parsed>() -> Vec<P> {
    let inputs = inputs::<P>(Settings::default().cases(2000));
    let sizes: HashSet<usize> = inputs.iter().map(P::size).collect();
    assert!(sizes.contains(P::SIZES.start()) && sizes.contains(P::SIZES.end()));
    assert!(inputs.iter().all(|input| input.to_string().parse::<P>().is_ok()));
    inputs
}

#[test]
fn rings_reach_both_bounds_at_full_size() {
    let moves: HashSet<i64> =
        spanning::<BalloonRing>().iter().flat_map(|ring| ring.moves()).copied().collect();
    assert!(moves.contains(&1000) && moves.contains(&-1000));
}

#[test]
fn puzzles_reach_both_verdicts_at_full_size() {
    let large = spanning::<UnfairPuzzle>().into_iter().filter(|puzzle| puzzle.size() == 1_000_000);
    assert_eq!(
        large.map(|puzzle| puzzle.solved_by("rotation-check")).collect::<HashSet<_>>().len(),
        2
    );
}

#[test]
fn boards_reach_both_edges_and_extreme_answers() {
    let boards = spanning::<SnakesLadders>();
    assert!(
        boards
            .iter()
            .any(|board| board.ladders().contains(&(2, 99)) || board.snakes().contains(&(99, 2)))
    );
    assert!(
        boards.iter().any(|board| board.oracle() == 2)
            && boards.iter().any(|board| board.oracle() > 18)
    );
}

#[test]
fn rows_reach_both_bounds_at_full_size() {
    let rows = spanning::<LastBalloon>();
    for bound in [-1_000_000_000, 1_000_000_000] {
        assert!(rows.iter().any(|row| row.size() == 1_000_000 && row.numbers().contains(&bound)));
    }
}

#[test]
fn a_search_ends_once_every_input_has_run() {
    let report = check_with(&Settings::default().max_size(3), BalloonRing::oracle).unwrap();
    assert_eq!(report.to_string(), "passed: every input up to size 3");
}

#[test]
fn a_panic_is_a_verdict() {
    let solver = |ring: &BalloonRing| {
        if ring.moves().contains(&-2) { panic!("ouch") } else { ring.oracle() }
    };
    let report = check_with(&Settings::default(), solver).unwrap();
    let found = report.counterexample.unwrap();
    assert_eq!((report.verdict, found.reason.as_str()), (Verdict::RuntimeError, "panicked: ouch"));
    assert_eq!(
        (found.input.as_str(), found.proven_smallest, report.exhaustive_up_to),
        ("2\n1 -2\n", true, 1)
    );
}

#[test]
fn a_failure_that_does_not_repeat_is_flaky() {
    let first = AtomicBool::new(true);
    let solver = |ring: &BalloonRing| {
        if ring.size() == 3 && first.swap(false, Ordering::Relaxed) {
            Vec::new()
        } else {
            ring.oracle()
        }
    };
    let report = check_with(&Settings::default(), solver).unwrap();
    assert_eq!(report.verdict, Verdict::Flaky);
    assert!(!report.counterexample.unwrap().proven_smallest);
}

#[test]
fn smallest_is_not_claimed_on_representatives() {
    let report = check_with(&Settings::default(), |row: &LastBalloon| row.oracle().min(1)).unwrap();
    let found = report.counterexample.unwrap();
    assert_eq!((found.input.as_str(), found.proven_smallest), ("2\n0 1\n", false));
}

#[test]
fn a_search_with_no_input_to_run_is_an_error() {
    let error = check_with(&Settings::default().max_size(1), SnakesLadders::oracle).unwrap_err();
    assert_eq!(error.to_string(), "no input is as small as 1: the smallest has size 2");
}

#[test]
#[should_panic(
    expected = "input:\n2\n1 1\nexpected: 1 2\nactual:   1\nrepeat it with BANRYE_SEED="
)]
fn a_failed_property_shows_the_shrunk_text_and_the_seed() {
    banrye::quickcheck(|_: &BalloonRing| vec![1]);
}
