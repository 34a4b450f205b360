//! Go. Its runtime starts threads before any of our code could fork, so it always runs fresh.

use std::fs;

use anyhow::Result;

use super::native::EXECUTABLE;
use super::{Order, tools};
use crate::run::cache::Key;
use crate::run::recipe::{Heap, Recipe, args};

pub(super) fn build(order: &Order<'_>) -> Result<Recipe> {
    let source = order.source;
    let go = tools::find(&["go"], &source.name)?;
    let text = format!("//line {}:1\n{}", source.path.display(), source.text);
    let key = Key::new(&go).with(&text).with_args(&order.flags());
    let artifact = key.build(EXECUTABLE, |folder| {
        let copy = folder.join("main.go");
        fs::write(&copy, &text)?;
        let files = args!["-o", folder.join(EXECUTABLE), &copy];
        let said = tools::run(&go, [args!["build"], order.flags(), files].concat(), b"")?;
        said.map(drop).map_err(|said| order.refusal(&said, &copy))
    })?;
    Ok(Recipe {
        executable: artifact.folder.join(EXECUTABLE).into(),
        heap: Heap::Unknown,
        artifacts: vec![artifact],
        ..Recipe::default()
    })
}
