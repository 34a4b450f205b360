//! The one-line ways to test a solver: the search, enumeration, shrinking and quickcheck.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::{env, fmt};

use quickcheck::{Arbitrary, Gen, QuickCheck, TestResult, Testable};

use super::derived::InProcess;
use super::{Attempt, DECODER_CAP, Derived, Instance, Problem, attempt, every_draw};
use crate::base::rng::Rng;
use crate::search::{self, Progress, Report, Search, Settings, Sizes, Wish};

const QUICKCHECK_CASES: u64 = 10_000;

/// A check that could not be made, as when the oracle panics or no input is small enough.
#[derive(Debug)]
pub struct Error(pub(crate) anyhow::Error);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#}", self.0)
    }
}

impl std::error::Error for Error {}

/// Searches for ten seconds for an input on which `solver` disagrees with the oracle or panics,
/// and shrinks it. A solver that never returns cannot be stopped.
pub fn check<P: Problem>(solver: impl Fn(&P) -> P::Answer + Sync) -> Result<Report, Error> {
    check_with(&Settings::default(), solver)
}

/// [`check`] on a budget of your own.
pub fn check_with<P: Problem>(
    settings: &Settings,
    solver: impl Fn(&P) -> P::Answer + Sync,
) -> Result<Report, Error> {
    let solver = |input: &P| Ok(solver(input));
    search_in_process(settings, &Progress::default(), solver, |search| search.run(Vec::new()))
        .map_err(Error)
}

/// Hands `work` the search of `solver` against `P`'s oracle.
pub(crate) fn search_in_process<P: Problem, R>(
    settings: &Settings,
    progress: &Progress,
    solver: impl Fn(&P) -> Attempt<P::Answer> + Sync,
    work: impl FnOnce(&Search<Instance<P>, P::Answer>) -> R,
) -> R {
    let (source, reducer, judge, candidate) = (&Derived, &Derived, &Derived, &InProcess(solver));
    work(&Search { source, reducer, judge, candidate, settings, hints: &[], progress })
}

/// Every input of `size`, simplest first: once for each sequence of choices that draws it.
pub fn enumerate<P: Problem>(size: usize) -> impl Iterator<Item = P> {
    let all = P::SIZES.contains(&size).then(|| every_draw(move |choices| P::draw(size, choices)));
    all.into_iter().flatten()
}

impl<P: Problem> Instance<P> {
    /// The simplest input that shrinking reaches from this one on which `fails` still holds.
    #[must_use]
    pub fn shrink_while(self, mut fails: impl FnMut(&P) -> bool) -> Self {
        search::shrink_while(self, &Derived, |simpler: &Self| fails(simpler))
    }
}

/// Sizes go up to the generator's size, and favour the small ones.
impl<P: Problem> Arbitrary for Instance<P> {
    fn arbitrary(source: &mut Gen) -> Self {
        // quickcheck's integers favour 0 and the bounds, so a seed is made of plain picks.
        let nibbles: [u64; 16] = std::array::from_fn(|nibble| nibble as u64);
        let seed = (0..16).fold(0, |seed, _| seed << 4 | source.choose(&nibbles).unwrap_or(&0));
        let mut rng = Rng::new(seed);
        let largest = source.size().clamp(*P::SIZES.start(), *P::SIZES.end());
        let size = Sizes::new(*P::SIZES.start()..=largest, &[]).draw(&mut rng);
        Derived::make(Wish::new(size, rng.bits(), rng))
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        Box::new(search::one_step_simpler(self.clone(), &Derived).into_iter())
    }
}

/// The quickcheck property that `solver` agrees with the oracle, for the body of a test. It runs
/// `QUICKCHECK_TESTS` cases (10,000) from the seed `BANRYE_SEED` (0).
///
/// # Panics
/// With the shrunk judge text, both answers and the seed, if the property fails.
#[track_caller]
pub fn quickcheck<P: Problem>(solver: impl Fn(&P) -> P::Answer + 'static) {
    let seed = number_from("BANRYE_SEED").unwrap_or(0);
    let cases = number_from("QUICKCHECK_TESTS").unwrap_or(QUICKCHECK_CASES).max(1);
    if let Some(found) = quickcheck_failure(seed, cases, move |input: &P| Ok(solver(input))) {
        panic!(
            "quickcheck failed on case {}\n{}\nrepeat it with BANRYE_SEED={seed}",
            found.cases, found.disagreement
        );
    }
}

fn number_from(variable: &str) -> Option<u64> {
    let text = env::var(variable).ok()?;
    Some(text.parse().unwrap_or_else(|_| panic!("{variable} must be a whole number, not {text:?}")))
}

pub(crate) struct PropertyFailure {
    pub(crate) cases: u64,
    pub(crate) size: usize,
    pub(super) disagreement: String,
}

struct Agreement<P, F> {
    solver: F,
    cases: Cell<u64>,
    /// quickcheck keeps a failure's details to itself, so they leave this way.
    failure: Rc<RefCell<Option<PropertyFailure>>>,
    problem: std::marker::PhantomData<P>,
}

impl<P: Problem, F: Fn(&P) -> Attempt<P::Answer> + 'static> Testable for Agreement<P, F> {
    fn result(&self, source: &mut Gen) -> TestResult {
        self.cases.set(self.cases.get() + 1);
        let fails = |input: &P| attempt(|| (self.solver)(input)).ok() != Some(input.oracle());
        let case = Instance::<P>::arbitrary(source);
        if !fails(&case) {
            return TestResult::passed();
        }
        let case = case.shrink_while(fails);
        let disagreement = (case.disagreement(&case.oracle(), &self.solver))
            .unwrap_or_else(|| format!("input, on which it fails only at times:\n{case:?}"));
        let failure = PropertyFailure { cases: self.cases.get(), size: case.size(), disagreement };
        self.failure.replace(Some(failure));
        TestResult::failed()
    }
}

pub(crate) fn quickcheck_failure<P: Problem>(
    seed: u64,
    cases: u64,
    solver: impl Fn(&P) -> Attempt<P::Answer> + 'static,
) -> Option<PropertyFailure> {
    let failure = Rc::default();
    let property = Agreement {
        solver,
        cases: Cell::new(0),
        failure: Rc::clone(&failure),
        problem: Default::default(),
    };
    let source = Gen::from_size_and_seed(DECODER_CAP, seed);
    let outcome = QuickCheck::new().rng(source).tests(cases).max_tests(cases).quicktest(property);
    outcome.err().and_then(|_| failure.take())
}
