//! What the targets of the built-in problems share.

// Most of a run would otherwise go on recording what decoders and oracles do.
// SAFETY: `watch.c` defines it so. It writes only its own flag, and libFuzzer's counters.
unsafe extern "C" {
    /// Turns the tracing of comparisons on or off. Turning it on forgets this run's coverage so far.
    pub safe fn set_watching(on: bool);
}

/// The target, mutator and crossover of a built-in problem.
macro_rules! target {
    ($problem:ty) => {
        use banrye::internal::{Mutator, fuzz_watched_solvers};

        static MUTATOR: Mutator<$problem> = Mutator::new();

        libfuzzer_sys::fuzz_target!(|case: banrye::Instance<$problem>| {
            fuzz_watched_solvers(&case, |on| problem::set_watching(on))
        });
        libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
            MUTATOR.mutate(data, size, most, seed, libfuzzer_sys::fuzzer_mutate)
        });
        libfuzzer_sys::fuzz_crossover!(|parent: &[u8], donor: &[u8], out: &mut [u8], seed: u32| {
            MUTATOR.cross(parent, donor, out, seed)
        });
    };
}
pub(crate) use target;
