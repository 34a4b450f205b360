//! The languages that can be built, and what a judge allows each.

use std::path::Path;
use std::time::Duration;

use crate::base::units::{Limits, MEGABYTE};

/// Runtimes alone exceed the smallest stated limits, so a memory verdict never comes below this.
const LEAST_MEMORY: u64 = 512 * MEGABYTE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Language {
    C,
    Cpp,
    Rust,
    Go,
    Python,
    Java,
    Kotlin,
    JavaScript,
}

/// Whether the file's extension is that of a language that can be built.
pub(crate) fn is_source_file(path: &Path) -> bool {
    Language::of_file(path).is_some()
}

impl Language {
    pub(super) const EXTENSIONS: &str = ".py, .c, .cpp, .java, .js, .rs, .go or .kt";

    pub(super) fn of_file(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?;
        Some(match extension.to_ascii_lowercase().as_str() {
            "c" if extension == "c" => Self::C,
            "c" | "cc" | "cpp" | "cxx" | "c++" => Self::Cpp,
            "rs" => Self::Rust,
            "go" => Self::Go,
            "py" | "py3" | "pypy" => Self::Python,
            "java" => Self::Java,
            "kt" => Self::Kotlin,
            "js" | "cjs" | "mjs" => Self::JavaScript,
            _ => return None,
        })
    }

    /// From a problem folder's tag, such as `cpp17`, or the name of a runtime, such as `python3.11`.
    pub(super) fn named(name: &str) -> Option<Self> {
        Some(match name.trim_end_matches(|last: char| last.is_ascii_digit() || last == '.') {
            "c" => Self::C,
            "cpp" => Self::Cpp,
            "rust" => Self::Rust,
            "golang" => Self::Go,
            "python" | "pypy" => Self::Python,
            "java" => Self::Java,
            "kotlin" => Self::Kotlin,
            "node" | "nodejs" => Self::JavaScript,
            _ => return None,
        })
    }

    pub(super) fn has_sanitizers(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }
}

/// The limits that apply by default, given those that the problem states.
pub(super) fn allowance(language: Option<Language>, stated: Limits) -> Limits {
    let (factor, extra_seconds, runtime_megabytes) = match language {
        Some(Language::Python) => (3, 2, 32),
        Some(Language::JavaScript) => (3, 2, 64),
        Some(Language::Java | Language::Kotlin) => (2, 1, 64),
        _ => (1, 0, 16),
    };
    Limits {
        time: stated.time * factor + Duration::from_secs(extra_seconds),
        memory: stated.memory.max(LEAST_MEMORY) + runtime_megabytes * MEGABYTE,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slower_languages_get_more_time_and_all_get_room_for_a_runtime() {
        let allowed = |name| allowance(Language::named(name), Limits::new(2, 4));
        assert_eq!(allowed("python3.11"), Limits::new(8, 544));
        assert_eq!(allowed("nodejs"), Limits::new(8, 576));
        assert_eq!(allowed("java"), Limits::new(5, 576));
        assert_eq!(allowed("cpp17"), Limits::new(2, 528));
        assert_eq!(allowance(None, Limits::new(1, 1024)), Limits::new(1, 1040));
    }
}
