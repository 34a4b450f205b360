#![no_main]

use banrye::Instance;
use banrye::internal::fuzz_solvers;
use banrye::problems::LastBalloon;

libfuzzer_sys::fuzz_target!(|case: Instance<LastBalloon>| fuzz_solvers(&case));
