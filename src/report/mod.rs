//! What a command found, and the views of it: text and JSON.

pub(crate) mod console;
mod difference;
pub(crate) mod json;
pub(crate) mod text;
