//! How much a description may ask for. Past any of these it is refused.

/// Bytes in all the strings of a description.
pub(crate) const TEXT_BYTES: usize = 64 * 1024;

/// Words, numbers and signs on one line.
pub(crate) const LINE_TOKENS: usize = 400;

/// Lines in the format or in one block, and rules that the constraints come to.
pub(crate) const LINES: usize = 1000;

/// Variables, and loops.
pub(crate) const NAMES: usize = 200;

/// Brackets inside brackets.
pub(crate) const BRACKET_DEPTH: usize = 32;

/// Loops and blocks inside one another.
pub(crate) const LOOP_DEPTH: usize = 8;

/// Numbers and string characters in one input.
pub(crate) const INPUT_SIZE: usize = 30_000_000;

/// Comparisons that a rule about all pairs of rows may take on one input.
pub(crate) const PAIRS: i128 = 30_000_000;

/// Quantified letters in one condition.
pub(crate) const QUANTIFIERS: usize = 6;
