//! Temporary folders.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::shown;
use crate::base::cleanup::{self, Held};

/// A folder that goes when this is dropped, or when a signal ends the command.
pub(crate) struct Scratch {
    path: PathBuf,
    _folder: Held,
}

impl Scratch {
    pub(crate) fn new() -> Result<Self> {
        Self::within(&env::temp_dir(), "banrye-")
    }

    pub(crate) fn within(parent: &Path, prefix: &str) -> Result<Self> {
        let made = cleanup::hold(|| {
            let folder = TempDir::with_prefix_in(prefix, parent.canonicalize()?)?;
            let path = folder.path().to_owned();
            Ok((folder, path))
        });
        let (_folder, path) =
            made.with_context(|| format!("cannot make a scratch folder in {}", shown(parent)))?;
        Ok(Self { path, _folder })
    }

    /// Absolute, and through no link.
    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Writes files by their names, and gives their paths as a program's arguments.
    pub(crate) fn furnish(&self, files: &[(&str, &[u8])]) -> Result<Vec<OsString>> {
        let write = |(name, bytes): &(&str, &[u8])| {
            let path = self.path.join(name);
            fs::write(&path, bytes).with_context(|| format!("cannot write {}", shown(&path)))?;
            Ok(path.into_os_string())
        };
        files.iter().map(write).collect()
    }
}
