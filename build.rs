//! Lists the library's sources, so that `banrye new --rust` can put them in a crate of one's own.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// What only the command line and this repository's tests need.
const LEFT_OUT: [&str; 11] = [
    "cli",
    "diagnose",
    "files",
    "judge",
    "package",
    "report",
    "run",
    "statement",
    "tests",
    "tests.rs",
    "main.rs",
];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let mut list = String::new();
    // A package from a registry has no oracles in it, and needs no copy either.
    if env::var_os("CARGO_FEATURE_CLI").is_some() && Path::new("oracles").is_dir() {
        for folder in ["src", "oracles/src"] {
            println!("cargo::rerun-if-changed={folder}");
            add(Path::new(folder), &mut list)?;
        }
        add(Path::new("oracles/Cargo.toml"), &mut list)?;
        add(Path::new("Cargo.toml"), &mut list)?;
    }
    let folder = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(folder.join("library.rs"), format!("&[{list}]"))
}

fn add(path: &Path, list: &mut String) -> io::Result<()> {
    if path.is_dir() {
        let mut entries = fs::read_dir(path)?.collect::<io::Result<Vec<_>>>()?;
        entries.retain(|it| LEFT_OUT.iter().all(|name| it.file_name() != *name));
        entries.sort_by_key(fs::DirEntry::file_name);
        return entries.iter().try_for_each(|it| add(&it.path(), list));
    } else if path.extension().is_some_and(|it| it == "rs" || it == "toml") {
        _ = writeln!(list, "({path:?}, include_str!({:?})),", std::path::absolute(path)?);
    }
    Ok(())
}
