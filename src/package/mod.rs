//! Problem packages: the ways in which files define a problem, and the task that they become.
//!
//! There are three ways in: a `problem.toml` ([`problem_file`]), a problem folder ([`folder`]) and
//! helpers named on the command line. Each gives a [`Definition`], and [`Package`] makes a task of
//! any definition.

mod audit;
mod definition;
mod fixed;
mod folder;
mod generators;
mod inputs;
mod metadata;
mod opened;
mod picky;
mod problem_file;
mod scaffold;
mod validator;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
pub(crate) use audit::audit;
use definition::Definition;
use folder::PROBLEM_FILE;
use opened::Package;
pub(crate) use scaffold::scaffold;

use crate::files;
pub(crate) use crate::judge::helper::Options;
use crate::judge::helper::{Helper, Role};
use crate::task::Task;

/// A problem with no folder: only its programs.
pub(crate) struct HelperPaths {
    pub(crate) generators: Vec<PathBuf>,
    pub(crate) oracle: PathBuf,
    pub(crate) validator: Option<PathBuf>,
    pub(crate) checker: Option<PathBuf>,
}

/// Opens a `problem.toml` or a folder. Nothing is built until it is needed.
pub(crate) fn open(path: &Path, options: &Options) -> Result<Box<dyn Task>> {
    Ok(Box::new(Package::new(define(path, options)?, options)))
}

pub(crate) fn from_helpers(helpers: &HelperPaths, options: &Options) -> Result<Box<dyn Task>> {
    let helper = |role: Role, path: &PathBuf| {
        ensure!(path.is_file(), "{role} {} is not a file", files::shown(path));
        Ok(Helper::new(role, path, options))
    };
    let optional = |role, path: &Option<_>| path.as_ref().map(|it| helper(role, it)).transpose();
    let generators = helpers.generators.iter().map(|path| helper(Role::Generator, path));
    let name = helpers.oracle.file_stem().unwrap_or_default().to_string_lossy();
    let definition = Definition {
        generators: generators.collect::<Result<_>>()?,
        validator: optional(Role::Validator, &helpers.validator)?,
        checker: optional(Role::Checker, &helpers.checker)?,
        ..Definition::new(&name, helper(Role::Oracle, &helpers.oracle)?)
    };
    Ok(Box::new(Package::new(definition, options)))
}

/// The folder of a judge number under `BANRYE_ARCHIVE`, which may name the archive's root or a
/// folder on the way down from it.
pub(crate) fn in_archive(number: &str) -> Option<PathBuf> {
    let archive = PathBuf::from(std::env::var_os("BANRYE_ARCHIVE").filter(|it| !it.is_empty())?);
    let is_number = !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit());
    let places = ["testcase/boj", "boj", ""].map(|below| archive.join(below).join(number));
    places.into_iter().find(|folder| is_number && folder.is_dir())
}

/// Whether this is a folder or a `.toml` file, and so not someone's source file.
pub(crate) fn may_be_problem(path: &Path) -> bool {
    path.is_dir() || files::has_extension(path, "toml")
}

fn define(path: &Path, options: &Options) -> Result<Definition> {
    if !path.is_dir() {
        let name = files::shown(path);
        ensure!(
            may_be_problem(path) || !path.exists(),
            "{name} is neither a .toml file nor a problem folder"
        );
        problem_file::read(path, options)
    } else if path.join(PROBLEM_FILE).exists() {
        problem_file::read(&path.join(PROBLEM_FILE), options)
    } else {
        folder::read(path, options)
    }
}
