//! What the targets of the built-in problems share.

use std::sync::atomic::AtomicBool;

// Most of a run would otherwise go on recording the comparisons of decoders and oracles.
// SAFETY: `compares.c` defines it so. It only reads the flag, which lives for ever.
unsafe extern "C" {
    pub safe fn trace_compares_only_while(flag: &'static AtomicBool);
}

/// The target, mutator and crossover of a built-in problem.
macro_rules! target {
    ($problem:ty) => {
        use banrye::internal::{IS_SOLVING, Mutator, fuzz_solvers};

        static MUTATOR: Mutator<$problem> = Mutator::new();

        libfuzzer_sys::fuzz_target!(
            init: problem::trace_compares_only_while(&IS_SOLVING),
            |case: banrye::Instance<$problem>| fuzz_solvers(&case)
        );
        libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
            MUTATOR.mutate(data, size, most, seed, libfuzzer_sys::fuzzer_mutate)
        });
        libfuzzer_sys::fuzz_crossover!(|parent: &[u8], donor: &[u8], out: &mut [u8], seed: u32| {
            MUTATOR.cross(parent, donor, out, seed)
        });
    };
}
pub(crate) use target;
