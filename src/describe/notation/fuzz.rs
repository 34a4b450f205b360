//! The body of the `notation` fuzz target.

use super::Description;
use crate::input::{Domain, Part};

/// Parses `text` as a format, constraints and the variants of a block `query`, with a line `---`
/// between each two, and panics if anything that comes of it is unsound.
pub(crate) fn exercise(text: &str) {
    let mut parts = text.split("\n---\n");
    let (input, constraints) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let variants: Vec<&str> = parts.collect();
    let blocks = if variants.is_empty() { Vec::new() } else { vec![("query", variants.clone())] };
    let parsed = Description { input, constraints, blocks }.parse();
    for diagnostic in parsed.as_ref().map_or_else(std::slice::from_ref, Domain::warnings) {
        let text = match diagnostic.part {
            Part::Input => input,
            Part::Constraints => constraints,
            Part::Block { variant, .. } => variants[variant],
        };
        assert!(
            text.get(diagnostic.span.clone()).is_some(),
            "{diagnostic:?} points outside its text"
        );
    }
    if let Ok(domain) = parsed {
        domain.assert_sound();
    }
}
