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
mod insight;
mod learning;
mod links;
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

use std::sync::OnceLock;

use format::Format;
use insight::{Insight, Validity};
use reading::{Dimension, Reading};
use removal::Removal;
use sheet::Sheet;
pub(crate) use sheet::apparent_size;

use crate::search::{Case, Halt, Input, Shrinker, delete_runs};

/// The smallest examples are studied, up to about this many bytes in all.
const STUDIED_BYTES: usize = 20_000;
const FEWEST_STUDIED: usize = 3;

/// What is known of a format from examples of it.
pub(crate) struct Undescribed {
    examples: Vec<Sheet>,
    formats: OnceLock<Vec<Format>>,
    insight: OnceLock<Insight>,
    /// Whether the examples are worth studying just to measure inputs.
    may_have_digit_strings: bool,
}

impl Undescribed {
    pub(crate) fn new(mut examples: Vec<&str>) -> Self {
        examples.sort_unstable_by_key(|text| (text.len(), *text));
        examples.dedup();
        let (mut count, mut bytes) = (0, 0);
        let is_affordable = |text: &&str| {
            (count, bytes) = (count + 1, bytes + text.len());
            count <= FEWEST_STUDIED || bytes <= STUDIED_BYTES
        };
        let examples: Vec<_> =
            examples.into_iter().take_while(is_affordable).map(Sheet::new).collect();
        let is_cheap = examples.iter().all(|sheet| sheet.text().len() <= STUDIED_BYTES);
        let has_strings = |sheet: &Sheet| apparent_size(sheet.text()) > sheet.token_count();
        let may_have_digit_strings = is_cheap || examples.iter().any(has_strings);
        Self {
            examples,
            formats: OnceLock::new(),
            insight: OnceLock::new(),
            may_have_digit_strings,
        }
    }

    /// The likeliest first.
    fn formats(&self) -> &[Format] {
        self.formats.get_or_init(|| Format::infer(&self.examples.iter().collect::<Vec<_>>()))
    }

    /// The count of numbers and string characters in `text`.
    pub(crate) fn size(&self, text: &str) -> usize {
        let format = self.may_have_digit_strings.then(|| &self.formats()[0]);
        let format = format.filter(|format| format.has_digit_strings());
        let reading = format.and_then(|format| Reading::new(format, text));
        reading.map_or_else(|| apparent_size(text), |reading| reading.size())
    }

    /// One round of shrinking. The judge validates each attempt, so `is_valid` only helps to choose
    /// among formats. Without it, only attempts that look like the examples are made.
    pub(crate) fn reduce(
        &self,
        shrinker: &mut dyn Shrinker<Input>,
        is_valid: Option<Validity<'_>>,
    ) -> Result<(), Halt> {
        let before = shrinker.best().clone();
        let learn = || Insight::new(self.formats(), &self.examples, before.as_str(), is_valid);
        let insight = self.insight.get_or_init(learn);
        let trial = &mut Trial { shrinker, undescribed: self, insight };
        miniature::try_excerpts(&insight.formats[0], trial)?;
        if trial.best() != before || delete_by_any(&insight.formats, trial)? {
            return Ok(());
        }
        let refined = insight.refined(before.as_str(), is_valid);
        if refined != insight.formats && delete_by_any(&refined, trial)? {
            return Ok(());
        }
        if let Some(reading) = Reading::new(&refined[0], trial.best().as_str()) {
            values::lower_values(&reading, trial)?;
        }
        if trial.is_validated() && trial.best() == before {
            miniature::try_miniatures(&refined[0], insight.small_examples(), trial)?;
        }
        if trial.is_validated() && trial.best() == before {
            blind::delete_blindly(trial)?;
        }
        Ok(())
    }
}

/// The shrinking loop, for attempts that are only text.
struct Trial<'a> {
    shrinker: &'a mut dyn Shrinker<Input>,
    undescribed: &'a Undescribed,
    insight: &'a Insight,
}

impl Trial<'_> {
    fn best(&self) -> Input {
        self.shrinker.best().clone()
    }

    fn is_validated(&self) -> bool {
        self.insight.is_validated()
    }

    fn attempt(&mut self, text: String) -> Result<bool, Halt> {
        let Some(text) = self.insight.vetted(text) else { return Ok(false) };
        // An input from a file was measured without the examples, and may count digits as one.
        let size = self.undescribed.size(&text).min(self.shrinker.best().size());
        self.shrinker.attempt(Input::new(text, size))
    }
}

/// Whether deletions in one of `formats` made the input smaller. Long runs go first in all
/// dimensions, since one that cannot shrink yet would otherwise use up the time.
fn delete_by_any(formats: &[Format], trial: &mut Trial<'_>) -> Result<bool, Halt> {
    let size = trial.best().size();
    for parts in [4, 32, usize::MAX] {
        for format in formats {
            delete_things(format, parts, trial)?;
            if trial.best().size() < size {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// Deletes runs from each dimension in turn: those of about one in `parts` of it, or longer.
fn delete_things(format: &Format, parts: usize, trial: &mut Trial<'_>) -> Result<(), Halt> {
    let Some(mut reading) = Reading::new(format, trial.best().as_str()) else { return Ok(()) };
    let mut index = 0;
    while let Some(len) = reading.dimensions.get(index).map(|dimension| dimension.len) {
        delete_runs(len, |run| {
            let is_due = |it: &&Dimension| run.end <= it.len && run.len() >= it.len / parts;
            let Some(dimension) = reading.dimensions.get(index).filter(is_due) else {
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
