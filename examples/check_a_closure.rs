//! Checks a closure against a built-in problem: `cargo run --example check_a_closure`.

use banrye::problems::LastBalloon;

/// Counts the balloons that are a new minimum from either end, with 10^9 standing for infinity.
fn survivors(row: &LastBalloon) -> usize {
    let mut survives = vec![false; row.numbers().len()];
    let (mut left, mut right) = (1_000_000_000, 1_000_000_000);
    for (from_left, from_right) in (0..survives.len()).zip((0..survives.len()).rev()) {
        for (at, minimum) in [(from_left, &mut left), (from_right, &mut right)] {
            if row.numbers()[at] < *minimum {
                (*minimum, survives[at]) = (row.numbers()[at], true);
            }
        }
    }
    survives.into_iter().filter(|&survives| survives).count()
}

fn main() -> Result<(), banrye::Error> {
    println!("{}", banrye::check(survivors)?);
    Ok(())
}

#[test]
fn finds_that_infinity_is_a_legal_number() {
    main().unwrap();
    let found = banrye::check(survivors).unwrap().counterexample.unwrap();
    assert_eq!((found.input.as_str(), found.proven_smallest), ("1\n1000000000\n", true));
}
