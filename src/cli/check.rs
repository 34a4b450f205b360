//! `check`: someone's program against a problem's oracle.

use std::env;
use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::args::{Check, HelperFlags};
use super::bar::with_bar;
use super::console::Console;
use super::contest::Contest;
use super::page::Page;
use super::target::{Located, Target};
use super::{ask, import, saved};
use crate::files;
use crate::package::{self, Package};
use crate::run::Submission;
use crate::search::{Feedback, Settings};

pub(super) fn run(args: &Check, console: &Console) -> Result<()> {
    while check(args, console)? {
        console.start_over();
    }
    Ok(())
}

/// Whether a question was answered, so that the search is to go on.
fn check(args: &Check, console: &Console) -> Result<bool> {
    let (problem, submission) = operands(args)?;
    let mut page = Page::open(&args.page)?;
    let usual = args.budget.settings();
    let (is_strict, is_bounded) = (usual.time.is_some(), usual.time.is_none());
    let settings = Settings { is_strict, is_bounded, feedback: feedback()?, ..usual };
    let (is_counted, oracle_time) = (settings.is_counted(), settings.time.map(|it| it / 4));
    let options = package::Options { is_counted, oracle_time, ..args.running.options() };
    let target = match problem {
        Some(problem) => Located::find(problem)?.open(&options, console)?,
        None => {
            let HelperFlags { generator, validator } = &args.helpers;
            Target::from(package::from_helpers(generator, validator.as_deref(), &options)?)
        }
    };
    let task = &*target.task;
    let contest = Contest::prepare(&target, &submission, &args.running)?;
    let earlier = saved::earlier(task, console)?;
    let package = target.package.as_deref();
    let shows_failure = !console.is_json() && !package.is_some_and(Package::has_doubts);
    let report = with_bar(task.name(), &settings, shows_failure, |progress| {
        contest.search(&settings, progress, |search| match package {
            Some(package) => package.check(search, &earlier),
            None => search.run(earlier.clone()),
        })
    })?;
    let mut full = contest.full_report(&report);
    if let Some((found, refutation)) = report.counterexample.as_ref().zip(full.refutation.as_mut())
    {
        full.saved = saved::keep(task, found, console);
        refutation.repeat = match full.saved.as_deref().zip(problem) {
            Some((saved, problem)) => contest.replay_command(saved, problem, found),
            None => same_command(args.budget.seed.is_none().then_some(settings.seed)),
        };
    }
    contest.diagnose((&report, &mut full), &settings, &args.why, console);
    console.report(&full)?;
    page.add(&full, console)?;
    match full.questions().first().zip(report.counterexample.as_ref()) {
        Some((question, found)) => ask::settle(question, &found.input, console),
        None => Ok(false),
    }
}

/// The kinds that `BANRYE_FEEDBACK` names, so that each can be measured; without it, all.
fn feedback() -> Result<Feedback> {
    const KINDS: [&str; 3] = ["comparisons", "cost", "attacks"];
    let named = env::var("BANRYE_FEEDBACK").unwrap_or_else(|_| KINDS.join(","));
    let named: Vec<&str> = named.split(',').filter(|kind| !kind.is_empty()).collect();
    if let Some(other) = named.iter().find(|kind| !KINDS.contains(kind)) {
        bail!("BANRYE_FEEDBACK names `{other}`, which is none of {}", KINDS.join(", "));
    }
    let [comparisons, cost, attacks] = KINDS.map(|kind| named.contains(&kind));
    Ok(Feedback { comparisons, cost, attacks })
}

/// The problem, unless helpers stand in for one, and the program.
fn operands(args: &Check) -> Result<(Option<&Path>, Submission)> {
    let mut operands = args.problem.iter().chain(&args.program);
    let problem = match args.helpers.generator[..] {
        [_, ..] => None,
        [] => {
            Some(operands.next().context("name a problem and a program: banrye check 2346 my.py")?)
        }
    };
    let submission = match (operands.next(), &args.command[..]) {
        (Some(file), []) => Submission::File(file.clone()),
        (None, [_, ..]) => Submission::Command(args.command.clone()),
        (None, []) => bail!(
            "name the problem and then a source file, or a command after `--`: banrye check 2346 my.py"
        ),
        (Some(_), _) => bail!("name either a source file or a command after `--`, not both"),
    };
    if let (Some(first), Submission::File(second)) = (problem, &submission) {
        let is_problem =
            |path: &Path| Located::find(path).is_ok_and(|located| located.is_certain());
        ensure!(
            is_problem(first) || !is_problem(second),
            "the problem comes first: banrye check {}",
            files::command_line([second, first].map(OsString::from))
        );
    }
    ensure!(
        operands.next().is_none(),
        "--generator and --oracle take the problem's place, so name only the program"
    );
    Ok((problem.map(|problem| problem.as_path()), submission))
}

/// The command that is running, with `seed` added.
pub(super) fn same_command(seed: Option<u64>) -> String {
    let mut words: Vec<OsString> =
        env::args_os().map(|word| import::without_secrets(word.as_ref()).into()).collect();
    words[0] = "banrye".into();
    let own = words.iter().position(|word| word == "--").unwrap_or(words.len());
    words.splice(
        own..own,
        seed.into_iter().flat_map(|seed| ["--seed".into(), seed.to_string().into()]),
    );
    files::command_line(words)
}
