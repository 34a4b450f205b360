//! A valid input's values, by the names that its description gives them.

mod deserialize;
mod part;

use std::any::type_name;

use serde::de::DeserializeOwned;

use crate::input::model::{Model, Table};

/// The values of one valid input.
///
/// [`get`](Self::get) gives them name by name. A `&Values` is also a serde `Deserializer`, whose
/// fields are those names in either letter case:
///
/// ```
/// use banrye::described::{Described, Valid, Values};
/// use serde::Deserialize;
///
/// #[derive(Debug, Deserialize, PartialEq)]
/// enum Query {
///     Set { at: usize, letter: u8 },
///     Count(usize, usize),
/// }
///
/// #[derive(Deserialize)]
/// struct Input {
///     s: Vec<u8>,
///     query: Vec<Query>,
/// }
///
/// impl Described for Input {
///     const DESCRIPTION: &str = r#"
///         input = "S\nQ\nquery_1\n:\nquery_Q"
///         constraints = """
///             1 <= |S|, Q <= 1000
///             S, letter in [a-z]
///             |letter| = 1
///             1 <= at <= |S|
///             1 <= l <= r <= |S|
///         """
///         blocks.query = ['"set" at letter', '"count" l r']
///     "#;
///
///     fn read(values: &Values) -> Self {
///         Self::deserialize(values).unwrap()
///     }
///     // ...
/// #   type Answer = ();
/// #   fn oracle(&self) {}
/// #   fn show(_: &()) -> String { String::new() }
/// }
///
/// let input: Valid<Input> = "abc\n2\nset 1 z\ncount 2 3\n".parse()?;
/// assert_eq!(input.s, b"abc");
/// assert_eq!(input.query, [Query::Set { at: 1, letter: b'z' }, Query::Count(2, 3)]);
/// # Ok::<(), banrye::Error>(())
/// ```
pub struct Values<'a> {
    pub(super) model: &'a Model,
    pub(super) table: &'a Table,
    /// In canonical form.
    pub(super) text: &'a str,
}

impl Values<'_> {
    /// All the values of a name, as any type that they fit.
    ///
    /// | In the description | Fits |
    /// |---|---|
    /// | A number `N` | Any integer type that holds it, and `f64` |
    /// | A string or word `S` | `String`, `Vec<u8>` and `Vec<char>`; `char` and `u8` if it is one; an enum with a variant of that name |
    /// | `A_i`, or any name in a repeated block | A `Vec` for each repetition around it |
    /// | Several names, `"u v w"` | A `Vec` for each repetition around them all, of a tuple or a struct |
    /// | A block with several forms, `query` | A `Vec` of an enum with a variant for each form, or of the number or word that marks each one's form |
    /// | A name that only some forms of a block have | `Option`, within those `Vec`s |
    /// | A signature's parameter | What its JSON fits |
    /// | A class | `calls` and `arguments`, its two lines of JSON |
    ///
    /// A form goes to the variant that is named like its mark, whatever the letter case. If no
    /// variant is, the forms go to the variants in order.
    ///
    /// # Panics
    /// If the description has no such name, or the values do not fit the type.
    #[track_caller]
    pub fn get<T: DeserializeOwned>(&self, name: &str) -> T {
        let source = match self.named(name) {
            Ok(source) => source,
            Err(why) => panic!("{why}"),
        };
        match T::deserialize(source.part(self)) {
            Ok(typed) => typed,
            Err(why) if why.to_string().starts_with("invalid type: unit") => {
                panic!("only some forms have `{name}`, so each of its values is an `Option`")
            }
            Err(why) => panic!("`{name}` does not fit {}: {why}", type_name::<T>()),
        }
    }
}
