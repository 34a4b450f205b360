//! People's programs through the real `banrye check`.
//!
//! A file added under `right/` or `wrong/` becomes a test with no code change. The first line of a
//! wrong one gives its verdict and the size of its smallest counterexample.

#[cfg(unix)]
mod builds;
#[cfg(unix)]
mod limits;
#[cfg(unix)]
mod samples;
#[cfg(unix)]
mod stopping;
#[cfg(unix)]
mod support;
#[cfg(unix)]
mod warm;

fn main() {
    #[cfg(unix)]
    let trials = [samples::trials, builds::trials, limits::trials, stopping::trials, warm::trials]
        .into_iter()
        .flat_map(|trials| trials())
        .collect();
    #[cfg(not(unix))]
    let trials = Vec::new();
    libtest_mimic::run(&libtest_mimic::Arguments::from_args(), trials).exit();
}
