//! What shrinking works from: the inferred formats, put in order by the validator.

use super::format::Format;
use super::habits::Habits;
use super::miniature::cut_down;
use super::reading::Reading;
use super::sheet::Sheet;
use super::totals::Totals;
use crate::base::rng::Rng;

/// Asks the validator.
pub(crate) type Validity<'a> = &'a dyn Fn(&str) -> bool;

/// Examples above this size are cut down to it, so that they are cheap to study again.
const SMALL: usize = 1000;
/// How many cuts of an example each format is tested with.
const PROBES: usize = 8;

pub(super) struct Insight {
    /// The likeliest first.
    pub(super) formats: Vec<Format>,
    small_examples: Vec<Sheet>,
    totals: Totals,
    /// Stands in for a validator.
    habits: Option<Habits>,
}

impl Insight {
    pub(super) fn new(
        formats: &[Format],
        examples: &[Sheet],
        failing: &str,
        is_valid: Option<Validity<'_>>,
    ) -> Self {
        let formats =
            ranked(formats.to_vec(), examples.first().map_or(failing, Sheet::text), is_valid);
        let (format, mut rng) = (&formats[0], Rng::new(0));
        let totals = Totals::of(format, examples);
        let small = |example: &Sheet| {
            if example.token_count() <= SMALL {
                return Some(example.text().to_owned());
            }
            let cut = cut_down(Reading::new(format, example.text())?, SMALL, &mut rng)?;
            Some(totals.mended(format, cut.sheet.text().to_owned()))
                .filter(|text| is_valid.is_some_and(|is| is(text)))
        };
        let small_examples = examples.iter().filter_map(small).map(Sheet::new).collect();
        let texts = examples.iter().map(Sheet::text).chain([failing]);
        let habits = is_valid.is_none().then(|| Habits::of(format, texts));
        Self { formats, small_examples, totals, habits }
    }

    pub(super) fn is_validated(&self) -> bool {
        self.habits.is_none()
    }

    pub(super) fn small_examples(&self) -> &[Sheet] {
        &self.small_examples
    }

    /// The formats once `best` is an example too: it may tell counts apart that were always equal.
    pub(super) fn refined(&self, best: &str, is_valid: Option<Validity<'_>>) -> Vec<Format> {
        if !self.is_validated() {
            return self.formats.clone();
        }
        let best = Sheet::new(best);
        let known: Vec<_> = self.small_examples.iter().chain([&best]).collect();
        ranked(Format::infer(&known), known[0].text(), is_valid)
    }

    /// An attempt with its totals mended, unless it is not worth making.
    pub(super) fn vetted(&self, text: String) -> Option<String> {
        let text = self.totals.mended(&self.formats[0], text);
        self.habits
            .as_ref()
            .is_none_or(|habits| habits.allow(&self.formats[0], &text))
            .then_some(text)
    }
}

/// The formats by how many of their random cuts of `example` are valid. Lines alone cannot show
/// whether edges or queries come first, when both are pairs. Without a validator, only one is kept.
fn ranked(mut formats: Vec<Format>, example: &str, is_valid: Option<Validity<'_>>) -> Vec<Format> {
    let Some(is_valid) = is_valid.filter(|_| formats.len() > 1) else {
        formats.truncate(1);
        return formats;
    };
    let valid_cuts = |format: &Format| {
        let mut rng = Rng::new(0);
        let small = cut_down(Reading::new(format, example)?, SMALL, &mut rng)?;
        let cut =
            |_| cut_down(Reading::new(format, small.sheet.text())?, small.size() * 2 / 3, &mut rng);
        Some((0..PROBES).filter_map(cut).filter(|cut| is_valid(cut.sheet.text())).count())
    };
    formats.sort_by_cached_key(|format| PROBES - valid_cuts(format).unwrap_or(0));
    formats
}
