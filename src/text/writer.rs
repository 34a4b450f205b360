//! Writing rows of numbers, quickly enough for a million of them.

use std::fmt;

/// The numbers with a space between each two.
pub(crate) fn joined<T: itoa::Integer>(numbers: &[T]) -> String {
    let mut text = String::with_capacity(numbers.len() * 4);
    let mut buffer = itoa::Buffer::new();
    for &number in numbers {
        text.push_str(buffer.format(number));
        text.push(' ');
    }
    text.pop();
    text
}

/// Writes the numbers as one line.
pub(crate) fn write_row<T: itoa::Integer>(
    f: &mut fmt::Formatter<'_>,
    numbers: &[T],
) -> fmt::Result {
    writeln!(f, "{}", joined(numbers))
}
