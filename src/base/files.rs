//! Reading a problem's files as people save them.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use crate::base::units::{MEGABYTE, show_memory};
use crate::text::{TextError, decode, is_blank, printable};

/// For `problem.toml` and `metadata.yaml`.
const LARGEST_SETTINGS: u64 = MEGABYTE;
/// For fixed inputs and their answers.
pub(crate) const LARGEST_CASE: u64 = 256 * MEGABYTE;

pub(crate) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

pub(crate) fn read_bytes(path: &Path, largest: u64) -> Result<Vec<u8>> {
    let name = shown(path);
    let unreadable = || format!("cannot read {name}");
    let too_large = || format!("{name} is larger than the limit of {}", show_memory(largest));
    let file = File::open(path).with_context(unreadable)?;
    ensure!(file.metadata().with_context(unreadable)?.len() <= largest, too_large());
    let mut bytes = Vec::new();
    file.take(largest + 1).read_to_end(&mut bytes).with_context(unreadable)?;
    ensure!(bytes.len() as u64 <= largest, too_large());
    Ok(bytes)
}

pub(crate) fn read_text(path: &Path, largest: u64) -> Result<String> {
    unix_text(&read_bytes(path, largest)?).map_err(|error| anyhow!("{}: {error}", shown(path)))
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

/// Decodes, and makes every line break a line feed. Lines and columns stay where they were.
pub(crate) fn unix_text(bytes: &[u8]) -> Result<String, TextError> {
    let text = decode(bytes)?;
    if !text.contains('\r') {
        return Ok(text.into_owned());
    }
    Ok(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
}

/// A saved input or answer with plain spaces and minus signs, and with a final line break.
pub(crate) fn plain(text: &str) -> String {
    let plain = |character: char| match character {
        '\u{200B}' | '\u{FEFF}' | '\u{1A}' => None,
        '\u{2212}' => Some('-'),
        _ if !character.is_ascii() && is_blank(character) => Some(' '),
        _ => Some(character),
    };
    let mut text: String = text.chars().filter_map(plain).collect();
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text
}

/// A text whose lines all end in a bare line break, without blank lines at its end.
pub(crate) fn trimmed(text: &str) -> String {
    text.trim_ascii_end().lines().flat_map(|line| [line.trim_ascii_end(), "\n"]).collect()
}

/// A text with single spaces, and none at the ends of lines or blank lines at its own.
pub(crate) fn tidied(text: &str) -> String {
    let tidy = |line: &str| line.split_ascii_whitespace().collect::<Vec<_>>().join(" ") + "\n";
    text.trim_ascii().lines().map(tidy).collect()
}

/// The visible files of a folder with their names, in order.
pub(crate) fn list(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let unreadable = || format!("cannot read the folder {}", shown(folder));
    let mut files = Vec::new();
    for entry in fs::read_dir(or_current(folder)).with_context(unreadable)? {
        let name = entry.with_context(unreadable)?.file_name();
        let (path, name) = (folder.join(&name), name.to_string_lossy().into_owned());
        let is_litter = name.starts_with('.')
            || ["~", ".bak", ".orig", ".swp", "Zone.Identifier"]
                .iter()
                .any(|it| name.ends_with(it));
        if !is_litter && path.is_file() {
            files.push((name, path));
        }
    }
    files.sort();
    Ok(files)
}

pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}

pub(crate) fn absolute(folder: &Path) -> PathBuf {
    or_current(folder).canonicalize().unwrap_or_else(|_| folder.to_owned())
}

pub(crate) fn folder_name(folder: &Path) -> String {
    absolute(folder).file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn or_current(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}
