//! Naming tests, and deciding which of them run.

use std::env;

use super::{Desk, Trial};

/// The full name of a test in the calling module.
macro_rules! name {
    ($($format:tt)+) => {
        format!("{}::{}", module_path!().split_once("::").unwrap().1, format_args!($($format)+))
    };
}

/// Trials named after functions of the calling module.
macro_rules! trials {
    ($($languages:literal: $($test:ident),+);+ $(;)?) => {
        vec![$($(crate::harness::trial(name!("{}", stringify!($test)), $languages, $test)),+),+]
    };
}

/// One trial for each of the languages, from functions that also take its extension.
macro_rules! trials_for_each {
    ($($languages:literal: $($test:ident),+);+ $(;)?) => {
        std::iter::empty()$($(.chain($languages.split(' ').filter(|&it| it != "slow").map(|extension| {
            let name = name!("{}/{extension}", stringify!($test));
            let needs = if $languages.ends_with("slow") { format!("{extension} slow") } else { extension.to_owned() };
            crate::harness::trial(name, &needs, move |desk| $test(desk, extension))
        })))+)+
    };
}

/// The languages of the quick tier. A test that needs another is in the full tier.
const QUICK_LANGUAGES: [&str; 3] = ["py", "c", "cpp"];

/// Moves a test to the full tier, which only runs under `--include-ignored`.
pub fn in_full_tier(trial: Trial) -> Trial {
    trial.with_ignored_flag(true)
}

/// A test that `needs` the languages with these extensions. If one is missing, the test is ignored,
/// and so fails under `--include-ignored`. The word `slow` marks one that takes over a second.
pub fn trial(name: String, needs: &str, test: impl FnOnce(&Desk) + Send + 'static) -> Trial {
    let languages = needs.split_whitespace().filter(|&need| need != "slow");
    match languages.map(tool).find(|tool| !is_installed(tool)) {
        Some(tool) => Trial::test(name, move || Err(format!("{tool} is not installed").into()))
            .with_kind(format!("no {tool}"))
            .with_ignored_flag(true),
        None => Trial::test(name, || {
            test(&Desk::new());
            Ok(())
        })
        .with_ignored_flag(!needs.split_whitespace().all(|it| QUICK_LANGUAGES.contains(&it))),
    }
}

fn tool(extension: &str) -> &'static str {
    match extension {
        "py" => "python3",
        "pypy" => "pypy3",
        "c" => "cc",
        "cc" | "cpp" => "c++",
        "java" => "javac",
        "kt" => "kotlinc",
        "js" | "ts" => "node",
        "vim" => "vim",
        "rs" => "rustc",
        "cs" => "mcs",
        "clang" => "clang++",
        "go" => "go",
        "html" => "chromium",
        _ => panic!("no language has the extension {extension}"),
    }
}

fn is_installed(tool: &str) -> bool {
    env::split_paths(&env::var_os("PATH").unwrap()).any(|folder| folder.join(tool).is_file())
}
