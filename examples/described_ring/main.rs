//! A problem from its description, and each engine in a line: `cargo run --example described_ring`.
//!
//! `fuzz/fuzz_targets/described_ring.rs` is its fuzz target.

mod ring;

use banrye::{Settings, described};

const REGRESSIONS: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/examples/described_ring/regressions");

fn main() -> Result<(), banrye::Error> {
    described::quickcheck(ring::solve);
    described::replay(REGRESSIONS, ring::solve);
    println!("{}", described::check_with(&Settings::default().cases(5000), ring::solve)?);
    println!("{}", described::check(ring::planted)?);
    Ok(())
}

#[test]
fn saved_cases_pass() {
    described::replay(REGRESSIONS, ring::solve);
}

#[test]
fn every_engine_runs_and_the_search_proves_the_smallest_case() {
    main().unwrap();
    let found = described::check(ring::planted).unwrap().counterexample.unwrap();
    assert_eq!((found.size, found.proven_smallest), (5, true));
}
