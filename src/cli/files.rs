//! Reading inputs within a limit, writing files whole or not at all, and showing paths.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::memory::large_vec;
use crate::text::printable;
use crate::units::{MEGABYTE, show_memory};

/// Enough for a well-formed input of the largest size in UTF-16.
const LARGEST_INPUT: u64 = 512 * MEGABYTE;

fn named(path: Option<&Path>) -> Option<&Path> {
    path.filter(|path| *path != Path::new("-"))
}

/// What errors call an input.
pub(super) fn origin(path: Option<&Path>) -> String {
    named(path).map_or("standard input".to_owned(), shown)
}

/// Reads a file, or standard input for `None` or `-`.
pub(super) fn read(path: Option<&Path>) -> Result<Vec<u8>> {
    let read = match named(path) {
        Some(path) => File::open(path).map_err(Into::into).and_then(|file| {
            let len = file.metadata()?.len();
            read_within_limit(file, len)
        }),
        None => read_within_limit(io::stdin().lock(), 0),
    };
    read.with_context(|| format!("cannot read {}", origin(path)))
}

fn read_within_limit(source: impl Read, known_len: u64) -> Result<Vec<u8>> {
    let too_large = || format!("an input may be {} at most", show_memory(LARGEST_INPUT));
    ensure!(known_len <= LARGEST_INPUT, too_large());
    // Room that is never touched costs nothing, and spares a stream of unknown length from copying.
    let room = if known_len == 0 { 32 * MEGABYTE } else { known_len + 1 };
    let mut bytes = large_vec(room as usize);
    source.take(LARGEST_INPUT + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= LARGEST_INPUT, too_large());
    Ok(bytes)
}

/// Writes a file atomically, making its folder if need be.
pub(super) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
        if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
            return fs::write(path, bytes);
        }
        let folder =
            path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        file.write_all(bytes)?;
        file.persist(path).map(drop).map_err(|error| error.error)
    };
    write().with_context(|| format!("cannot write {}", shown(path)))
}

/// A name that depends only on the content, so that saving a case twice keeps one copy.
pub(super) fn content_name(bytes: &[u8]) -> String {
    sha1_smol::Sha1::from(bytes).digest().to_string()[..12].to_owned()
}

pub(super) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// The words as a command to paste into a shell.
pub(super) fn command_line(words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> String {
    let quoted = words.into_iter().map(|word| {
        let word = word.as_ref().to_string_lossy();
        shlex::try_quote(&word).map_or_else(|_| word.to_string(), Into::into)
    });
    printable(&quoted.collect::<Vec<String>>().join(" "))
}
