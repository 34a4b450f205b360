//! From a source file to a recipe. Builds work on a cleaned copy, never on the user's file.

mod command;
mod function;
mod go;
mod includes;
mod java_classes;
mod jvm;
mod native;
mod node;
mod python;
mod rust;
mod tools;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

pub(super) use command::from_command;
pub(super) use function::{defines, reads_input, resembles};
pub(super) use node::stack_warning;

use super::language::Language;
use super::named_files::NamedFiles;
use super::process::ensure_supported;
use super::recipe::Recipe;
use super::source::Source;
use crate::task::Signature;
use crate::text::excerpt;

#[derive(Clone, Debug, Default)]
pub(crate) struct BuildOptions {
    /// Given to the compiler after the usual flags, which they therefore override.
    pub(crate) compile_flags: Option<Vec<String>>,
    pub(crate) sanitize: bool,
    /// Whether to do without warm hosts.
    pub(crate) fresh: bool,
    pub(crate) include_dirs: Vec<PathBuf>,
    /// A problem folder's tag, such as `cpp17`. It outranks the file's extension.
    pub(crate) language_tag: Option<String>,
}

/// What a source file is built to be.
#[derive(Clone, Copy)]
pub(super) enum Role {
    Helper,
    /// The program under test, reading standard input.
    Program,
    /// The function under test, called by a harness.
    Function(Signature),
}

/// One build to be done.
struct Order<'a> {
    source: &'a Source,
    options: &'a BuildOptions,
    role: Role,
}

impl Order<'_> {
    fn flags(&self) -> Vec<OsString> {
        self.options.compile_flags.iter().flatten().map(OsString::from).collect()
    }

    fn has_flag(&self, start: &str) -> bool {
        self.options.compile_flags.iter().flatten().any(|flag| flag.starts_with(start))
    }

    fn tag(&self) -> &str {
        self.options.language_tag.as_deref().unwrap_or_default()
    }

    fn signature(&self) -> Option<Signature> {
        if let Role::Function(signature) = self.role { Some(signature) } else { None }
    }

    /// The error for a compiler's complaint about `copy`, which stands for the user's file.
    fn refusal(&self, message: &str, copy: &Path) -> anyhow::Error {
        let name = &self.source.name;
        let message = message.replace(&*copy.to_string_lossy(), name);
        let lines: Vec<_> = message.lines().take(40).map(|line| excerpt(line, 400)).collect();
        anyhow::anyhow!("{name} does not compile:\n{}", lines.join("\n").trim_end())
    }
}

pub(super) fn from_source(source: &Source, options: &BuildOptions, role: Role) -> Result<Recipe> {
    ensure_supported()?;
    ensure!(!source.code.trim().is_empty(), "{} has no code in it", source.name);
    let (named_files, source) = NamedFiles::find(source);
    let order = Order { source: &source, options, role };
    let mut recipe = match source.language {
        Language::C | Language::Cpp => native::build(&order),
        Language::Rust => rust::build(&order),
        Language::Go => go::build(&order),
        Language::Python => python::build(&order),
        Language::Java => jvm::build_java(&order),
        Language::Kotlin => jvm::build_kotlin(&order),
        Language::JavaScript => node::build(&order),
    }?;
    if options.fresh {
        recipe.tiers.clear();
    }
    if let Some((name, value)) = order.signature().as_ref().map(Signature::variable) {
        recipe.set_env(name, value);
    }
    Ok(Recipe { name: source.name.clone(), language: Some(source.language), named_files, ..recipe })
}

/// A sentence for each option that has no effect on this program.
pub(super) fn ignored_options(recipe: &Recipe, options: &BuildOptions) -> Vec<String> {
    let language = recipe.language.filter(|_| !recipe.in_place);
    let is_compiled = !matches!(language, None | Some(Language::Python | Language::JavaScript));
    let ignored = [
        (options.sanitize && !recipe.sanitized)
            .then_some("--sanitize had no effect: it is for C and C++ source files."),
        (options.compile_flags.is_some() && !is_compiled)
            .then_some("--compile-flags had no effect: nothing was compiled."),
    ];
    ignored.into_iter().flatten().map(str::to_owned).collect()
}
