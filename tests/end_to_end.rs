//! Everything that is tested through the real binary.

#[macro_use]
mod harness;

mod cli;
#[cfg(unix)]
mod custom;
#[cfg(unix)]
mod programs;
#[cfg(unix)]
mod promises;

fn main() {
    let trials = [
        cli::trials(),
        #[cfg(unix)]
        custom::trials(),
        #[cfg(unix)]
        programs::trials(),
        #[cfg(unix)]
        promises::trials(),
    ];
    let trials = trials.into_iter().flatten().collect();
    let mut arguments = libtest_mimic::Arguments::from_args();
    // Many tests wait out a time limit, which leaves a core free.
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    arguments.test_threads.get_or_insert(cores + 1);
    libtest_mimic::run(&arguments, trials).exit();
}
