//! The one reader of files. It never takes more than the limit, whatever the file turns out to be.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::ops::Deref;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use memmap2::Mmap;

use super::shown;
use crate::base::memory::{large_vec, map_file};
use crate::base::units::{MEGABYTE, show_memory};
use crate::text::unix_text;

/// For `problem.toml` and `metadata.yaml`.
const LARGEST_SETTINGS: u64 = MEGABYTE;
/// For inputs and answers: enough for a well-formed input of the largest size in UTF-16.
pub(crate) const LARGEST_CASE: u64 = 512 * MEGABYTE;

/// A file's bytes.
pub(crate) enum FileBytes {
    Read(Vec<u8>),
    Mapped(Mmap),
}

impl Deref for FileBytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Read(bytes) => bytes,
            Self::Mapped(bytes) => bytes,
        }
    }
}

pub(crate) fn read(path: &Path, largest: u64) -> Result<FileBytes> {
    read_within(File::open(path), largest).with_context(|| format!("cannot read {}", shown(path)))
}

/// Reads a file, or standard input for `None` or `-`.
pub(crate) fn read_input(path: Option<&Path>) -> Result<FileBytes> {
    read_stream(path, LARGEST_CASE)
}

/// The same, within another limit.
pub(crate) fn read_stream(path: Option<&Path>, largest: u64) -> Result<FileBytes> {
    let file = named(path).map_or_else(standard_input, File::open);
    read_within(file, largest).with_context(|| format!("cannot read {}", origin(path)))
}

/// What errors call an input.
pub(crate) fn origin(path: Option<&Path>) -> String {
    named(path).map_or("standard input".to_owned(), shown)
}

pub(crate) fn read_text(path: &Path, largest: u64) -> Result<String> {
    unix_text(&read(path, largest)?).map_err(|error| anyhow!("{}: {error}", shown(path)))
}

/// A settings file, without the Markdown fences that it may have been pasted with.
pub(crate) fn read_settings(path: &Path) -> Result<String> {
    let text = read_text(path, LARGEST_SETTINGS)?;
    if !text.trim_start().starts_with("```") {
        return Ok(text);
    }
    let unfenced = text.split_inclusive('\n');
    Ok(unfenced.map(|line| if line.starts_with("```") { "\n" } else { line }).collect())
}

fn read_within(file: io::Result<File>, largest: u64) -> Result<FileBytes> {
    let too_large = || format!("it may be {} at most", show_memory(largest));
    let mut file = file?;
    let len = file.metadata()?.len();
    ensure!(len <= largest, too_large());
    if len >= MEGABYTE
        && file.stream_position()? == 0
        && let Ok(mapped) = map_file(&file)
    {
        return Ok(FileBytes::Mapped(mapped));
    }
    // Room that is never touched costs nothing, and spares a stream of unknown length from copying.
    let room = if len == 0 { largest.min(32 * MEGABYTE) } else { len + 1 };
    let mut bytes = large_vec(room as usize);
    file.take(largest + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= largest, too_large());
    Ok(FileBytes::Read(bytes))
}

fn named(path: Option<&Path>) -> Option<&Path> {
    path.filter(|path| *path != Path::new("-"))
}

/// As a file, since one that was redirected from a file can be mapped.
fn standard_input() -> io::Result<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    handle.map(File::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn takes_a_file_up_to_the_limit_and_no_more() {
        let file = tempfile::NamedTempFile::new().unwrap();
        for len in [0, 5, 2 * MEGABYTE] {
            file.as_file().set_len(len).unwrap();
            assert_eq!(read(file.path(), len).unwrap().len() as u64, len);
            file.as_file().set_len(len + 1).unwrap();
            assert!(read(file.path(), len).is_err());
        }
    }

    #[test]
    #[cfg(unix)]
    fn refuses_a_stream_without_end() {
        let error = read_settings(Path::new("/dev/zero")).unwrap_err();
        assert_eq!(format!("{error:#}"), "cannot read /dev/zero: it may be 1 MB at most");
    }
}
