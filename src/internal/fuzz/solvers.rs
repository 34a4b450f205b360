//! The targets of the built-in problems.

use std::env;
use std::sync::{LazyLock, Mutex};

use crate::api::Instance;
use crate::api::libfuzzer::{ByteMutator, crash_file, give_up, put_child, put_mutant, quoted};
use crate::base::rng::Rng;
use crate::base::sync::lock;
use crate::builtin::{Builtin, mutate};
use crate::internal::Shipped;

/// One mutation in this many is libFuzzer's own, which knows the operands of recent comparisons.
const BYTEWISE_ODDS: usize = 8;
/// The bytes that it may add.
const GROWTH: usize = 8;

static CHOSEN: LazyLock<Option<String>> =
    LazyLock::new(|| env::var("BANRYE_SOLVER").ok().filter(|name| !name.is_empty()));

/// Asserts that every solver, or the one that `BANRYE_SOLVER` names, agrees with the oracle.
pub fn fuzz_solvers<P: Shipped>(case: &Instance<P>) {
    fuzz_watched_solvers(case, |_| {});
}

/// The same, and `set_watching` hears when the solvers start and when they end.
pub fn fuzz_watched_solvers<P: Shipped>(case: &Instance<P>, set_watching: impl Fn(bool)) {
    let solvers = P::solvers_called(CHOSEN.as_deref())
        .unwrap_or_else(|error| give_up(format_args!("BANRYE_SOLVER: {error}")));
    // The quickest oracle could otherwise be set against itself.
    let expected = if solvers[0].is_oracle() { case.oracle() } else { case.quick_oracle() };
    set_watching(true);
    for solver in solvers {
        if let Some(disagreement) = case.disagreement(&expected, |input| solver.answer(input)) {
            assert!(expected == case.oracle(), "the oracles disagree on this input:\n{case:?}");
            let replay = replay_command(P::FACTS.name, &case.bytes);
            panic!(
                "{} disagrees with the oracle\n{disagreement}\nshrink it with: {replay}\n",
                solver.name
            );
        }
    }
    set_watching(false);
}

fn replay_command(problem: &str, bytes: &[u8]) -> String {
    let file = crash_file(bytes);
    let mut command = format!("banrye replay {}", quoted(&file));
    if !file.parent().is_some_and(|folder| folder.ends_with(problem)) {
        command += &format!(" --problem {problem}");
    }
    if let Some(solver) = CHOSEN.as_deref() {
        command += &format!(" --solver {solver}");
    }
    command
}

/// The mutator and the crossover of a built-in problem.
pub struct Mutator<P> {
    /// The latest mutant and its bytes. libFuzzer mostly goes on from it, which then needs no decoding.
    latest: Mutex<Option<(Vec<u8>, P)>>,
}

impl<P: Shipped> Mutator<P> {
    /// One that has made nothing yet.
    #[expect(clippy::new_without_default, reason = "it is only ever a static")]
    pub const fn new() -> Self {
        Self { latest: Mutex::new(None) }
    }

    /// The body of a `fuzz_mutator!`.
    pub fn mutate(
        &self,
        data: &mut [u8],
        size: usize,
        most: usize,
        seed: u32,
        bytewise: ByteMutator,
    ) -> usize {
        let (rng, mut latest) = (&mut Rng::new(seed.into()), lock(&self.latest));
        let mutant: Option<P> = match &*latest {
            _ if rng.one_in(BYTEWISE_ODDS) => {
                let mut copy = [&data[..size], &[0; GROWTH]].concat();
                let len = bytewise(&mut copy, size, size + GROWTH);
                mutate::affordable(Instance::<P>::from_bytes(&copy[..len]).elements(), rng)
            }
            Some((bytes, parent)) if *bytes == data[..size] => mutate::mutant(parent, rng),
            _ => mutate::mutant(&*Instance::from_bytes(&data[..size]), rng),
        };
        let Some(mutant) = mutant else { return 0 };
        let (bytes, _) = latest.insert((mutant.encoded(), mutant));
        put_mutant(data, size, most, Some(bytes))
    }

    /// The body of a `fuzz_crossover!`.
    pub fn cross(&self, parent: &[u8], donor: &[u8], out: &mut [u8], seed: u32) -> usize {
        put_child(parent, out, seed, |rng| {
            let [parent, donor] = [parent, donor].map(Instance::<P>::from_bytes);
            mutate::child(&*parent, &*donor, rng).as_ref().map(Builtin::encoded)
        })
    }
}
