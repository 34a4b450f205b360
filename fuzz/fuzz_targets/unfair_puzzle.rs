#![no_main]

use banrye::Instance;
use banrye::internal::fuzz_solvers;
use banrye::problems::UnfairPuzzle;

libfuzzer_sys::fuzz_target!(|case: Instance<UnfairPuzzle>| fuzz_solvers(&case));
