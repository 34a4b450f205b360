//! Building and running someone's program. Nothing here knows a problem.

/// A function that a judge calls in place of running a program.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Signature {
    pub(crate) name: &'static str,
    pub(crate) parameters: &'static [Type],
    pub(crate) returns: Type,
}

/// The type of a parameter or result. In judge text, a list is its length and then its items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    Int,
    IntList,
}
