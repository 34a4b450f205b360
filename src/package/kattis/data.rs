//! The tests under `data/`, and the settings that their groups hand down.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::settings::Settings;
use crate::describe::examples::apparent_size;
use crate::files::{self, LARGEST_CASE};
use crate::judge::helper::Helper;
use crate::judge::kattis::Flags;
use crate::judge::validators::Arguments;
use crate::package::jury::Test;
use crate::package::jury::grading::{Group, Item, Policy};
use crate::package::yaml::{self, Flaw, Yaml};
use crate::search::Input;

const LEGACY_GROUP_FILE: &str = "testdata.yaml";
const GROUP_FILE: &str = "test_group.yaml";
/// A link that leads back up the tree would otherwise be followed for ever.
const DEEPEST: usize = 8;

pub(super) struct Data {
    pub(super) tests: Vec<Test>,
    pub(super) root: Group,
    /// The least and the greatest score.
    pub(super) range: [f64; 2],
    /// Whether the legacy format's grading applies. Some drafts of the next one kept it.
    pub(super) is_graded: bool,
    /// The first input that was not saved as plain UTF-8 with line feeds.
    pub(super) untidy: Option<PathBuf>,
}

/// What a group hands down.
#[derive(Clone)]
struct Heritage {
    policy: Policy,
    range: [f64; 2],
    arguments: Arguments,
    flags: Flags,
}

struct Reader<'a> {
    settings: &'a Settings,
    /// The names of the input validators.
    validators: &'a [&'a str],
    grader: Option<Helper>,
    tests: Vec<Test>,
    /// Groups share tests through links, and each is read once.
    inputs: HashMap<PathBuf, Input>,
    untidy: Option<PathBuf>,
}

impl Data {
    pub(super) fn read(
        home: &Path,
        settings: &Settings,
        validators: &[&str],
        grader: Option<Helper>,
    ) -> Result<Self> {
        let (data, (tests, inputs, arguments, flags)) = (home.join("data"), Default::default());
        let mut reader = Reader { settings, validators, grader, tests, inputs, untidy: None };
        let range = [f64::NEG_INFINITY, f64::INFINITY];
        let usual = Heritage { policy: Policy::default(), range, arguments, flags };
        let heritage = reader.inherit(&usual, &data)?;
        let mut items = Vec::new();
        for name in ["sample", "secret"].into_iter().filter(|name| data.join(name).is_dir()) {
            items.push(Item::Group(reader.group(&data.join(name), name, &heritage)?.into()));
        }
        ensure!(
            !reader.tests.is_empty(),
            "{} has no tests: there is no .in file under data/sample or data/secret",
            files::shown(home)
        );
        let has_legacy_groups =
            ["", "secret"].iter().any(|it| data.join(it).join(LEGACY_GROUP_FILE).exists());
        Ok(Self {
            tests: reader.tests,
            root: Group { policy: heritage.policy, items },
            range: heritage.range,
            untidy: reader.untidy,
            is_graded: settings.is_legacy || has_legacy_groups && settings.is_scoring,
        })
    }
}

