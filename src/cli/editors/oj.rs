//! online-judge-tools runs each `test/NAME.in` against its `test/NAME.out`.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Kept;
use crate::files;

fn folder(program: &Path) -> PathBuf {
    files::folder_of(program).join("test")
}

pub(super) fn read(program: &Path) -> Result<Option<Kept>> {
    let listed = files::list(&folder(program)).unwrap_or_default().into_iter().map(|it| it.1);
    let inputs = listed.filter(|it| files::has_extension(it, "in"));
    let kept = Kept::of_files(inputs.map(|it| [it.clone(), it.with_extension("out")]).collect())?;
    Ok(Some(kept).filter(|it| !it.tests.is_empty()))
}

pub(super) fn add(program: &Path, input: &str, answer: &str) -> Result<PathBuf> {
    let stem = format!("banrye-{}", files::content_name(input.as_bytes()));
    let texts = [(format!("{stem}.out"), answer), (format!("{stem}.in"), input)];
    Ok(files::write_new(&folder(program), &texts)?.remove(1))
}
