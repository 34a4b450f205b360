//! Makes a description out of a whole statement.
//!
//! A [`page`] gives the statement's sections and samples. A [`layout`] is a format that the text
//! proposes and that reads every sample. The [`rules`] are what the sentences say of its values,
//! and [`fit`] keeps those that the samples bear out and fills the gaps. Whatever may restrict the
//! input and is not among the rules is listed as unread.

mod answers;
mod fit;
mod function;
mod gist;
mod guesses;
mod layout;
mod page;
mod rules;
mod sentence;
mod subjects;
#[cfg(test)]
mod tests;

pub(crate) use answers::{Answering, Order};
pub(crate) use page::{LARGEST_STATEMENT, Page, Sample};

use crate::describe::notation::Description;

/// A problem as far as its statement could be read.
#[derive(Debug, Default)]
pub(crate) struct Draft {
    /// A format, or a function's signature.
    pub(crate) input: String,
    pub(crate) is_function: bool,
    pub(crate) blocks: Vec<(String, Vec<String>)>,
    pub(crate) rules: Vec<Passage>,
    /// The sentences that nothing enforces, and what was assumed for want of one.
    pub(crate) unread: Vec<String>,
    /// Why no inputs can be made from it, if none can.
    pub(crate) obstacle: Option<String>,
    pub(crate) answering: Answering,
}

/// Lines of the notation, and where they come from.
#[derive(Clone, Debug, Default)]
pub(crate) struct Passage {
    pub(crate) source: String,
    pub(crate) lines: Vec<String>,
}

impl Draft {
    pub(crate) fn of(page: &Page) -> Self {
        let mut draft = Self { answering: Answering::of(page), ..Self::default() };
        draft.obstacle = draft.describe(page).err();
        draft
    }

    fn describe(&mut self, page: &Page) -> Result<(), String> {
        let text = sentence::Text::of(page);
        if let Some(examples) = &page.examples {
            return function::describe(self, page, examples, &text);
        }
        let layout = match page {
            Page { is_interactive: true, .. } => Err("the problem is interactive, and a statement does not give the format of the secret".to_owned()),
            Page { samples, .. } if samples.is_empty() => {
                Err("the statement has no sample".to_owned())
            }
            _ => layout::find(page, &text),
        };
        let layout = layout.inspect_err(|_| {
            self.unread =
                text.constraints.iter().chain(&text.input).map(|it| it.text.clone()).collect();
        })?;
        (self.input, self.blocks) = (layout.input.clone(), layout.blocks.clone());
        let samples: Vec<&str> = page.samples.iter().map(|sample| sample.input.as_str()).collect();
        fit::fit(self, &layout, rules::read(&text, &layout), &text, &samples)
    }

    pub(crate) fn constraints(&self) -> String {
        self.rules.iter().flat_map(|it| &it.lines).flat_map(|line| [line, "\n"]).collect()
    }

    /// Its format with some constraints.
    pub(crate) fn description<'a>(&'a self, constraints: &'a str) -> Description<'a> {
        let is_signature = self.is_function;
        Description { is_signature, ..description(&self.input, &self.blocks, constraints) }
    }
}

fn description<'a>(
    input: &'a str,
    blocks: &'a [(String, Vec<String>)],
    constraints: &'a str,
) -> Description<'a> {
    let block = |(name, forms): &'a (String, Vec<String>)| {
        (&**name, forms.iter().map(|it| &**it).collect())
    };
    Description {
        input,
        constraints,
        blocks: blocks.iter().map(block).collect(),
        ..Description::default()
    }
}

/// The body of the `statement` fuzz target: panics if a draft that is called usable is not.
pub(crate) fn exercise(text: &str) {
    let Ok(page) = Page::read(text) else { return };
    let draft = Draft::of(&page);
    if draft.obstacle.is_none() {
        let domain =
            draft.description(&draft.constraints()).parse().expect("a usable draft parses");
        assert!(page.samples.iter().all(|sample| domain.read(&sample.input).is_ok()));
    }
}
