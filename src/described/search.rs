//! The search's roles, for a description and a Rust solver.

use std::marker::PhantomData;
use std::ops::RangeInclusive;

use anyhow::Result;

use super::description::domain;
use super::{Described, Valid};
use crate::api::{Error, on_a_deep_stack, run_in_process};
use crate::input::Domain;
use crate::search::{
    Breeder, Candidate, Case, Enumeration, Input, Judge, Outcome, Progress, Report, Rigor, Ruling,
    Search, Settings, Source, Wish,
};

/// Searches for ten seconds for an input on which `solver` disagrees with the oracle or panics,
/// and shrinks it. It ends on the largest inputs, and a solver that never returns cannot be stopped.
///
/// # Errors
/// If the description has a mistake, or a method of the problem panics.
pub fn check<P: Described>(solver: impl Fn(&P) -> P::Answer + Sync) -> Result<Report, Error> {
    check_with(&Settings::default(), solver)
}

/// [`check`] on a budget of your own.
///
/// # Errors
/// As for [`check`].
pub fn check_with<P: Described>(
    settings: &Settings,
    solver: impl Fn(&P) -> P::Answer + Sync,
) -> Result<Report, Error> {
    let domain = domain::<P>().map_err(Error)?;
    let (source, progress) = (&Bred(domain), &Progress::default());
    let trial = &Trial { domain, solver, problem: PhantomData };
    let (reducer, judge, candidate) = (domain, trial, trial);
    let search = || {
        Search { source, reducer, judge, candidate, settings, hints: &[], progress }.run(Vec::new())
    };
    on_a_deep_stack(search).map_err(Error)
}

/// A domain whose inputs the search may breed.
struct Bred(&'static Domain);

impl Source<Input> for Bred {
    fn sizes(&self) -> Option<RangeInclusive<usize>> {
        self.0.sizes()
    }

    fn samples(&self) -> Result<Vec<Input>> {
        self.0.samples()
    }

    fn enumerate(&self, size: usize, limit: u64) -> Option<Enumeration<'_, Input>> {
        self.0.enumerate(size, limit)
    }

    fn generate(&self, wish: Wish<'_>) -> Result<Option<Input>> {
        self.0.generate(wish)
    }

    fn breeder(&self) -> Option<&dyn Breeder<Input>> {
        Some(self)
    }
}

impl Breeder<Input> for Bred {
    fn mutate(&self, parent: &Input, mut wish: Wish<'_>) -> Result<Option<Input>> {
        Ok(self.0.mutate(parent, wish.size, wish.hints, &mut wish.rng))
    }
}

/// The oracle as the judge, and the solver as the candidate.
struct Trial<P, F> {
    domain: &'static Domain,
    solver: F,
    problem: PhantomData<P>,
}

impl<P: Described, F: Sync> Judge<Input, P::Answer> for Trial<P, F> {
    fn expect(&self, case: &Input, _: Rigor) -> Result<Option<P::Answer>> {
        if self.is_within_reach(case) {
            Valid::<P>::of(self.domain, case)?.expected()
        } else {
            Ok(None)
        }
    }

    fn rule(
        &self,
        case: &Input,
        expected: &P::Answer,
        actual: &P::Answer,
        _: Rigor,
    ) -> Result<Ruling> {
        let is_right =
            expected == actual || Valid::<P>::of(self.domain, case)?.allows(expected, actual)?;
        Ok(if is_right { Ruling::Accepted } else { Ruling::Rejected(String::new()) })
    }

    fn is_within_reach(&self, case: &Input) -> bool {
        case.size() <= P::REACH
    }

    fn reach(&self) -> Option<usize> {
        Some(P::REACH)
    }

    fn show(&self, answer: &P::Answer) -> String {
        P::show(answer)
    }
}

impl<P: Described, F: Fn(&P) -> P::Answer + Sync> Candidate<Input, P::Answer> for Trial<P, F> {
    fn run(&self, case: &Input, _: Rigor) -> Result<Outcome<P::Answer>> {
        let typed = Valid::<P>::of(self.domain, case)?;
        Ok(run_in_process(|| Ok((self.solver)(&typed))))
    }
}
