//! A folder to work in, the binary, and what it said.

use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, fs};

use libtest_mimic::Trial;
use serde_json::Value;
use tempfile::TempDir;

/// Options for a check that only needs to show that a program runs.
pub const BRIEFLY: [&str; 4] = ["--cases", "40", "--max-size", "8"];

/// Lists tests, each with the extensions of the languages that it needs.
macro_rules! list {
    ($($test:ident: $extensions:literal),* $(,)?) => {
        vec![$(crate::support::trial(
            format!("{}::{}", module_path!().trim_start_matches("programs::"), stringify!($test)),
            $extensions,
            $test,
        )),*]
    };
}
pub(crate) use list;

/// A test that is skipped if a language is missing. Under `CI=true` it fails instead, unless the
/// language is one of those that are only supported where installed.
pub fn trial(name: String, extensions: &str, test: impl FnOnce() + Send + 'static) -> Trial {
    let mut tools = extensions.split_whitespace().map(tool);
    let Some((missing, is_optional)) = tools.find(|(tool, _)| !is_installed(tool)) else {
        return Trial::test(name, || {
            test();
            Ok(())
        });
    };
    let is_required = !is_optional && env::var_os("CI").is_some_and(|value| value == "true");
    Trial::test(name, move || Err(format!("{missing} is not installed").into()))
        .with_kind(if is_required { String::new() } else { format!("skipped: no {missing}") })
        .with_ignored_flag(!is_required)
}

fn tool(extension: &str) -> (&'static str, bool) {
    match extension {
        "py" => ("python3", false),
        "c" => ("cc", false),
        "cc" | "cpp" => ("c++", false),
        "java" => ("javac", false),
        "js" => ("node", false),
        "rs" => ("rustc", false),
        "go" => ("go", true),
        "kt" => ("kotlinc", true),
        "pypy" => ("pypy3", true),
        _ => panic!("no language has the extension {extension}"),
    }
}

fn is_installed(tool: &str) -> bool {
    env::split_paths(&env::var_os("PATH").unwrap()).any(|folder| folder.join(tool).is_file())
}

pub fn sample_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs")
}

/// The text of a correct balloon-ring program.
pub fn ring(name: &str) -> String {
    fs::read_to_string(sample_folder().join("right/balloon-ring").join(name)).unwrap()
}

pub struct Desk {
    folder: TempDir,
    /// The binary's `TMPDIR`.
    scratch: TempDir,
}

impl Desk {
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), scratch: TempDir::new().unwrap() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn scratch_is_empty(&self) -> bool {
        fs::read_dir(self.scratch.path()).unwrap().next().is_none()
    }

    /// `banrye check` with these arguments.
    pub fn command(&self, args: &[&[&str]]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_banrye"));
        command.args(["check", "--json", "--seed", "1"]).args(args.concat());
        command.current_dir(self.folder.path()).env("TMPDIR", self.scratch.path());
        command.env("BANRYE_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn check(&self, args: &[&[&str]]) -> Said {
        let said = Said::run(&mut self.command(args));
        assert!(self.scratch_is_empty(), "a scratch folder was left behind");
        said
    }

    /// Writes a balloon-ring program and checks it briefly.
    pub fn check_ring(&self, name: &str, text: impl AsRef<[u8]>, options: &[&str]) -> Said {
        self.write(name, text).check(&[&["balloon-ring", name], &BRIEFLY, options])
    }
}

pub struct Said {
    pub code: Option<i32>,
    pub report: Value,
    /// Both streams.
    pub text: String,
}

impl Said {
    pub fn run(command: &mut Command) -> Self {
        Self::of(&command.output().unwrap())
    }

    pub fn of(output: &Output) -> Self {
        let text = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        let report = serde_json::from_slice(&output.stdout).unwrap_or_default();
        Self { code: output.status.code(), report, text: text.concat() }
    }

    #[track_caller]
    pub fn passed(&self) -> &Self {
        self.ended(0, self.report["verdict"] == "passed" && self.report["cases"] != 0, "a pass")
    }

    #[track_caller]
    pub fn failed(&self, verdict: &str, size: u64) -> &Self {
        let report = &self.report;
        let fits = report["verdict"] == verdict && report["counterexample"]["size"] == size;
        self.ended(1, fits, &format!("{verdict} at size {size}"))
    }

    #[track_caller]
    pub fn refused(&self, words: &str) -> &Self {
        self.ended(2, self.report["error"].is_string(), "an error").says(words)
    }

    #[track_caller]
    pub fn says(&self, words: &str) -> &Self {
        assert!(self.text.contains(words), "expected {words:?} in: {:.3000}", self.text);
        self
    }

    #[track_caller]
    pub fn never_says(&self, words: &str) -> &Self {
        assert!(!self.text.contains(words), "did not expect {words:?} in: {:.3000}", self.text);
        self
    }

    #[track_caller]
    fn ended(&self, code: i32, fits: bool, wanted: &str) -> &Self {
        let (got, size) = (self.code, &self.report["counterexample"]["size"]);
        assert!(
            got == Some(code) && fits,
            "wanted {wanted}; exit {got:?}, size {size}: {:.1500}",
            self.text
        );
        self
    }
}
