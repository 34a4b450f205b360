//! Every `tests/regressions/PROBLEM/NAME.in` is a test: each solver and oracle must give `NAME.out`.

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use banrye::internal::Shipped;
use banrye::problems::{BalloonRing, LastBalloon, SnakesLadders, UnfairPuzzle};
use libtest_mimic::{Arguments, Failed, Trial};

fn main() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/regressions");
    let trials = inputs(&root).into_iter().map(|path| {
        let name = path.strip_prefix(&root).unwrap().with_extension("");
        Trial::test(name.to_string_lossy(), move || run(&path))
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit();
}

fn inputs(path: &Path) -> Vec<PathBuf> {
    if !path.is_dir() {
        return Vec::from_iter(
            path.extension().is_some_and(|it| it == "in").then(|| path.to_owned()),
        );
    }
    let mut found: Vec<_> =
        fs::read_dir(path).unwrap().flat_map(|it| inputs(&it.unwrap().path())).collect();
    found.sort();
    found
}

fn run(path: &Path) -> Result<(), Failed> {
    match path.parent().and_then(Path::file_name).and_then(|name| name.to_str()) {
        Some(BalloonRing::NAME) => check::<BalloonRing>(path),
        Some(UnfairPuzzle::NAME) => check::<UnfairPuzzle>(path),
        Some(SnakesLadders::NAME) => check::<SnakesLadders>(path),
        Some(LastBalloon::NAME) => check::<LastBalloon>(path),
        _ => Err("a case belongs in a folder named after its problem".into()),
    }
}

fn check<P: Shipped + FromStr<Err: Display>>(path: &Path) -> Result<(), Failed> {
    let input: P = fs::read_to_string(path)?.parse()?;
    let expected = fs::read_to_string(path.with_extension("out"))?;
    for solver in P::correct_solvers() {
        let actual = P::show(&input.solved_by(solver));
        if !actual.split_whitespace().eq(expected.split_whitespace()) {
            return Err(format!("{solver} answers {actual}, not {expected}").into());
        }
    }
    Ok(())
}
