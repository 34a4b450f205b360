//! Temporary folders.

use std::env;
use std::path::{Path, PathBuf};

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
}
