//! Where the files of a test set go.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::{Test, Wrong, output_validator};
use crate::files::{self, LARGEST_CASE};
use crate::judge::comparison::Comparison;
use crate::judge::helper::Helper;
use crate::package::Package;
use crate::package::jury::as_packages_know_it;
use crate::package::kattis::{FOLDERS, PROBLEM_FILE};
use crate::search::Verdict;
use crate::task::Task;

#[derive(Clone, Copy)]
pub(crate) enum Layout {
    Plain,
    Kattis,
}

/// A path below the folder, and the text of that file.
type File = (PathBuf, String);

impl Layout {
    /// Tests from two runs side by side would be taken for one set.
    pub(crate) fn ensure_vacant(self, folder: &Path) -> Result<()> {
        if folder.exists() && !folder.is_dir() {
            bail!("--out needs a folder, and {} is a file", files::shown(folder));
        }
        let places = [true, false].map(|is_sample| folder.join(self.place(is_sample)));
        let entries = places.iter().flat_map(|place| files::entries(place).unwrap_or_default());
        let is_kattis = matches!(self, Self::Kattis);
        match entries
            .into_iter()
            .find(|(name, path)| name.ends_with(".in") || is_kattis && path.is_dir())
        {
            Some((_, path)) => bail!(
                "{} is there already, so nothing was written; name a folder without tests",
                files::shown(&path)
            ),
            None => Ok(()),
        }
    }

    fn place(self, is_sample: bool) -> &'static Path {
        Path::new(match self {
            Self::Plain => "",
            Self::Kattis if is_sample => "data/sample",
            Self::Kattis => "data/secret",
        })
    }

    pub(super) fn tests(self, tests: &[Test]) -> Vec<File> {
        let ending = if matches!(self, Self::Kattis) { "ans" } else { "out" };
        let files = |test: &Test| {
            let path = |ending| self.place(test.is_sample).join(format!("{}.{ending}", test.name));
            let mut answer = String::from_utf8_lossy(&test.answer).into_owned();
            answer.extend((!answer.is_empty() && !answer.ends_with('\n')).then_some('\n'));
            [(path(ending), answer), (path("in"), test.input.as_str().to_owned())]
        };
        tests.iter().flat_map(files).collect()
    }
}

/// What makes a folder with `data/` a package, unless it is one: its settings and its submissions.
pub(super) fn rest_of_package(
    folder: &Path,
    task: &dyn Task,
    package: Option<&Package>,
    wrong: &[Wrong],
    notes: &mut Vec<String>,
) -> Result<Vec<File>> {
    if folder.join(PROBLEM_FILE).exists() {
        return Ok(Vec::new());
    }
    let flags = package.map_or(Some("case_sensitive".to_owned()), |it| {
        flags(&it.solvers.comparison).filter(|_| it.interactor.is_none())
    });
    let accept = package.and_then(|it| it.solvers.comparison.accept());
    let validator = accept.filter(|_| !task.is_interactive()).and_then(output_validator::program);
    let flags = flags.filter(|_| validator.is_none());
    notes.extend((flags.is_none() && validator.is_none()).then(|| {
        "The package still needs an output validator: Kattis calls one otherwise than a checker or \
         an interactor is called."
            .to_owned()
    }));
    let (stated, name) = (task.rules().limits(), serde_json::Value::from(task.name()));
    let mut settings = format!("name: {name}\nlimits:\n  memory: {}\n", stated.memory >> 20);
    if flags.is_none() {
        settings += if task.is_interactive() {
            "validation: custom interactive\n"
        } else {
            "validation: custom\n"
        };
    }
    settings.extend(flags.filter(|it| !it.is_empty()).map(|it| format!("validator_flags: {it}\n")));
    let time = format!("{}\n", stated.time.as_secs_f64());
    let mut files = vec![(PROBLEM_FILE.into(), settings), (".timelimit".into(), time)];
    files.extend(validator.map(|it| ("output_validators/accept/validate.py".into(), it)));
    let correct = package.and_then(Package::model_solution).map(|it| (it, Verdict::Passed));
    let refuted = wrong.iter().filter_map(|it| Some((&it.program, it.first_failure()?)));
    for (program, verdict) in correct.into_iter().chain(refuted) {
        let (mut path, text) = submission(program, verdict)?;
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        for number in 2.. {
            if files.iter().all(|file| file.0 != path) && !folder.join(&path).exists() {
                break;
            }
            path.set_file_name(format!("{number}-{name}"));
        }
        files.push((path, text));
    }
    Ok(files)
}

/// Those with which the default output validator does the same, if it can.
fn flags(comparison: &Comparison) -> Option<String> {
    match comparison {
        Comparison::Tokens => Some("case_sensitive".to_owned()),
        Comparison::Tolerance(error) => Some(format!("case_sensitive float_tolerance {error:e}")),
        Comparison::IgnoringCase(inner) => {
            Some(flags(inner)?.trim_start_matches("case_sensitive").trim_start().to_owned())
        }
        Comparison::Accept(accept) if !accept.is_enough => flags(&accept.otherwise),
        Comparison::Kattis(validator) if validator.programs.is_empty() => {
            Some(validator.flags.join(" "))
        }
        _ => None,
    }
}

fn submission(program: &Helper, verdict: Verdict) -> Result<File> {
    let folder = FOLDERS
        .iter()
        .find(|it| it.1 == as_packages_know_it(verdict))
        .map_or("rejected", |it| it.0);
    let path =
        Path::new("submissions").join(folder).join(program.path.file_name().unwrap_or_default());
    let bytes = files::read(&program.path, LARGEST_CASE)?;
    Ok((path, crate::text::decode_lossy(&bytes).0.into_owned()))
}
