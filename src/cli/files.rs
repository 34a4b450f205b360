//! Reading inputs within a limit, writing files whole or not at all, and showing paths.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::ops::Deref;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use memmap2::Mmap;

use crate::base::memory::{large_vec, map_file};
use crate::base::units::{MEGABYTE, show_memory};
use crate::text::printable;

/// Enough for a well-formed input of the largest size in UTF-16.
const LARGEST_INPUT: u64 = 512 * MEGABYTE;

fn named(path: Option<&Path>) -> Option<&Path> {
    path.filter(|path| *path != Path::new("-"))
}

/// What errors call an input.
pub(super) fn origin(path: Option<&Path>) -> String {
    named(path).map_or("standard input".to_owned(), shown)
}

/// An input's bytes.
pub(super) enum Content {
    Read(Vec<u8>),
    Mapped(Mmap),
}

impl Deref for Content {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Read(bytes) => bytes,
            Self::Mapped(bytes) => bytes,
        }
    }
}

/// Reads a file, or standard input for `None` or `-`.
pub(super) fn read(path: Option<&Path>) -> Result<Content> {
    let file = named(path).map_or_else(standard_input, File::open);
    let content = file.map_err(Into::into).and_then(|mut file| {
        let len = file.metadata()?.len();
        let is_large = (MEGABYTE..=LARGEST_INPUT).contains(&len);
        if is_large
            && file.stream_position()? == 0
            && let Ok(mapped) = map_file(&file)
        {
            return Ok(Content::Mapped(mapped));
        }
        read_within_limit(file, len).map(Content::Read)
    });
    content.with_context(|| format!("cannot read {}", origin(path)))
}

/// As a file, since one that was redirected from a file can be mapped.
fn standard_input() -> io::Result<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    handle.map(File::from)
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
