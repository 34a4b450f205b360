//! A valid input with its judge text, and the quickcheck property over such inputs.

use std::borrow::Cow;
use std::fmt;
use std::ops::Deref;
use std::str::FromStr;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use quickcheck::{Arbitrary, Gen};

use super::description::{domain, generate, sizes};
use super::{Described, Values};
use crate::api::{Error, assert_property, catch, disagreement, rng_from};
use crate::input::Domain;
use crate::input::model::Table;
use crate::input::validate::read_table;
use crate::search::{self, Case, Halt, Input, Reducer, Shrinker, through};
use crate::text::{TextError, excerpt, plain, unix_text};

/// Characters of an input that an error quotes.
const QUOTED: usize = 2000;

/// An input that meets the description of `P`. It dereferences to `P`, `Display` and `Debug` show
/// its judge text, `parse` makes one of judge text, and quickcheck can make and shrink one.
pub struct Valid<P> {
    input: Input,
    typed: Arc<P>,
}

/// Checks a file's bytes as the command line does.
pub(super) fn validate(domain: &Domain, bytes: &[u8]) -> Result<(Input, Table), TextError> {
    let text = unix_text(bytes)?;
    let is_plain = text.is_ascii() && text.ends_with('\n') && !text.contains('\u{1A}');
    domain.read_with_table(&if is_plain { text } else { plain(&text) })
}

/// For the engines that tests and fuzz targets call, where an error can only be a panic.
#[track_caller]
pub(super) fn or_panic<T>(result: Result<T>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error:#}"),
    }
}

impl<P: Described> Valid<P> {
    pub(super) fn new(domain: &Domain, (input, table): (Input, Table)) -> Result<Self> {
        let values = Values { model: domain.model(), table, text: input.as_str() };
        let typed = call("`read`", &input, || P::read(&values))?;
        Ok(Self { input, typed: Arc::new(typed) })
    }

    /// From an input that `domain` made.
    pub(super) fn of(domain: &Domain, input: &Input) -> Result<Self> {
        Self::new(domain, (input.clone(), read_table(domain.model(), input.as_str())?))
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let domain = domain::<P>()?;
        Self::new(domain, validate(domain, bytes)?)
    }

    /// The oracle's answer, if it reaches this far.
    pub(super) fn expected(&self) -> Result<Option<P::Answer>> {
        let answer = || (self.size() <= P::REACH && self.reaches()).then(|| self.oracle());
        call("the oracle", &self.input, answer)
    }

    pub(super) fn allows(&self, expected: &P::Answer, actual: &P::Answer) -> Result<bool> {
        if expected == actual {
            return Ok(true);
        }
        call("`accepts`", &self.input, || self.accepts(expected, actual))
    }

    /// The input and both answers, unless `solver` is right.
    fn disagreement(&self, solver: impl Fn(&P) -> P::Answer) -> Result<Option<String>> {
        let mut failure = None;
        let agree = |expected: &_, actual: &_| {
            self.allows(expected, actual).map_err(|error| failure = Some(error)).unwrap_or(true)
        };
        let found =
            disagreement(self, self.expected()?.as_ref(), P::show, || Ok(solver(self)), agree);
        failure.map_or(Ok(found), Err)
    }

    /// The same for the simplest input that shrinking reaches from this one.
    pub(super) fn refutation(&self, solver: impl Fn(&P) -> P::Answer) -> Result<Option<String>> {
        let Some(first) = self.disagreement(&solver)? else { return Ok(None) };
        let fails = |case: &Self| matches!(case.disagreement(&solver), Ok(Some(_)));
        let simplest = search::shrink_while(self.clone(), &ByDescription, fails);
        Ok(Some(simplest.disagreement(&solver)?.unwrap_or(first)))
    }

    /// The simplest input that shrinking reaches from this one on which `fails` still holds.
    #[must_use]
    pub fn shrink_while(self, mut fails: impl FnMut(&P) -> bool) -> Self {
        search::shrink_while(self, &ByDescription, |simpler: &Self| fails(simpler))
    }
}

/// Runs a part of the problem, whose panic is an error.
fn call<T>(part: &str, input: &Input, work: impl FnOnce() -> T) -> Result<T> {
    catch(work).map_err(|panic| {
        let lines = input.as_str().lines().take(QUOTED / 20).map(|line| excerpt(line, QUOTED));
        anyhow!("{part} {panic}\ninput:\n{}", Vec::from_iter(lines).join("\n"))
    })
}

/// The quickcheck property that `solver` agrees with the oracle, for the body of a test. It runs
/// `QUICKCHECK_TESTS` cases (10,000) from the seed `BANRYE_SEED` (0).
///
/// # Panics
/// With the shrunk judge text, both answers and the seed, if the property fails. Or with the place
/// of a mistake in the description.
#[track_caller]
pub fn quickcheck<P: Described>(solver: impl Fn(&P) -> P::Answer + 'static) {
    assert_property(P::REACH, &ByDescription, move |case: &Valid<P>| {
        or_panic(case.disagreement(&solver))
    });
}

struct ByDescription;

impl<P: Described> Reducer<Valid<P>> for ByDescription {
    fn reduce(&self, shrinker: &mut dyn Shrinker<Valid<P>>) -> Result<(), Halt> {
        let (domain, best) = (or_panic(domain::<P>()), shrinker.best().input.clone());
        domain.reduce(&mut through(shrinker, best, |input| or_panic(Valid::of(domain, input))))
    }
}

/// Sizes go up to the generator's size or the oracle's reach, and favour the small ones.
impl<P: Described> Arbitrary for Valid<P> {
    fn arbitrary(source: &mut Gen) -> Self {
        or_panic(domain::<P>().and_then(|domain| {
            let sizes = sizes::<P>(domain, source.size());
            Self::of(domain, &generate::<P>(domain, sizes, &mut rng_from(source))?)
        }))
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        Box::new(search::one_step_simpler(self.clone(), &ByDescription).into_iter())
    }
}

impl<P: Described> FromStr for Valid<P> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_bytes(text.as_bytes()).map_err(Error)
    }
}

impl<P: Described> Case for Valid<P> {
    fn size(&self) -> usize {
        self.input.size()
    }

    fn text(&self) -> Cow<'_, str> {
        self.input.text()
    }
}

impl<P> Clone for Valid<P> {
    fn clone(&self) -> Self {
        Self { input: self.input.clone(), typed: Arc::clone(&self.typed) }
    }
}

impl<P> Deref for Valid<P> {
    type Target = P;

    fn deref(&self) -> &P {
        &self.typed
    }
}

impl<P> fmt::Display for Valid<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.input.as_str())
    }
}

impl<P> fmt::Debug for Valid<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
