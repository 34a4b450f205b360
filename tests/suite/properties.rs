//! quickcheck properties that every built-in problem has.

use banrye::Instance;
use quickcheck::Arbitrary;

use crate::{Parsed, for_each_problem, holds};

for_each_problem!(
    solvers_agree,
    text_round_trips,
    bytes_round_trip,
    shrinks_are_valid_and_no_larger
);

fn solvers_agree<P: Parsed>() {
    for solver in P::correct_solvers() {
        // The most literal oracles reach further than is quick.
        let is_slow =
            move |input: &P| ["every-game", "closure"].contains(&solver) && input.size() > 9;
        banrye::quickcheck(
            move |input: &P| if is_slow(input) { input.oracle() } else { input.solved_by(solver) },
        );
    }
}

/// Parsing demands the judge's constraints, so this is validity too.
fn is_valid<P: Parsed>(input: &P) -> bool {
    input.to_string().parse().as_ref() == Ok(input)
}

fn text_round_trips<P: Parsed>() {
    holds::<P>(20_000, 5000, |case| is_valid::<P>(case));
}

fn bytes_round_trip<P: Parsed>() {
    holds::<P>(3000, 256, |case| *Instance::<P>::from_bytes(&case.to_bytes()) == **case);
}

fn shrinks_are_valid_and_no_larger<P: Parsed>() {
    holds::<P>(200, 40, |case| {
        case.shrink().all(|it| is_valid::<P>(&it) && it.size() <= case.size())
    });
}
