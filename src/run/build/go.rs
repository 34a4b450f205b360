//! Go. Its runtime starts threads before any of our code could fork, so it always runs fresh.

use std::fs;

use anyhow::Result;

use super::build_order::BuildOrder;
use super::native::EXECUTABLE;
use crate::run::cache::BuildKey;
use crate::run::recipe::{Heap, Recipe, args};

pub(super) fn build(order: &BuildOrder<'_>) -> Result<Recipe> {
    let source = order.source;
    let (go, flags) = (order.compiler()?, order.flags(Vec::new()));
    let text = format!("//line {}:1\n{}", source.path.display(), source.text);
    let key = BuildKey::new(&go).with(&text).with_args(&flags);
    let artifact = key.build(EXECUTABLE, |folder| {
        let copy = folder.join("main.go");
        fs::write(&copy, &text)?;
        let files = args!["-o", folder.join(EXECUTABLE), &copy];
        order.compile(&go, [flags, files].concat(), &copy)
    })?;
    Ok(Recipe {
        executable: artifact.folder.join(EXECUTABLE).into(),
        heap: Heap::Unknown,
        artifacts: vec![artifact],
        ..Recipe::default()
    })
}
