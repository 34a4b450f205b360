//! How much a description may ask for. Past any of these it is refused.

/// Bytes in all the strings of a description.
pub(super) const TEXT_BYTES: usize = 64 * 1024;

/// Words, numbers and signs on one line.
pub(super) const LINE_TOKENS: usize = 400;

/// Lines in the format or in one block, and rules that the constraints come to.
pub(super) const LINES: usize = 1000;

/// Variables, and loops.
pub(super) const NAMES: usize = 200;

/// Brackets inside brackets.
pub(super) const BRACKET_DEPTH: usize = 32;

/// Loops and blocks inside one another.
pub(super) const LOOP_DEPTH: usize = 8;

/// Numbers and string characters in one input.
pub(super) const INPUT_SIZE: usize = 30_000_000;

/// Comparisons that a rule about all pairs of rows may take on one input.
pub(super) const PAIRS: i128 = 30_000_000;
