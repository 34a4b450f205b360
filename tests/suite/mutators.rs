//! The mutators and crossovers of the built-in problems' fuzz targets.

use std::collections::HashSet;

use banrye::Instance;
use banrye::internal::{Mutator, fuzz_solvers, planted_bugs};

use crate::{Parsed, flips_a_byte, for_each_problem, fuzzed};

for_each_problem!(
    mutants_are_valid_mostly_small_and_of_all_sizes,
    mutants_catch_every_bug_that_fits_with_no_coverage_to_guide_them,
    mutants_keep_within_the_length_allowed
);

fn mutants<P: Parsed>(mutator: &Mutator<P>, most: usize) -> impl Iterator<Item = Vec<u8>> {
    fuzzed(
        most,
        move |data, size, seed| mutator.mutate(data, size, most, seed, flips_a_byte),
        |parent, donor, out, seed| mutator.cross(parent, donor, out, seed),
    )
}

fn mutants_are_valid_mostly_small_and_of_all_sizes<P: Parsed>() {
    let (mut sizes, mut distinct) = (Vec::new(), HashSet::new());
    for bytes in mutants(&Mutator::<P>::new(), 4096).take(60_000) {
        let case = Instance::<P>::from_bytes(&bytes);
        assert_eq!(case.to_string().parse().as_ref(), Ok(&*case));
        assert_eq!(case.to_bytes(), bytes, "the decoder had to mend a mutant:\n{case:?}");
        fuzz_solvers(&case);
        sizes.push(case.size());
        distinct.insert(bytes);
    }
    sizes.sort_unstable();
    assert_eq!(sizes[0], *P::SIZES.start());
    assert!(
        sizes[sizes.len() * 9 / 10] <= 16 && sizes[sizes.len() - 1] >= 200.min(*P::SIZES.end())
    );
    assert!(distinct.len() > sizes.len() / 3, "only {} differ", distinct.len());
}

fn mutants_catch_every_bug_that_fits_with_no_coverage_to_guide_them<P: Parsed>() {
    let mut bugs = planted_bugs();
    bugs.retain(|bug| bug.problem == P::NAME && bug.fits_the_decoder());
    for bytes in mutants(&Mutator::<P>::new(), 4096).take(200_000) {
        let case = Instance::<P>::from_bytes(&bytes);
        bugs.retain(|bug| !case.refutes(bug.name));
        if bugs.is_empty() {
            return;
        }
    }
    panic!("missed: {bugs:?}");
}

fn mutants_keep_within_the_length_allowed<P: Parsed>() {
    assert_eq!(mutants(&Mutator::<P>::new(), 12).take(2000).map(|it| it.len()).max(), Some(12));
}
