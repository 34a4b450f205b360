//! The notation in which statements describe their input, and all that derives from it.
//!
//! [`syntax`] reads the text and [`lower`] makes a [`model`] of it, which is all that the
//! validator uses. A [`plan`] says how to build inputs of that model, for the generator, the
//! enumerator and the reducer. None of them hands out an input that the validator has not passed.

mod diagnostic;
mod enumerate;
mod extent;
mod fuzz;
mod generate;
mod limits;
mod lower;
mod model;
mod plan;
mod reduce;
mod shape;
mod syntax;
#[cfg(test)]
mod tests;
mod validate;

use std::ops::RangeInclusive;

pub(crate) use diagnostic::{Diagnostic, Part};
pub(crate) use fuzz::exercise;

use crate::search::{Enumeration, Halt, Input, Reducer, Shrinker, Source, Wish};
use crate::text::TextError;
use extent::Extent;
use plan::Plan;

/// An input format and its constraints, as the user wrote them.
pub(crate) struct Description<'a> {
    pub(crate) input: &'a str,
    pub(crate) constraints: &'a str,
    /// Each block's name, and its one form or its variants.
    pub(crate) blocks: Vec<(&'a str, Vec<&'a str>)>,
}

pub(crate) struct Notation {
    plan: Plan,
    extent: Extent,
    warnings: Vec<Diagnostic>,
}

impl Notation {
    pub(crate) fn parse(description: &Description) -> Result<Self, Diagnostic> {
        description.refuse_excess()?;
        let lowered = lower::lower(description)?;
        let mut plan = Plan::new(lowered.model)?;
        lower::settle_spacing(&mut plan.model, &lowered.loosely_joined, |var| {
            plan.ranges.var(var)
        })?;
        Ok(Self { extent: Extent::new(&plan)?, plan, warnings: lowered.warnings })
    }

    pub(crate) fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Checks a text against the format and the constraints, and gives it in canonical form.
    pub(crate) fn read(&self, text: &str) -> Result<Input, TextError> {
        validate::read(&self.plan.model, text)
    }
}

impl Description<'_> {
    fn refuse_excess(&self) -> Result<(), Diagnostic> {
        let blocks = self.blocks.iter().enumerate().flat_map(|(index, (_, variants))| {
            variants
                .iter()
                .enumerate()
                .map(move |(variant, text)| (Part::Block { index, variant }, *text))
        });
        let mut bytes = 0;
        for (part, text) in [(Part::Input, self.input), (Part::Constraints, self.constraints)]
            .into_iter()
            .chain(blocks)
        {
            bytes += text.len();
            if bytes > limits::TEXT_BYTES {
                let message =
                    format!("the description is longer than {} bytes", limits::TEXT_BYTES);
                return Err(Diagnostic::new(
                    &(0..0),
                    message,
                    "keep only the format and the constraints",
                )
                .within(part));
            }
        }
        Ok(())
    }
}

impl Source<Input> for Notation {
    fn sizes(&self) -> Option<RangeInclusive<usize>> {
        Some(self.extent.smallest..=self.extent.largest(&self.plan))
    }

    fn samples(&self) -> anyhow::Result<Vec<Input>> {
        Ok(Vec::new())
    }

    fn enumerate(&self, size: usize, limit: u64) -> Option<Enumeration<'_, Input>> {
        if self.extent.rules_out(size) {
            return Some(Enumeration { cases: Box::new(std::iter::empty()), complete: true });
        }
        enumerate::enumerate(&self.plan, size, limit)
    }

    fn generate(&self, wish: Wish<'_>) -> anyhow::Result<Option<Input>> {
        let largest = self.extent.largest(&self.plan);
        let peaks =
            (wish.size >= largest || wish.is_closing).then(|| self.extent.peaks(&self.plan));
        let size = wish.size.clamp(self.extent.smallest, largest);
        Ok(generate::generate(&self.plan, peaks, Wish { size, ..wish }))
    }
}

impl Reducer<Input> for Notation {
    fn reduce(&self, shrinker: &mut dyn Shrinker<Input>) -> Result<(), Halt> {
        reduce::reduce(&self.plan, shrinker)
    }
}
