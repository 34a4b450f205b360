//! What must not outlive us, such as a child process or a temporary folder. It is kept here and
//! not by its user, so that it can be dropped even when that thread is stuck.

use std::collections::BTreeMap;
use std::sync::{Mutex, RwLock};
use std::{io, mem};

use super::sync::lock;

/// By age.
static KEPT: Mutex<BTreeMap<u64, Box<dyn Send>>> = Mutex::new(BTreeMap::new());
/// Shared while something is half made or half dropped, and taken for good at the end.
static GATE: RwLock<()> = RwLock::new(());

/// Dropping this drops what it stands for.
pub(crate) struct Held(u64);

/// `make` gives the thing to keep, which must hold no [`Held`], and what its user needs of it.
pub(crate) fn hold<T: Send + 'static, U>(
    make: impl FnOnce() -> io::Result<(T, U)>,
) -> io::Result<(Held, U)> {
    undivided(|| {
        let (thing, access) = make()?;
        let mut kept = lock(&KEPT);
        let number = kept.last_key_value().map_or(0, |(newest, _)| newest + 1);
        kept.insert(number, Box::new(thing));
        Ok((Held(number), access))
    })
}

impl Drop for Held {
    fn drop(&mut self) {
        undivided(|| {
            let thing = lock(&KEPT).remove(&self.0);
            drop(thing);
        });
    }
}

/// Does a short `step` that [`release_all`] waits for. It must not call anything here.
pub(crate) fn undivided<R>(step: impl FnOnce() -> R) -> R {
    let _passing = GATE.read();
    step()
}

/// Drops everything, newest first. From then on, any thread that comes here waits for the exit.
pub(crate) fn release_all() {
    mem::forget(GATE.write());
    mem::take(&mut *lock(&KEPT)).into_values().rev().for_each(drop);
}
