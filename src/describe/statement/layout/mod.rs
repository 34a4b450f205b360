//! Finds the format: the text proposes, and the samples decide.

mod forms;
mod mentions;
mod search;
mod shapes;
mod stated;

use std::collections::BTreeMap;

pub(super) use mentions::{Mention, is_name};

use super::sentence::Text;
use super::{Page, description};
use crate::describe::notation::{Seen, Survey};

#[derive(Clone, Debug, Default)]
pub(super) struct Layout {
    pub(super) input: String,
    pub(super) blocks: Vec<(String, Vec<String>)>,
    /// Rules that belong to the format, such as the length of a grid's rows.
    pub(super) implied: Vec<String>,
    /// What the notation calls a name of the statement, where that differs.
    pub(super) renamed: BTreeMap<String, String>,
    /// For a format in prose, each mention of a line and the names that stand on that line.
    pub(super) lines: Vec<(Mention, Vec<String>)>,
    /// For the blocks of the input section that give a form of query, the form's first word.
    pub(super) form_blocks: Vec<(usize, String)>,
    /// Whether it rests on the samples more than on the text.
    pub(super) is_guessed: bool,
    /// The values of each name in the samples.
    pub(super) seen: Vec<Seen>,
}

/// The layout, or why there is none.
pub(super) fn find(page: &Page, text: &Text) -> Result<Layout, String> {
    let samples: Vec<&str> = page.samples.iter().map(|sample| sample.input.as_str()).collect();
    let forms = forms::find(page);
    let stated = stated::proposals(page, &forms);
    if let Some(layout) = stated.iter().find_map(|layout| layout.clone().surveyed(&samples)) {
        return Ok(layout);
    }
    search::search(&mentions::find(text, &forms), &forms, &samples).map_err(|why| {
        match stated.first() {
            Some(layout) => format!("the samples do not have the stated format:\n{}", layout.input),
            None => why,
        }
    })
}

impl Layout {
    fn survey(&self, samples: &[&str]) -> Option<Survey> {
        let counts = self.implied.iter().filter(|line| !line.contains("length("));
        description(&self.input, &self.blocks, &counts.cloned().collect::<Vec<_>>().join("\n"))
            .survey(samples)
    }

    /// With the values that it reads, if it reads all of every sample.
    fn surveyed(self, samples: &[&str]) -> Option<Self> {
        let Survey { seen, rests } = self.survey(samples)?;
        let has_lengths = || {
            let is_text = |it: &&Seen| {
                !it.is_numeric()
                    || self
                        .implied
                        .iter()
                        .any(|line| line.starts_with(&format!("length({}", it.name)))
            };
            let classes = seen.iter().filter(is_text).map(|it| format!("{} in [!-~]", it.name));
            let constraints = classes.chain(self.implied.clone()).collect::<Vec<_>>().join("\n");
            !constraints.contains("length(")
                || description(&self.input, &self.blocks, &constraints).accepts(samples)
        };
        (rests.iter().all(|rest| rest.trim().is_empty()) && has_lengths())
            .then_some(Self { seen, ..self })
    }

    pub(super) fn seen(&self, name: &str) -> Option<&Seen> {
        let stem = name.split('_').next();
        self.seen
            .iter()
            .find(|it| it.name == name)
            .or_else(|| self.seen.iter().find(|it| Some(&*it.name) == stem))
    }

    /// The format with its blocks, for a message.
    fn shown(&self) -> String {
        let block = |(name, forms): &(String, Vec<String>)| {
            format!("\nwhere {name} is\n{}", forms.join("\nor\n"))
        };
        self.input.clone() + &self.blocks.iter().map(block).collect::<String>()
    }
}
