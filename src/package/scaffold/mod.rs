//! `banrye new`: a small problem that works as it is, to edit.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::folder::PROBLEM_FILE;
use crate::files;

const FILES: [(&str, &str); 5] = [
    (PROBLEM_FILE, include_str!("problem.toml")),
    ("brute.py", include_str!("brute.py")),
    ("wrong.py", include_str!("wrong.py")),
    ("samples/1.in", "5\n3 -4 2 -1 5\n"),
    ("samples/1.out", "6\n"),
];

/// Writes the example into `folder`, or nothing if any of its files is there already.
pub(crate) fn scaffold(folder: &Path) -> Result<Vec<PathBuf>> {
    let paths = FILES.map(|(name, _)| folder.join(name));
    if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
        bail!("{} already exists, so nothing was written", files::shown(taken));
    }
    let samples = folder.join("samples");
    fs::create_dir_all(&samples)
        .with_context(|| format!("cannot create {}", files::shown(&samples)))?;
    for (path, (_, text)) in paths.iter().zip(FILES) {
        File::create_new(path)
            .and_then(|mut file| file.write_all(text.as_bytes()))
            .with_context(|| format!("cannot write {}", files::shown(path)))?;
    }
    Ok(paths.into())
}
