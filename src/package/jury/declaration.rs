//! The verdict that a package declares for a submission, and whether it gets that.

use anyhow::Result;
use regex_lite::Regex;

use super::grading::Grade;
use super::marks::Marker;
use super::{Jury, Test};
use crate::report::Finding;
use crate::search::Verdict;

pub(in crate::package) enum Declaration {
    /// What grading comes to.
    Overall(Verdict),
    /// Accepted by grading, but not with the best score.
    Partial,
    Each(Vec<Demand>),
}

/// What the verdicts on some tests must be.
#[derive(Clone, Default)]
pub(in crate::package) struct Demand {
    /// By their names; without it, all.
    pub(in crate::package) tests: Option<Regex>,
    /// Each must be one of these, and one of them must be one of those. An empty list asks nothing.
    pub(in crate::package) permitted: Vec<Verdict>,
    pub(in crate::package) required: Vec<Verdict>,
}

impl Demand {
    pub(in crate::package) fn new(permitted: &[Verdict], required: &[Verdict]) -> Self {
        Self { tests: None, permitted: permitted.to_vec(), required: required.to_vec() }
    }

    /// It gets one of these somewhere, and no other failure.
    pub(in crate::package) fn only(failures: &[Verdict]) -> Self {
        Self::new(&[&[Verdict::Passed], failures].concat(), failures)
    }

    pub(in crate::package) fn any_failure() -> Self {
        Self::new(&[], &[Verdict::WrongAnswer, Verdict::TimeLimit, Verdict::RuntimeError])
    }

    fn forbids(&self, verdict: Verdict) -> bool {
        !self.permitted.is_empty() && !self.permitted.contains(&verdict)
    }
}

impl Declaration {
    pub(in crate::package) fn is_accepted(&self) -> bool {
        let failures = Demand::any_failure().required;
        matches!(self, Self::Overall(Verdict::Passed))
            || failures.into_iter().all(|failure| self.forbids(failure))
    }

    /// Whether it must never run out of time.
    pub(super) fn bounds_time(&self) -> bool {
        matches!(self, Self::Overall(Verdict::Passed)) || self.forbids(Verdict::TimeLimit)
    }

    fn forbids(&self, verdict: Verdict) -> bool {
        let Self::Each(demands) = self else { return false };
        demands.iter().any(|demand| demand.tests.is_none() && demand.forbids(verdict))
    }

    pub(super) fn check(&self, jury: &Jury, name: &str, marker: &mut Marker) -> Result<Finding> {
        let Account { gets, test, instead_of } = match (self, &jury.grading) {
            (Self::Each(demands), _) => each(demands, &jury.tests, marker)?,
            (_, Some(grading)) => {
                self.overall(grading.grade(&jury.tests, marker)?, grading.best_score)
            }
            (_, None) => each(&[Demand::any_failure()], &jury.tests, marker)?,
        };
        let place = test.map(|test| format!(" on {}", test.name)).unwrap_or_default();
        Ok(match instead_of {
            None => {
                let time = marker.slowest_in_words();
                Finding::pass(format!("{name} {gets}{place}, as declared (slowest run {time})"))
            }
            Some(due) => {
                let summary = format!("{name} should {due}, but {gets}{place}");
                Finding::fault(summary, test.map(|test| test.input.clone()))
            }
        })
    }

    fn overall<'a>(
        &self,
        Grade { verdict, score, test }: Grade<'a>,
        best: Option<f64>,
    ) -> Account<'a> {
        let is_partial = verdict == Verdict::Passed && best.is_some_and(|best| best != score);
        let gets = match best {
            Some(_) if verdict == Verdict::Passed => {
                format!("is accepted with a score of {}", (score * 1e4).round() / 1e4)
            }
            _ => got(verdict),
        };
        let instead_of = match self {
            Self::Overall(due) => (*due != verdict).then(|| wanted(&[*due])),
            _ => (!is_partial).then(|| "get only some of the score".to_owned()),
        };
        Account { gets, test, instead_of }
    }
}

/// "gets wrong-answer", where, and what it should do instead, if anything.
struct Account<'a> {
    gets: String,
    test: Option<&'a Test>,
    instead_of: Option<String>,
}

fn each<'a>(demands: &[Demand], tests: &'a [Test], marker: &mut Marker) -> Result<Account<'a>> {
    let mut account = Account { gets: got(Verdict::Passed), test: None, instead_of: None };
    for demand in demands {
        let mut is_met = demand.required.is_empty();
        let is_meant =
            |test: &&Test| demand.tests.as_ref().is_none_or(|it| it.is_match(&test.name));
        for test in tests.iter().filter(is_meant) {
            if is_met && demand.permitted.is_empty() {
                break;
            }
            let verdict = marker.mark(test)?.verdict;
            if demand.forbids(verdict) {
                let due =
                    if demand.required.is_empty() { &demand.permitted } else { &demand.required };
                return Ok(Account {
                    gets: got(verdict),
                    test: Some(test),
                    instead_of: Some(wanted(due)),
                });
            } else if verdict != Verdict::Passed && account.test.is_none() {
                (account.gets, account.test) = (got(verdict), Some(test));
            }
            is_met |= demand.required.contains(&verdict);
        }
        if !is_met {
            return Ok(Account { instead_of: Some(wanted(&demand.required)), ..account });
        }
    }
    Ok(account)
}

fn got(verdict: Verdict) -> String {
    if verdict == Verdict::Passed { "is accepted".to_owned() } else { format!("gets {verdict}") }
}

fn wanted(verdicts: &[Verdict]) -> String {
    let wanted = |&verdict: &Verdict| match verdict {
        Verdict::Passed => "be accepted".to_owned(),
        failure => format!("get {failure}"),
    };
    Vec::from_iter(verdicts.iter().map(wanted)).join(" or ")
}
