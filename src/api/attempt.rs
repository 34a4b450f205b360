//! Calling a Rust solver, with a panic as a verdict.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::search::{Fault, Verdict};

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
