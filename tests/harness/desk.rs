//! An empty folder in which the binary runs.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use super::{Ran, entries, file_name, in_project};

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

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn remove(&self, name: &str) -> &Self {
        let path = self.path(name);
        fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path)).unwrap();
        self
    }

    /// Copies a folder of the project to `name`.
    pub fn copy(&self, from: impl AsRef<Path>, name: &str) -> &Self {
        for path in entries(&in_project(from)) {
            let name = format!("{name}/{}", file_name(&path));
            if path.is_dir() {
                self.copy(path, &name);
            } else {
                self.write(&name, fs::read(path).unwrap());
            }
        }
        self
    }

    pub fn scratch_is_empty(&self) -> bool {
        entries(self.scratch.path()).is_empty()
    }

    /// `banrye` with the words of `line`, split as a shell would. If the desk has a folder
    /// `archive`, that is `BANRYE_ARCHIVE`.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_banrye"));
        command.args(shlex::split(line).unwrap()).current_dir(self.folder.path());
        command.env("TMPDIR", self.scratch.path()).env_remove("BANRYE_ARCHIVE");
        command.env("BANRYE_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
        command.env("XDG_CONFIG_HOME", self.path("config"));
        command.env("PATH", &*super::python::PATH);
        if self.path("archive").is_dir() {
            command.env("BANRYE_ARCHIVE", self.path("archive"));
        }
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Runs a [`command`](Self::command) to its end, which must leave nothing in `TMPDIR`.
    pub fn finish(&self, command: &mut Command, input: impl AsRef<[u8]>) -> Ran {
        let mut child = command.spawn().unwrap();
        // It may rightly refuse its arguments before it reads anything.
        let _ = child.stdin.take().unwrap().write_all(input.as_ref());
        let ran = Ran::wait_for(child);
        assert!(self.scratch_is_empty(), "a scratch folder was left behind");
        ran
    }

    pub fn feed(&self, line: &str, input: impl AsRef<[u8]>) -> Ran {
        self.finish(&mut self.command(line), input)
    }

    pub fn run(&self, line: &str) -> Ran {
        self.feed(line, "")
    }

    /// The command of a seeded search that reports in JSON. Unless `line` has a budget, it runs
    /// 300 cases.
    pub fn search_command(&self, line: &str) -> Command {
        let has_budget = line.contains("--cases") || line.contains("--time ");
        let budget = if has_budget { "" } else { "--cases 300" };
        self.command(&line.replacen(' ', &format!(" --json --seed 1 {budget} "), 1))
    }

    /// A search in a shell that has first run `setting`.
    pub fn search_under(&self, setting: &str, line: &str) -> Ran {
        let (check, mut shell) = (self.search_command(line), Command::new("sh"));
        shell.args(["-c", &format!("{setting} && exec \"$0\" \"$@\"")]).arg(check.get_program());
        shell.args(check.get_args()).current_dir(self.path(""));
        shell.envs(check.get_envs().filter_map(|(name, value)| Some((name, value?))));
        self.finish(shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()), "")
    }

    pub fn search(&self, line: &str) -> Ran {
        self.finish(&mut self.search_command(line), "")
    }
}

/// One word of a line, whatever it holds.
pub fn quoted(word: impl AsRef<Path>) -> String {
    shlex::try_quote(word.as_ref().to_str().unwrap()).unwrap().into_owned()
}
