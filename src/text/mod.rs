//! Judge text: decoding files as people save them, reading numbers, comparing and showing output.

mod encoding;
mod error;
mod output;
mod wording;

pub(crate) use encoding::{decode, is_blank, is_minus};
pub use error::TextError;
pub(crate) use output::{same_tokens, tokens};
pub(crate) use wording::{excerpt, nearest, printable};
