//! How an output is laid out. It goes into the table of its input, so that rules can relate the two.

use super::{Item, Model, ScopeId, VarId};

/// Before the name of a value of the right answer.
pub(crate) const EXPECTED: &str = "expected ";

/// Under each test case, the output takes one of its forms.
#[derive(Debug)]
pub(crate) struct OutputLayout {
    /// Which form that is. Every later variable is the output's too.
    pub(crate) selector: VarId,
    pub(crate) forms: Vec<OutputForm>,
}

#[derive(Debug)]
pub(crate) struct OutputForm {
    /// A variant, whose body is the form.
    pub(crate) scope: ScopeId,
    /// The same once more with variables of its own, which the right answer is read into.
    pub(crate) expected: Vec<Item>,
}

impl Model {
    /// Whether an output is judged for each row of `scope`, so that a value there is a single one.
    pub(crate) fn is_judged_apart(&self, scope: ScopeId) -> bool {
        let is_form = |it: &OutputLayout| it.forms.iter().any(|form| form.scope == scope);
        self.output.as_ref().is_some_and(|it| scope == self.cases || is_form(it))
    }
}
