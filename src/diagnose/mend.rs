//! Tries mutants, the likeliest first, until one passes a whole search. What the others do to passing
//! and failing inputs ranks the lines.

use std::collections::{BTreeMap, HashSet};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::evidence::{Evidence, Subject, Trial};
use super::mutation::{Change, Clues, Mutant, mutants};
use super::runner::{BUILD_COST, Built, Runner};
use super::spectrum::Spectrum;
use super::syntax::Syntax;
use super::{Ending, Why, as_many_as_fit, attempt, go_on};
use crate::base::interrupt;
use crate::run::Location;
use crate::search::{
    Candidate, Case, Counterexample, Phase, Progress, Report, Rigor, Search, Settings,
};
use crate::text::tokens;

/// The trials that measure what a mutant does, and those whose coverage is taken.
const FAILING: usize = 8;
const PASSING: usize = 24;
/// A mutant that breaks so many passing inputs is run no further.
const MOST_BROKEN: usize = 3;
/// The kept inputs that a candidate runs on, beside those that have refuted another.
const KEPT: usize = 96;
const KEPT_TIME: Duration = Duration::from_millis(20);
/// The mutants of the first round and of the largest, for an interpreter and for a compiler.
const ROUNDS: [(usize, usize); 2] = [(100, 600), (600, 1600)];
const SCREENED_AT_ONCE: usize = 100;
/// Of a candidate's search, and the least that is worth starting.
const SEARCH_TIME: Duration = Duration::from_secs(3);
const LEAST_SEARCH_TIME: Duration = Duration::from_millis(1500);
/// After each round, so many of the mutants that help most are mutated again.
const PARENTS: usize = 3;
const RANKED_LINES: usize = 10;

/// A change that has passed the counterexample, `kept` other inputs and a search of its own.
pub(crate) struct Mend {
    pub(crate) change: Change,
    pub(crate) kept: u64,
    pub(crate) searched: u64,
    /// The size that the search reached, in the problem's terms.
    pub(crate) largest: String,
}

/// Of a mutant that passes the counterexample.
struct Effect {
    mutant: Mutant,
    /// The share of failing inputs that it passes, lessened by the passing ones that it fails.
    help: f32,
    is_parent: bool,
}

struct Mender<'a, 'e> {
    subject: Subject<'a>,
    syntax: &'a Syntax<'a>,
    runner: Runner<'a>,
    evidence: &'a mut Evidence<'e>,
    clues: Clues,
    spectrum: Spectrum,
    /// The counterexample, other failing inputs, and passing ones.
    screen: Vec<Trial>,
    /// What has refuted a candidate.
    refuters: Vec<Trial>,
    /// The likeliest last.
    queue: Vec<Mutant>,
    effects: Vec<Effect>,
    /// The weights of each line's mutants, added up.
    masses: BTreeMap<u32, f32>,
    tried: HashSet<(usize, usize, String)>,
    end: Instant,
    progress: &'a Progress,
}

pub(super) fn find(
    syntax: &Syntax,
    evidence: &mut Evidence,
    locations: &[Location],
    end: Instant,
    progress: &Progress,
) -> Why {
    let subject = evidence.failure.subject;
    let left = || Some(end.saturating_duration_since(Instant::now()));
    let mut screen = screen(evidence);
    let spectrum =
        attempt(left(), || Spectrum::of(subject, syntax, &mut screen)).unwrap_or_default();
    let mut mender = Mender {
        subject,
        syntax,
        runner: Runner::new(subject, syntax),
        clues: clues(evidence, locations),
        evidence,
        spectrum,
        screen,
        refuters: Vec::new(),
        queue: Vec::new(),
        effects: Vec::new(),
        masses: BTreeMap::new(),
        tried: HashSet::new(),
        end,
        progress,
    };
    let mend = attempt(left(), || mender.run()).flatten();
    let ending = match mender.time_to_screen() {
        _ if interrupt::requested() => Ending::Interrupted,
        Some(Duration::ZERO) => Ending::OutOfTime,
        _ => Ending::Finished,
    };
    Why { lines: mender.ranked_lines(mend.as_ref()), mend, mutants_tried: progress.cases(), ending }
}

/// The counterexample, and then inputs of all sizes but the slowest.
fn screen(evidence: &Evidence) -> Vec<Trial> {
    let spread = |passes: bool, count: usize| {
        let mut trials =
            Vec::from_iter(evidence.trials[1..].iter().filter(|it| it.passes == passes));
        trials.sort_by_key(|it| it.took);
        let quick = trials.get(trials.len() / 4).map_or(Duration::ZERO, |it| it.took * 4);
        trials.retain(|it| it.took <= quick);
        Vec::from_iter(
            trials.iter().step_by(trials.len().div_ceil(count).max(1)).map(|&it| it.clone()),
        )
    };
    [vec![evidence.trials[0].clone()], spread(false, FAILING - 1), spread(true, PASSING)].concat()
}

