//! What [`fuzz_described!`](crate::fuzz_described) expands to. Nothing else here is public API.

use std::fmt;
use std::sync::Once;

use arbitrary::{Arbitrary, Unstructured};

use super::description::{domain, generate, sizes};
use super::valid::{or_panic, validate};
use super::{Described, Valid};
use crate::api::fuzzed_size;
use crate::api::libfuzzer::{ByteMutator, crash_file, give_up, put_child, put_mutant, quoted};
use crate::base::rng::Rng;
use crate::input::Domain;
use crate::search::{Case, Input};
use crate::text::inline_excerpt;

/// One mutant in this many is a new input.
const FRESH_ODDS: usize = 16;
/// One in this many gets a number that libFuzzer proposes, out of a few.
const PROPOSED_ODDS: usize = 4;
const PROPOSALS: usize = 16;
/// How many of the smallest inputs are made, to see whether any fits in libFuzzer's limit on length.
const FITTINGS: usize = 16;
const SHOWN_JUNK: usize = 60;
/// Values to an element, roughly: sizes here count values, and the mutants' limit is in elements.
const ELEMENT: usize = 4;

/// A whole fuzz target, which asserts that a solver `fn(&P) -> P::Answer` of a
/// [`Described`](crate::described::Described) problem agrees with its oracle. The fuzz crate
/// depends on `libfuzzer-sys` as usual.
///
/// ```ignore
/// #![no_main]
/// banrye::fuzz_described!(my_crate::solve);
/// ```
///
/// Its corpus and crash files are judge text. Every mutant is valid and within the oracle's reach.
#[macro_export]
macro_rules! fuzz_described {
    ($solver:expr $(,)?) => {
        ::libfuzzer_sys::fuzz_target!(
            |text: $crate::described::fuzz::JudgeText<'_>| -> ::libfuzzer_sys::Corpus {
                match $crate::described::fuzz::run($solver, text.0) {
                    true => ::libfuzzer_sys::Corpus::Keep,
                    false => ::libfuzzer_sys::Corpus::Reject,
                }
            }
        );
        ::libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
            let bytewise = ::libfuzzer_sys::fuzzer_mutate;
            $crate::described::fuzz::mutate($solver, data, size, most, seed, bytewise)
        });
        ::libfuzzer_sys::fuzz_crossover!(|parent: &[u8],
                                          donor: &[u8],
                                          out: &mut [u8],
                                          seed: u32| {
            $crate::described::fuzz::cross($solver, parent, donor, out, seed)
        });
    };
}

/// A file's bytes, which cargo-fuzz then shows as text.
pub struct JudgeText<'a>(pub &'a [u8]);

impl<'a> Arbitrary<'a> for JudgeText<'a> {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        bytes.bytes(bytes.len()).map(Self)
    }
}

impl fmt::Debug for JudgeText<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(self.0))
    }
}

fn domain_or_end<P: Described>() -> &'static Domain {
    domain::<P>().unwrap_or_else(|error| give_up(error))
}

/// Checks `solver` on `bytes`, and says whether libFuzzer may keep them.
pub fn run<P: Described>(solver: impl Fn(&P) -> P::Answer, bytes: &[u8]) -> bool {
    let domain = domain_or_end::<P>();
    let case = match validate(domain, bytes) {
        Ok(read) => Valid::<P>::new(domain, read).unwrap_or_else(|error| give_up(error)),
        // libFuzzer starts from a blank one, and warns of its instrumentation if it keeps nothing.
        Err(_) if bytes.trim_ascii().is_empty() => return true,
        Err(error) => {
            let junk = inline_excerpt(&String::from_utf8_lossy(bytes), SHOWN_JUNK);
            eprintln!("warning: skipped `{junk}`, which is not a valid input: {error}");
            return false;
        }
    };
    if let Some(refutation) = or_panic(case.refutation(solver)) {
        let file = quoted(&crash_file(bytes));
        panic!(
            "the solver disagrees with the oracle; shrunk, the case is this\n{refutation}\n\
             save it with: banrye replay {file} --program SOLVER.rs --sanitize --save DIR\n"
        );
    }
    true
}

/// The body of a `fuzz_mutator!`. The solver only tells the problem.
pub fn mutate<P: Described>(
    _: impl Fn(&P) -> P::Answer,
    data: &mut [u8],
    size: usize,
    most: usize,
    seed: u32,
    bytewise: ByteMutator,
) -> usize {
    let rng = &mut Rng::new(seed.into());
    // First, while the latest comparisons that libFuzzer remembers are still the solver's.
    let proposed = rng.one_in(PROPOSED_ODDS).then(|| [(); PROPOSALS].map(|()| propose(bytewise)));
    let domain = domain_or_end::<P>();
    let parent = validate(domain, &data[..size]).ok().map(|(parent, _)| parent);
    static HAS_ROOM: Once = Once::new();
    HAS_ROOM.call_once(|| {
        if parent.is_none() {
            ensure_room::<P>(domain, most);
        }
    });
    let parent = parent.filter(|it| is_affordable::<P>(domain, it, rng) && !rng.one_in(FRESH_ODDS));
    let mutant = match parent {
        Some(parent) => (proposed.into_iter().flatten().flatten())
            .find_map(|number| domain.plant(&parent, number, P::REACH, rng))
            .or_else(|| domain.mutate(&parent, P::REACH, &[], rng)),
        // A value takes a byte at least.
        None => generate::<P>(domain, sizes::<P>(domain, most), rng).ok(),
    };
    put_mutant(data, size, most, mutant.as_ref().map(|it| it.as_str().as_bytes()))
}

/// Where no input fits, libFuzzer would run for ever and check nothing.
fn ensure_room<P: Described>(domain: &Domain, most: usize) {
    let (mut shortest, rng) = (usize::MAX, &mut Rng::new(0));
    for _ in 0..FITTINGS {
        let input = generate::<P>(domain, sizes::<P>(domain, 0), rng);
        shortest = shortest.min(input.unwrap_or_else(|error| give_up(error)).as_str().len());
    }
    if shortest > most {
        give_up(format_args!("inputs take {shortest} bytes or more; raise -max_len from {most}"));
    }
}

/// A number from libFuzzer's own mutator, which at times is an operand of a recent comparison.
/// Otherwise it has mostly changed one byte, and such a number is not worth a run.
fn propose(bytewise: ByteMutator) -> Option<i64> {
    let mut bytes = [0; 8];
    bytewise(&mut bytes, 8, 8);
    let changed = bytes.iter().filter(|&&byte| byte != 0 && byte != 0xFF).count();
    (changed > 1).then(|| i64::from_le_bytes(bytes))
}

fn is_affordable<P: Described>(domain: &Domain, parent: &Input, rng: &mut Rng) -> bool {
    let elements = parent.size().saturating_sub(domain.smallest()) / ELEMENT;
    parent.size() <= P::REACH && fuzzed_size(elements, rng) >= elements
}

/// The body of a `fuzz_crossover!`. The solver only tells the problem.
pub fn cross<P: Described>(
    _: impl Fn(&P) -> P::Answer,
    parent: &[u8],
    donor: &[u8],
    out: &mut [u8],
    seed: u32,
) -> usize {
    put_child(parent, out, seed, |rng| {
        let domain = domain_or_end::<P>();
        let parent = validate(domain, parent).ok().map(|(parent, _)| parent);
        let parent = parent.filter(|it| is_affordable::<P>(domain, it, rng))?;
        let (_, donor) = validate(domain, donor).ok()?;
        Some(domain.cross(&parent, &donor, P::REACH, rng)?.as_str().into())
    })
}
