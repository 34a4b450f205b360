//! The function that some judges call in place of running a program.

/// A function that a judge calls in place of running a program.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Signature {
    pub(crate) name: &'static str,
    pub(crate) parameters: &'static [ValueType],
    pub(crate) returns: ValueType,
}

/// The type of a parameter or result. In judge text, a list parameter is its length and then its
/// items, and a list result is only its items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ValueType {
    Int,
    IntList,
}

impl Signature {
    /// The environment entry from which a harness learns it: the name, the result's type, and
    /// then each parameter's.
    pub(crate) fn variable(&self) -> (&'static str, String) {
        let types = [self.returns].into_iter().chain(self.parameters.iter().copied());
        let words = types.map(|kind| match kind {
            ValueType::Int => " int",
            ValueType::IntList => " list",
        });
        ("BANRYE_SIGNATURE", self.name.to_owned() + &words.collect::<String>())
    }
}
