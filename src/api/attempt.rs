//! Calling a Rust solver, with a panic as a verdict.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::search::{Case, Fault, Outcome, Rigor, Verdict};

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

/// The same as a candidate's run.
pub(crate) fn run_in_process<A>(solve: impl FnOnce() -> Attempt<A>) -> Outcome<A> {
    let answer = attempt(solve);
    Outcome { answer, stderr: String::new(), rigor: Rigor::Exact, usage: None, cost: None }
}

/// The input and both answers, unless `solve` gives the `expected` one, or any if none is.
pub(crate) fn disagreement<A: PartialEq>(
    case: &impl Case,
    expected: Option<&A>,
    show: fn(&A) -> String,
    solve: impl FnOnce() -> Attempt<A>,
) -> Option<String> {
    let actual = match attempt(solve) {
        Ok(actual) if expected.is_none_or(|expected| actual == *expected) => return None,
        Ok(actual) => show(&actual),
        Err(fault) => fault.reason,
    };
    let expected = expected.map_or("(beyond the oracle's reach)".to_owned(), show);
    Some(format!("input:\n{}\nexpected: {expected}\nactual:   {actual}", case.text().trim_end()))
}
