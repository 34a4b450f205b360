//! Python without the user's packages and shims. They could change a result, and can take ten times
//! as long to start as the interpreter does, which the tests start thousands of times.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

use tempfile::TempDir;

/// The user's `PATH`, behind an empty virtual environment if one can be made.
pub static PATH: LazyLock<OsString> = LazyLock::new(|| {
    let home = Path::new(env!("CARGO_TARGET_TMPDIR")).join("python");
    if !home.exists() {
        // Made aside and then moved, since another test process may be doing the same.
        let aside = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let mut venv = Command::new("python3");
        let made = venv.args(["-m", "venv", "--without-pip"]).arg(aside.path()).status();
        if made.is_ok_and(|status| status.success()) {
            let _ = fs::rename(aside.path(), &home);
        }
    }
    let inherited = env::var_os("PATH").unwrap();
    env::join_paths([home.join("bin")].into_iter().chain(env::split_paths(&inherited))).unwrap()
});
