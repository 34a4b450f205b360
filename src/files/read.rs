//! Reading a problem's files as people save them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use super::shown;
use crate::base::units::{MEGABYTE, show_memory};
use crate::text::unix_text;

/// For `problem.toml` and `metadata.yaml`.
const LARGEST_SETTINGS: u64 = MEGABYTE;
/// For fixed inputs and their answers.
pub(crate) const LARGEST_CASE: u64 = 256 * MEGABYTE;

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
