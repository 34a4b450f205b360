//! Running a Rust solver as a candidate, with a panic as a verdict.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use anyhow::Result;

use super::{Instance, Problem};
use crate::search::{Candidate, Fault, Outcome, Rigor, Verdict};

/// An answer, or why there is none.
pub(crate) type Attempt<A> = Result<A, Fault>;

thread_local! {
    static EXPECTING_PANIC: Cell<bool> = const { Cell::new(false) };
}

/// Runs `solve`, and turns its panic into a fault. The hook that was installed before still hears
/// every other panic; it must not hear these, since libFuzzer's aborts and the default one prints.
pub(crate) fn attempt<A>(solve: impl FnOnce() -> Attempt<A>) -> Attempt<A> {
    static QUIETEN: Once = Once::new();
    QUIETEN.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !EXPECTING_PANIC.get() {
                earlier(info);
            }
        }));
    });
    let outer = EXPECTING_PANIC.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(solve));
    EXPECTING_PANIC.set(outer);
    result.unwrap_or_else(|payload| {
        let message = (payload.downcast_ref::<&str>().copied())
            .or(payload.downcast_ref::<String>().map(String::as_str));
        let reason = format!("panicked: {}", message.unwrap_or("(no message)"));
        Err(Fault { verdict: Verdict::RuntimeError, reason, output: String::new() })
    })
}

pub(super) struct InProcess<F>(pub(super) F);

impl<P, F> Candidate<Instance<P>, P::Answer> for InProcess<F>
where
    P: Problem,
    F: Fn(&P) -> Attempt<P::Answer> + Sync,
{
    fn run(&self, case: &Instance<P>, _: Rigor) -> Result<Outcome<P::Answer>> {
        let answer = attempt(|| self.0(case));
        Ok(Outcome { answer, stderr: String::new(), rigor: Rigor::Exact, usage: None })
    }
}
