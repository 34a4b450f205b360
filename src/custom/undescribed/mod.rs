//! Shrinks inputs whose format nobody described.
//!
//! A few generated inputs show which numbers count what ([`inference`], [`format`]). Reading the
//! failing input that way ([`reading`]) allows deletions that mend counts and labels ([`removal`]).
//! Every guess may be wrong: the validator has the last word on each attempt.

mod blind;
mod format;
mod formula;
mod habits;
mod inference;
mod miniature;
mod outline;
mod reading;
mod removal;
mod sheet;
#[cfg(test)]
mod tests;
mod totals;
mod values;
mod width;

use format::Format;
use habits::Habits;
use reading::Reading;
use removal::Removal;
use sheet::Sheet;
pub(super) use sheet::apparent_size;
use totals::Totals;

use crate::search::{Case, Halt, Input, Shrinker, delete_runs};

/// The smallest examples are studied, up to about this many bytes in all.
const STUDIED_BYTES: usize = 20_000;
const FEWEST_STUDIED: usize = 3;

/// What is known of a format from examples of it.
pub(super) struct Undescribed {
    examples: Vec<Sheet>,
    /// The likeliest first.
    formats: Vec<Format>,
}

impl Undescribed {
    pub(super) fn new(mut examples: Vec<&str>) -> Self {
        examples.sort_unstable_by_key(|text| (text.len(), *text));
        examples.dedup();
        let (mut count, mut bytes) = (0, 0);
        let is_affordable = |text: &&str| {
            (count, bytes) = (count + 1, bytes + text.len());
            count <= FEWEST_STUDIED || bytes <= STUDIED_BYTES
        };
        let examples: Vec<_> =
            examples.into_iter().take_while(is_affordable).map(Sheet::new).collect();
        let formats = Format::infer(&examples.iter().collect::<Vec<_>>());
        Self { examples, formats }
    }

    /// The count of numbers and string characters in `text`.
    pub(super) fn size(&self, text: &str) -> usize {
        let format = self.formats.first().filter(|format| format.has_digit_strings());
        let reading = format.and_then(|format| Reading::new(format, text));
        reading.map_or_else(|| apparent_size(text), |reading| reading.size())
    }

    /// One round of shrinking. Unless attempts are `validated`, only those are made that look like
    /// the examples.
    pub(super) fn reduce(
        &self,
        shrinker: &mut dyn Shrinker<Input>,
        validated: bool,
    ) -> Result<(), Halt> {
        let before = shrinker.best().clone();
        let best = Sheet::new(before.as_str());
        let known: Vec<_> = self.examples.iter().chain([&best]).collect();
        let habits = (!validated).then(|| Habits::of(&self.formats[0], &known));
        let totals = Totals::of(&self.formats[0], &self.examples);
        let trial = &mut Trial { shrinker, undescribed: self, habits, totals };
        if delete_by_any(&self.formats, trial)? {
            return Ok(());
        }
        // The best input may tell counts apart that are equal in all of the examples.
        let refined = Format::infer(&known);
        if refined != self.formats && delete_by_any(&refined, trial)? {
            return Ok(());
        }
        if let Some(reading) = Reading::new(&refined[0], trial.best().as_str()) {
            values::lower_values(&reading, trial)?;
        }
        if validated && trial.best() == before {
            miniature::try_miniatures(&refined[0], &self.examples, trial)?;
        }
        if validated && trial.best() == before {
            blind::delete_blindly(trial)?;
        }
        Ok(())
    }
}

/// The shrinking loop, for attempts that are only text.
struct Trial<'a> {
    shrinker: &'a mut dyn Shrinker<Input>,
    undescribed: &'a Undescribed,
    /// Stands in for a validator.
    habits: Option<Habits<'a>>,
    totals: Totals<'a>,
}

impl Trial<'_> {
    fn best(&self) -> Input {
        self.shrinker.best().clone()
    }

    fn is_validated(&self) -> bool {
        self.habits.is_none()
    }

    fn attempt(&mut self, text: String) -> Result<bool, Halt> {
        let text = self.totals.mended(text);
        if self.habits.as_ref().is_some_and(|habits| !habits.allow(&text)) {
            return Ok(false);
        }
        // An input from a file was measured without the examples, and may count digits as one.
        let size = self.undescribed.size(&text).min(self.shrinker.best().size());
        self.shrinker.attempt(Input::new(text, size))
    }
}

/// Whether deletions in one of `formats` made the input smaller.
fn delete_by_any(formats: &[Format], trial: &mut Trial<'_>) -> Result<bool, Halt> {
    let size = trial.best().size();
    for format in formats.iter().take(if trial.is_validated() { usize::MAX } else { 1 }) {
        delete_things(format, trial)?;
        if trial.best().size() < size {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Deletes runs from each dimension in turn.
fn delete_things(format: &Format, trial: &mut Trial<'_>) -> Result<(), Halt> {
    let Some(mut reading) = Reading::new(format, trial.best().as_str()) else { return Ok(()) };
    let mut index = 0;
    while let Some(len) = reading.dimensions.get(index).map(|dimension| dimension.len) {
        delete_runs(len, |run| {
            let Some(dimension) = reading.dimensions.get(index).filter(|it| run.end <= it.len)
            else {
                return Ok(false);
            };
            let removal = Removal::new(&reading, dimension);
            let tried = if trial.is_validated() { usize::MAX } else { 1 };
            for way in removal.ways().into_iter().take(tried) {
                let text = reading.sheet.edited(&removal.edit(run.clone(), way));
                if let Some(shorter) = Reading::new(format, &*text)
                    && trial.attempt(text)?
                {
                    reading = shorter;
                    return Ok(true);
                }
            }
            Ok(false)
        })?;
        index += 1;
    }
    Ok(())
}