impl Reader<'_> {
    fn group(&mut self, folder: &Path, name: &str, above: &Heritage) -> Result<Group> {
        let depth = name.matches('/').count();
        ensure!(depth < DEEPEST, "{} lies more than {DEEPEST} groups deep", files::shown(folder));
        let (heritage, mut items) = (self.inherit(above, folder)?, Vec::new());
        for (entry, path) in super::entries(folder)? {
            if path.is_dir() && entry.ends_with(".files") {
                bail!(
                    "{} has files for a submission to open, which is not supported",
                    files::shown(&path)
                );
            } else if path.is_dir() {
                items.push(Item::Group(
                    self.group(&path, &format!("{name}/{entry}"), &heritage)?.into(),
                ));
            } else if let Some(stem) = entry.strip_suffix(".in") {
                items.push(Item::Test(self.tests.len()));
                let test = self.test(&path, format!("{name}/{stem}"), &heritage)?;
                self.tests.push(test);
            }
        }
        Ok(Group { policy: heritage.policy, items })
    }

    fn test(&mut self, path: &Path, name: String, group: &Heritage) -> Result<Test> {
        let Heritage { arguments, flags, .. } =
            self.amended(group, &path.with_extension("yaml"))?;
        let input = match self.inputs.get(&files::absolute(path)) {
            Some(known) => known.clone(),
            None => {
                let text = files::read_text(path, LARGEST_CASE)?;
                if path.metadata().is_ok_and(|file| file.len() != text.len() as u64) {
                    self.untidy.get_or_insert(path.to_owned());
                }
                Input::new(text.as_str(), apparent_size(&text))
            }
        };
        self.inputs.insert(files::absolute(path), input.clone());
        let answer_file = path.with_extension("ans");
        let answer = files::read_text(&answer_file, LARGEST_CASE)?.into_bytes().into();
        Ok(Test {
            is_sample: name.starts_with("sample/"),
            name,
            input,
            answer: Some((answer_file, answer)),
            arguments,
            flags: [self.settings.validator_flags.clone(), flags].concat(),
        })
    }

    fn inherit(&self, above: &Heritage, folder: &Path) -> Result<Heritage> {
        self.amended(
            &self.amended(above, &folder.join(LEGACY_GROUP_FILE))?,
            &folder.join(GROUP_FILE),
        )
    }

    /// With what `file` says, if it exists.
    fn amended(&self, above: &Heritage, file: &Path) -> Result<Heritage> {
        let mut heritage = above.clone();
        if file.is_file() {
            yaml::read(file, |root| {
                let mut entries = root.entries("lines such as `on_reject: break`")?.iter();
                entries.try_for_each(|(key, node)| self.amend(&mut heritage, key, node))
            })?;
        }
        Ok(heritage)
    }

    fn amend(&self, heritage: &mut Heritage, key: &str, node: &Yaml) -> Result<(), Flaw> {
        let policy = &mut heritage.policy;
        match key {
            "on_reject" => policy.stops_at_failure = node.words(key)? != ["continue"],
            "grading" if node.words(key)? == ["custom"] => {
                let missing = || node.flaw("this calls for a grader, but graders/ has none");
                policy.grader = Some(self.grader.clone().ok_or_else(missing)?);
            }
            "grading" => policy.grader = None,
            "grader_flags" => policy.grader_flags = node.words(key)?,
            "accept_score" => policy.accept_score = node.number(key)?,
            "reject_score" => policy.reject_score = node.number(key)?,
            "range" => {
                let ends: Option<Vec<f64>> =
                    node.words(key)?.iter().map(|it| it.parse().ok()).collect();
                let ends = ends.and_then(|ends| ends.try_into().ok());
                heritage.range = ends.ok_or_else(|| node.expected("two numbers for `range`"))?;
            }
            "input_validator_flags" | "input_validator_args" => {
                let own = |name: &&str| {
                    Ok(flags_for(name, key, node)?.into_iter().map(OsString::from).collect())
                };
                heritage.arguments = self.validators.iter().map(own).collect::<Result<_, _>>()?;
            }
            "output_validator_flags" | "output_validator_args" => {
                let flags = if node.is_mapping() { node.get(&["flags"])? } else { Some(node) };
                heritage.flags = flags.map_or(Ok(Vec::new()), |flags| flags.words(key))?;
            }
            "args" if !node.words(key)?.is_empty() => {
                return Err(node.flaw("arguments for a submission are not supported"));
            }
            _ => {}
        }
        Ok(())
    }
}

/// Flags are for every validator, or for one by `name` and `flags`, or for each under its name.
fn flags_for(validator: &str, key: &str, node: &Yaml) -> Result<Flags, Flaw> {
    if !node.is_mapping() {
        return node.words(key);
    }
    let names = [validator, validator.split('.').next().unwrap_or_default()];
    let own = match (node.get(&["name"])?, node.get(&["flags"])?) {
        (Some(name), flags) => {
            flags.filter(|_| name.text(key, "a name").is_ok_and(|it| names.contains(&it)))
        }
        _ => node.get(&names[..1])?.or(node.get(&names[1..])?),
    };
    own.map_or(Ok(Vec::new()), |flags| flags.words(key))
}
