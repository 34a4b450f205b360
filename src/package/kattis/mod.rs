//! A package in the Kattis problem package format, which the ICPC uses too.

mod data;
mod programs;
mod settings;
mod submissions;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use data::Data;
use programs::Shelf;
use settings::Settings;
pub(super) use submissions::FOLDERS;

use super::contest;
use super::definition::Definition;
use super::jury::grading::Grading;
use super::jury::{Jury, Test};
use crate::files;
use crate::judge::helper::{Helper, Options, Role};
use crate::judge::kattis::{ACCEPTED, DefaultValidator, Flags, OutputValidator};
use crate::judge::validators::Validators;
use crate::task::{Rules, Site};
use crate::text::{fingerprint, pattern};

pub(super) const PROBLEM_FILE: &str = "problem.yaml";

pub(super) fn read(home: &Path, options: &Options) -> Result<Definition> {
    let settings = Settings::read(home)?;
    let include = home.join("include");
    ensure!(
        !entries(&include).is_ok_and(|entries| !entries.is_empty()),
        "{} has code to compile with each submission, which is not supported",
        files::shown(&include)
    );
    let site = Site::named("kattis").unwrap_or_default();
    let (stated, output_limit) = (settings.limits.into(), settings.output_limit);
    let rules = Rules { site, stated, output_limit, ..Rules::default() };
    let constants = &settings.constants;
    let mut shelf = Shelf { home, options, rules: &rules, constants, notes: Vec::new() };
    let validators =
        shelf.optional(&["input_validators", "input_format_validators"], Role::Validator)?;
    let lacks_a_validator = !shelf.notes.is_empty();
    let output_validators = output_validators(&shelf, &settings)?;
    let grader = shelf.required(&["graders"], Role::Grader)?.pop();
    let names = Vec::from_iter(validators.iter().map(|it| it.0.as_str()));
    let Data { tests, root, range, is_graded, untidy } =
        Data::read(home, &settings, &names, grader)?;
    let best_score = settings.is_scoring.then_some(range[usize::from(!settings.minimises)]);
    let grading = is_graded.then_some(Grading { root, best_score });
    let submissions = submissions::read(&mut shelf, is_graded)?;
    let mut notes = shelf.notes;
    notes.extend(settings.has_own_scores.then(|| {
        "The output validator gives scores. A search counts any that it accepts as right."
            .to_owned()
    }));
    notes.extend(untidy.map(|file| {
        let file = files::shown(&file);
        format!("{file} was read without its carriage returns or byte-order mark, which the format forbids.")
    }));
    let interactor = output_validators.first().filter(|_| settings.is_interactive);
    let definition = Definition {
        validator: input_validators(validators.into_iter().map(|it| it.1).collect(), &tests),
        interactor: interactor.map(|it| it.cast_as(Role::Interactor)),
        output_validator: Some(output_validator(output_validators, &tests)?),
        notes,
        rules,
        ..Definition::new(&files::folder_name(home), Helper::absent(Role::Oracle))
    };
    let (timing, derived_limit) = (settings.timing, Default::default());
    let jury = Jury { tests, grading, submissions, timing, derived_limit };
    contest::complete(definition, jury, statement(home).as_deref(), lacks_a_validator)
}

/// The format has a package read as if the files with other names were not there.
fn entries(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let allowed = pattern(r"^[a-zA-Z0-9_][a-zA-Z0-9_.-]*$");
    Ok(files::entries(folder)?.into_iter().filter(|(name, _)| allowed.is_match(name)).collect())
}

fn output_validators(shelf: &Shelf, settings: &Settings) -> Result<Vec<Helper>> {
    if settings.is_legacy && !settings.is_custom {
        return Ok(Vec::new());
    }
    let mut programs = shelf.required(&["output_validators"], Role::Checker)?;
    programs.extend(shelf.single("output_validator", Role::Checker)?);
    let file = files::shown(&shelf.home.join(PROBLEM_FILE));
    match programs.len() {
        0 if settings.is_custom || settings.is_interactive => {
            bail!("{file} calls for an output validator, but the package has none")
        }
        2.. if settings.is_interactive => {
            bail!("{file} is interactive, so it can have only one output validator")
        }
        _ => Ok(programs),
    }
}

/// The last groups are mostly the least restricted, so they are asked first. The samples have none.
fn input_validators(programs: Vec<Helper>, tests: &[Test]) -> Option<Validators> {
    let has_secret = tests.iter().any(|test| !test.is_sample);
    let mut groups = Vec::new();
    for test in tests.iter().rev().filter(|test| test.is_sample != has_secret) {
        groups.extend((!groups.contains(&test.arguments)).then(|| test.arguments.clone()));
    }
    (!programs.is_empty()).then_some(Validators { programs, success: ACCEPTED, groups })
}

fn output_validator(programs: Vec<Helper>, tests: &[Test]) -> Result<OutputValidator> {
    let mut stored: HashMap<u64, Vec<Flags>> = HashMap::new();
    for Test { name, input, flags, .. } in tests {
        if let (true, Err(why)) = (programs.is_empty(), DefaultValidator::new(flags)) {
            bail!("the test {name} cannot be judged: {why}");
        }
        let known = stored.entry(fingerprint(input.as_str())).or_default();
        known.extend((!known.contains(flags)).then(|| flags.clone()));
    }
    let flags = tests.last().map(|test| test.flags.clone()).unwrap_or_default();
    Ok(OutputValidator { programs, flags, stored: stored.into() })
}

fn statement(home: &Path) -> Option<PathBuf> {
    let names = ["problem.en.md", "problem.en.tex", "problem.md", "problem.tex"];
    let folders = ["statement", "problem_statement"].map(|folder| home.join(folder));
    folders.iter().flat_map(|folder| names.map(|name| folder.join(name))).find(|it| it.is_file())
}
