//! Judge text: decoding files as people save them, reading numbers, comparing and showing output.

mod encoding;
mod error;
mod fingerprint;
mod output;
#[cfg(feature = "notation")]
mod pattern;
mod reader;
mod repeats;
mod scan;
mod spacing;
mod wording;
mod writer;

pub(crate) use encoding::{decode, decode_lossy, is_blank, is_minus};
pub use error::TextError;
pub(crate) use fingerprint::fingerprint;
pub(crate) use output::{same_tokens, tokens};
#[cfg(feature = "notation")]
pub(crate) use pattern::pattern;
pub(crate) use reader::{Reader, Rules};
pub(crate) use repeats::first_repeat;
pub(crate) use scan::RowScanner;
pub(crate) use spacing::{plain, tidied, trimmed, unix_lines, unix_text};
pub(crate) use wording::{excerpt, inline_excerpt, nearest, printable};
pub(crate) use writer::{joined, write_row};
