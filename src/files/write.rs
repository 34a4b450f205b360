//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};

use super::paths::{folder_of, or_current, shown};
use crate::base::cleanup;

/// Writes a file atomically, making its folder if need be.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
        if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
            return fs::write(path, bytes);
        }
        let folder = or_current(folder_of(path));
        fs::create_dir_all(folder)?;
        cleanup::undivided(|| {
            let mut file = tempfile::Builder::new().make_in(folder, |it| File::create_new(it))?;
            file.write_all(bytes)?;
            file.persist(path).map(drop).map_err(|error| error.error)
        })
    };
    write().with_context(|| format!("cannot write {}", shown(path)))
}

/// A name that depends only on the content, so that saving a case twice keeps one copy.
pub(crate) fn content_name(bytes: &[u8]) -> String {
    sha1_smol::Sha1::from(bytes).digest().to_string()[..12].to_owned()
}
