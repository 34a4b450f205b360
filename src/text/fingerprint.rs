//! A short stand-in for a text.

use std::hash::{DefaultHasher, Hash, Hasher};

/// Stands for a text in the sets of inputs already seen. It may differ between releases.
pub(crate) fn fingerprint(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish()
}
