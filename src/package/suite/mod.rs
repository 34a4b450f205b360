//! A small, strong set of tests.
//!
//! Thousands of inputs go into a [`pool`], each with its [`merit`]s: the wrong programs that it
//! kills, the [`bounds`] that it reaches, the mutants that it kills, the branches that it takes. A [`cover`] keeps a few that
//! have them all.

mod bounds;
mod cover;
mod layout;
mod merit;
mod mutation;
mod naming;
mod output_validator;
mod pool;
mod texture;

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};
use bounds::Bound;
use cover::{Choice, cover};
pub(crate) use layout::Layout;
use merit::Merit;
use naming::name;
use pool::Pool;

use super::Package;
use super::suspect::Suspect;
use crate::base::interrupt;
use crate::base::lazy::in_parallel;
use crate::base::units::counted;
use crate::diagnose::Mutants;
use crate::files;
use crate::judge::helper::Helper;
use crate::report::{FullReport, KillTable, TestRow};
use crate::search::{Case, Input, Rigor, Settings, Verdict};
use crate::task::{Caveats, Output, Task};
use crate::text::excerpt;

const USUAL_COUNT: usize = 30;

/// What the oracle said to each input that it was asked about.
type Answers = HashMap<Input, Option<Output>>;

pub(crate) struct Order<'a> {
    pub(crate) task: &'a dyn Task,
    /// The same task, if files define it.
    pub(crate) package: Option<&'a Package>,
    /// Beside the problem's own.
    pub(crate) wrong: Vec<Helper>,
    /// Counterexamples of earlier searches.
    pub(crate) saved: Vec<Input>,
    /// Without one, there are no more tests than have a merit of their own.
    pub(crate) count: Option<usize>,
    pub(crate) settings: &'a Settings,
}

struct Test {
    name: String,
    input: Input,
    answer: Output,
    is_sample: bool,
    /// By their places.
    bounds: Vec<usize>,
}

struct Wrong<'a> {
    program: Helper,
    suspect: Suspect<'a>,
    /// On each test, once they are chosen.
    verdicts: Vec<Verdict>,
}

impl Wrong<'_> {
    fn first_failure(&self) -> Option<Verdict> {
        self.verdicts.iter().copied().find(|&verdict| verdict != Verdict::Passed)
    }
}

impl<'a> Order<'a> {
    pub(crate) fn write(&self, layout: Layout, folder: &Path) -> Result<FullReport> {
        let (started, task, mut notes) = (Instant::now(), self.task, self.task.warnings().to_vec());
        ensure!(
            task.can_solve() || task.is_interactive(),
            "tests need answers, and so a correct program\nName one with --oracle correct.cpp, or in \
             problem.toml with oracle = \"correct.cpp\"."
        );
        task.build()?;
        self.package.map(Package::settle_time_limit).transpose()?;
        let mut wrong = self.wrong_programs(&mut notes)?;
        let notation = self.package.and_then(Package::notation);
        let bounds = notation.map(|it| Bound::all(it.model())).unwrap_or_default();
        let model = self.package.and_then(Package::model_solution);
        let correct = model.map(|it| self.suspect(it)).transpose()?;
        let hints = correct.as_ref().map(Suspect::hints).unwrap_or_default();
        let watcher = model.filter(|_| !task.is_interactive()).and_then(Helper::watcher);
        let (settings, entries) = (self.settings, Vec::new());
        let mut pool =
            Pool { task, notation, bounds: &bounds, watcher, hints: &hints, settings, entries };
        pool.add(self.given()?)?;
        pool.add(self.killers(&wrong)?)?;
        pool.fill(self.count.unwrap_or(USUAL_COUNT) as u64)?;
        let cases = pool.entries.len() as u64;
        let time = settings.time_budget();
        let (tests, mutation) = Mutants::with(
            correct.as_ref().map(Suspect::subject),
            self.small_choices(&pool),
            time,
            |mut mutants| {
                if let Some(mutants) = &mut mutants {
                    self.credit_killers(&mut pool, mutants, time.map(|it| it * 2 / 5));
                }
                let answers = self.answer_the_best(&mut pool)?;
                let chosen = self.cover(&pool);
                ensure!(!chosen.is_empty(), "no input got an answer, so there is no test to write");
                notes.extend(shortfalls(&pool, &chosen, &answers));
                let tests = named(&pool, chosen, &answers, &wrong);
                let mutation =
                    mutants.map(|it| mutation::account(it, &tests, time.map(|it| it / 5)));
                Ok((tests, mutation))
            },
        )?;
        for Wrong { suspect, verdicts, .. } in &mut wrong {
            *verdicts = in_parallel(&tests, |test| suspect.verdict(&test.input, &test.answer))?;
        }

        let mut texts = layout.tests(&tests);
        if let Layout::Kattis = layout {
            texts.extend(layout::rest_of_package(folder, task, self.package, &wrong, &mut notes)?);
        }
        files::write_new(folder, &texts)?;
        notes.extend(self.caveats(&tests, watcher.is_some()));
        Ok(FullReport {
            problem: task.name().to_owned(),
            seed: settings.seed,
            cases,
            elapsed: started.elapsed(),
            largest_size: tests.iter().map(|test| test.input.size()).max().unwrap_or(0),
            kill_table: Some(KillTable { mutation, ..kill_table(folder, &tests, &wrong, &bounds) }),
            notes,
            ..FullReport::default()
        })
    }

