//! A format as inferred from examples: an outline, and what each slot's tokens are like.

use std::collections::{BTreeMap, BTreeSet};

use super::formula::Formula;
use super::inference::outlines;
use super::learning::{Tiebreak, learn};
use super::outline::{Field, Node, Sighting};
use super::sheet::Sheet;
use super::width::Width;

#[derive(Clone, PartialEq)]
pub(super) struct Format {
    pub(super) outline: Vec<Node>,
    pub(super) slots: Vec<Slot>,
    pub(super) columns: Vec<Column>,
}

#[derive(Clone, PartialEq)]
pub(super) enum Slot {
    Plain(Shape),
    /// Lines of several kinds, which their first token tells apart.
    Tagged(BTreeMap<String, Shape>),
}

#[derive(Clone, PartialEq)]
pub(super) struct Shape {
    pub(super) width: Width,
    pub(super) first_column: usize,
}

/// The tokens that play one role, such as every edge's weight.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Column {
    /// The characters of its strings; empty if it holds numbers.
    pub(super) alphabet: BTreeSet<char>,
    /// What counts the characters of each string.
    pub(super) length: Option<Formula<Field>>,
    /// Whether its strings are a few fixed words, such as commands.
    pub(super) is_keyword: bool,
    pub(super) least: i64,
    pub(super) most: i64,
    pub(super) bounds: Vec<Bound>,
}

impl Column {
    pub(super) fn holds_labels(&self) -> bool {
        self.bounds.iter().any(|bound| bound.is_tight)
    }
}

/// An earlier number that a column never exceeds.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Bound {
    pub(super) field: Field,
    /// The label of the first of the things that the number counts: 0, 1, or the code of `A` or `a`.
    pub(super) base: i64,
    /// Whether the column also comes near it, as vertices and positions do.
    pub(super) is_tight: bool,
}

impl Format {
    /// The likeliest formats, best first.
    pub(super) fn infer(examples: &[&Sheet]) -> Vec<Self> {
        let mut formats = Vec::new();
        let outlines = outlines(examples);
        for tiebreak in [Tiebreak::Unused, Tiebreak::Nearest] {
            for outline in &outlines {
                let format = learn(outline, examples, tiebreak);
                if !formats.contains(&format) {
                    formats.push(format);
                }
            }
        }
        formats
    }

    pub(super) fn shape(&self, line: &Sighting<'_>) -> Option<&Shape> {
        match &self.slots[line.slot] {
            Slot::Plain(shape) => Some(shape),
            Slot::Tagged(kinds) => kinds.get(line.token(0)?),
        }
    }

    /// Whether some strings could be taken for numbers.
    pub(super) fn has_digit_strings(&self) -> bool {
        self.columns.iter().any(|column| column.alphabet.iter().any(char::is_ascii_digit))
    }
}

impl Shape {
    /// The column of the token at `position` of a line of `width` tokens.
    pub(super) fn column(&self, position: usize, width: usize) -> usize {
        self.first_column
            + match self.width {
                Width::Fixed(fixed) => position.min(fixed.saturating_sub(1)),
                Width::Counted { head, .. } | Width::Free { head, .. } if position < head => {
                    position
                }
                Width::Counted { head, formula } => head + (position - head) % formula.scale(),
                Width::Free { head, stride, tail } if position + tail >= width => head + stride,
                Width::Free { head, stride, .. } => head + (position - head) % stride,
                Width::Triangle { .. } => 0,
            }
    }

    pub(super) fn column_count(&self) -> usize {
        match self.width {
            Width::Fixed(fixed) => fixed.max(1),
            Width::Counted { head, formula } => head + formula.scale(),
            Width::Free { head, stride, tail } => head + stride + tail,
            Width::Triangle { .. } => 1,
        }
    }
}
