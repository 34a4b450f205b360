//! The notation in which statements describe their input: [`syntax`] reads the text, and [`lower`]
//! makes a model of it.

mod fuzz;
mod lower;
mod syntax;
#[cfg(test)]
mod tests;

pub(crate) use fuzz::exercise;

use crate::input::plan::Plan;
use crate::input::{Diagnostic, Domain, Part, limits};

/// An input format and its constraints, as the user wrote them.
pub(crate) struct Description<'a> {
    pub(crate) input: &'a str,
    pub(crate) constraints: &'a str,
    /// Each block's name, and its one form or its variants.
    pub(crate) blocks: Vec<(&'a str, Vec<&'a str>)>,
}

impl Description<'_> {
    pub(crate) fn parse(&self) -> Result<Domain, Diagnostic> {
        self.refuse_excess()?;
        let lowered = lower::lower(self)?;
        let mut plan = Plan::new(lowered.model)?;
        lower::settle_spacing(&mut plan.model, &lowered.loosely_joined, |var| {
            plan.ranges.var(var)
        })?;
        Domain::new(plan, lowered.warnings)
    }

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
