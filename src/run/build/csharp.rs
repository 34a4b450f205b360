//! C#, built and run by Mono. It always runs fresh.

use std::fs;

use anyhow::Result;

use super::build_order::BuildOrder;
use crate::run::cache::BuildKey;
use crate::run::recipe::{Recipe, args};

const ASSEMBLY: &str = "program.exe";

pub(super) fn build(order: &BuildOrder<'_>) -> Result<Recipe> {
    let (mcs, mono, flags) = (order.compiler()?, order.runtime()?, order.flags(Vec::new()));
    let text = &order.source.text;
    let artifact = BuildKey::new(&mcs).with(text).with_args(&flags).build(ASSEMBLY, |folder| {
        let copy = folder.join("Main.cs");
        fs::write(&copy, text)?;
        let files = args![format!("-out:{}", folder.join(ASSEMBLY).display()), &copy];
        order.compile(&mcs, [flags, files].concat(), &copy)
    })?;
    Ok(Recipe {
        executable: mono.into(),
        traced_as: Some("Main.cs".to_owned()),
        // With it, a stack trace has lines.
        entry: args!["--debug", artifact.folder.join(ASSEMBLY)],
        env: vec![super::tools::utf8_locale()],
        artifacts: vec![artifact],
        ..Recipe::default()
    })
}
