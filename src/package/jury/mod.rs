//! What a contest's package has beyond a problem: named tests, and submissions with the verdicts
//! that they should get.

mod declaration;
pub(super) mod grading;
mod marks;
mod poll;

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result};
pub(super) use declaration::{Declaration, Demand};
use grading::Grading;
use marks::Marker;
pub(super) use marks::as_packages_know_it;
pub(super) use poll::Poll;

use super::opened::Package;
use crate::base::interrupt;
use crate::base::lazy::in_parallel;
use crate::base::units::{counted, show_time};
use crate::judge::blame::Blame;
use crate::judge::helper::Helper;
use crate::judge::kattis::Flags;
use crate::judge::validators::{Arguments, Validators};
use crate::report::Finding;
use crate::search::{Input, Rigor};
use crate::task::Invalid;

/// For the runs from which the time limit is derived.
const AMPLE_TIME: Duration = Duration::from_secs(60);
const MOST_FAULTS_LISTED: usize = 10;

pub(super) struct Jury {
    pub(super) tests: Vec<Test>,
    /// Where a verdict is worked out group by group.
    pub(super) grading: Option<Grading>,
    /// Those that can be run here.
    pub(super) submissions: Vec<Submission>,
    /// How the time limit follows from the submissions, where none is stated.
    pub(super) timing: Option<Timing>,
    pub(super) derived_limit: OnceLock<Duration>,
}

pub(super) struct Test {
    /// As the package knows it: `secret/group1/03`.
    pub(super) name: String,
    pub(super) input: Input,
    pub(super) answer: Option<(PathBuf, Arc<[u8]>)>,
    pub(super) is_sample: bool,
    /// For the input validators, and for the output validator.
    pub(super) arguments: Arguments,
    pub(super) flags: Flags,
}

pub(super) struct Submission {
    pub(super) name: String,
    pub(super) program: Helper,
    pub(super) declared: Declaration,
}

/// The limit is the slowest run times the `multiplier`, rounded up to the `resolution`.
#[derive(Clone, Copy)]
pub(super) struct Timing {
    pub(super) multiplier: f64,
    pub(super) resolution: Duration,
}

impl Jury {
    pub(super) fn accepted(&self) -> impl Iterator<Item = &Helper> {
        self.submissions.iter().filter(|it| it.declared.is_accepted()).map(|it| &it.program)
    }

    /// Of the accepted submissions that can be built, the one that is likeliest to be fast.
    pub(super) fn oracle(&self) -> Option<&Helper> {
        let mut accepted = Vec::from_iter(self.accepted());
        accepted.sort_by_key(|it| it.language().map(|language| language.time_factor()));
        accepted.into_iter().find(|it| it.program().is_ok())
    }

    /// Whether each test is valid for its own group.
    pub(super) fn check_inputs(&self, validators: &Validators) -> Result<Vec<Finding>> {
        let check = |test: &Test| {
            let verdict = validators.check_for(&test.arguments, &test.input, Rigor::Quick)?;
            let verdict = match verdict {
                Err(_) => validators.check_for(&test.arguments, &test.input, Rigor::Exact)?,
                valid => valid,
            };
            Ok(verdict.err().map(|Invalid(why)| {
                let summary = format!("the test {} is not valid: {why}", test.name);
                Finding::fault(summary, Some(test.input.clone()))
            }))
        };
        let mut faults = Vec::from_iter(in_parallel(&self.tests, check)?.into_iter().flatten());
        let more = faults.drain(faults.len().min(MOST_FAULTS_LISTED)..).count() as u64;
        faults.extend(
            (more > 0)
                .then(|| Finding::fault(format!("nor are {}", counted(more, "more test")), None)),
        );
        let valid =
            || Finding::pass(format!("{}: valid", counted(self.tests.len() as u64, "test")));
        Ok(if faults.is_empty() { vec![valid()] } else { faults })
    }

    /// Whether each submission gets its verdict.
    pub(super) fn check_submissions(&self, package: &Package) -> Result<Vec<Finding>> {
        if self.accepted().next().is_none() {
            let summary = "there is no accepted submission that can be run here".to_owned();
            return Ok(vec![Finding::fault(summary, None)]);
        }
        let (timed, others) = self.submissions.iter().partition(|it| self.bounds_time(it));
        let mut findings = self.time(package, timed)?;
        let limit = package.time_limit();
        findings.extend(self.judge(package, others, limit)?.into_iter().map(|it| it.0));
        Ok(findings)
    }

    /// Runs the submissions that decide the time limit.
    pub(super) fn derive_time_limit(&self, package: &Package) -> Result<()> {
        let timed = self.submissions.iter().filter(|it| self.bounds_time(it));
        self.time(package, timed.collect()).map(drop)
    }

    fn bounds_time(&self, submission: &Submission) -> bool {
        self.timing.is_some() && submission.declared.bounds_time()
    }

    fn time(&self, package: &Package, submissions: Vec<&Submission>) -> Result<Vec<Finding>> {
        let Some(Timing { multiplier, resolution }) = self.timing else { return Ok(Vec::new()) };
        let (mut findings, times): (Vec<_>, Vec<_>) =
            self.judge(package, submissions, AMPLE_TIME)?.into_iter().unzip();
        let slowest = times.into_iter().max().unwrap_or_default();
        let steps = (slowest.div_duration_f64(resolution) * multiplier).ceil().max(1.0);
        let limit = Duration::try_from_secs_f64(resolution.as_secs_f64() * steps)
            .context("the time limit is out of range")?;
        let (limit, slowest) = (*self.derived_limit.get_or_init(|| limit), show_time(slowest));
        findings.push(Finding::pass(format!(
            "the time limit is {}: {multiplier} times the slowest of those runs, {slowest}, rounded up",
            show_time(limit)
        )));
        Ok(findings)
    }

    /// What is found of each, with its slowest run within the limit.
    fn judge(
        &self,
        package: &Package,
        submissions: Vec<&Submission>,
        time: Duration,
    ) -> Result<Vec<(Finding, Duration)>> {
        in_parallel(&submissions, |submission| {
            let failed = |why: String| Finding::fault(format!("{}: {why}", submission.name), None);
            let program = match submission.program.program() {
                Ok(program) => program,
                Err(error) if interrupt::requested() => return Err(error),
                Err(error) => {
                    let said = error.root_cause().to_string();
                    let complaint = said.lines().find(|line| line.to_lowercase().contains("error"));
                    let complaint = complaint.or(said.lines().next()).unwrap_or_default();
                    return Ok((
                        failed(format!("it cannot be built here: {complaint}")),
                        Duration::ZERO,
                    ));
                }
            };
            let mut marker = Marker::new(package, program, time, submission.declared.bounds_time());
            let finding = match submission.declared.check(self, &submission.name, &mut marker) {
                Err(error) if error.is::<Blame>() => failed(error.downcast::<Blame>()?.account()),
                finding => finding?,
            };
            Ok((finding, marker.slowest))
        })
    }
}
