//! Writing a file whole or not at all.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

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

/// Writes files into `folder`, or nothing if any of them is there already or cannot be written.
pub(crate) fn write_new(
    folder: &Path,
    texts: &[(impl AsRef<Path>, impl AsRef<str>)],
) -> Result<Vec<PathBuf>> {
    let paths: Vec<PathBuf> = texts.iter().map(|(name, _)| folder.join(name)).collect();
    if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
        bail!("{} already exists, so nothing was written", shown(taken));
    }
    let parents = paths.iter().flat_map(|path| path.ancestors().skip(1));
    let new_folders = BTreeSet::from_iter(parents.filter(|it| !or_current(it).exists()));
    let mut made = Vec::new();
    cleanup::undivided(|| {
        let written = paths.iter().zip(texts).try_for_each(|(path, (_, text))| {
            let mut create = || File::create_new(path).inspect(|_| made.push(path));
            fs::create_dir_all(or_current(folder_of(path)))
                .and_then(|()| create()?.write_all(text.as_ref().as_bytes()))
                .with_context(|| format!("cannot write {}", shown(path)))
        });
        written.inspect_err(|_| {
            made.iter().for_each(|path| drop(fs::remove_file(path)));
            new_folders.iter().rev().for_each(|path| drop(fs::remove_dir(path)));
        })
    })?;
    Ok(paths)
}

/// A name that depends only on the content, so that saving a case twice keeps one copy.
pub(crate) fn content_name(bytes: &[u8]) -> String {
    sha1_smol::Sha1::from(bytes).digest().to_string()[..12].to_owned()
}
