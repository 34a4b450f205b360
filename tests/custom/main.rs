//! Problems defined by files, through the real binary.

mod audit;
mod blame;
mod examples;
mod folders;
mod judging;
mod problem_file;
mod smallest;
mod support;

fn main() {
    let modules = [
        audit::trials,
        blame::trials,
        examples::trials,
        folders::trials,
        judging::trials,
        problem_file::trials,
    ];
    // Programs run only on Unix.
    let trials = modules.into_iter().filter(|_| cfg!(unix)).flat_map(|trials| trials()).collect();
    libtest_mimic::run(&libtest_mimic::Arguments::from_args(), trials).exit();
}
