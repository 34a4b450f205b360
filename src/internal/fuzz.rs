//! The bodies of the fuzz targets.

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs, process};

use super::Shipped;
use crate::api::Instance;
use crate::builtin::{BalloonRing, Builtin, LastBalloon, SnakesLadders, UnfairPuzzle};
use crate::text::{Reader, RowScanner, decode};

static CHOSEN: LazyLock<Option<String>> =
    LazyLock::new(|| env::var("BANRYE_SOLVER").ok().filter(|name| !name.is_empty()));

/// Asserts that every solver, or the one that `BANRYE_SOLVER` names, agrees with the oracle.
pub fn fuzz_solvers<P: Shipped>(case: &Instance<P>) {
    let solvers = P::solvers_called(CHOSEN.as_deref()).unwrap_or_else(|error| {
        // A panic would be saved as a crash file, though no input is to blame.
        eprintln!("error: BANRYE_SOLVER: {error}");
        end_without_a_crash_file()
    });
    show_to_the_fuzzer(case.rarity(), case.size());
    let expected = case.oracle();
    for solver in solvers {
        if let Some(disagreement) = case.disagreement(&expected, |input| solver.answer(input)) {
            let replay = replay_command(P::FACTS.name, &case.bytes);
            panic!(
                "{} disagrees with the oracle\n{disagreement}\nshrink it with: {replay}\n",
                solver.name
            );
        }
    }
}

/// libFuzzer keeps an input that runs a new branch, or an old one a new number of times. Solvers
/// run much the same branches on every input, so each level of rarity gets loops of its own here, and the
/// corpus then holds rare inputs of many sizes to mutate further.
fn show_to_the_fuzzer((level, room): (u32, u32), size: usize) {
    fn count<const LEVEL: u32>(room: u32, size: usize) {
        (0..room * room).for_each(|_| _ = black_box(LEVEL));
        (0..size * size).for_each(|_| _ = black_box(LEVEL));
    }
    let levels = [count::<1>, count::<2>, count::<3>, count::<4>, count::<5>, count::<6>];
    if level > 0 {
        levels[levels.len().min(level as usize) - 1](room, size);
    }
}

/// libFuzzer takes `exit` for a crash too, but not a change of program.
fn end_without_a_crash_file() -> ! {
    #[cfg(unix)]
    let _ = std::os::unix::process::CommandExt::exec(&mut process::Command::new("false"));
    process::exit(2)
}

fn replay_command(problem: &str, bytes: &[u8]) -> String {
    let file = crash_file(bytes);
    let here = env::current_dir().unwrap_or_default();
    let mut command = format!("banrye replay {}", quoted(file.strip_prefix(here).unwrap_or(&file)));
    if !file.parent().is_some_and(|folder| folder.ends_with(problem)) {
        command += &format!(" --problem {problem}");
    }
    if let Some(solver) = CHOSEN.as_deref() {
        command += &format!(" --solver {solver}");
    }
    command
}

/// The file being rerun, or the one that libFuzzer is about to write, named after its SHA-1.
fn crash_file(bytes: &[u8]) -> PathBuf {
    let arguments: Vec<String> =
        env::args_os().skip(1).map(|it| it.to_string_lossy().into_owned()).collect();
    let flag = |name: &str| arguments.iter().rev().find_map(|argument| argument.strip_prefix(name));
    let rerun = (arguments.iter())
        .filter(|path| fs::metadata(path).is_ok_and(|file| file.len() == bytes.len() as u64))
        .find(|path| fs::read(path).is_ok_and(|content| content == bytes));
    rerun.map(String::as_str).or(flag("-exact_artifact_path=")).map(PathBuf::from).unwrap_or_else(
        || {
            let digest = sha1_smol::Sha1::from(bytes).digest();
            format!("{}crash-{digest}", flag("-artifact_prefix=").unwrap_or("./")).into()
        },
    )
}

fn quoted(path: &Path) -> String {
    let path = path.to_string_lossy();
    if path.chars().all(|character| character.is_alphanumeric() || "/._-".contains(character)) {
        path.into_owned()
    } else {
        format!("'{}'", path.replace('\'', r"'\''"))
    }
}

/// Asserts that no reader panics on `bytes`, that the fast scanners agree with the plain reader,
/// and that whatever is read, written and read again is equal.
pub fn fuzz_readers(bytes: &[u8]) {
    round_trip::<BalloonRing>(bytes);
    round_trip::<UnfairPuzzle>(bytes);
    round_trip::<SnakesLadders>(bytes);
    round_trip::<LastBalloon>(bytes);
    let Ok(text) = decode(bytes) else { return };
    // Rows of every length and range, which few whole inputs would be valid enough to reach.
    let tokens = text.split_ascii_whitespace().count();
    for (len, range) in [(tokens, i64::MIN..=i64::MAX), (tokens * 2 / 3, -999..=1_000_000_000)] {
        let read = |scanner| {
            let mut reader = Reader::with_scanner(&text, scanner);
            reader.row::<i64>(len, "number", range.clone()).map(|row| (row.values, reader.end()))
        };
        for scanner in [RowScanner::Fastest, RowScanner::Portable] {
            assert_eq!(read(scanner), read(RowScanner::Plain), "{scanner:?} misreads {text:?}");
        }
    }
}

fn round_trip<P: Builtin>(bytes: &[u8]) {
    let well_formed = P::parse_well_formed(bytes);
    if let Ok(input) = &well_formed {
        assert_eq!(P::parse_well_formed(input.to_string().as_bytes()).as_ref(), Ok(input));
    }
    if let Ok(judged) = P::parse(bytes) {
        assert_eq!(well_formed.as_ref(), Ok(judged.well_formed()));
    }
}

/// Asserts that the notation's parser does not panic, and that what it derives is consistent.
#[cfg(feature = "notation")]
pub fn fuzz_notation(text: &str) {
    crate::describe::notation::exercise(text);
}

/// Imports `text` as a statement, and panics if a draft that is called usable is not.
#[cfg(feature = "notation")]
pub fn fuzz_statement(text: &str) {
    crate::describe::statement::exercise(text);
}
