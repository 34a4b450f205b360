#![no_main]

use banrye::Instance;
use banrye::internal::fuzz_solvers;
use banrye::problems::SnakesLadders;

libfuzzer_sys::fuzz_target!(|case: Instance<SnakesLadders>| fuzz_solvers(&case));
