//! A scratch folder in which to run the binary.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use libtest_mimic::Trial;
use serde_json::Value;
use tempfile::TempDir;

/// Trials named after functions of the calling module, which need the listed tools.
macro_rules! trials {
    ($tools:expr; $($test:ident),+ $(,)?) => {{
        let module = module_path!().rsplit("::").next().unwrap();
        vec![$($crate::support::trial(format!("{module}::{}", stringify!($test)), $tools, $test)),+]
    }};
}
pub(crate) use trials;

pub const PYTHON: &[&str] = &["python3"];
pub const PYTHON_AND_CPP: &[&str] = &["python3", "c++"];

/// A trial that is skipped if a tool is missing, or fails for that under `CI=true`.
pub fn trial(name: String, tools: &[&str], test: impl FnOnce(&Desk) + Send + 'static) -> Trial {
    let is_installed = |tool: &&str| {
        env::split_paths(&env::var_os("PATH").unwrap_or_default())
            .any(|dir| dir.join(tool).is_file())
    };
    match tools
        .iter()
        .find(|tool| !is_installed(tool))
        .map(|tool| format!("{tool} is not installed"))
    {
        Some(lack) if env::var("CI").is_ok_and(|ci| ci == "true") => {
            Trial::test(name, || Err(lack.into()))
        }
        Some(lack) => {
            Trial::test(format!("{name} (skipped: {lack})"), || Ok(())).with_ignored_flag(true)
        }
        None => Trial::test(name, || {
            test(&Desk(TempDir::new()?));
            Ok(())
        }),
    }
}

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub struct Desk(TempDir);

impl Desk {
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn remove(&self, name: &str) -> &Self {
        fs::remove_file(self.path(name)).unwrap();
        self
    }

    /// Copies a folder of the project to `name`.
    pub fn copy(&self, from: &str, name: &str) -> &Self {
        for entry in fs::read_dir(in_project(from)).unwrap().map(Result::unwrap) {
            let file = entry.file_name().into_string().unwrap();
            if entry.path().is_dir() {
                self.copy(&format!("{from}/{file}"), &format!("{name}/{file}"));
            } else {
                self.write(&format!("{name}/{file}"), fs::read(entry.path()).unwrap());
            }
        }
        self
    }

    /// Writes into `p/` a problem folder in Python: print the largest of N numbers from 1 to 1000.
    /// `wrong.py` misses the last number once there are three.
    pub fn folder(&self) -> &Self {
        self.copy("tests/custom/fixtures/largest", "p")
            .write("wrong.py", WRONG)
            .write("right.py", RIGHT)
    }

    /// The same problem in the notation, with some `more` keys. With so few values, a search soon
    /// proves a counterexample smallest, and does not spend its time looking below it.
    pub fn described(&self, more: &str) -> &Self {
        self.described_up_to(5, more)
    }

    pub fn described_up_to(&self, most: u32, more: &str) -> &Self {
        let notation = format!(
            "input = '''\nN\nA_1 ... A_N\n'''\nconstraints = '''\n1 <= N <= 40\n1 <= A_i <= {most}\n'''"
        );
        self.folder()
            .write("p/problem.toml", format!("{notation}\noracle = 'correct.py'\n{more}\n"))
    }

    /// Runs `banrye` with the words of `line`. `BANRYE_ARCHIVE` is `archive/`.
    pub fn run(&self, line: &str) -> Ran {
        let output = Command::new(env!("CARGO_BIN_EXE_banrye"))
            .args(line.split_whitespace())
            .current_dir(self.0.path())
            .env("BANRYE_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"))
            .env("BANRYE_ARCHIVE", self.path("archive"))
            .stdin(Stdio::null())
            .output()
            .unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Ran { code: output.status.code(), stdout, stderr }
    }

    /// Runs a short, seeded search that reports in JSON.
    pub fn search(&self, line: &str) -> Ran {
        let budget =
            if line.contains("--cases") || line.contains("--time") { "" } else { "--cases 300" };
        self.run(&format!("{line} {budget} --seed 1 --json"))
    }
}

pub const RIGHT: &str = "input()\nprint(sorted(map(int, input().split()))[-1])\n";
pub const WRONG: &str =
    "input()\na = list(map(int, input().split()))\nprint(max(a[:-1] if len(a) > 2 else a))\n";

#[derive(Debug)]
pub struct Ran {
    code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    #[track_caller]
    pub fn exits(&self, code: i32) -> &Self {
        assert_eq!(self.code, Some(code), "{}{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that each of `parts` is on one stream or the other.
    #[track_caller]
    pub fn says(&self, parts: &[&str]) -> &Self {
        let said = format!("{}{}", self.stdout, self.stderr);
        for part in parts {
            assert!(said.contains(part), "{part:?} is not in:\n{said}");
        }
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }

    /// The counterexample of a wrong answer.
    #[track_caller]
    pub fn refutation(&self) -> Value {
        let mut report = self.exits(1).json();
        assert_eq!(report["verdict"], "wrong-answer", "{report}");
        report["counterexample"].take()
    }
}
