//! A quickcheck property over any kind of case: seeded, and shrunk by the search's own loop.

use std::cell::{Cell, RefCell};
use std::env;
use std::ops::RangeInclusive;
use std::rc::Rc;

use quickcheck::{Arbitrary, Gen, QuickCheck, TestResult, Testable};

use crate::base::rng::Rng;
use crate::search::{self, Case, Reducer, Sizes, Wish};

const CASES: u64 = 10_000;

pub(crate) fn rng_from(source: &mut Gen) -> Rng {
    // quickcheck's integers favour 0 and the bounds, so a seed is made of plain picks.
    let nibbles: [u64; 16] = std::array::from_fn(|nibble| nibble as u64);
    Rng::new((0..16).fold(0, |seed, _| seed << 4 | source.choose(&nibbles).unwrap_or(&0)))
}

/// A wish for any shape, and mostly for a small size.
pub(crate) fn wish_within(sizes: RangeInclusive<usize>, rng: &mut Rng) -> Wish<'static> {
    let wish = Wish::new(Sizes::new(sizes, &[]).draw(rng), rng.bits(), rng.clone());
    *rng = Rng::new(rng.bits());
    wish
}

/// Panics with the `complaint` about the simplest case that it has one about.
#[track_caller]
pub(crate) fn assert_property<C: Case + Arbitrary>(
    largest: usize,
    reducer: &'static dyn Reducer<C>,
    complaint: impl Fn(&C) -> Option<String> + 'static,
) {
    let seed = number_from("BANRYE_SEED").unwrap_or(0);
    let cases = number_from("QUICKCHECK_TESTS").unwrap_or(CASES).max(1);
    if let Some(found) = property_failure(seed, cases, largest, reducer, complaint) {
        panic!(
            "quickcheck failed on case {}\n{}\nrepeat it with BANRYE_SEED={seed}",
            found.cases, found.complaint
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
    complaint: String,
}

struct Property<C: 'static, F> {
    reducer: &'static dyn Reducer<C>,
    complaint: F,
    cases: Cell<u64>,
    /// quickcheck keeps a failure's details to itself, so they leave this way.
    failure: Rc<RefCell<Option<PropertyFailure>>>,
}

impl<C: Case + Arbitrary, F: Fn(&C) -> Option<String> + 'static> Testable for Property<C, F> {
    fn result(&self, source: &mut Gen) -> TestResult {
        self.cases.set(self.cases.get() + 1);
        let fails = |case: &C| (self.complaint)(case).is_some();
        let case = C::arbitrary(source);
        if !fails(&case) {
            return TestResult::passed();
        }
        let case = search::shrink_while(case, self.reducer, fails);
        let complaint = (self.complaint)(&case)
            .unwrap_or_else(|| format!("input, on which it fails only at times:\n{}", case.text()));
        let failure = PropertyFailure { cases: self.cases.get(), size: case.size(), complaint };
        self.failure.replace(Some(failure));
        TestResult::failed()
    }
}

pub(crate) fn property_failure<C: Case + Arbitrary>(
    seed: u64,
    cases: u64,
    largest: usize,
    reducer: &'static dyn Reducer<C>,
    complaint: impl Fn(&C) -> Option<String> + 'static,
) -> Option<PropertyFailure> {
    let failure = Rc::default();
    let property =
        Property { reducer, complaint, cases: Cell::new(0), failure: Rc::clone(&failure) };
    let source = Gen::from_size_and_seed(largest, seed);
    let outcome = QuickCheck::new().rng(source).tests(cases).max_tests(cases).quicktest(property);
    outcome.err().and_then(|_| failure.take())
}
