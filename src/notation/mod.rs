//! The notation in which statements describe their input.

use std::ops::{Range, RangeInclusive};

use crate::search::{Enumeration, Halt, Input, Reducer, Shrinker, Source, Wish};
use crate::text::TextError;

/// An input format and its constraints, as the user wrote them.
pub(crate) struct Description<'a> {
    pub(crate) input: &'a str,
    pub(crate) constraints: &'a str,
    pub(crate) blocks: Vec<(&'a str, Vec<&'a str>)>,
}

/// One of the strings of a [`Description`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Input,
    Constraints,
    Block { index: usize, variant: usize },
}

/// An error or a warning about some bytes of a [`Description`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Diagnostic {
    pub(crate) part: Part,
    pub(crate) span: Range<usize>,
    pub(crate) message: String,
    pub(crate) help: Option<String>,
}

pub(crate) struct Notation;

impl Notation {
    pub(crate) fn parse(_: &Description) -> Result<Self, Diagnostic> {
        let message = "the notation cannot be read yet".into();
        Err(Diagnostic { part: Part::Input, span: 0..0, message, help: None })
    }

    pub(crate) fn warnings(&self) -> &[Diagnostic] {
        &[]
    }

    pub(crate) fn read(&self, text: &str) -> Result<Input, TextError> {
        Err(TextError::at(text, 0, "the notation cannot be read yet"))
    }
}

impl Source<Input> for Notation {
    fn sizes(&self) -> Option<RangeInclusive<usize>> {
        None
    }

    fn samples(&self) -> anyhow::Result<Vec<Input>> {
        Ok(Vec::new())
    }

    fn enumerate(&self, _: usize, _: u64) -> Option<Enumeration<'_, Input>> {
        None
    }

    fn generate(&self, _: Wish<'_>) -> anyhow::Result<Option<Input>> {
        Ok(None)
    }
}

impl Reducer<Input> for Notation {
    fn reduce(&self, _: &mut dyn Shrinker<Input>) -> Result<(), Halt> {
        Ok(())
    }
}

pub(crate) fn exercise(text: &str) {
    let _ = Notation::parse(&Description { input: text, constraints: "", blocks: Vec::new() });
}
