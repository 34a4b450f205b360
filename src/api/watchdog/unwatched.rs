//! Where a call cannot be stopped, or libFuzzer does that itself.

use super::{Allowance, Runaway};

pub(super) fn within<T>(_: Allowance, work: impl FnOnce() -> T) -> Result<(T, u32), Runaway> {
    Ok((work(), 0))
}