fn clues(evidence: &Evidence, locations: &[Location]) -> Clues {
    let words = |text| tokens(text).map(|it| String::from_utf8_lossy(it).into_owned());
    let difference = |trial: &'_ Trial| {
        let [expected, actual] = [trial.expected.as_ref()?, trial.actual.as_ref().ok()?]
            .map(|it| String::from_utf8_lossy(it));
        let mut pairs = expected.split_whitespace().zip(actual.split_whitespace().chain([""]));
        pairs.find(|(a, b)| a != b).map(|(a, b)| (a.to_owned(), b.to_owned()))
    };
    Clues {
        differences: evidence.failing().take(FAILING).filter_map(difference).collect(),
        input: words(evidence.trials[0].input.as_str().as_bytes()).take(FAILING).collect(),
        faults: locations.iter().map(|it| it.line).collect(),
        may_overflow: evidence.failure.has_large_numbers(),
    }
}

impl Mender<'_, '_> {
    fn text(&self) -> &str {
        &self.syntax.source.text
    }

    fn run(&mut self) -> Result<Option<Mend>> {
        let all = mutants(self.syntax, &self.clues, |it| self.spectrum.may_hold_fault(it));
        for mutant in &all {
            *self.masses.entry(mutant.change(self.text()).line).or_default() += mutant.weight;
        }
        self.enqueue(all);
        let (mut size, largest) = ROUNDS[usize::from(self.runner.is_compiled())];
        while !self.queue.is_empty() {
            let round = self.next_round(size);
            let started = Instant::now();
            let build = || go_on().and_then(|()| self.runner.build(round));
            let Some(built) = attempt(self.time_to_screen(), build) else { break };
            tracing::debug!("{} mutants are built in {:?}", built.len(), started.elapsed());
            for part in built.chunks(SCREENED_AT_ONCE) {
                self.progress.enter(Phase::Explaining("trying changes"));
                for candidate in
                    attempt(self.time_to_screen(), || self.screen(part)).unwrap_or_default()
                {
                    if let Some(mend) = self.check(candidate)? {
                        return Ok(Some(mend));
                    }
                }
            }
            self.breed();
            size = largest.min(2 * size);
        }
        Ok(None)
    }

    fn enqueue(&mut self, mutants: Vec<Mutant>) {
        for mut mutant in mutants {
            let start = mutant.start(self.text());
            let least = Mutant::between(&self.text()[mutant.range.clone()], &mutant.text, 0.0);
            mutant.weight *=
                self.spectrum.at(start).min(self.spectrum.at(mutant.range.start).max(1.0)).powi(2);
            if mutant.weight > 0.0 && self.tried.insert((start, least.range.len(), least.text)) {
                if self.runner.needs_own_build(&mutant) {
                    mutant.weight /= (BUILD_COST as f32).sqrt();
                }
                self.queue.push(mutant);
            }
        }
        self.queue.reverse();
        self.queue.sort_by(|a, b| a.weight.total_cmp(&b.weight));
    }

    /// Those that need a build each take no more than half of it.
    fn next_round(&mut self, size: usize) -> Vec<Mutant> {
        let (mut round, mut put_off, mut builds) = (Vec::new(), Vec::new(), 0);
        while let Some(mutant) = self.queue.pop_if(|_| round.len() < size) {
            let is_alone = self.runner.needs_own_build(&mutant);
            builds += usize::from(is_alone);
            if is_alone && builds > size.div_ceil(2 * BUILD_COST) {
                &mut put_off
            } else {
                &mut round
            }
            .push(mutant);
        }
        self.queue.extend(put_off.into_iter().rev());
        round
    }

    /// What leaves a search its time.
    fn time_to_screen(&self) -> Option<Duration> {
        Some(self.end.saturating_duration_since(Instant::now() + LEAST_SEARCH_TIME * 4 / 3))
    }

