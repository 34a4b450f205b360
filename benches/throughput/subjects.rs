//! The programs that are measured, and the folder in which that happens.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

pub struct Bench {
    folder: TempDir,
    /// The real interpreter, not a version manager's shim.
    pub python: String,
}

pub struct Subject {
    pub name: &'static str,
    /// What selects it on the command line.
    pub key: &'static str,
    pub source: PathBuf,
    /// How the other tools run it, already built.
    pub command: Vec<String>,
}

pub fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs").join(name)
}

impl Bench {
    pub fn new() -> Self {
        let python =
            output_of(Command::new("python3").args(["-c", "import sys; print(sys.executable)"]));
        let bench = Self { folder: TempDir::new().unwrap(), python };
        fs::write(bench.path("generate.py"), include_str!("generate.py")).unwrap();
        fs::write(bench.path("brute.py"), include_str!("brute.py")).unwrap();
        bench
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn command(&self, executable: &str) -> Command {
        let mut command = Command::new(executable);
        // With it, a Python generator would make a system call for each line.
        command.current_dir(self.folder.path()).env_remove("PYTHONUNBUFFERED");
        command
    }

    pub fn check(&self) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_banrye"));
        command.env("BANRYE_CACHE", self.path("cache"));
        command.args(["check", "--json", "--seed=1", "balloon-ring"]);
        command
    }

    pub fn subjects(&self) -> Vec<Subject> {
        let subject = |name, key, file: &str, command: &[&str]| {
            let source = self.path(file);
            fs::copy(sample("right/balloon-ring").join(file), &source).unwrap();
            Subject {
                name,
                key,
                source,
                command: command.iter().map(|&it| it.to_owned()).collect(),
            }
        };
        let node = output_of(Command::new("node").args(["-p", "process.execPath"]));
        let subjects = vec![
            subject("C++", "cpp", "plain.cpp", &["./plain"]),
            subject("Python", "python", "plain.py", &[&self.python, "plain.py"]),
            subject("Java", "java", "Plain.java", &["java", "Plain"]),
            subject("JavaScript", "js", "plain.js", &[&node, "plain.js"]),
        ];
        output_of(self.command("c++").args(["-O2", "-std=gnu++17", "-o", "plain", "plain.cpp"]));
        output_of(self.command("javac").arg("Plain.java"));
        subjects
    }
}

fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}
