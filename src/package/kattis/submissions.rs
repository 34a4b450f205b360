//! `submissions/`, where a folder's name declares a verdict, and `submissions.yaml` can say more.

use anyhow::Result;
use regex_lite::Regex;

use super::programs::Shelf;
use crate::files;
use crate::judge::helper::Role;
use crate::package::jury::grading::CODES;
use crate::package::jury::{Declaration, Demand, Submission};
use crate::package::yaml::{self, Flaw, Yaml};
use crate::search::Verdict::{self, Passed, RuntimeError, TimeLimit, WrongAnswer};

const FILE: &str = "submissions/submissions.yaml";
const UNREAD_KEYS: [&str; 5] = ["score", "message", "use_for_time_limit", "language", "entrypoint"];
/// The folder of each single verdict.
pub(in crate::package) const FOLDERS: [(&str, Verdict); 4] = [
    ("accepted", Passed),
    ("wrong_answer", WrongAnswer),
    ("time_limit_exceeded", TimeLimit),
    ("run_time_error", RuntimeError),
];

/// One key of `submissions.yaml`. Its first demand is on all tests.
struct Entry {
    glob: String,
    submissions: Regex,
    demands: Vec<Demand>,
    /// Whether it has keys that are not checked.
    says_more: bool,
}

pub(super) fn read(shelf: &mut Shelf, is_graded: bool) -> Result<Vec<Submission>> {
    let (home, file) = (shelf.home.join("submissions"), shelf.home.join(FILE));
    let entries = if file.is_file() { yaml::read(&file, entries)? } else { Vec::new() };
    if entries.iter().any(|entry| entry.says_more) {
        let file = files::shown(&file);
        shelf.notes.push(format!("These keys of {file} are not read: {}.", UNREAD_KEYS.join(", ")));
    }
    let folders = if home.is_dir() { super::entries(&home)? } else { Vec::new() };
    let mut submissions = Vec::new();
    for (folder, path) in folders.into_iter().filter(|(_, path)| path.is_dir()) {
        let mut is_declared = true;
        for (name, program) in
            shelf.optional(&[&format!("submissions/{folder}")], Role::Solution)?
        {
            let name = format!("{folder}/{name}");
            match declared(&folder, &name, &entries, is_graded) {
                Some(declared) => submissions.push(Submission { name, program, declared }),
                None => is_declared = false,
            }
        }
        if !is_declared {
            let path = files::shown(&path);
            shelf.notes.push(format!("{path} was left out: its name declares no verdict."));
        }
    }
    Ok(submissions)
}

fn declared(folder: &str, name: &str, entries: &[Entry], is_graded: bool) -> Option<Declaration> {
    let own = Vec::from_iter(entries.iter().filter(|entry| entry.submissions.is_match(name)));
    let verdict = FOLDERS.iter().find(|it| it.0 == folder).map(|it| it.1);
    let mut usual = match (folder, verdict) {
        (_, Some(verdict)) if is_graded && own.is_empty() => {
            return Some(Declaration::Overall(verdict));
        }
        ("partially_accepted", _) if is_graded && own.is_empty() => {
            return Some(Declaration::Partial);
        }
        (_, Some(Passed)) => Demand::only(&[]),
        (_, Some(failure)) => Demand::only(&[failure]),
        ("rejected" | "partially_accepted", _) => Demand::any_failure(),
        ("brute_force", _) => Demand::only(&[TimeLimit, RuntimeError]),
        _ if own.is_empty() => return None,
        _ => Demand::default(),
    };
    // What is said of the folder itself takes the place of what is usual for it.
    for Demand { permitted, required, .. } in
        own.iter().filter(|it| it.glob == folder).map(|it| &it.demands[0])
    {
        for (usual, said) in [(&mut usual.permitted, permitted), (&mut usual.required, required)] {
            *usual = if said.is_empty() { usual.clone() } else { said.clone() };
        }
    }
    let more = own.iter().flat_map(|entry| entry.demands.iter().cloned());
    Some(Declaration::Each([usual].into_iter().chain(more).collect()))
}

fn entries(root: &Yaml) -> Result<Vec<Entry>, Flaw> {
    let entry = |(glob, node): &(String, Yaml)| {
        let groups = node.entries("keys such as `permitted`")?.iter();
        let groups = groups.filter(|(key, value)| value.is_mapping() && key != "authors");
        let (mut demands, mut says_more) = (Vec::new(), false);
        for (tests, node) in [(None, node)].into_iter().chain(groups.map(|it| (Some(&it.0), &it.1)))
        {
            demands.push(Demand {
                tests: tests.map(|glob| matcher(glob, node)).transpose()?,
                permitted: verdicts(node, "permitted")?,
                required: verdicts(node, "required")?,
            });
            says_more |= UNREAD_KEYS.iter().any(|key| matches!(node.get(&[key]), Ok(Some(_))));
        }
        Ok(Entry { glob: glob.clone(), submissions: matcher(glob, node)?, demands, says_more })
    };
    root.entries("a key for each set of submissions")?.iter().map(entry).collect()
}

fn verdicts(node: &Yaml, key: &str) -> Result<Vec<Verdict>, Flaw> {
    let Some(list) = node.get(&[key])? else { return Ok(Vec::new()) };
    let verdict = |code: &String| {
        let known = CODES.iter().find(|it| it.0 == code);
        known.map(|it| it.1).ok_or_else(|| list.expected("verdicts among AC, WA, TLE and RTE"))
    };
    list.words(key)?.iter().map(verdict).collect()
}

/// A glob matches a path, and all that lies below it.
fn matcher(glob: &str, node: &Yaml) -> Result<Regex, Flaw> {
    let piece = |character: char| match character {
        '*' => "[^/]*".to_owned(),
        '{' => "(?:".to_owned(),
        ',' => "|".to_owned(),
        '}' => ")".to_owned(),
        other => regex_lite::escape(&other.to_string()),
    };
    let source: String = glob.chars().map(piece).collect();
    Regex::new(&format!("^(?:{source})(?:/|$)"))
        .map_err(|_| node.flaw("the glob above has a stray brace"))
}
