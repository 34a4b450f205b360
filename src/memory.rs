//! Large buffers without page faults and copies, which on a million numbers cost as much as parsing.
#![allow(unsafe_code, reason = "mmap and madvise are system calls")]

/// A file's bytes in place.
#[cfg(feature = "cli")]
pub(crate) fn map_file(file: &std::fs::File) -> std::io::Result<memmap2::Mmap> {
    // SAFETY: sound unless another process rewrites the file during the moment that it is parsed,
    // which would make any answer meaningless anyway.
    unsafe { memmap2::MmapOptions::new().populate().map(file) }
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
