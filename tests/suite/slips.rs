//! Slips of the benchmark that only inputs of middle size, or with related rows, bring out.

use std::fmt::Debug;

use banrye::described::{self, Valid};
use banrye::{Settings, Verdict};
use quickcheck::{Arbitrary, Gen};

use crate::problem::Textbook;

#[path = "../../benches/textbook/tuning/max_flow.rs"]
mod max_flow;
#[path = "../../benches/textbook/tuning/pattern_positions.rs"]
mod pattern_positions;

fn is_found<P: Textbook<Answer: Debug>>(slip: &str, cases: u64) {
    let (_, solver) = P::BUGS.iter().find(|it| it.0 == slip).unwrap();
    let report = described::check_with(&Settings::default().cases(cases), solver).unwrap();
    assert_eq!(report.verdict, Verdict::WrongAnswer);
    let found: Valid<P> = report.counterexample.unwrap().input.parse().unwrap();
    assert_eq!(found.solve(), found.oracle());
    let mut source = Gen::from_size_and_seed(P::REACH, 0);
    let mut inputs = (0..cases).map(|_| Valid::<P>::arbitrary(&mut source));
    assert!(inputs.any(|input| input.reaches() && solver(&input) != input.solve()));
}

#[test]
fn a_flow_without_reverse_edges_needs_a_dense_small_graph() {
    is_found::<max_flow::MaxFlow>("no-reverse-edges", 5000);
}

#[test]
fn a_wrong_fallback_needs_a_pattern_that_overlaps_itself_in_the_text() {
    is_found::<pattern_positions::PatternPositions>("table-falls-back-to-start", 4000);
}
