//! A shrunk failure as a regression test, with nothing but cargo.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result};

use crate::text::fingerprint;

pub(super) const VARIABLE: &str = "BANRYE_SAVE";

/// Writes a case into the folder that the variable names, if it is set, and gives the input's file.
pub(super) fn if_asked(input: &str, answer: Option<&str>) -> Result<Option<PathBuf>> {
    let Some(folder) = env::var_os(VARIABLE).filter(|it| !it.is_empty()).map(PathBuf::from) else {
        return Ok(None);
    };
    let name = format!("{:016x}", fingerprint(input));
    // Each file appears whole, and the answer first, since another test may be replaying the folder.
    let write = |extension: &str, text: &str| {
        let [draft, file] =
            [format!(".{name}.{:?}", std::thread::current().id()), format!("{name}.{extension}")]
                .map(|name| folder.join(name));
        fs::create_dir_all(&folder)
            .and_then(|()| fs::write(&draft, text))
            .and_then(|()| fs::rename(&draft, &file))
            .with_context(|| format!("cannot save the failure as {}", file.display()))?;
        anyhow::Ok(file)
    };
    answer.map(|answer| write("out", &format!("{}\n", answer.trim_end()))).transpose()?;
    write("in", input).map(Some)
}
