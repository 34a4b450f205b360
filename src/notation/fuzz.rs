//! The body of the `notation` fuzz target.

use super::model::ROOT;
use super::shape::Estimate;
use super::{Description, Notation, Part, generate};
use crate::rng::Rng;
use crate::search::{Case, Halt, Input, Reducer, Shrinker, Source, Wish};

/// Parses `text` as a format, constraints and the variants of a block `query`, with a line `---`
/// between each two, and panics if anything that comes of it is unsound.
pub(crate) fn exercise(text: &str) {
    let mut parts = text.split("\n---\n");
    let (input, constraints) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let variants: Vec<&str> = parts.collect();
    let blocks = if variants.is_empty() { Vec::new() } else { vec![("query", variants.clone())] };
    let parsed = Notation::parse(&Description { input, constraints, blocks });
    for diagnostic in parsed.as_ref().map_or_else(std::slice::from_ref, Notation::warnings) {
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
    if let Ok(notation) = parsed {
        check_inputs(&notation);
    }
}

fn check_inputs(notation: &Notation) {
    let smallest = notation.extent.smallest;
    let ceiling = Estimate::new(&notation.plan).row_size(ROOT, 0).hi;
    for turn in (0..6).filter(|_| smallest < 1000) {
        let size = smallest + turn * turn;
        let wish = Wish::new(size, turn as u64, Rng::new(turn as u64));
        let Some(input) = generate::generate(&notation.plan, None, wish) else { continue };
        assert!(
            smallest <= input.size() && input.size() as i128 <= ceiling,
            "{input:?} has an impossible size"
        );
        let mut checker = Checker { notation, best: input.clone(), attempts: 0 };
        let _ = checker.attempt(input).and_then(|_| notation.reduce(&mut checker));
    }
    for input in notation.enumerate(smallest, 20).into_iter().flat_map(|all| all.cases).take(20) {
        assert_eq!(notation.read(input.as_str()).map(|read| read.size()), Ok(smallest));
    }
}

/// Checks every attempt, and keeps some of the smaller ones.
struct Checker<'a> {
    notation: &'a Notation,
    best: Input,
    attempts: usize,
}

impl Shrinker<Input> for Checker<'_> {
    fn best(&self) -> &Input {
        &self.best
    }

    fn attempt(&mut self, case: Input) -> Result<bool, Halt> {
        assert_eq!(self.notation.read(case.as_str()).as_ref(), Ok(&case));
        self.attempts += 1;
        let is_kept =
            self.attempts.is_multiple_of(3) && case.size() <= self.best.size() && case != self.best;
        if is_kept {
            self.best = case;
        }
        if self.attempts < 60 { Ok(is_kept) } else { Err(Halt) }
    }
}
