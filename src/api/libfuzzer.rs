//! How libFuzzer names crash files, ends, and calls a mutator.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::{env, fs, process};

use crate::base::rng::Rng;

/// libFuzzer asks for a crossover as often as for a mutation. One request in this many is met.
const CROSSOVER_ODDS: usize = 6;

/// libFuzzer's own mutator: from a buffer, the bytes in use and the most allowed, to those in use.
pub type ByteMutator = fn(&mut [u8], usize, usize) -> usize;

/// Puts a mutant of the first `size` bytes in their place, and returns its length. libFuzzer takes
/// 0 for a failure and asks again, so no run is spent on an unchanged input.
pub(crate) fn put_mutant(data: &mut [u8], size: usize, most: usize, new: Option<&[u8]>) -> usize {
    let Some(new) = new.filter(|new| new.len() <= most && **new != data[..size]) else { return 0 };
    data[..new.len()].copy_from_slice(new);
    new.len()
}

/// The same for the child that `cross` makes of `parent`.
pub(crate) fn put_child(
    parent: &[u8],
    out: &mut [u8],
    seed: u32,
    cross: impl FnOnce(&mut Rng) -> Option<Vec<u8>>,
) -> usize {
    let mut rng = Rng::new(seed.into());
    let child = rng.one_in(CROSSOVER_ODDS).then(|| cross(&mut rng)).flatten();
    put_mutant(out, 0, out.len(), child.as_deref().filter(|&child| child != parent))
}

/// Ends a run for which no input is to blame. A panic would be saved as a crash file, and so would
/// `exit`, but not a change of program.
pub(crate) fn give_up(error: impl Display) -> ! {
    eprintln!("error: {error}");
    #[cfg(unix)]
    let _ = std::os::unix::process::CommandExt::exec(&mut process::Command::new("false"));
    process::exit(2)
}

/// The file being rerun, or the one that libFuzzer is about to write, named after its SHA-1.
pub(crate) fn crash_file(bytes: &[u8]) -> PathBuf {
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

/// A path as a shell in the current folder takes it.
pub(crate) fn quoted(path: &Path) -> String {
    let path = path.strip_prefix(env::current_dir().unwrap_or_default()).unwrap_or(path);
    let path = path.to_string_lossy();
    if path.chars().all(|character| character.is_alphanumeric() || "/._-".contains(character)) {
        path.into_owned()
    } else {
        format!("'{}'", path.replace('\'', r"'\''"))
    }
}
