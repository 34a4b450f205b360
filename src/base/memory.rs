//! Large buffers without page faults, copies and cache misses, which on a million numbers cost as much as parsing.
#![allow(unsafe_code, reason = "mmap and madvise are system calls, and a prefetch is an intrinsic")]

/// A file's bytes in place.
#[cfg(feature = "cli")]
pub(crate) fn map_file(file: &std::fs::File) -> std::io::Result<memmap2::Mmap> {
    // SAFETY: sound unless another process rewrites the file during the moment that it is parsed,
    // which would make any answer meaningless anyway.
    unsafe { memmap2::MmapOptions::new().populate().map(file) }
}

/// Starts to bring `item` into the cache, without waiting for it.
pub(crate) fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing that a program sees.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}

/// An empty vector with room for at least `capacity` items.
pub(crate) fn large_vec<T>(capacity: usize) -> Vec<T> {
    #[cfg(all(target_os = "linux", feature = "cli"))]
    if capacity * size_of::<T>() >= linux::HUGE_PAGE / 2 {
        return linux::on_huge_pages(capacity);
    }
    Vec::with_capacity(capacity)
}

#[cfg(all(target_os = "linux", feature = "cli"))]
mod linux {
    pub(super) const HUGE_PAGE: usize = 2 << 20;

    pub(super) fn on_huge_pages<T>(capacity: usize) -> Vec<T> {
        // The spare room lets the items' last stretch have a whole page too.
        let mut items = Vec::<T>::with_capacity(capacity + HUGE_PAGE / size_of::<T>());
        let start = items.as_mut_ptr().cast::<u8>();
        let skipped = start.addr().next_multiple_of(HUGE_PAGE) - start.addr();
        let len = (items.capacity() * size_of::<T>() - skipped) / HUGE_PAGE * HUGE_PAGE;
        // SAFETY: the range lies within the vector's allocation, and this advice changes only how
        // the memory is backed, never what it holds. If it is refused, pages stay small.
        unsafe { libc::madvise(start.add(skipped).cast(), len, libc::MADV_HUGEPAGE) };
        items
    }
}
