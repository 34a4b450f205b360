//! The suite's power: it must catch every planted bug, unaided by samples, at its smallest size.

use banrye::Settings;
use banrye::internal::{Engine, planted_bugs};

use crate::{Parsed, for_each_problem};

for_each_problem!(
    the_search_catches_every_bug_at_its_smallest,
    quickcheck_catches_every_bug_within_its_sizes
);

fn the_search_catches_every_bug_at_its_smallest<P: Parsed>() {
    let bugs: Vec<_> = planted_bugs().into_iter().filter(|bug| bug.problem == P::NAME).collect();
    assert!(bugs.len() >= 6);
    for bug in bugs {
        let caught = bug.hunt(Engine::Verify, &Settings::default().seed(1).cases(100_000));
        assert_eq!(caught.map(|caught| caught.size), Some(bug.smallest), "{}", bug.name);
    }
}

fn quickcheck_catches_every_bug_within_its_sizes<P: Parsed>() {
    for bug in planted_bugs().iter().filter(|bug| bug.problem == P::NAME && bug.fits_the_decoder())
    {
        let caught = bug.hunt(Engine::Quickcheck, &Settings::default().seed(1).cases(100_000));
        assert!(
            caught.is_some_and(|caught| caught.size >= bug.smallest),
            "{}: {caught:?}",
            bug.name
        );
    }
}
