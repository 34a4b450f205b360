//! The local files that a source pulls in, so that a change in one rebuilds it.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::files::{self, LARGEST_CASE};
use crate::run::cache::BuildKey;
use crate::run::language::Language;
use crate::run::source::SourceFile;
use crate::text::{decode_lossy, pattern};

pub(super) fn add_to(key: BuildKey, source: &SourceFile, folders: &[PathBuf]) -> BuildKey {
    local_files(source, folders).values().fold(key, BuildKey::with)
}

/// Every local file that `source` names, directly or not, with its bytes. A name is looked up beside
/// the file that has it and in each of `folders`, and all that are found count.
pub(in crate::run) fn local_files(
    source: &SourceFile,
    folders: &[PathBuf],
) -> BTreeMap<PathBuf, Vec<u8>> {
    let (mut found, itself) = (BTreeMap::new(), files::absolute(&source.path));
    let mut unread = vec![(source.path.clone(), source.text.clone())];
    while let Some((path, text)) = unread.pop() {
        let own = [path.parent().unwrap_or(&path).to_owned(), path.with_extension("")];
        let names = mentioned(source.language, &text);
        let root = Some(source.folder().to_owned()).filter(|_| source.language == Language::Python);
        let paths = own
            .iter()
            .chain(folders)
            .chain(&root)
            .flat_map(|at| names.iter().map(|it| at.join(it)));
        for path in paths.filter(|it| it.is_file()).map(|it| files::absolute(&it)) {
            if path != itself
                && !found.contains_key(&path)
                && let Ok(bytes) = files::read(&path, LARGEST_CASE)
            {
                unread.push((path.clone(), decode_lossy(&bytes).0.into_owned()));
                found.insert(path, bytes.to_vec());
            }
        }
    }
    found
}

/// The relative paths that the text may mean.
fn mentioned(language: Language, text: &str) -> BTreeSet<String> {
    let (keywords, mention, endings): (&[&str], _, &[&str]) = match language {
        Language::Java => return classes(text),
        Language::Rust => (
            &["include", "mod", "path"],
            r#"\bmod\s+(\w+)\s*;|(?:include\w*!\s*\(|path\s*=)\s*"([^"]+)""#,
            &["", ".rs", "/mod.rs"],
        ),
        Language::Python => return modules(text),
        Language::JavaScript | Language::TypeScript => {
            (&["./"], r#"(?:require\s*\(|from)\s*['"](\.[^'"]+)"#, &["", ".js"])
        }
        _ => (&["include", "define"], r#"^\s*#\s*(?:include|define\s+\w+)\s*["<]([^">]+)"#, &[""]),
    };
    let mention = pattern(mention);
    let lines = text.lines().filter(|line| keywords.iter().any(|it| line.contains(it)));
    let names =
        lines.flat_map(|line| mention.captures_iter(line)).filter_map(|it| it.get(1).or(it.get(2)));
    names
        .flat_map(|name| endings.iter().map(move |end| format!("{}{end}", name.as_str())))
        .collect()
}

/// The file of each name on a line of Python that imports, alone and inside the line's first.
fn modules(text: &str) -> BTreeSet<String> {
    let mut paths = BTreeSet::new();
    for statement in text.split(['\n', ';']).filter(|it| it.contains("import")) {
        let words = statement.split(|it: char| !it.is_alphanumeric() && !"_.".contains(it));
        let words =
            words.map(|it| it.trim_matches('.')).filter(|it| !["", "from", "import"].contains(it));
        let names = Vec::from_iter(words.map(|it| it.replace('.', "/")));
        for name in names.iter().flat_map(|it| [it.clone(), format!("{}/{it}", names[0])]) {
            paths.extend([format!("{name}.py"), format!("{name}/__init__.py")]);
        }
    }
    paths
}

/// The file of each Java class that is used and not declared, in every package that it may be in.
fn classes(text: &str) -> BTreeSet<String> {
    let names = Vec::from_iter(text.split(|it: char| !it.is_alphanumeric() && !"_.*".contains(it)));
    let declares = |pair: &&[&str]| ["class", "interface", "enum", "record"].contains(&pair[0]);
    let declared = Vec::from_iter(names.windows(2).filter(declares).map(|pair| pair[1]));
    let wildcards =
        names.iter().filter_map(|it| it.strip_suffix('*')).filter(|it| it.ends_with('.'));
    let packages = Vec::from_iter(wildcards.filter(|it| !it.starts_with("java")).chain([""]));
    let mut paths = BTreeSet::new();
    for name in names.iter().flat_map(|it| it.split('*')) {
        let parts = Vec::from_iter(name.split('.'));
        let class = parts.iter().position(|it| it.starts_with(char::is_uppercase)).unwrap_or(0);
        if !declared.contains(&parts[class]) && !parts[0].is_empty() {
            let path = parts[..=class].join("/");
            paths.extend(packages.iter().map(|it| format!("{}{path}.java", it.replace('.', "/"))));
        }
    }
    paths
}

/// The folders that these flags name.
pub(super) fn folders(flags: &[OsString]) -> Vec<PathBuf> {
    let joined = flags.iter().filter_map(|flag| flag.to_str()?.strip_prefix("-I").map(Path::new));
    joined.chain(flags.iter().map(Path::new)).filter(|it| it.is_dir()).map(Path::to_owned).collect()
}