    /// Notes the effect of each, and gives those that pass the whole screen.
    fn screen<'b>(&mut self, built: &'b [Built]) -> Result<Vec<&'b Built>> {
        let helps = as_many_as_fit(&Vec::from_iter(built), |&it| Ok((it, self.help(it)?)))?;
        self.progress.count(helps.len() as u64);
        let helpful = helps.iter().filter(|it| it.1 > 0.0);
        self.effects.extend(helpful.map(|&(built, help)| Effect {
            mutant: built.mutant.clone(),
            help,
            is_parent: false,
        }));
        Ok(helps.into_iter().filter(|it| it.1 == 1.0).map(|it| it.0).collect())
    }

    fn help(&self, built: &Built) -> Result<f32> {
        let (first, rest) = (&self.screen[0], &self.screen[1..]);
        // Most mutants fail any input, so a slow counterexample waits for a few quick ones.
        let quick = rest.iter().filter(|it| it.took * 20 < first.took);
        for trial in quick.take(FAILING).chain([first]) {
            if !self.runner.passes(built, trial)? {
                return Ok(0.0);
            }
        }
        let ([mut mended, mut failing], [mut broken, mut passing]) = ([1, 1], [0, 0]);
        let (passed, failed): (Vec<_>, Vec<_>) = rest.iter().partition(|it| it.passes);
        for trial in passed {
            passing += 1;
            broken += usize::from(!self.runner.passes(built, trial)?);
            if broken == MOST_BROKEN {
                break;
            }
        }
        // One that breaks so much is not worth the time of all the rest.
        for trial in failed
            .into_iter()
            .take(if passing <= 2 * MOST_BROKEN && broken == MOST_BROKEN { 2 } else { FAILING })
        {
            failing += 1;
            mended += usize::from(self.runner.passes(built, trial)?);
        }
        let Change { line, after, .. } = built.mutant.change(self.text());
        tracing::debug!(
            "effect {line} {} {mended} {failing} {broken} {passing} {}",
            built.mutant.weight,
            after.trim()
        );
        Ok(mended as f32 / failing as f32 * (1.0 - broken as f32 / (passing + 1) as f32).powi(3))
    }

    /// The kept inputs, and then a search.
    fn check(&mut self, candidate: &Built) -> Result<Option<Mend>> {
        let (quick, slow): (Vec<_>, Vec<_>) =
            self.refuters.iter().rev().partition(|it| it.took < KEPT_TIME);
        let failing = self.evidence.failing().skip(1).take(KEPT / 2);
        let is_new = |trial: &&Trial| {
            trial.took < KEPT_TIME && self.refuters.iter().all(|it| it.input != trial.input)
        };
        let others = failing.chain(self.evidence.passing()).filter(is_new).take(KEPT);
        let kept = Vec::from_iter(quick.into_iter().chain(others).chain(slow));
        let refuter = AtomicUsize::new(usize::MAX);
        as_many_as_fit(&Vec::from_iter(0..kept.len()), |&at| {
            if refuter.load(Ordering::Relaxed) > at && !self.runner.passes(candidate, kept[at])? {
                refuter.fetch_min(at, Ordering::Relaxed);
            }
            Ok(())
        })?;
        go_on()?;
        let refuter = match kept.get(refuter.into_inner()) {
            Some(&trial) => Some(trial.clone()),
            None => {
                let kept = kept.len() as u64;
                let Some(report) = self.search(&candidate.mutant)? else { return Ok(None) };
                let Some(found) = &report.counterexample else {
                    let largest =
                        self.subject.task.describe_size(report.tally.largest_checked_size);
                    let change = candidate.mutant.change(self.text());
                    let searched = report.cases.saturating_sub(report.tally.unchecked);
                    return Ok((searched > 0).then_some(Mend { change, kept, searched, largest }));
                };
                self.trial_of(found)?
            }
        };
        if let Some(effect) = self.effects.iter_mut().find(|it| it.mutant == candidate.mutant) {
            effect.help = if refuter.as_ref().is_some_and(|it| it.passes) { 0.8 } else { 0.9 };
        }
        if let Some(trial) = refuter {
            self.refuters.retain(|it| it.input != trial.input);
            self.refuters.push(trial);
        }
        Ok(None)
    }

    /// The program's own, so that the conditions learn from it too.
    fn trial_of(&mut self, found: &Counterexample) -> Result<Option<Trial>> {
        let input = found.case();
        let is_quick = input.size() <= 10_000 && found.expected.is_some();
        let own = if is_quick { self.subject.trial(&input)? } else { None };
        if let Some(trial) = own.clone().filter(|_| !self.evidence.failure.has_tests) {
            self.evidence.keep(trial);
        }
        Ok(own.or_else(|| {
            let (expected, took) = (
                found.expected.clone().map(String::into_bytes),
                self.subject.contestant.limits().time,
            );
            Some(Trial { input, expected, actual: Err(found.failure), passes: false, took })
        }))
    }

    /// As a check would make it. `None` if the candidate cannot be built, or time is too short.
    fn search(&self, mutant: &Mutant) -> Result<Option<Report>> {
        let (failure, task) = (self.evidence.failure, self.subject.task);
        let time = || SEARCH_TIME.min(self.end.saturating_duration_since(Instant::now()) * 3 / 4);
        if time() < LEAST_SEARCH_TIME {
            return Ok(None);
        }
        self.progress.enter(Phase::Explaining("checking a mend"));
        let edit = || self.subject.contestant.edited(&mutant.applied_to(self.text()));
        let Some(candidate) = &attempt(None, edit) else { return Ok(None) };
        let case = failure.found.case();
        let checked = candidate
            .sanitized()
            .filter(|_| self.spectrum.is_elusive || failure.found.needs_sanitizers);
        if checked
            .map(|it| it.run(&case, Rigor::Exact))
            .transpose()?
            .is_some_and(|it| it.answer.is_err())
        {
            return Ok(None);
        }
        // Cases at full size may run on for a while, if there is room for that.
        let has_room = self.end >= Instant::now() + 3 * SEARCH_TIME;
        let settings = &Settings {
            seed: failure.settings.seed.wrapping_add(1 + self.refuters.len() as u64),
            time: Some(time().max(LEAST_SEARCH_TIME)),
            cases: None,
            is_strict: !has_room,
            is_bounded: has_room,
            shrinks: false,
            ..failure.settings.clone()
        };
        let (hints, progress) = (&candidate.hints(), &Progress::default());
        let search = Search {
            source: task,
            reducer: task,
            judge: task,
            candidate,
            settings,
            hints,
            progress,
        };
        // A quick run may differ from the judge's, and this is the input that matters most.
        let replayed = search.replay(&case)?;
        let report =
            if replayed.counterexample.is_some() { replayed } else { search.run(vec![case])? };
        go_on()?;
        tracing::debug!(
            "{} after {:?}: {}",
            report.verdict,
            report.elapsed,
            mutant.change(self.text()).after.trim()
        );
        Ok(Some(report))
    }

    /// A fix of two tokens often helps a little with either one.
    fn breed(&mut self) {
        let worth = |it: &Effect| it.help.powi(2) * it.mutant.weight.min(10.0).powf(0.3);
        self.effects.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
        let (own, mut children) = (&self.syntax.source.text, Vec::new());
        for parent in
            self.effects.iter_mut().filter(|it| !it.is_parent && it.help > 0.25).take(PARENTS)
        {
            parent.is_parent = true;
            let source = self.syntax.source.with_text(&parent.mutant.applied_to(own));
            let Some(syntax) = Syntax::of(&source) else { continue };
            let row = parent.mutant.change(own).line as usize - 1;
            let near = mutants(&syntax, &self.clues, |it| it.start_position().row == row);
            let child = |it: &Mutant| {
                Mutant::between(own, &it.applied_to(&source.text), it.weight * worth(parent) / 8.0)
            };
            children.extend(
                near.iter()
                    .map(child)
                    .filter(|it| !it.text.contains('\n') && !own[it.range.clone()].contains('\n')),
            );
        }
        self.enqueue(children);
    }

    fn ranked_lines(&self, mend: Option<&Mend>) -> Vec<u32> {
        let mut scores = BTreeMap::new();
        let suspicions = self.spectrum.lines();
        for (&line, &mass) in &self.masses {
            let suspicion = suspicions.get(&line).copied().unwrap_or(1.0);
            tracing::debug!("line {line} {suspicion} {mass} {}", self.clues.faults.contains(&line));
            let bonus = if self.clues.faults.contains(&line) { 0.3 } else { 0.0 };
            scores.insert(line, bonus + 0.1 * suspicion.powi(2) * (mass / 100.0).powf(0.3));
        }
        let mut helps = BTreeMap::new();
        for Effect { mutant, help, .. } in self.effects.iter().filter(|_| !self.spectrum.is_elusive)
        {
            let most = helps.entry(mutant.change(self.text()).line).or_insert(0.0_f32);
            *most = most.max(help * mutant.weight.powf(0.1));
        }
        for (line, help) in helps.into_iter().chain(mend.map(|it| (it.change.line, f32::INFINITY)))
        {
            *scores.entry(line).or_default() += help;
        }
        let mut lines = Vec::from_iter(scores);
        lines.sort_by(|a, b| b.1.total_cmp(&a.1));
        lines.into_iter().take(RANKED_LINES).map(|it| it.0).collect()
    }
}
