//! Users' files: finding them, reading them within a limit, and writing them whole.

mod paths;
mod read;

pub(crate) use paths::{absolute, folder_name, folder_of, has_extension, list, shown};
pub(crate) use read::{LARGEST_CASE, read_bytes, read_settings, read_text};
