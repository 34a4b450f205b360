//! `banrye new`: a small problem that works as it is, to edit.

use std::path::{Path, PathBuf};

use anyhow::Result;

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
    files::write_new(folder, &FILES)
}
