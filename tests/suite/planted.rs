//! The suite's power: it must catch every planted bug, unaided by samples, at its smallest size.

use banrye::Settings;
use banrye::internal::{Engine, planted_bugs};

use crate::{Parsed, for_each_problem};

for_each_problem!(
    the_search_catches_every_bug_at_its_smallest,
    quickcheck_catches_every_bug_that_fits_and_mostly_at_its_smallest
);

fn the_search_catches_every_bug_at_its_smallest<P: Parsed>() {
    let bugs: Vec<_> = planted_bugs().into_iter().filter(|bug| bug.problem == P::NAME).collect();
    assert!(bugs.len() >= 6);
    for bug in bugs {
        let caught = bug.hunt(Engine::Verify, &Settings::default().seed(1).cases(10_000));
        assert_eq!(caught.map(|caught| caught.size), Some(bug.smallest), "{}", bug.name);
    }
}

fn quickcheck_catches_every_bug_that_fits_and_mostly_at_its_smallest<P: Parsed>() {
    for bug in planted_bugs().iter().filter(|bug| bug.problem == P::NAME && bug.fits_the_decoder())
    {
        // It shrinks, but does not search below, so a seed may end at a larger size.
        let sizes = [1, 2, 3, 4, 5].map(|seed| {
            let settings = Settings::default().seed(seed).cases(100_000);
            bug.hunt(Engine::Quickcheck, &settings).unwrap_or_else(|| panic!("{}", bug.name)).size
        });
        let smallest = sizes.iter().filter(|&&size| size == bug.smallest).count();
        assert!(
            smallest >= 3 && sizes.iter().min() == Some(&bug.smallest),
            "{}: {sizes:?}",
            bug.name
        );
    }
}
