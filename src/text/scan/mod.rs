//! The fast path for long rows: numbers of up to 15 digits between ASCII blanks.
//!
//! The text is checked and its numbers' ends are found 64 bytes at a time, so that no number waits
//! on the one before it; they are then converted four at a time, from the 16 bytes that end each. On anything
//! unusual the scan simply stops, and leaves the rest to the plain reader, against which it is fuzzed.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod blocks;
mod portable;
#[cfg(test)]
mod tests;

pub(crate) use blocks::Element;
pub(super) use blocks::Scan;
use blocks::WINDOW;

/// How a reader takes long rows. All give the same result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RowScanner {
    /// The best that this processor has.
    Fastest,
    /// Word at a time, on any processor.
    Portable,
    /// No fast path.
    Plain,
}

impl RowScanner {
    /// Appends numbers until the row is nearly full or something unusual comes. Returns the offset
    /// just past the last number taken.
    pub(super) fn run<T: Element>(self, scan: Scan<T>) -> usize {
        match self {
            Self::Plain => scan.from,
            _ if scan.from < WINDOW => scan.from,
            #[cfg(target_arch = "x86_64")]
            Self::Fastest => avx2::run(scan).unwrap_or_else(portable::run),
            _ => portable::run(scan),
        }
    }
}
