//! `banrye new --rust`: a crate with a solver, an oracle and every engine.

use std::path::Path;

const FUZZ_TARGET: &str = "#![no_main]\n\nbanrye::fuzz_described!(solution::solve);\n";
const CARGO_CONFIG: &str = "[env]\n\
    # Plain `cargo fuzz run` asks for AddressSanitizer, which stable Rust only allows with this.\n\
    RUSTC_BOOTSTRAP = \"1\"\n";
const IGNORED: &str = "/target\n/fuzz/artifacts\n/fuzz/corpus\n/fuzz/coverage\n.banrye/\n";

/// No template is called `Cargo.toml`, since cargo would leave its folder out of the package.
pub(super) fn files() -> Vec<(&'static str, String)> {
    let manifest = include_str!("rust/Cargo.toml.in")
        .replace("@SOURCE@", &library_source(Path::new(env!("CARGO_MANIFEST_DIR"))));
    let files = [
        ("Cargo.toml", &*manifest),
        ("README.md", include_str!("rust/README.md")),
        (super::PROBLEM_FILE, include_str!("rust/problem.toml")),
        ("src/lib.rs", include_str!("rust/lib.rs")),
        ("src/solver.rs", include_str!("rust/solver.rs")),
        ("src/oracle.rs", include_str!("rust/oracle.rs")),
        ("tests/engines.rs", include_str!("rust/engines.rs")),
        ("tests/regressions/sample-1.in", super::SAMPLE[0]),
        ("tests/regressions/sample-1.out", super::SAMPLE[1]),
        ("fuzz/Cargo.toml", include_str!("rust/fuzz.toml.in")),
        ("fuzz/fuzz_targets/solver.rs", FUZZ_TARGET),
        (".cargo/config.toml", CARGO_CONFIG),
        (".gitignore", IGNORED),
    ];
    files.map(|(name, text)| (name, text.to_owned())).into()
}

/// The library of this very release: in the folder that it was `built_in`, unless that is gone or
/// is only cargo's copy of a registry's package.
fn library_source(built_in: &Path) -> String {
    let version = format!("version = \"{}\"", env!("CARGO_PKG_VERSION"));
    let has = |name: &str| built_in.join(name).is_file();
    if !has("Cargo.toml") || has("Cargo.toml.orig") && has(".cargo-ok") {
        return version;
    }
    format!("{version}, path = {}", toml::Value::from(&*built_in.to_string_lossy()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_library_comes_from_its_folder_only_while_that_is_the_users() {
        let scratch = tempfile::tempdir().unwrap();
        let folder = scratch.path().join("a \"b\" \\c");
        std::fs::create_dir(&folder).unwrap();
        let path_after = |name: &str| {
            std::fs::write(folder.join(name), "").unwrap();
            let source: toml::Table =
                format!("it = {{ {} }}", library_source(&folder)).parse().unwrap();
            source["it"].get("path").map(|path| Path::new(path.as_str().unwrap()).to_owned())
        };
        let paths = ["other", "Cargo.toml", "Cargo.toml.orig", ".cargo-ok"].map(path_after);
        assert_eq!(paths, [None, Some(folder.clone()), Some(folder.clone()), None]);
    }
}
