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
    libtest_mimic::run(&libtest_mimic::Arguments::from_args(), trials).exit();
}
