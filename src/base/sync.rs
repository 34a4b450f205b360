//! Locks that are never poisoned.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A worker's panic reaches the caller through its thread, so a poisoned lock adds nothing.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
