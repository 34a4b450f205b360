#![no_main]

use banrye::Instance;
use banrye::internal::fuzz_solvers;
use banrye::problems::BalloonRing;

libfuzzer_sys::fuzz_target!(|case: Instance<BalloonRing>| fuzz_solvers(&case));
