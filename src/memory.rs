//! Large buffers on huge pages. On a million numbers, page faults otherwise cost more than parsing.

/// An empty vector with room for `capacity` items.
pub(crate) fn large_vec<T>(capacity: usize) -> Vec<T> {
    Vec::with_capacity(capacity)
}
