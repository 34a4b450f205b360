//! `new`: a working example to edit.

use std::path::Path;

use anyhow::{Result, ensure};
use clap::Args;
use serde_json::json;

use super::console::Console;
use crate::files;
use crate::package;

#[derive(Args)]
#[command(after_help = "Examples:\n  banrye new my-problem")]
pub(super) struct New {
    /// The folder to write to; nothing in it is overwritten
    dir: std::path::PathBuf,
}

pub(super) fn run(args: &New, console: &Console) -> Result<()> {
    let folder = args.dir.as_path();
    ensure!(
        !super::import::is_statement(folder),
        "that is a statement, and `new` writes an example; try: {}",
        files::command_line([
            Path::new("banrye"),
            Path::new("import"),
            folder,
            Path::new("my-problem")
        ])
    );
    let written = package::scaffold(folder)?;
    let text = || {
        let mut text: String =
            written.iter().map(|path| format!("wrote {}\n", files::shown(path))).collect();
        if let Some(wrong) =
            written.iter().find(|path| path.file_stem().is_some_and(|it| it == "wrong"))
        {
            let command =
                files::command_line([Path::new("banrye"), Path::new("check"), folder, wrong]);
            text += &format!("\nTry it: {command}");
        }
        text
    };
    console.result(
        text,
        || json!({ "files": written.iter().map(|it| it.to_string_lossy()).collect::<Vec<_>>() }),
    )
}