    fn suspect(&self, program: &Helper) -> Result<Suspect<'a>> {
        Suspect::new(self.task, self.package.and_then(Package::referee), program)
    }

    fn wrong_programs(&self, notes: &mut Vec<String>) -> Result<Vec<Wrong<'a>>> {
        let own = self.package.iter().flat_map(|it| &it.rejected).filter(|it| it.is_usable(notes));
        let mut programs = Vec::from_iter(self.wrong.iter().chain(own));
        let mut seen = HashSet::new();
        programs.retain(|program| seen.insert(files::absolute(&program.path)));
        let suspects = in_parallel(&programs, |program| Ok(self.suspect(program)))?;
        interrupt::check()?;
        let mut wrong = Vec::new();
        for (program, suspect) in programs.into_iter().zip(suspects) {
            match suspect {
                Err(_) if self.wrong.iter().all(|named| named.path != program.path) => {
                    notes.push(format!(
                        "{} was left out: it cannot be built here.",
                        files::shown(&program.path)
                    ));
                }
                suspect => wrong.push(Wrong {
                    program: program.clone(),
                    suspect: suspect?,
                    verdicts: Vec::new(),
                }),
            }
        }
        Ok(wrong)
    }

    /// The inputs that come with the problem. Of many, only the smallest count as samples.
    fn given(&self) -> Result<Vec<(Input, Vec<Merit>)>> {
        let tests = self.package.and_then(|package| package.jury.as_ref()).map(|jury| &jury.tests);
        let is_sample = |input: &Input| match (tests, self.package) {
            (Some(tests), _) => tests.iter().any(|test| test.is_sample && test.input == *input),
            (_, Some(package)) => package.is_fixed(input),
            _ => true,
        };
        let mut numbers = 0..self.count.unwrap_or(USUAL_COUNT).div_ceil(2);
        let given = self.task.samples()?.into_iter().chain(self.saved.iter().cloned());
        let with_merit = |input: Input| {
            let number = is_sample(&input).then(|| numbers.next()).flatten();
            (input, Vec::from_iter(number.map(Merit::Sample)))
        };
        Ok(given.map(with_merit).collect())
    }

    /// The smallest input that kills each wrong program, with all those that it kills.
    fn killers(&self, wrong: &[Wrong]) -> Result<Vec<(Input, Vec<Merit>)>> {
        let mut killers = Vec::new();
        for Wrong { suspect, .. } in wrong {
            let Some(found) = suspect.search(self.saved.clone(), self.settings)?.counterexample
            else {
                continue;
            };
            let input = Input::new(found.input, found.size);
            let Some(answer) = self.answer(&input)? else { continue };
            let verdicts = in_parallel(wrong, |it| it.suspect.verdict(&input, &answer))?;
            let killed = (0..).zip(verdicts).filter(|it| it.1 != Verdict::Passed);
            killers.push((input, killed.map(|it| Merit::Kills(it.0)).collect()));
        }
        Ok(killers)
    }

    fn answer(&self, input: &Input) -> Result<Option<Output>> {
        if let Some(interactor) = self.package.and_then(|package| package.interactor.as_ref()) {
            return interactor.answer(input).map(Some);
        }
        let answer = self.task.expect(input, Rigor::Exact)?;
        if answer.is_some() && !self.task.stands_by(input)? {
            return self.task.expect(input, Rigor::Exact);
        }
        Ok(answer)
    }

    fn cover<'p>(&self, pool: &'p Pool) -> Vec<Choice<'p>> {
        cover(&pool.entries, self.count.unwrap_or(USUAL_COUNT), self.count.is_some())
    }

    /// A chosen input that gets no answer leaves the pool, until all that are chosen have one.
    fn answer_the_best(&self, pool: &mut Pool) -> Result<Answers> {
        let mut answers = Answers::new();
        loop {
            let chosen = self.cover(pool).into_iter().map(|it| &pool.entries[it.at].input);
            let mut new = Vec::from_iter(chosen.filter(|it| !answers.contains_key(it)).cloned());
            new.sort_by_key(Case::size);
            let found = in_parallel(&new, |input| self.answer(input))?;
            let is_whole = found.iter().all(Option::is_some);
            answers.extend(new.into_iter().zip(found));
            if is_whole {
                return Ok(answers);
            }
            pool.entries.retain(|entry| answers.get(&entry.input).is_none_or(Option::is_some));
        }
    }

    fn caveats(&self, tests: &[Test], is_watched: bool) -> Vec<String> {
        let Caveats { unread, file, .. } = self.task.caveats();
        let is_in_question = tests.iter().any(|it| !self.task.questions_on(&it.input).is_empty());
        let unread = (is_in_question && !unread.is_empty()).then(|| {
            let listed: String =
                unread.iter().map(|it| format!("\n  - {}", excerpt(it, 400))).collect();
            let file = files::shown(&file);
            format!(
                "A test may be invalid, since nothing enforces these sentences in {file}:{listed}"
            )
        });
        let is_blind = !is_watched && self.package.is_some() && !self.task.is_interactive();
        let blind =
            "The correct program's branches were not followed: that needs C, C++, Rust or Python.";
        let split = self.package.and_then(Package::split_note);
        let several = self.package.filter(|it| it.solvers.comparison.has_several()).map(|_| {
            "Several answers are right, so the tests need a checker; each answer file has only one.".to_owned()
        });
        unread
            .into_iter()
            .chain(is_blind.then(|| blind.to_owned()))
            .chain(split)
            .chain(several)
            .collect()
    }
}

