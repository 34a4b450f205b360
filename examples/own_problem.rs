//! A problem of your own, and each engine in a line: `cargo run --example own_problem`.

use std::fmt;
use std::ops::RangeInclusive;

use banrye::{Choices, Instance, Problem};

/// The largest sum of a stretch of one or more numbers.
#[derive(Clone)]
struct BestStretch(Vec<i64>);

impl fmt::Display for BestStretch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numbers: Vec<String> = self.0.iter().map(i64::to_string).collect();
        writeln!(f, "{}\n{}", numbers.len(), numbers.join(" "))
    }
}

impl Problem for BestStretch {
    type Answer = i64;
    const SIZES: RangeInclusive<usize> = 1..=200;

    fn draw(size: usize, choices: &mut Choices) -> Self {
        Self((0..size).map(|_| choices.int(-9..=9)).collect())
    }

    fn size(&self) -> usize {
        self.0.len()
    }

    fn oracle(&self) -> i64 {
        let stretches = (1..=self.0.len()).flat_map(|len| self.0.windows(len));
        stretches.map(|stretch| stretch.iter().sum()).max().unwrap()
    }
}

fn kadane(row: &BestStretch) -> i64 {
    let best_ending_here = row.0.iter().scan(0, |sum, &number| {
        *sum = number.max(*sum + number);
        Some(*sum)
    });
    best_ending_here.max().unwrap()
}

/// Wrong: starts again after every negative number, though it may be worth crossing.
fn timid(row: &BestStretch) -> i64 {
    let stretches = row.0.split(|&number| number < 0).filter(|stretch| !stretch.is_empty());
    stretches.map(|stretch| stretch.iter().sum()).chain(row.0.iter().copied()).max().unwrap()
}

fn main() -> Result<(), banrye::Error> {
    // A quickcheck property.
    banrye::quickcheck(kadane);

    // Enumeration.
    assert!(banrye::enumerate::<BestStretch>(3).all(|row| kadane(&row) == row.oracle()));

    // What a fuzz target does with its bytes. The target itself is the one line
    // `fuzz_target!(|case: Instance<BestStretch>| case.assert_solved_by(kadane));`
    let case = Instance::<BestStretch>::from_bytes(b"\x07 any bytes decode");
    case.assert_solved_by(kadane);

    // Shrinking.
    println!("shrunk:\n{:?}", case.shrink_while(|row| timid(row) != row.oracle()));

    // The whole search: enumeration, random cases, full size, shrinking.
    println!("{}", banrye::check(timid)?);
    Ok(())
}

#[test]
fn every_engine_runs_and_the_search_proves_the_smallest_case() {
    main().unwrap();
    let found = banrye::check(timid).unwrap().counterexample.unwrap();
    assert_eq!((found.input.as_str(), found.proven_smallest), ("3\n2 -1 2\n", true));
}