/// What a better set would have needed.
fn shortfalls(pool: &Pool, chosen: &[Choice], answers: &Answers) -> Vec<String> {
    let mut notes = Vec::new();
    let is_kept = |merit| chosen.iter().any(|it| it.reasons.contains(&merit));
    let mut merits = pool.entries.iter().flat_map(|entry| &entry.merits);
    if merits.any(|merit| matches!(merit, Merit::Kills(_)) && !is_kept(merit)) {
        notes.push(
            "Inputs that kill more of the programs were found, but did not fit in --count."
                .to_owned(),
        );
    }
    let unanswered = answers.values().filter(|answer| answer.is_none()).count() as u64;
    if unanswered > 0 {
        notes.push(format!(
            "The oracle gave no answer to {} that would have been tests. A fast correct program, as \
             `reference` or --oracle, reaches further.",
            counted(unanswered, "input")
        ));
    }
    notes
}

/// The samples first, and the rest by size.
fn named(pool: &Pool, mut chosen: Vec<Choice>, answers: &Answers, wrong: &[Wrong]) -> Vec<Test> {
    let sample = |at: usize| {
        pool.entries[at].merits.iter().find_map(|it| match it {
            Merit::Sample(number) => Some(*number),
            _ => None,
        })
    };
    chosen
        .sort_by_key(|it| (sample(it.at).unwrap_or(usize::MAX), pool.entries[it.at].input.size()));
    let width = chosen.len().to_string().len().max(2);
    let test = |(number, choice): (usize, &Choice)| {
        let pool::Entry { input, merits, .. } = &pool.entries[choice.at];
        let bounds =
            merits.iter().filter_map(|it| if let Merit::Bound(at) = it { Some(*at) } else { None });
        Test {
            name: format!("{number:0width$}-{}", name(&choice.reasons, wrong, pool.bounds)),
            input: input.clone(),
            answer: answers[input].clone().unwrap_or_default(),
            is_sample: sample(choice.at).is_some(),
            bounds: bounds.collect(),
        }
    };
    (1..).zip(&chosen).map(test).collect()
}

fn kill_table(folder: &Path, tests: &[Test], wrong: &[Wrong], bounds: &[Bound]) -> KillTable {
    let row = |(at, test): (usize, &Test)| TestRow {
        name: test.name.clone(),
        size: test.input.size(),
        verdicts: wrong.iter().map(|it| it.verdicts[at]).collect(),
    };
    let unreached =
        (0..bounds.len()).filter(|at| tests.iter().all(|test| !test.bounds.contains(at)));
    KillTable {
        folder: folder.to_owned(),
        programs: wrong.iter().map(|it| it.program.path.to_string_lossy().into_owned()).collect(),
        tests: tests.iter().enumerate().map(row).collect(),
        bounds: bounds.len(),
        unreached_bounds: unreached.map(|at| bounds[at].in_words()).collect(),
        mutation: None,
    }
}
